"""Train one of the expert's networks, on one core: python -m tools.training durak

A run that is broken off goes on from its last checkpoint. docs/training.md has the method.
"""

import argparse
import gzip
import os
import subprocess
import sys
from pathlib import Path

import kozyr

from .recipes import RECIPES

ROOT = Path(__file__).parents[2]
WEIGHTS = ROOT / "src" / "kozyr" / "networks"
BUILD = """
import os, shutil, sys
from Cython.Build import cythonize
from setuptools import Extension, setup
source, cython, include = sys.argv[1:]
quick = os.environ.get("KOZYR_UNOPTIMISED")
extension = Extension(
    "self_play",
    [shutil.copy2(source, "self_play.pyx")],
    [include],
    [("CYTHON_INLINE", "inline __attribute__((always_inline))")] * (not quick),
    extra_compile_args=[
        "-O0" if quick else "-O3", "-march=native", "-ffp-contract=off", "-fno-math-errno", "-g0"
    ],
)
modules = cythonize(extension, include_path=[cython], quiet=True)
setup(script_args=["-q", "build_ext", "--inplace"], ext_modules=modules)
"""


def build_self_play(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    sources = [Path(__file__).with_name("self_play.pyx"), ROOT / "cython", kozyr.get_include()]
    subprocess.run([sys.executable, "-c", BUILD, *sources], cwd=folder, check=True)
    sys.path.insert(0, str(folder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=RECIPES)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--work", type=Path, default=ROOT / "build" / "training")
    parser.add_argument(
        "--exploit", action="store_true", help="train a fresh network only to beat the package's"
    )
    given = parser.parse_args()
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    build_self_play(given.work.resolve())
    from .run import exploit, train

    weights = WEIGHTS / f"{given.network}.gz"
    if given.exploit:
        print(exploit(given.network, given.seed, given.work, gzip.decompress(weights.read_bytes())))
    else:
        model = train(given.network, given.seed, given.work)
        weights.write_bytes(gzip.compress(model.file(), mtime=0))


if __name__ == "__main__":
    main()
