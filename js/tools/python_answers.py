"""Writes js/.build/answers.jsonl: what Python's kozyr says of some games, for the tests to match.

It builds one, unless KOZYR_INSTALLED is set to say that this Python has the checkout's.
"""

import os
import subprocess
import sys

from build import BUILD, CORE, HERE, PIP, ROOT, step


def install() -> None:
    quickly = os.environ | {"KOZYR_UNOPTIMISED": "1", "CFLAGS": "-O0"}
    subprocess.run([*PIP, "--target", BUILD / "python", ROOT], check=True, env=quickly)


def main() -> None:
    path = [ROOT / "tests"]
    if not os.environ.get("KOZYR_INSTALLED"):
        sources = [
            *CORE.rglob("*.p[xy][dix]"),
            *(path for kind in ("py", "toml", "h", "gz") for path in ROOT.glob(f"src/**/*.{kind}")),
            ROOT / "setup.py",
        ]
        step("building for Python", sources, install)
        path.append(BUILD / "python")
    elif "PYTHONPATH" in os.environ:
        path.append(os.environ["PYTHONPATH"])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, path))}
    with open(BUILD / "answers.jsonl", "wb") as file:
        subprocess.run(
            [sys.executable, HERE.parent / "test" / "answers.py"],
            stdout=file,
            check=True,
            env=environment,
        )


if __name__ == "__main__":
    main()
