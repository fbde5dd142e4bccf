"""Making the C package, and running compilers on it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {' and '.join(missing)}")


def run(*command, **environment):
    done = subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def make_package(folder, *arguments, **environment):
    pytest.importorskip("Cython")
    run(sys.executable, ROOT / "tools" / "libkozyr.py", folder, *arguments, **environment)
    return folder
