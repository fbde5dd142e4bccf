"""What setup.py decides, the pins of the floors, and when the AVX2 build may run."""

import re
import runpy
import sysconfig
from pathlib import Path

import pytest
from tools.floors import floors

from kozyr import _native
from kozyr._engine.cpu import runs_avx2

pytest.importorskip("Cython")
setuptools = pytest.importorskip("setuptools")

ROOT = Path(__file__).parents[2]


@pytest.fixture
def script(monkeypatch):
    """The names in setup.py, with nothing built."""
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(setuptools, "setup", lambda **arguments: None)
    return runpy.run_path("setup.py")


@pytest.mark.parametrize(
    ("platform", "archflags", "visual_studio", "expected"),
    [
        ("linux-aarch64", "-arch x86_64", "x64", False),
        ("linux-x86_64", "-arch arm64", "arm64", True),
        ("win-amd64", "-arch arm64", "", True),
        ("win-amd64", "", "arm64", False),
        ("macosx-11.0-arm64", "-Wno-error -arch x86_64", "", True),
        ("macosx-11.0-x86_64", "-arch x86_64 -arch arm64", "x64", False),
        ("macosx-11.0-x86_64", "-Wno-error -g", "", True),
    ],
)
def test_a_systems_variables_count_there_alone(
    script, monkeypatch, platform, archflags, visual_studio, expected
):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: platform)
    monkeypatch.setattr(sysconfig, "get_config_var", {"SIZEOF_VOID_P": 8}.get)
    monkeypatch.setenv("ARCHFLAGS", archflags)
    monkeypatch.setenv("VSCMD_ARG_TGT_ARCH", visual_studio)
    assert script["targets_x86_64"]() == expected


def test_the_long_description_has_no_relative_link(script):
    text = script["long_description"]()
    assert re.findall(r"(?:\]\(|\]: |src=\"|href=\")(?!https?:).*", text) == []
    assert "API (`docs/api.md`)" in text
    assert ".svg" not in text


def test_each_floor_becomes_a_pin():
    lines = ["a>=1.2", "b", "c[x] >= 2, <3; os_name == 'nt'", "a>=1.2", "d; python_version>='3'"]
    assert floors(lines) == ["a==1.2", "c==2; os_name == 'nt'"]


@pytest.mark.parametrize("missing", [None, "avx", "avx2", "system"])
def test_the_lanes_need_avx_avx2_and_the_systems_leave(monkeypatch, missing):
    monkeypatch.setattr(_native, "saves_avx_registers", lambda: missing != "system")
    leaves = {
        0: (13, 0, 0, 0),
        1: (0, 0, 1 << 23 | (missing != "avx") << 28, 0),
        7: (0, 0x108 | (missing != "avx2") << 5, 0, 0),
    }
    assert runs_avx2(leaves.__getitem__) == (missing is None)
