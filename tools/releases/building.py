"""Builds releases and the working tree, each into a folder of its own outside the checkout."""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

RELEASES = {"1.0": "e9ab369", "1.1": "cda3985"}
ROOT = Path(__file__).resolve().parents[2]
CACHE = Path.home() / ".cache" / "kozyr-releases"
BUILD_INPUTS = ("cython", "src", "setup.py", "pyproject.toml")


class Build(NamedTuple):
    source: Path
    site: Path  # The folder that holds the `kozyr` package.

    def environment(self) -> dict[str, str]:
        paths = filter(None, [str(self.site), os.environ.get("PYTHONPATH")])
        return os.environ | {"PYTHONPATH": os.pathsep.join(paths)}


def release_name(text: str) -> str:
    if text not in RELEASES:
        raise argparse.ArgumentTypeError(f"the releases are {', '.join(RELEASES)}")
    return text


def add_build_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--installed",
        action="store_true",
        help="take the kozyr that is importable, and do not build the working tree",
    )
    add_cache_argument(parser)


def add_cache_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--cache",
        type=Path,
        default=CACHE,
        help="where builds are kept (%(default)s)",
    )


def git(*arguments: str) -> bytes:
    return subprocess.check_output(["git", *arguments], cwd=ROOT)


def toolchain() -> str:
    """A build by other tools is not used again: timings would compare the tools."""
    compiler = subprocess.check_output([*os.environ.get("CC", "cc").split(), "--version"])
    settings = [os.environ.get(name) for name in ("CFLAGS", "LDFLAGS", "KOZYR_UNOPTIMISED")]
    tools = sysconfig.get_config_var("SOABI"), version("Cython"), compiler, settings
    return hashlib.sha256(repr(tools).encode()).hexdigest()[:8]


def cached_build(folder: Path, write_source: Callable[[Path], None]) -> Build:
    if not folder.exists():
        print(f"Building {folder}", file=sys.stderr)
        folder.parent.mkdir(parents=True, exist_ok=True)
        # The folder gets its name last, so a broken-off build is never taken for a whole one.
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            source = Path(scratch, "build", "source")
            source.mkdir(parents=True)
            write_source(source)
            pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-build-isolation"]
            subprocess.run([*pip, "--target", source.parent / "site", source], check=True)
            shutil.rmtree(source / "build")
            source.parent.rename(folder)
    return Build(folder / "source", folder / "site")


def release_build(name: str, cache: Path) -> Build:
    def unpack(source: Path) -> None:
        subprocess.run(["tar", "-x"], input=git("archive", RELEASES[name]), cwd=source, check=True)

    return cached_build(cache.resolve() / f"{name}-{RELEASES[name]}-{toolchain()}", unpack)


def working_files(*within: str) -> list[str]:
    listed = git("ls-files", "-z", "--cached", "--others", "--exclude-standard", *within)
    return sorted(name for name in os.fsdecode(listed).split("\0") if (ROOT / name).is_file())


def copy_working_tree(folder: Path) -> None:
    for name in working_files():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)


def working_tree_build(cache: Path) -> Build:
    contents = [(name, (ROOT / name).read_bytes()) for name in working_files(*BUILD_INPUTS)]
    digest = hashlib.sha256(repr(contents).encode()).hexdigest()[:12]
    folder = cache.resolve() / f"tree-{digest}-{toolchain()}"
    return Build(ROOT, cached_build(folder, copy_working_tree).site)


def new_build(args: argparse.Namespace) -> Build:
    if not args.installed:
        return working_tree_build(args.cache)
    spec = find_spec("kozyr")
    if spec is None or spec.origin is None:
        raise SystemExit("kozyr is not importable: install it, or leave out --installed")
    return Build(ROOT, Path(spec.origin).resolve().parents[1])
