"""Writes js/src/generated: the core as WebAssembly, and all that follows from the declarations.

Cython and zig are fetched into js/.build. A step whose inputs have not changed is skipped.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT, BUILD, GENERATED = HERE.parents[1], HERE.parent / ".build", HERE.parent / "src" / "generated"
sys.path.insert(0, str(ROOT))

from declared import declared_modules  # noqa: E402

from tools import libkozyr  # noqa: E402

CORE = ROOT / "cython"
# The linker keeps only what a module's exports reach.
COMMON = "malloc wasm_empty_heap wasm_sink wasm_text"
C_API = """
    kozyr_deal kozyr_deal_deck kozyr_legal_moves kozyr_play kozyr_key kozyr_view kozyr_sample
    kozyr_playouts kozyr_fresh_playouts
"""
SOURCES = {"rules": ["telling", "playing", "tracking"], "search": ["searching"]}
# Functions that no search or playout spends time in are compiled for size. Their C names have their
# modules' names in them.
COLD_MODULES = "io|notation|observation|facts|events|features|validation|refusals|following|deals"
COLD_MODULES += "|tracker|observations|determinization|retracing|weighting|decks|belief|options"
COLD = rf"CYTHON_INLINE (?=[^(\n]*_\d+(?:{COLD_MODULES})_)|(?m:^)(?=[\w *]*wasm_(?!perft)\w+\()"
# The steps of perft's innermost loop, which -Os would leave as calls.
HOT = r"CYTHON_INLINE (?=[^(\n]*_(?:make_children|arrive|\w*unpack|\w+_choice|\w*move_count)\()"
PIP = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--no-compile"]
ZIG_CC = [sys.executable, "-m", "ziglang", "cc", "--target=wasm32-freestanding", "-nostdlib"]
ZIG_CC += ["-Os", "-ffp-contract=off", "-fno-math-errno"]
# Vectors speed up only the network, and would shut the rules out of older browsers.
CPUS = {"rules": "generic+bulk_memory", "search": "generic+bulk_memory+simd128"}
# A byte is a letter of a string, moved so that the common ones are ASCII. Unlike base64, this
# compresses nearly as well as the bytes themselves.
SHIFT = 40
IN_A_STRING = f"""\
const CODE = "{{}}";
export function compiled(): WebAssembly.Module {{{{
  const code = new Uint8Array(CODE.length).map((_, at) => CODE.charCodeAt(at) - {SHIFT});
  return new WebAssembly.Module(code);
}}}}
"""
# Cloudflare's runtime compiles nothing from bytes, but imports a module's file.
IN_A_FILE = 'import module from "./{}.wasm";\nexport const compiled = () => module;\n'


def step(name: str, inputs: Iterable[Path], make: Callable[[], object]) -> None:
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(inputs))).hexdigest()
    stamp = BUILD / f"{name}.stamp"
    if not stamp.exists() or stamp.read_text() != digest:
        print(f"kozyr: {name}", file=sys.stderr)
        stamp.unlink(missing_ok=True)
        make()
        stamp.write_text(digest)


def fetch() -> None:
    subprocess.run([*PIP, "--target", BUILD / "tools", "-r", HERE / "requirements.txt"], check=True)


def translate() -> None:
    module = libkozyr.cythonize(libkozyr.SOURCES.parent / "wasm" / "module.pyx")
    code = re.sub(COLD, "__attribute__((minsize)) ", libkozyr.without_python(module))
    code = re.sub(HOT, "__attribute__((always_inline)) ", code)
    (BUILD / "module.c").write_text(code, encoding="utf-8")


def exports_of(name: str) -> list[str]:
    files = (libkozyr.SOURCES.parent / "wasm" / f"{file}.pxi" for file in SOURCES[name])
    own = re.findall(r" (wasm_\w+)\(", "".join(file.read_text("utf-8") for file in files))
    return COMMON.split() + own + C_API.split() * (name == "rules")


def as_letters(code: bytes) -> str:
    shifted = (chr((byte + SHIFT) % 256) for byte in code)
    return "".join(c if c.isprintable() and c not in '"\\' else chr(ord(c) + 256) for c in shifted)


def compile_module(name: str) -> None:
    flags = [f"-I{folder}" for folder in (HERE / "libc", libkozyr.HEADER.parent, libkozyr.SOURCES)]
    flags += [f"-Wl,--export={export}" for export in exports_of(name)]
    flags += [f"-mcpu={CPUS[name]}", "-g0", "-s", "-Wl,--no-entry", "-Wl,-z,stack-size=1048576"]
    sources = BUILD / "module.c", HERE / "libc" / "libc.c"
    subprocess.run([*ZIG_CC, *flags, *sources, "-o", BUILD / f"{name}.wasm"], check=True)


def compile_modules() -> None:
    with ThreadPoolExecutor() as pool:
        list(pool.map(compile_module, SOURCES))


def main() -> None:
    BUILD.mkdir(exist_ok=True)
    GENERATED.mkdir(parents=True, exist_ok=True)
    os.environ["PYTHONPATH"] = str(BUILD / "tools")
    os.environ["ZIG_GLOBAL_CACHE_DIR"] = os.environ["ZIG_LOCAL_CACHE_DIR"] = str(BUILD / "zig")
    tools = [HERE / "requirements.txt"]
    step("fetching", tools, fetch)
    sources = [*CORE.rglob("*.p[xy][dix]"), *libkozyr.NETWORKS.iterdir(), Path(libkozyr.__file__)]
    sources.append(Path(__file__))
    step("translating", tools + sources, translate)
    in_c = [BUILD / "module.c", libkozyr.HEADER, *CORE.rglob("*.h"), *(HERE / "libc").iterdir()]
    step("compiling", [*tools, *in_c, Path(__file__)], compile_modules)
    shutil.copy(ROOT / "LICENSE", HERE.parent)
    modules = declared_modules(ROOT)
    for name in SOURCES:
        encoded = as_letters((BUILD / f"{name}.wasm").read_bytes())
        modules[f"{name}-wasm"] = IN_A_STRING.format(encoded)
        (workerd := HERE.parent / "dist" / "workerd").mkdir(parents=True, exist_ok=True)
        shutil.copy(BUILD / f"{name}.wasm", workerd)
        (workerd / f"{name}.js").write_text(IN_A_FILE.format(name), encoding="utf-8")
    for name, text in modules.items():
        mark = "// Generated by js/tools/build.py. Do not edit.\n"
        (GENERATED / f"{name}.ts").write_text(mark + text, encoding="utf-8")


if __name__ == "__main__":
    main()
