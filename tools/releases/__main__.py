"""Compare the working tree with releases, over seeded games and the releases' own examples."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from .building import ROOT, Build, add_build_arguments, new_build, release_build, release_name
from .examples import compare_examples
from .released import RELEASES
from .report import Report

SAMPLES = ROOT / "tests" / "data" / "releases"


def module(name: str, *arguments: str) -> list[str]:
    return [sys.executable, "-X", "faulthandler", "-m", f"{__package__}.{name}", *arguments]


def games_agree(release: Build, new: Build, games: int, strict: bool) -> bool:
    """One process cannot import two kozyrs, so each has its own."""
    writing, reading = module("old_side", str(games)), module("new_side", *["--strict"] * strict)
    with subprocess.Popen(
        writing, cwd=ROOT, env=release.environment(), stdout=subprocess.PIPE
    ) as old_side:
        new_side = subprocess.run(reading, cwd=ROOT, env=new.environment(), stdin=old_side.stdout)
    return old_side.returncode == new_side.returncode == 0


def examples_agree(release: Build, new: Build, strict: bool) -> bool:
    report = Report(strict)
    with tempfile.TemporaryDirectory() as scratch:
        compare_examples(release, new, Path(scratch), report)
    print(report)
    return not report.failed()


def compare(name: str, args: argparse.Namespace) -> bool:
    release, new = release_build(name, args.cache), new_build(args)
    print(f"Release {name} against {new.site / 'kozyr'}, over {args.games} games", flush=True)
    passed = games_agree(release, new, args.games, args.strict)
    if not args.no_examples:
        passed &= examples_agree(release, new, args.strict)
    print(f"Release {name}: {'passed' if passed else 'FAILED'}", flush=True)
    return passed


def freeze(name: str, cache: Path) -> None:
    environment = release_build(name, cache).environment()
    sample = subprocess.check_output(module("sample"), cwd=ROOT, env=environment)
    SAMPLES.mkdir(exist_ok=True)
    (SAMPLES / f"{name}.jsonl").write_bytes(sample)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.releases", description=__doc__)
    parser.add_argument(
        "releases", nargs="*", type=release_name, metavar="RELEASE", help="all, by default"
    )
    parser.add_argument("--games", type=int, default=200, help="how many (%(default)s)")
    parser.add_argument(
        "--strict", action="store_true", help="fail on any difference, promised or not"
    )
    parser.add_argument("--no-examples", action="store_true", help="compare the games alone")
    parser.add_argument(
        "--freeze", action="store_true", help="write the tests' sample, and compare nothing"
    )
    add_build_arguments(parser)
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    return args


def main() -> None:
    args = arguments()
    passed = True
    try:
        for name in args.releases or RELEASES:
            if args.freeze:
                freeze(name, args.cache)
            else:
                passed &= compare(name, args)
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        sys.exit(f"{error}\n{error.stderr or ''}")
    sys.exit(not passed)


if __name__ == "__main__":
    main()
