"""The platforms: for each, how to compile for it and how to start its Python."""

import shlex
import sys
import sysconfig
from collections.abc import Callable
from functools import partial
from pathlib import Path

from .downloads import Downloads
from .musl import musl
from .pyodide import pyodide
from .shell import Failure, require_debian
from .target import Runner, Target, Toolchain

CPYTHONS = "3.11", "3.12", "3.13", "3.14", "3.15", "3.14t"
WINDOWS_PYTHON = "3.11"  # From 3.12, `platform` asks WMI, which ends the process in Wine 8.
MACOS_PYTHON = "3.13"
OLDEST_GLIBC = "2.17"


NATIVE_RUNNER = Runner((sys.executable,), {"machine": "x86_64"})


def _system_compiler(python: str) -> Toolchain:
    compiler = require_debian("cc", "gcc libc6-dev")
    return Toolchain(python, {"CC": compiler, "LDSHARED": f"{compiler} -shared"})


def _zig(
    downloads: Downloads,
    triple: str,
    *,
    version: str,
    platform: str,
    suffix: str,
    compiling: list[str],
    linking: list[str],
) -> Toolchain:
    compiler = [str(downloads.zig()), "cc", "-target", triple]
    env = {
        "CC": shlex.join(compiler),
        "CFLAGS": shlex.join(["-DNDEBUG", *compiling]),
        "LDSHARED": shlex.join([*compiler, "-shared", "-s", *linking]),
        "SETUPTOOLS_EXT_SUFFIX": suffix,
        "_PYTHON_HOST_PLATFORM": platform,
        "ZIG_GLOBAL_CACHE_DIR": str(downloads.root / "zig-cache"),
        "ZIG_LOCAL_CACHE_DIR": str(downloads.root / "zig-cache"),
    }
    return Toolchain(sys.executable, env, (f"cp{version}", platform.replace("-", "_")))


def native_toolchain() -> Toolchain:
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        raise Failure("Python's headers are missing: run `apt-get install python3-dev`")
    return _system_compiler(sys.executable)


def native(downloads: Downloads) -> Target:
    return Target(None, NATIVE_RUNNER)


def emulated_cpu(model: str, facts: dict[str, object], downloads: Downloads) -> Target:
    qemu = require_debian("qemu-x86_64", "qemu-user"), "-cpu", model
    return Target(None, Runner((*qemu, sys.executable), facts))


def cpython(name: str, downloads: Downloads) -> Target:
    version, free_threaded = name.removesuffix("t"), name.endswith("t")
    python = str(downloads.python(name, "linux-64") / "bin/python")
    facts = {"python": version, "gil": not free_threaded}
    return Target(_system_compiler(python), Runner((python,), facts))


def emulated_linux(
    machine: str, debian: str, triple: str, qemu: str, downloads: Downloads
) -> Target:
    emulator, *options = qemu.split()
    emulator = require_debian(emulator, "qemu-user")
    root = downloads.debian_root(debian, "python3", "libpython3-dev")
    (headers,) = root.glob("usr/include/python3.*")
    version = headers.name.removeprefix("python").replace(".", "")
    toolchain = _zig(
        downloads,
        f"{triple}.{OLDEST_GLIBC}",
        version=version,
        platform=f"linux-{machine}",
        suffix=f".cpython-{version}-{triple}.so",
        compiling=[f"-I{headers}", "-idirafter", str(headers.parent)],
        linking=[],
    )
    python = emulator, *options, "-L", str(root), str(root / "usr/bin" / headers.name)
    return Target(toolchain, Runner(python, {"machine": machine, "lanes": machine == "aarch64"}))


def windows(downloads: Downloads) -> Target:
    wine = require_debian("wine", "wine wine64")
    prefix = downloads.python(WINDOWS_PYTHON, "win-64")
    version = WINDOWS_PYTHON.replace(".", "")
    toolchain = _zig(
        downloads,
        "x86_64-windows-gnu",
        version=version,
        platform="win-amd64",
        suffix=f".cp{version}-win_amd64.pyd",
        compiling=[f"-I{prefix}/include", "-DMS_WIN64"],
        # Left to itself, the linker writes an import library into the package.
        linking=[f"{prefix}/libs/python{version}.lib", "-Wl,--out-implib,build/unused.lib"],
    )
    env = {
        "WINEPREFIX": str(downloads.root / "wine"),
        "WINEDEBUG": "-all",
        # Or Wine offers to download Mono and Gecko, and buries a crash under a debugger's output.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=",
        "WINEPATH": f"Z:{prefix}/Library/bin",
        # Under Wine, Python's process pool hangs on the empty messages that wake its thread.
        "PYTEST_ADDOPTS": "-k 'not ProcessPoolExecutor'",
    }
    python = wine, str(prefix / "python.exe")
    engines = "tests/search/test_engines.py", "tests/search/test_engine_children.py"
    runner = Runner(
        python, {"system": "win32"}, env, root="Z:", path_separator=";", own_tests=engines
    )
    return Target(toolchain, runner)


def macos(downloads: Downloads) -> Target:
    prefix = downloads.python(MACOS_PYTHON, "osx-arm64")
    version = MACOS_PYTHON.replace(".", "")
    toolchain = _zig(
        downloads,
        "aarch64-macos.11.0",
        version=version,
        platform="macosx-11_0-arm64",
        suffix=f".cpython-{version}-darwin.so",
        compiling=[f"-I{prefix}/include/python{MACOS_PYTHON}"],
        linking=["-Wl,-undefined,dynamic_lookup"],
    )
    return Target(toolchain, None)


# The Arm CPUs are old ones, so that an instruction that is too new shows.
_EMULATED_LINUX = (
    ("aarch64", "arm64", "aarch64-linux-gnu", "qemu-aarch64 -cpu cortex-a53"),
    ("armv7l", "armhf", "arm-linux-gnueabihf", "qemu-arm -cpu cortex-a9"),
    ("s390x", "s390x", "s390x-linux-gnu", "qemu-s390x"),
)

TARGETS: dict[str, Callable[[Downloads], Target]] = {
    "native": native,
    "old-cpu": partial(emulated_cpu, "qemu64", {"popcnt": False, "cpu": "baseline"}),
    "no-avx2": partial(emulated_cpu, "Haswell,-avx2", {"cpu": "bmi2", "lanes": False}),
    **{f"cp{name.replace('.', '')}": partial(cpython, name) for name in CPYTHONS},
    **{row[0]: partial(emulated_linux, *row) for row in _EMULATED_LINUX},
    "musl": musl,
    "windows": windows,
    "pyodide": pyodide,
    "macos": macos,
}
