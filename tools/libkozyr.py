"""Builds libkozyr.a: the rules and the C API, with no Python and no heap.

    python tools/libkozyr.py build/libkozyr

The folder gets libkozyr.a, kozyr.h and kozyr.c, which is the whole library in one file for your own
build system. With --search it also gets the solver and the bots, as kozyr_search. CC, CFLAGS and AR
choose the tools. Building needs Cython; the result does not.
"""

import argparse
import gzip
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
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
#if defined(__GNUC__)
#define CYTHON_UNUSED __attribute__((unused))
#else
#define CYTHON_UNUSED
#endif
#ifndef CYTHON_INLINE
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
        arrays += f"static const unsigned char {array}[] = {{\n" + ",\n".join(rows) + "\n};\n"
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


def build(folder: Path, header: Path) -> None:
    name = header.stem
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(header, folder / header.name)
    code = without_python(cythonize(SOURCES / f"lib{name}.pyx"))
    (folder / f"{name}.c").write_text(code, encoding="utf-8")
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
    args = parser.parse_args()
    try:
        for header in [HEADER] + [SOURCES / "kozyr_search.h"] * args.search:
            build(args.folder, header)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"libkozyr.a was not built: {error}") from None


if __name__ == "__main__":
    main()
