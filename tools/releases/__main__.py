"""Compare the working tree with releases, over seeded games and the releases' own examples."""

import argparse
import subprocess
import sys
from pathlib import Path

from .building import (
    RELEASES,
    ROOT,
    Build,
    add_build_arguments,
    new_build,
    release_build,
    release_name,
)
from .examples import examples_agree

SAMPLES = ROOT / "tests" / "data" / "releases"
COMPARE = sys.executable, "-X", "faulthandler", "-m", f"{__package__}.compare"


def games_agree(release: Build, new: Build, games: int) -> bool:
    with subprocess.Popen(
        [*COMPARE, "write", str(games)], cwd=ROOT, env=release.environment(), stdout=subprocess.PIPE
    ) as old:
        check = subprocess.run(
            [*COMPARE, "check"], cwd=ROOT, env=new.environment(), stdin=old.stdout
        )
    return old.returncode == check.returncode == 0


def compare(name: str, args: argparse.Namespace) -> bool:
    release, new = release_build(name, args.cache), new_build(args)
    print(f"Release {name} against {new.site / 'kozyr'}, over {args.games} games", flush=True)
    passed = games_agree(release, new, args.games)
    passed &= examples_agree(release, new)
    print(f"Release {name}: {'passed' if passed else 'FAILED'}", flush=True)
    return passed


def freeze(name: str, cache: Path) -> None:
    environment = release_build(name, cache).environment()
    sample = subprocess.check_output([*COMPARE, "freeze"], cwd=ROOT, env=environment)
    SAMPLES.mkdir(exist_ok=True)
    (SAMPLES / f"{name}.jsonl").write_bytes(sample)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.releases", description=__doc__)
    parser.add_argument(
        "releases", nargs="*", type=release_name, metavar="RELEASE", help="all, by default"
    )
    parser.add_argument("--games", type=int, default=200, help="how many (%(default)s)")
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
