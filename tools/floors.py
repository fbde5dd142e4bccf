"""Build and test kozyr with the oldest of everything that pyproject.toml allows.

Run `python3 -m tools.floors` with the oldest Python that kozyr supports, since old releases have
no wheels for new ones.
"""

import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.platforms.shell import CHECKOUT, Failure, pyproject, run

SOURCES = "setup.py", "pyproject.toml", "README.md", "LICENSE"
# Between them, these use every library that has a floor.
CHECKS = (
    "-m pytest -q tests/bindings",
    "-m pytest -q tests/adapters tests/base/test_cards.py tests/test_portability.py",
    "-m pytest -q tests/c_library/test_c_api.py tests/arena -k 'test_c_api or dask'",
    "-m pytest -q tests/test_example_table.py -k terminal",
    "-m pytest -q benchmarks --benchmark-disable",
    "benchmarks/report.py --smoke",
)


def floors(requirements: Iterable[str]) -> list[str]:
    """A pin for each floor. Two floors for one package make two pins, which pip refuses."""
    found = (re.match(r"([\w.-]+)[^;]*?>=\s*([\w.]+)[^;]*(;.*)?", line) for line in requirements)
    return sorted({f"{floor[1]}=={floor[2]}{floor[3] or ''}" for floor in found if floor})


def install(python: Path, *requirements: str | Path) -> None:
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", *requirements)


def environment(folder: Path, requirements: list[str]) -> Path:
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    install(folder / "bin" / "python", *requirements)
    return folder / "bin" / "python"


def build_wheel(scratch: Path, pins: list[str]) -> Path:
    """In a copy, and optimised as a user's build is: forced inlining has broken older Cythons."""
    copy, leftovers = scratch / "copy", shutil.ignore_patterns("*.so", "*.egg-info", "__pycache__")
    for folder in "cython", "src":
        shutil.copytree(CHECKOUT / folder, copy / folder, ignore=leftovers)
    for name in SOURCES:
        shutil.copy(CHECKOUT / name, copy)
    backend = pyproject()["build-system"]["build-backend"]
    python = environment(scratch / "build", pins)
    run(python, "-c", f"import {backend}; {backend}.build_wheel('dist')", cwd=copy)
    (wheel,) = copy.glob("dist/*.whl")
    return wheel


def check(scratch: Path) -> None:
    extras = pyproject()["project"]["optional-dependencies"]
    to_build = floors(pyproject()["build-system"]["requires"])
    to_run = floors(line for extra in extras.values() for line in extra)
    print("Building with", *to_build, "\nRunning with", *to_run, flush=True)
    with ThreadPoolExecutor() as pool:
        wheel = pool.submit(build_wheel, scratch, to_build)
        python = environment(scratch / "run", to_run)
        install(python, f"{wheel.result()}[test,bench]", *to_run)
        for output in pool.map(lambda line: run(python, *shlex.split(line), cwd=CHECKOUT), CHECKS):
            print(output.strip().rpartition("\n")[2])


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory() as scratch:
            check(Path(scratch))
    except Failure as failure:
        sys.exit(str(failure))
