"""The adapters' libraries are optional."""

import subprocess
import sys

import pytest


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("extra", "library"),
    [
        ("openspiel", "pyspiel"),
        ("openspiel", "numpy"),
        ("pettingzoo", "pettingzoo"),
        ("pettingzoo", "gymnasium"),
        ("gymnasium", "gymnasium"),
        ("gymnasium", "numpy"),
    ],
)
def test_a_missing_library_names_the_extra(extra, library):
    result = run(f"import sys; sys.modules[{library!r}] = None; import kozyr.adapters.{extra}")
    message = result.stderr.splitlines()[-1]
    assert message.startswith("ModuleNotFoundError")
    assert f"kozyr[{extra}]" in message
    assert f'pip install ".[{extra}]"' in message


def test_the_package_itself_needs_no_library():
    loaded = run("import sys, kozyr.adapters; print(*sys.modules)").stdout.split()
    assert "kozyr.adapters" in loaded
    assert not {"numpy", "pyspiel", "pettingzoo", "gymnasium"} & set(loaded)
