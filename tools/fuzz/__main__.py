"""Fuzz kozyr's parsers with atheris: `python tools/fuzz --seconds 600`.

Each target runs in a process of its own, under a cap on memory. A fault gives status 1.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

from targets import TARGETS

HERE = Path(__file__).parent


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python tools/fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"of {', '.join(TARGETS)} (default: all)")
    parser.add_argument("--seconds", type=int, default=600, help="for each target (default 600)")
    parser.add_argument("--memory-mb", type=int, default=1024, help="the cap (default 1024)")
    parser.add_argument("--seed", type=int, default=0, help="by default a fresh one")
    parser.add_argument(
        "--out", type=Path, default=Path("build/fuzz"), help="keeps inputs, logs and findings"
    )
    parser.add_argument("--replay", type=Path, metavar="FILE", help="only check this one input")
    args = parser.parse_args()
    if unknown := set(args.targets) - set(TARGETS):
        parser.error(f"there is no target {min(unknown)}")
    if args.seconds < 1:
        parser.error("--seconds must be at least 1")
    if args.replay and len(args.targets) != 1:
        parser.error("--replay needs one target")
    return args


def fuzz(name: str, args: argparse.Namespace) -> bool:
    """Run one target, print a line about it, and say whether it found nothing."""
    corpus, log = args.out / name, args.out / f"{name}.log"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(TARGETS[name].seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    command = [sys.executable, HERE / "worker.py", name, str(args.memory_mb), corpus]
    command += [f"-max_total_time={args.seconds}", f"-seed={args.seed}"]
    command += [f"-artifact_prefix={args.out / name}-"]
    with log.open("wb") as output:
        status = subprocess.run(command, stdout=output, stderr=output).returncode
    text = log.read_text(encoding="utf-8", errors="replace")
    done = re.search(r"#(\d+)\s+DONE\s+cov: (\d+).* rss: (\d+)Mb", text)
    tallies = re.findall(r"^accepted (\d+) of (\d+)", text, re.MULTILINE)
    if status or not done or not tallies:
        print(*text.splitlines()[-40:], f"{name}: FAILED, see {log}", sep="\n", flush=True)
        return False
    runs, edges, peak = map(int, done.groups())
    accepted, tried = map(int, tallies[-1])
    figures = f"{runs:11,} inputs, {accepted / tried:4.0%} accepted, {edges:5,} edges, {peak} MB"
    print(f"{name:10}{figures}, no fault", flush=True)
    return True


def main() -> int:
    args = parse_arguments()
    if args.replay:
        accepted = TARGETS[args.targets[0]].check(args.replay.read_bytes())
        print("accepted" if accepted else "refused")
        return 0
    clean = [fuzz(name, args) for name in args.targets or TARGETS]
    return 0 if all(clean) else 1


sys.exit(main())
