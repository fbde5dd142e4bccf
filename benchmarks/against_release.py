"""Times the working tree and a release in turns, and prints the new costs over the old.

    python benchmarks/against_release.py [RELEASE]

It takes about three minutes beyond the builds. Rules that the release lacks are left out.
"""

import argparse
import compileall
import json
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from tools.releases import building  # noqa: E402
from tools.releases.building import RELEASES, Build  # noqa: E402

SIZE = "installed size"
# What KOZYR_CPU is set to: lanes if there are any, the scalar code, and the portable build.
CPUS = ("auto", "bmi2", "baseline")


def compiled_copy(build: Build, site: Path) -> Build:
    """Both sides then have fresh bytecode, the same disk and paths of the same length."""
    leave_out = shutil.ignore_patterns("__pycache__")
    shutil.copytree(build.site / "kozyr", site / "kozyr", ignore=leave_out)
    if not compileall.compile_dir(site, quiet=1):
        sys.exit(f"the kozyr in {build.site} does not compile")
    return build._replace(site=site)


def installed_bytes(build: Build) -> int:
    return sum(file.stat().st_size for file in build.site.rglob("*") if file.is_file())


def start(build: Build, cpu: str, smoke: bool) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, HERE / "costs.py", *["--smoke"] * smoke],
        cwd=HERE,
        env=build.environment() | {"KOZYR_CPU": cpu},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )


def answer(worker: subprocess.Popen[str]) -> str:
    return worker.stdout.readline() or sys.exit("a measurement failed")


def one_round(builds: dict[str, Build], only: str, smoke: bool) -> Iterator[tuple[str, str, float]]:
    """Each round has new processes, since where a process lies in memory sways its speed."""
    for cpu in CPUS:
        first, second = (start(build, cpu, smoke) for build in builds.values())
        with first, second:
            rows, other_rows = json.loads(answer(first)), json.loads(answer(second))
            if bool(rows) != bool(other_rows):
                sys.exit(f"only one of the builds can run KOZYR_CPU={cpu}")
            for row in (row for row in rows if only in row and row in other_rows):
                for side, worker in zip(builds, (first, second), strict=True):
                    print(row, file=worker.stdin, flush=True)
                    yield row, side, float(answer(worker))


def figure(row: str, cost: float) -> str:
    if row == SIZE:
        return f"{cost:,} bytes"
    scale, unit = (1e3, "ms") if cost >= 1e-3 else (1e6, "µs") if cost >= 1e-6 else (1e9, "ns")
    return f"{cost * scale:.4g} {unit}"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "release", nargs="?", type=building.release_name, default=list(RELEASES)[-1]
    )
    parser.add_argument("--only", default="", metavar="TEXT", help="the rows that contain it")
    parser.add_argument("--rounds", type=int, default=18, help="how many (%(default)s)")
    parser.add_argument("--smoke", action="store_true", help="one tiny round")
    building.add_build_arguments(parser)
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")
    return args


def main() -> None:
    args = arguments()
    builds = {
        "old": building.release_build(args.release, args.cache),
        "new": building.new_build(args),
    }
    costs: dict[str, dict[str, list[float]]] = defaultdict(lambda: {"old": [], "new": []})
    with tempfile.TemporaryDirectory() as scratch:
        builds = {side: compiled_copy(builds[side], Path(scratch, side)) for side in builds}
        for _ in range(1 if args.smoke else args.rounds):
            for row, side, cost in one_round(builds, args.only, args.smoke):
                costs[row][side].append(cost)
            builds = dict(reversed(builds.items()))  # The other goes first next time.
        if args.only in SIZE:
            costs[SIZE] = {side: [installed_bytes(build)] for side, build in builds.items()}
    if not costs:
        sys.exit(f"no row contains {args.only!r}")
    print(f"| Work | {args.release} | New | New / old |\n|---|--:|--:|--:|")
    for row, sides in costs.items():
        old, new = min(sides["old"]), min(sides["new"])  # Noise only ever slows a run.
        print(f"| {row} | {figure(row, old)} | {figure(row, new)} | {new / old:.3f} |")


if __name__ == "__main__":
    main()
