"""Other projects build against the C package in each of the usual ways."""

import re
import shlex
import sys

import pytest
from building import ROOT, needs, run

import kozyr
from kozyr.bots import ExpertBot

pytestmark = [needs("cc", "cmake"), pytest.mark.skipif(sys.platform != "linux", reason="ELF")]
EXAMPLES = ROOT / "examples"


def advice():
    """What the examples in C++ and Rust print."""
    game = kozyr.from_text("durak; hands 6c 7h Ks / 8c 9h 7s; trump h")
    while moves := game.legal_moves():
        best = ExpertBot(seed=1, iterations=1000)(game.view(game.turn))
        yield " ".join(map(str, [*moves, "->", best]))
        game.push(best)


def built(source, folder, *settings):
    run("cmake", "-S", source, "-B", folder, *settings)
    run("cmake", "--build", folder, "--parallel", "2")
    return folder


@needs("c++")
def test_cpp_through_find_package(prefix, tmp_path):
    folder = built(EXAMPLES / "cpp", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    assert run(folder / "advice").splitlines() == list(advice())


@needs("rustc")
def test_rust_through_the_shared_library(prefix, tmp_path):
    run(
        "rustc",
        "--edition=2021",
        EXAMPLES / "rust" / "advice.rs",
        "-L",
        prefix / "lib",
        "--out-dir",
        tmp_path,
    )
    printed = run(tmp_path / "advice", LD_LIBRARY_PATH=str(prefix / "lib"))
    assert printed.splitlines() == list(advice())


@needs("c++", "pkg-config")
@pytest.mark.parametrize("kind", [[], ["-static"]])
def test_pkg_config(prefix, tmp_path, kind):
    folder = str(prefix / "lib" / "pkgconfig")
    flags = shlex.split(
        run("pkg-config", "--cflags", "--libs", "kozyr_search", PKG_CONFIG_PATH=folder)
    )
    run("c++", *kind, EXAMPLES / "cpp" / "advice.cpp", *flags, "-o", tmp_path / "advice")
    printed = run(tmp_path / "advice", LD_LIBRARY_PATH=str(prefix / "lib"))
    assert printed.splitlines() == list(advice())


def test_the_guides_program(prefix, tmp_path):
    page = (EXAMPLES.parent / "docs/guides/embedding.md").read_text(encoding="utf-8")
    (tmp_path / "ending.c").write_text(page.split("```c\n")[1].split("```")[0])
    folder = str(prefix / "lib" / "pkgconfig")
    flags = run("pkg-config", "--cflags", "--libs", "kozyr_search", PKG_CONFIG_PATH=folder)
    run("cc", tmp_path / "ending.c", *shlex.split(flags), "-o", tmp_path / "ending")
    printed = run(tmp_path / "ending", LD_LIBRARY_PATH=str(prefix / "lib"))
    game = kozyr.from_text("durak; hands 9s Jc Qh / 9d 9h Qd; trump h")
    for line in printed.splitlines():
        game.push(line.split()[-1])
    assert game.fool == 1


@pytest.mark.parametrize(
    "inclusion",
    [
        'add_subdirectory("{}" kozyr EXCLUDE_FROM_ALL)',
        'include(FetchContent)\nFetchContent_Declare(kozyr SOURCE_DIR "{}")\n'
        "FetchContent_MakeAvailable(kozyr)",
    ],
    ids=["add_subdirectory", "FetchContent"],
)
def test_as_a_part_of_another_project(package, tmp_path, inclusion):
    (tmp_path / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.18)\nproject(game C)\n{inclusion.format(package)}\n"
        f'add_executable(game "{EXAMPLES}/c/random_game.c")\n'
        "target_link_libraries(game kozyr::kozyr)\n"
    )
    folder = built(tmp_path, tmp_path / "build", "-DKOZYR_FAST=OFF", "-DKOZYR_SEARCH=OFF")
    assert run(folder / "game").startswith("seat 0 expects")


@needs("nm", "readelf")
@pytest.mark.parametrize("name", ["kozyr", "kozyr_search"])
def test_a_shared_library_exports_its_header_under_a_versioned_name(prefix, name):
    library, header = prefix / "lib" / f"lib{name}.so", prefix / "include" / f"{name}.h"
    exported = run("nm", "-D", "--defined-only", "--format=just-symbols", library).split()
    assert set(exported) == set(re.findall(r"(?m)^int (kozyr_\w+)\(", header.read_text()))
    assert f"soname: [lib{name}.so.1]" in run("readelf", "-d", library)
