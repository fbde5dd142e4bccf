"""Time and peak memory of reading files of 10,000 and 100,000 records as a stream."""

import argparse
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

import kozyr
from harness import played

GAMES = ("pisti", "durak", "dost-kazigi")
DIFFERENT_RECORDS = 1000

# A process for each file, so that its peak is its own. ru_maxrss would include the parent's.
READER = """
import sys, time
from kozyr import iter_records
start = time.process_time()
records = moves = 0
for game in iter_records(sys.argv[1]):
    records, moves = records + 1, moves + game.ply
seconds = time.process_time() - start
with open("/proc/self/status") as status:
    print(records, moves, seconds, status.read().split("VmHWM:")[1].split()[0])
"""


def random_records(count: int) -> list[str]:
    """Whole games of random moves, the three games in turn."""
    tables = islice(cycle(map(kozyr.parse_rules, GAMES)), count)
    return [kozyr.dumps(played(rules, seed)) for seed, rules in enumerate(tables)]


def measure(path: Path, records: list[str], count: int) -> str:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(islice(cycle(records), count))
    output = subprocess.check_output([sys.executable, "-c", READER, path], text=True)
    read, moves, seconds, peak_kb = map(float, output.split())
    if read != count:
        sys.exit(f"{count} records were written, but {read:.0f} were read")
    return (
        f"| {count:,} | {moves:,.0f} | {path.stat().st_size / 2**20:.1f} MB | {seconds:.2f} s "
        f"| {seconds / count * 1e6:.0f} µs | {peak_kb / 1024:.1f} MB |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="It needs Linux.")
    parser.add_argument("--smoke", action="store_true", help="only 30 and 300 records")
    counts = (30, 300) if parser.parse_args().smoke else (10_000, 100_000)
    records = random_records(min(counts[0], DIFFERENT_RECORDS))
    print("| Records | Moves | File | CPU time | A record | Peak memory |\n" + "|--:" * 6 + "|")
    with tempfile.TemporaryDirectory() as folder:
        for count in counts:
            print(measure(Path(folder, "records.txt"), records, count), flush=True)


if __name__ == "__main__":
    main()
