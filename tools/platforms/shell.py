"""Running other programs, and saying what went wrong."""

import os
import shlex
import shutil
import subprocess
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[2]
LONGEST_SECONDS = 1800
# These would let the caller's Python or kozyr stand in for the one under test.
NOT_INHERITED = ("PYTHON", "PYTEST", "KOZYR", "CIBW")


class Failure(Exception):
    """A target could not be built, or did not pass."""


def pyproject() -> dict[str, Any]:
    return tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))


def require(program: str, how_to_get: str) -> str:
    path = shutil.which(program)
    if path is None:
        raise Failure(f"{program} is missing: {how_to_get}")
    return path


def require_debian(program: str, packages: str) -> str:
    return require(program, f"run `apt-get install {packages}`")


def run(*command: str | Path, env: Mapping[str, str] | None = None, cwd: Path | None = None) -> str:
    """The command's standard output. The rest is shown only if it fails."""
    words = [str(word) for word in command]
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(NOT_INHERITED)}
    try:
        done = subprocess.run(
            words,
            env={**inherited, **(env or {})},
            cwd=cwd,
            input="",
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=LONGEST_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"{shlex.join(words)} did not end in {LONGEST_SECONDS} s") from None
    if done.returncode:
        output = f"{done.stdout[-4000:]}{done.stderr[-4000:]}"
        raise Failure(f"{shlex.join(words)} ended with status {done.returncode}\n{output}")
    return done.stdout


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder
