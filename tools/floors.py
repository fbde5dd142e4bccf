"""Build and test kozyr with the oldest of everything that pyproject.toml allows.

Run `python3 -m tools.floors` with the oldest Python that kozyr supports, since old releases have
no wheels for new ones. Given a folder, it leaves the sdist and the wheel there.
"""

import re
import shlex
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.platforms.shell import CHECKOUT, Failure, pyproject, run
from tools.releases.building import copy_working_tree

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


def build_wheel(scratch: Path, pins: list[str], dist: Path) -> Path:
    """From the sdist, and optimised: forced inlining has broken older Cythons."""
    copy = scratch / "copy"
    copy_working_tree(copy)
    python = environment(scratch / "build", [*pins, "build"])
    run(python, "-m", "build", "--no-isolation", "--outdir", dist, cwd=copy)
    (wheel,) = dist.glob("*.whl")
    return wheel


def check(scratch: Path, dist: Path) -> None:
    extras = pyproject()["project"]["optional-dependencies"]
    to_build = floors(pyproject()["build-system"]["requires"])
    del extras["training"]  # Its Cython is the build's, and the tests try an older one.
    to_run = floors(line for extra in extras.values() for line in extra)
    print("Building with", *to_build, "\nRunning with", *to_run, flush=True)
    with ThreadPoolExecutor() as pool:
        wheel = pool.submit(build_wheel, scratch, to_build, dist)
        python = environment(scratch / "run", to_run)
        install(python, f"{wheel.result()}[test,bench]", *to_run)
        for output in pool.map(lambda line: run(python, *shlex.split(line), cwd=CHECKOUT), CHECKS):
            print(output.strip().rpartition("\n")[2])


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory() as scratch:
            check(Path(scratch), Path(*sys.argv[1:2] or [scratch, "dist"]).resolve())
    except Failure as failure:
        sys.exit(str(failure))
