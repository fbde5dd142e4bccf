"""WebAssembly: a wheel built with Emscripten, run by Pyodide under Node.js."""

import re
import shlex
import shutil
import sys
from pathlib import Path

from .downloads import Downloads
from .target import Runner, Target, Toolchain

# These go together: each release of Pyodide fixes the other three.
PYODIDE, PYTHON, EMSCRIPTEN, ABI = "0.29.5", "3.13", "4.0.9", "2025_0"
WORD_SIZED = re.compile(r"(?m)^(#define (SIZE|ALIGN)OF_(LONG|SIZE_T|VOID_P|UINTPTR_T|PTHREAD_T)) 8")
X86_ONLY = re.compile(r"(?m)^#define (HAVE_GCC_ASM_FOR_\w+|HAVE___UINT128_T) .*")


def _headers(downloads: Downloads) -> Path:
    """Pyodide's own headers are in no registry. Linux's serve, once a word has four bytes."""
    linux = downloads.python(PYTHON, "linux-64") / f"include/python{PYTHON}"
    headers = linux.with_name("wasm32")
    shutil.copytree(linux, headers, dirs_exist_ok=True)
    config = (linux / "pyconfig.h").read_text()
    (headers / "pyconfig.h").write_text(X86_ONLY.sub("", WORD_SIZED.sub(r"\1 4", config)))
    return headers


def pyodide(downloads: Downloads) -> Target:
    tools = downloads.conda("emscripten", "linux-64", f"emscripten={EMSCRIPTEN}") / "bin"
    version, platform = PYTHON.replace(".", ""), f"pyemscripten_{ABI}_wasm32"
    emcc = shlex.join(
        [str(tools / "python"), str(tools.parent / f"lib/emscripten-{EMSCRIPTEN}/emcc.py")]
    )
    env = {
        "CC": emcc,
        "CFLAGS": shlex.join(["-DNDEBUG", f"-I{_headers(downloads)}"]),
        "LDSHARED": f"{emcc} -sSIDE_MODULE=1 -sWASM_BIGINT",
        "SETUPTOOLS_EXT_SUFFIX": f".cpython-{version}-wasm32-emscripten.so",
        "_PYTHON_HOST_PLATFORM": platform,
    }
    runtime = downloads.npm("pyodide", PYODIDE, tools)
    python = str(tools / "node"), str(Path(__file__).with_name("pyodide_python.mjs")), str(runtime)
    return Target(
        Toolchain(sys.executable, env, (f"cp{version}", platform)),
        Runner(python, {"system": "emscripten"}, root="/host"),
    )
