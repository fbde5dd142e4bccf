"""MSVC cannot be had here. The nearest check is Clang in its place, on Wine's C headers."""

import re
from collections.abc import Iterator

from .building import Builder
from .downloads import Downloads
from .shell import Failure, run

PYTHON = "3.13"
# What Cython and setup.py would choose under MSVC itself.
MACROS = "-DCYTHON_INLINE=__forceinline", "-DCYTHON_FALLTHROUGH="
ERRORS = (
    "vla", "pointer-arith", "gnu", "zero-length-array", "implicit-function-declaration",
    "shift-count-overflow", "constant-conversion", "pointer-to-int-cast", "int-to-pointer-cast",
    "microsoft-enum-value",
)  # fmt: skip
# Clang takes these even when it poses as MSVC.
NOT_IN_MSVC = re.compile(
    r"\b(__builtin_\w+|__attribute__|__u?int128\w*|__(atomic|sync)_\w+|_Atomic|__thread|__asm__"
    r"|__typeof__|__restrict__|__inline__|pthread_\w+)\b"
)


def own_lines(preprocessed: str) -> Iterator[str]:
    """The lines that survive `#if`, less those from Python's and the system's headers."""
    own = False
    for line in preprocessed.splitlines():
        if marker := re.match(r'# \d+ "(.*)"( \d)*$', line):
            own = not marker[1].startswith("<") and "3" not in line.rpartition('"')[2]
        elif own:
            yield line


def check_dialect(builder: Builder, downloads: Downloads) -> Iterator[str]:
    c_files = builder.c_files()
    if not c_files:
        raise Failure("the build translated no C")
    wine = downloads.debian_files("libwine-dev") / "usr/include/wine/wine"
    python = downloads.python(PYTHON, "win-64")
    headers = downloads.zig().parent / "lib/include", wine / "msvcrt", wine / "windows"
    includes = [f"-isystem{folder}" for folder in (*headers, python / "include")]
    includes.append(f"-I{builder.tree}/src/kozyr/include")
    for machine in "x86_64", "aarch64":
        clang = downloads.zig(), "clang", f"--target={machine}-pc-windows-msvc", "-nostdinc"
        for file in c_files:
            flags = [*includes, *MACROS]
            if file.stem.endswith("_bmi2") and machine == "x86_64":
                flags += ["-DKOZYR_BMI2", "-mpopcnt", "-mbmi", "-mbmi2"]
            elif file.stem == "_native":
                flags.append("-DKOZYR_CALLS_KERNELS")
            elif not file.stem.endswith("_baseline"):
                continue  # setup.py does not give MSVC this one.
            run(*clang, *flags, "-fsyntax-only", *(f"-Werror={name}" for name in ERRORS), file)
            # Macros stay unexpanded, since the headers' own may use what they like.
            lines = own_lines(run(*clang, *flags, "-E", "-fdirectives-only", file))
            code = re.sub(r"/\*.*?\*/", "", "\n".join(lines), flags=re.DOTALL)
            if found := sorted({match[0] for match in NOT_IN_MSVC.finditer(code)}):
                raise Failure(f"{file.name} has what MSVC lacks: {', '.join(found)}")
        yield f"the C parses in MSVC's dialect for {machine}, with no GNU extension"
