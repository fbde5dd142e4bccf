"""Makes the C package: a folder of C sources that needs only a C compiler and CMake.

    python tools/libkozyr.py build/libkozyr

kozyr.c has all of kozyr.h in one file, and kozyr_search.c all of kozyr_search.h, for any other
build system. Unless --sources-only is given, kozyr.c is also compiled to libkozyr.a, with the tools
that CC, CFLAGS and AR choose. Making the folder needs Cython; the result does not.
"""

import argparse
import gzip
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "cython" / "kozyr" / "bindings" / "c"
HEADER = ROOT / "src" / "kozyr" / "include" / "kozyr.h"
NETWORKS = ROOT / "src" / "kozyr" / "networks"

# All that the kept code takes from Cython's own preamble, which needs Python.h.
PREAMBLE = """\
/* Generated from kozyr's Cython source by tools/libkozyr.py. */

#include <stddef.h>
#define Py_ssize_t ptrdiff_t
#define PY_LONG_LONG long long
#if defined(__GNUC__)
#define CYTHON_UNUSED __attribute__((unused))
#define KOZYR_ALIGNED __attribute__((aligned(64)))
#else
#define CYTHON_UNUSED
#define KOZYR_ALIGNED
#endif
#if defined(KOZYR_TABLE) && defined(__GNUC__)
#define CYTHON_INLINE inline CYTHON_UNUSED __attribute__((always_inline))
#elif defined(KOZYR_TABLE) && defined(_MSC_VER)
#define CYTHON_INLINE __forceinline
#elif !defined(CYTHON_INLINE)
#define CYTHON_INLINE inline CYTHON_UNUSED
#endif
#define CYTHON_FALLTHROUGH
#define __PYX_EXTERN_C extern
"""
SECTION = "/* #### Code section: "
# Where each part that is kept starts and ends: includes, types, prototypes and functions.
KEPT = (
    ("/* Early includes */", "#ifdef _OPENMP"),
    (f"{SECTION}numeric_typedefs ### */", SECTION),
    (f"{SECTION}type_declarations ### */", SECTION),
    ('/* Module declarations from "libc.', SECTION),
    (f"{SECTION}module_code ### */", SECTION),
)


def cythonize(source: Path) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        target = Path(scratch, "module.c")
        directives = "language_level=3,cdivision=True,emit_code_comments=False"
        command = [sys.executable, "-m", "cython", "-X", directives, "-I", ROOT / "cython"]
        subprocess.run([*command, source, "-o", target], check=True)
        return target.read_text(encoding="utf-8")


def between(text: str, start: str, end: str) -> str:
    _, found, rest = text.partition(start)
    if not found:
        raise SystemExit(f"this version of Cython does not write {start!r}")
    return found + rest.partition(end)[0]


def network_files() -> str:
    """The expert's weights, as C."""
    arrays, entries = "", ""
    for number, file in enumerate(sorted(NETWORKS.glob("*.gz"))):
        data, array = gzip.decompress(file.read_bytes()), f"kozyr_network_{number}"
        rows = (",".join(map(str, data[at : at + 32])) for at in range(0, len(data), 32))
        arrays += (
            f"KOZYR_ALIGNED static const unsigned char {array}[] = {{\n"
            + ",\n".join(rows)
            + "\n};\n"
        )
        entries += f'{{"{file.stem}", {array}, sizeof {array}}}, '
    return (
        f"{arrays}typedef struct {{ const char *name; const unsigned char *data; size_t size; }} "
        "kozyr_network_file;\n"
        f"static const kozyr_network_file kozyr_network_files[] = {{{entries}{{0, 0, 0}}}};\n"
    )


def without_python(module: str) -> str:
    """Keep the includes, types and functions of a module, and drop what makes it a module."""
    code = "".join(between(module, start, end) for start, end in KEPT)
    code = re.sub(r"/\*.*?\*/", "", code, flags=re.DOTALL)
    strings = re.finditer(r"static const char (__pyx_k_\w*)\[\] = .*\n", module)
    constants = "".join(string[0] for string in strings if re.search(rf"{string[1]}\b", code))
    networks = network_files() if "kozyr_network_files" in code else ""
    return PREAMBLE + constants + networks + re.sub(r"\n\s*\n", "\n", code)


