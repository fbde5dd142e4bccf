"""Runs a release's own examples on it and on the new build."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from .building import Build

PATIENCE = 300  # Seconds. An example that never ends must fail too.
ARGUMENTS = {  # A seed, and short trainings.
    "durak_table.py": ["1"],
    "self_play.py": ["2"],
    "alphazero.py": ["--seconds=1", "--deals=2"],
}
SOLVE_ENDINGS = """
import kozyr, small_solver
def unplayed(game):
    may_be_taken = 2 * len(game.table) if isinstance(game, kozyr.Durak) else 0
    return game.stock_size + sum(game.hand_sizes) + may_be_taken
for line in "pisti", "durak", "dost-kazigi teams=true":
    for seed in range(20):
        game = kozyr.parse_rules(line).deal(seed)
        while not game.is_over() and unplayed(game) > 6:
            game.push(game.legal_moves()[0])
        if not game.is_over():
            print(line, seed, small_solver.value(game))
"""
WITH_HEADER_FROM = """
import kozyr, runpy, sys
kozyr.get_include = lambda: sys.argv[1]
runpy.run_path(sys.argv[2], run_name="__main__")
"""


def run(*command: object, folder: Path, environment: dict[str, str] | None = None) -> str:
    words = list(map(str, command))
    return subprocess.check_output(
        words, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True, timeout=PATIENCE
    )


class Examples:
    """Each method gives an example's output on one build."""

    def __init__(self, release: Build, scratch: Path) -> None:
        self.release = release
        self.sources = release.source / "examples"
        self.scratch = scratch

    def folder(self, name: str, build: Build) -> Path:
        return self.scratch / f"{name}-{'old' if build is self.release else 'new'}"

    def python(self, *arguments: object, build: Build) -> str:
        return run(sys.executable, *arguments, folder=self.scratch, environment=build.environment())

    def cffi_with_old_header(self, build: Build) -> str:
        headers = self.release.site / "kozyr" / "include"
        return self.python(
            "-c", WITH_HEADER_FROM, headers, self.sources / "cffi_table.py", build=build
        )

    def cython_module(self, build: Build) -> Path:
        folder = self.folder("cython", build)
        if not folder.exists():
            shutil.copytree(self.sources / "cython_solver", folder)
            environment = build.environment() | {"CFLAGS": "-O1"}
            if not (build.site / "kozyr" / "api.pxd").exists():  # An editable install.
                environment["PYTHONPATH"] += os.pathsep + str(build.source / "cython")
            command = sys.executable, "setup.py", "build_ext", "--inplace"
            run(*command, folder=folder, environment=environment)
        return folder

    def solved_by(self, module: Path, build: Build) -> str:
        command = sys.executable, "-c", SOLVE_ENDINGS
        return run(*command, folder=module, environment=build.environment())

    def cython_rebuilt(self, build: Build) -> str:
        return self.solved_by(self.cython_module(build), build)

    def cython_not_rebuilt(self, build: Build) -> str:
        """It must work as it did, or be told at import to rebuild."""
        try:
            return self.solved_by(self.cython_module(self.release), build)
        except subprocess.CalledProcessError as error:
            if "ImportError: this module was built for" not in error.stderr:
                raise
        return self.cython_rebuilt(build)

    def library(self, build: Build) -> Path:
        folder = self.folder("libkozyr", build)
        if not folder.exists():
            run(sys.executable, "tools/libkozyr.py", folder, folder=build.source)
        return folder

    def c(self, source: Path, build: Build, old_header: bool) -> str:
        headers = self.library(self.release if old_header else build)
        compiler, program = shlex.split(os.environ.get("CC", "cc")), self.scratch / source.stem
        inputs = f"-I{headers}", source, self.library(build) / "libkozyr.a"
        run(*compiler, *inputs, "-o", program, folder=self.scratch)
        return run(program, folder=self.scratch)

    def all(self) -> Iterator[tuple[str, Callable[..., str], bool]]:
        """With whether the output is promised. That of seeded playouts and bots is not."""
        for script in sorted(self.sources.glob("*.py")):
            yield script.name, partial(self.python, script, *ARGUMENTS.get(script.name, ())), False
        yield "cffi_table.py, with the release's kozyr.h", self.cffi_with_old_header, False
        yield "cython_solver, rebuilt", self.cython_rebuilt, True
        yield "cython_solver, as built for the release", self.cython_not_rebuilt, True
        for source in sorted(self.sources.glob("c/*.c")):
            for old_header, which in (True, "release's"), (False, "new"):
                output = partial(self.c, source, old_header=old_header)
                yield f"{source.name}, with the {which} kozyr.h", output, False


def examples_agree(release: Build, new: Build) -> bool:
    agree = True
    with tempfile.TemporaryDirectory() as scratch:
        for name, output, promised in Examples(release, Path(scratch)).all():
            try:
                printed = output(build=new)
                fault = promised and printed != output(build=release) and "its output has changed"
            except subprocess.CalledProcessError as error:
                fault = "\n".join(error.stderr.splitlines()[-12:]) or f"status {error.returncode}"
            print(f"BROKEN {name}: {fault}" if fault else f"runs   {name}", flush=True)
            agree &= not fault
    return agree
