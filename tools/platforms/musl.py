"""A CPython on musl, built from Debian's source, since no registry has one."""

import shlex
import sys
from pathlib import Path

from .downloads import Downloads
from .shell import require_debian, run
from .target import Runner, Target, Toolchain

VERSION = "3.11"
TRIPLE = "x86_64-linux-musl"
# The compiler's own answer is glibc's, and Python's build would then take glibc's headers.
WRAPPER = f"""#!/bin/sh
case $1 in *-print-multiarch) echo {TRIPLE} ;; *) exec {{}} "$@" ;; esac
"""


def _build_python(downloads: Downloads, prefix: Path) -> None:
    make, compiler = require_debian("make", "make"), prefix / "cc"
    compiler.write_text(WRAPPER.format(require_debian("musl-gcc", "musl-tools")))
    compiler.chmod(0o755)
    env = {
        "CC": str(compiler),
        "CFLAGS": "-fPIC",
        "OPT": "-O1 -DNDEBUG",
        # musl's own 128 KB is too little for Python.
        "CPPFLAGS": f"-I{prefix}/include -DTHREAD_STACK_SIZE=0x800000",
        "LDFLAGS": f"-L{prefix}/lib",
        "PKG_CONFIG": "false",
    }
    for package, options in (
        ("zlib", ["--static"]),
        (
            "libffi",
            [
                "--disable-shared",
                "--disable-exec-static-tramp",
                "--disable-multi-os-directory",
                "--disable-docs",
            ],
        ),
        (
            f"python{VERSION}",
            [f"--build={TRIPLE}", "--without-ensurepip", "--disable-test-modules"],
        ),
    ):
        source = downloads.debian_source(package, prefix / f"{package}-source")
        run("./configure", f"--prefix={prefix}", *options, env=env, cwd=source)
        run(make, "install", env=env, cwd=source)


def musl(downloads: Downloads) -> Target:
    prefix = downloads.once("musl", (VERSION,), lambda folder: _build_python(downloads, folder))
    compiler, version = str(prefix / "cc"), VERSION.replace(".", "")
    env = {
        "CC": compiler,
        "CFLAGS": shlex.join(["-DNDEBUG", f"-I{prefix}/include/python{VERSION}"]),
        # Debian's own Python adds glibc's folder to the search, so musl's must come first.
        "LDSHARED": shlex.join([compiler, "-shared", f"-L/usr/lib/{TRIPLE}"]),
        "SETUPTOOLS_EXT_SUFFIX": f".cpython-{version}-{TRIPLE}.so",
    }
    toolchain = Toolchain(sys.executable, env, (f"cp{version}", "musllinux_1_2_x86_64"))
    return Target(toolchain, Runner((str(prefix / "bin/python3"),), {"glibc": False}))