def table_of(code: str, entries: dict[str, dict[int, str]]) -> str:
    """For each library, the functions that it calls in this code, by their places in the table."""
    table = "const kozyr_function KOZYR_TABLE[] = {\n"
    for library, functions in entries.items():
        table += f"#ifdef KOZYR_FOR_{library}\n"
        for place, name in functions.items():
            if not (found := re.search(rf"\b__pyx_f_5kozyr\w+_{name}(?=\()", code)):
                raise SystemExit(f"this version of Cython does not write the function {name}")
            table += f"    [{place}] = (kozyr_function){found[0]},\n"
        table += "#endif\n"
    return table + "};\n"


def kernels_in(*patterns: str) -> dict[int, str]:
    text = "".join(file.read_text("utf-8") for each in patterns for file in SOURCES.glob(each))
    listed = (SOURCES.parent / "python" / "kernel_table.pxi").read_text("utf-8")
    kernels = re.findall(r"table\[(\d+)\] = <Function>(\w+)", listed)
    return {int(place): name for place, name in kernels if f"{name}(" in text}


def write_package(folder: Path) -> None:
    tables = {
        "kernels": {
            "kozyr": kernels_in("libkozyr.pyx", "*.pxi"),
            "kozyr_search": kernels_in("libkozyr_search.pyx", "../consulting.pxd"),
        },
        "lanes": {"kozyr": {0: "any_play_in_lanes"}, "kozyr_search": {0: "vector_forward"}},
    }

    def translate(module: str) -> None:
        code = without_python(cythonize(SOURCES / f"{module}.pyx"))
        name = f"kozyr_{module}" if module in tables else module.removeprefix("lib")
        table = table_of(code, tables[module]) if module in tables else ""
        (folder / f"{name}.c").write_text(code + table, encoding="utf-8")

    shutil.copytree(SOURCES / "package", folder, dirs_exist_ok=True)
    shutil.copyfile(ROOT / "LICENSE", folder / "LICENSE")
    version = runpy.run_path(str(ROOT / "src" / "kozyr" / "_version.py"))["__version__"]
    lists = folder / "CMakeLists.txt"
    lists.write_text(lists.read_text("utf-8").replace("@VERSION@", version), encoding="utf-8")
    for header in HEADER, SOURCES / "kozyr_search.h":
        shutil.copyfile(header, folder / header.name)
        names = re.findall(r"(?m)^int (kozyr_\w+)\(", header.read_text("utf-8"))
        (folder / f"{header.stem}.def").write_text("\n".join(["EXPORTS", *names, ""]), "ascii")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(translate, ["libkozyr_search", "libkozyr", *tables]))


def build(folder: Path, name: str) -> None:
    compiler, flags, archiver = (
        shlex.split(os.environ.get(variable, default))
        for variable, default in (("CC", "cc"), ("CFLAGS", "-O2 -fPIC"), ("AR", "ar"))
    )
    # With a section for each function, a linker can drop those that a program does not call.
    flags += ["-ffunction-sections", "-fdata-sections"]
    subprocess.run(
        [*compiler, *flags, "-c", f"{name}.c", "-o", f"{name}.o"], cwd=folder, check=True
    )
    (folder / f"lib{name}.a").unlink(missing_ok=True)
    subprocess.run([*archiver, "rcs", f"lib{name}.a", f"{name}.o"], cwd=folder, check=True)
    (folder / f"{name}.o").unlink()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--search", action="store_true", help="also build libkozyr_search.a")
    parser.add_argument("--sources-only", action="store_true", help="compile nothing")
    args = parser.parse_args()
    try:
        write_package(args.folder)
        for name in () if args.sources_only else ["kozyr"] + ["kozyr_search"] * args.search:
            build(args.folder, name)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"the C package was not made: {error}") from None


if __name__ == "__main__":
    main()
