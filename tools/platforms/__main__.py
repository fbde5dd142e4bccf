"""Build a wheel for each target, test it there, and compare its results with the native wheel's."""

import argparse
import os
import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from time import monotonic

from .building import Builder
from .configuration import lint_workflows, list_identifiers
from .downloads import Downloads
from .msvc import check_dialect
from .shell import Failure
from .targets import NATIVE_RUNNER, TARGETS, native_toolchain
from .testing import Installation, compare, inspect_macos

NAMES = ["config", *TARGETS, "msvc"]


class Checks:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.downloads = Downloads(args.cache / "downloads")
        self.builder = Builder(self.downloads, args.cache, args.sdist, args.jobs)

    @cached_property
    def native_wheel(self) -> Path:
        return self.args.wheel or self.builder.wheel(native_toolchain())

    @cached_property
    def native_digests(self) -> dict[str, str]:
        folder = self.args.cache / "installed/reference"
        return Installation(self.native_wheel, NATIVE_RUNNER, self.downloads, folder).digests()

    def steps(self, name: str) -> Iterator[str]:
        """A line for each step that passes."""
        if name == "config":
            yield lint_workflows(self.downloads)
            yield list_identifiers(self.downloads)
        elif name == "msvc":
            yield from check_dialect(self.builder, self.downloads)
        else:
            yield from self._wheel_steps(name)

    def _wheel_steps(self, name: str) -> Iterator[str]:
        target = TARGETS[name](self.downloads)
        wheel = self.builder.wheel(target.toolchain) if target.toolchain else self.native_wheel
        yield wheel.name
        if target.runner is None:
            yield inspect_macos(wheel)
            return
        folder = self.args.cache / "installed" / name
        installed = Installation(wheel, target.runner, self.downloads, folder)
        yield installed.machine()
        yield installed.test(self.args.quick)
        if name == "native":
            yield f"signature {self.native_digests['signature']}; the reference for the others"
        else:
            yield compare(installed.digests(), self.native_digests)


def existing_file(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"no such file: {text}")
    return Path(text).resolve()


def arguments() -> argparse.Namespace:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "kozyr-platforms")
    parser = argparse.ArgumentParser(prog="python3 -m tools.platforms", description=__doc__)
    add = parser.add_argument
    add("targets", nargs="*", metavar="TARGET", help=f"by default all: {', '.join(NAMES)}")
    add("--quick", action="store_true", help="leave out the longer tests")
    add("--sdist", type=existing_file, help="build from this, and not from the checkout")
    add("--wheel", type=existing_file, help="a wheel for this Python, to serve as the native one")
    add("--jobs", type=int, default=os.cpu_count() or 1, help="compilers at a time")
    add("--cache", type=Path, default=cache, help="for downloads and wheels (%(default)s)")
    args = parser.parse_args()
    if unknown := [name for name in args.targets if name not in NAMES]:
        parser.error(f"no such target: {', '.join(unknown)} (choose from {', '.join(NAMES)})")
    if sys.platform != "linux" or os.uname().machine != "x86_64":
        parser.error("this runs on x86-64 Linux only")
    args.targets, args.cache = args.targets or NAMES, args.cache.resolve()
    return args


def main() -> int:
    args = arguments()
    checks, failed = Checks(args), []
    for name in args.targets:
        print(f"== {name}", flush=True)
        start = monotonic()
        try:
            for line in checks.steps(name):
                print(f"{monotonic() - start:5.0f} s  {line}", flush=True)
        except Failure as failure:
            print(f"FAILED: {failure}", flush=True)
            failed.append(name)
    print(f"Failed: {', '.join(failed)}" if failed else f"Passed: {', '.join(args.targets)}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
