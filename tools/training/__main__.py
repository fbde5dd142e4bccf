"""Train a network for the expert by self-play, on one core.

    python -m tools.training "durak hand_size=4" mine.net

A run that is broken off goes on from its last checkpoint. docs/topics/training.md has the method.
"""

import argparse
import gzip
import os
import subprocess
import sys
from dataclasses import replace
from itertools import product
from pathlib import Path

import kozyr
from kozyr._search.networks import network_for, read_network

from .recipes import RECIPES, recipe_for

ROOT = Path(__file__).parents[2]
BUILD = """
import os, shutil, sys
from Cython.Build import cythonize
from setuptools import Extension, setup
cython, include, *sources = sys.argv[1:]
quick = os.environ.get("KOZYR_UNOPTIMISED")
flags = ["-O0" if quick else "-O3", "-march=native", "-ffp-contract=off", "-fno-math-errno", "-g0"]
macros = [("CYTHON_INLINE", "inline __attribute__((always_inline))")] * (not quick)
extensions = [
    Extension(name[:-4], [name], [include], macros, extra_compile_args=flags)
    for name in (shutil.copy2(source, os.path.basename(source)) for source in sources)
]
modules = cythonize(extensions, include_path=[cython], quiet=True)
setup(script_args=["-q", "build_ext", "--inplace"], ext_modules=modules)
"""


def build_extensions(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    sources = [ROOT / "cython", kozyr.get_include(), *Path(__file__).parent.glob("*.pyx")]
    subprocess.run([sys.executable, "-c", BUILD, *sources], cwd=folder, check=True)
    sys.path.insert(0, str(folder))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("rules", help=f"a rules line, or one of the package's recipes: {', '.join(RECIPES)}")
    add("file", type=Path, help="where to write the network")
    add("--games", type=int, help="how many to learn from")
    add("--blocks", type=int, choices=range(1, 5), help="of 128 units, in the first layer")
    add("--start", type=Path, metavar="FILE", help="a network to start from")
    add("--exploit", type=Path, metavar="FILE", help="learn only to beat this network")
    add("--teacher", type=Path, metavar="FILE", help="learn the values of this network")
    add("--seed", type=int, default=0)
    add("--work", type=Path, default=ROOT / "build" / "training", help="a folder for checkpoints")
    return parser.parse_args()


def train(given: argparse.Namespace) -> None:
    start, prey, recipe = (
        read_network(given.start),
        read_network(given.exploit),
        recipe_for(given.rules),
    )
    teacher = read_network(given.teacher)
    for line, network in product(recipe.rules, filter(None, (prey, teacher))):
        network_for(kozyr.parse_rules(line), network)  # It refuses one with other inputs.
    blocks = given.blocks or max(recipe.blocks, start[13] if start else 1)
    recipe = replace(recipe, games=given.games or recipe.games, blocks=blocks)
    given.file.parent.mkdir(parents=True, exist_ok=True)
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    build_extensions(given.work.resolve())
    from .run import Run, finished, first_model, mean_return

    model = first_model(recipe, given.seed, start)
    run = Run(recipe, given.seed, start, prey, model, teacher)
    model = finished(run, given.work / f"{given.file.stem}.pickle")
    data = model.file()
    given.file.write_bytes(gzip.compress(data, mtime=0) if given.file.suffix == ".gz" else data)
    result = mean_return(model, next(iter(recipe.rules)), prey or "greedy")
    print(f"wrote {given.file}, whose return against {given.exploit or 'GreedyBot'} is {result}")


if __name__ == "__main__":
    try:
        train(arguments())
    except (kozyr.KozyrError, OSError) as error:
        raise SystemExit(f"no network was trained: {error}") from None
