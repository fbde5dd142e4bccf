"""Measures kozyr beside its peers, and rewrites the tables and charts of docs/performance.md.

    python benchmarks/report.py

It takes about ten minutes, on a machine that is doing nothing else.
"""

import argparse
import os
import platform
import re
import subprocess
import tempfile
from functools import partial
from importlib.metadata import version
from pathlib import Path
from statistics import median

import cpuinfo
from matplotlib.figure import Figure

import kozyr
import measures
import network
import own_solvers
import perft
import reach
import tables

DOCS = Path(__file__).parent.parent / "docs"
SMOKE, FULL = measures.Effort(1, 2000, 1), measures.Effort(3, 200_000, 10)


def machine():
    compiler = subprocess.check_output(
        [*os.environ.get("CC", "cc").split(), "--version"], text=True
    )
    return (
        f"{cpuinfo.get_cpu_info().get('brand_raw', platform.machine())}, {os.cpu_count()} cores, "
        f"{platform.system()}; {compiler.splitlines()[0]}; Python {platform.python_version()}; "
        f"OpenSpiel {version('open_spiel')}; kozyr's `{kozyr.build_info()['cpu']}` build."
    )


def table_of(rows, last_column):
    lines = [f"| Work | kozyr | Peer | {last_column} |", "|---|---|---|---|"]
    for row in rows:
        ratio = f"{row.ratio:,.0f}" if row.ratio >= 20 else f"{row.ratio:.2f}"
        lines.append(f"| {row.work} | {row.ours} | {row.peer} | {ratio} |")
    return "\n".join(lines)


def reach_table(series, limit):
    lines = [
        "| Rules | Cards solved in a second | Most cards tried | Median there | Slowest there |"
    ]
    lines.append("|---" * 5 + "|")
    for line, times in series.items():
        within = max((cards for cards, found in times.items() if median(found) <= 1), default=0)
        most, found = max(times.items(), default=(0, [0]))
        slowest = f"{max(found):.3g} s" if max(found) <= limit else f"over {limit} s"
        lines.append(f"| `{line}` | {within} | {most} | {median(found):.3g} s | {slowest} |")
    return "\n".join(lines)


def draw_speed(rows, path):
    rows = [row for row in reversed(rows) if row.charted]
    figure = Figure(figsize=(10, 1 + 0.22 * len(rows)), layout="constrained")
    axes = figure.subplots()
    # A peer's cell is its name, a comma and its figure.
    labels = [f"{row.work} / {row.peer.rpartition(', ')[0]}".replace("`", "") for row in rows]
    bars = axes.barh(labels, [row.ratio - 1 for row in rows], left=1, color="#1d6b4c")
    axes.bar_label(bars, [f"{row.ratio:.3g}" for row in rows], padding=2, fontsize=7)
    axes.axvline(1, color="black", linewidth=1)
    axes.set(xscale="log", xlabel="kozyr's speed over its peer's", xmargin=0.1, ymargin=0.01)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.tick_params(labelsize=8)
    figure.savefig(path, dpi=100)


def draw_reach(series, path):
    figure = Figure(figsize=(9, 5), layout="constrained")
    axes = figure.subplots()
    for line, times in series.items():
        axes.plot(list(times), [median(found) for found in times.values()], "o-", label=line)
    axes.set(yscale="log", xlabel="cards unplayed", ylabel="median seconds to solve")
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=100)


def rewrite(page, name, table):
    """Replace what lies between the page's two marks of that name."""
    marks = rf"(<!-- {name} -->\n).*?(<!-- /{name} -->)"
    text, found = re.subn(marks, lambda m: f"{m[1]}{table}\n{m[2]}", page, flags=re.DOTALL)
    if found != 1:
        raise ValueError(f"the page needs one pair of {name!r} marks")
    return text


def charted_table(measure, chart, scratch, effort, images):
    rows = list(measure(scratch, effort))
    draw_speed(rows, images / chart)
    return f"{machine()}\n\n{table_of(rows, 'Ratio')}"


def common_table(scratch, effort, images):
    rounds = 1 if effort is SMOKE else 7
    return "\n".join(tables.table(tables.TABLES, 100, effort.games // 10 + 1000, rounds))


def network_table(scratch, effort, images):
    return network.table(range(100, 100 + 10 * effort.lines), 10 * effort.rounds)


def own_table(scratch, effort, images):
    return table_of(own_solvers.rows(effort), "Cost")


def solver_table(scratch, effort, images):
    deals, limit = (1, 0.01) if effort is SMOKE else (7, 4)
    series = {line: reach.reach(line, deals, limit) for line in reach.SERIES}
    draw_reach(series, images / "reach.png")
    return reach_table(series, limit)


TABLES = {
    "perft": partial(charted_table, perft.rows, "perft.png"),
    "speed": partial(charted_table, measures.all_rows, "speed.png"),
    "tables": common_table,
    "network": network_table,
    "own": own_table,
    "reach": solver_table,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=TABLES)
    parser.add_argument(
        "--smoke", action="store_true", help="run briefly, and leave the docs alone"
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) if args.smoke else DOCS
        (folder / "images").mkdir(exist_ok=True)
        for name in [args.only] if args.only else TABLES:
            table = TABLES[name](scratch, SMOKE if args.smoke else FULL, folder / "images")
            page = (DOCS / "performance.md").read_text(encoding="utf-8")
            (folder / "performance.md").write_text(rewrite(page, name, table), encoding="utf-8")
    print(f"Ran every measurement{'' if args.smoke else f'; see {DOCS}/performance.md'}.")


if __name__ == "__main__":
    main()
