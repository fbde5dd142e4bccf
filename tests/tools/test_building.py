"""What setup.py decides, the pins of the floors, and which lanes may run."""

import re
import runpy
import sysconfig
from pathlib import Path
from types import SimpleNamespace

import pytest
from tools.floors import floors

from kozyr import _native
from kozyr._model.cpu import runnable_lanes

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
        ("linux-aarch64", "-arch x86_64", "x64", "aarch64"),
        ("linux-x86_64", "-arch arm64", "arm64", "x86_64"),
        ("win-amd64", "-arch arm64", "", "x86_64"),
        ("win-amd64", "", "arm64", "aarch64"),
        ("macosx-11.0-arm64", "-Wno-error -arch x86_64", "", "x86_64"),
        ("macosx-11.0-x86_64", "-arch x86_64 -arch arm64", "x64", None),
        ("macosx-11.0-x86_64", "-Wno-error -g", "", "x86_64"),
    ],
)
def test_a_systems_variables_count_there_alone(
    script, monkeypatch, platform, archflags, visual_studio, expected
):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: platform)
    monkeypatch.setattr(sysconfig, "get_config_var", {"SIZEOF_VOID_P": 8}.get)
    monkeypatch.setenv("ARCHFLAGS", archflags)
    monkeypatch.setenv("VSCMD_ARG_TGT_ARCH", visual_studio)
    assert script["target_machine"]() == expected


def test_the_long_description_has_no_relative_link(script):
    text = script["long_description"]()
    assert re.findall(r"(?:\]\(|\]: |src=\"|href=\")(?!https?:).*", text) == []
    assert "Tutorial (`docs/tutorial.md`)" in text
    assert ".svg" not in text


def test_each_floor_becomes_a_pin():
    lines = ["a>=1.2", "b", "c[x] >= 2, <3; os_name == 'nt'", "a>=1.2", "d; python_version>='3'"]
    assert floors(lines) == ["a==1.2", "c==2; os_name == 'nt'"]


@pytest.mark.parametrize(
    ("register", "missing", "expected"),
    [
        ("xcr0", 0, ["avx512", "avx2"]),
        ("1c", 28, []),
        ("7b", 5, []),
        *[("xcr0", bit, []) for bit in (1, 2)],
        *[("xcr0", bit, ["avx2"]) for bit in (5, 6, 7)],
        *[("7b", bit, ["avx2"]) for bit in (16, 17, 30, 31)],
        *[("7c", bit, ["avx2"]) for bit in (12, 14)],
    ],
)
def test_lanes_need_their_instructions_and_the_systems_leave(
    monkeypatch, register, missing, expected
):
    bits = dict.fromkeys(["xcr0", "1c", "7b", "7c"], 2**32 - 1)
    bits[register] ^= 1 << missing
    monkeypatch.setattr(_native, "saved_registers", lambda: bits["xcr0"])
    leaves = {0: (13, 0, 0, 0), 1: (0, 0, bits["1c"], 0), 7: (0, bits["7b"], bits["7c"], 0)}
    assert runnable_lanes(leaves.__getitem__) == expected


@pytest.mark.parametrize("accepts", [True, False])
def test_lanes_that_the_compiler_refuses_are_left_out(script, accepts):
    def compile_sample(sources, folder, extra_postargs):
        if not accepts:
            raise script["CompileError"]

    command = script["BuildExtensions"](setuptools.Distribution())
    command.compiler = SimpleNamespace(compile=compile_sample)
    assert command.can_compile(setuptools.Extension("kozyr._native", []))
    assert command.can_compile(setuptools.Extension("kozyr._lanes_avx512", [])) == accepts
