"""How strong ExpertBot is. It prints the tables of docs/topics/expert.md.

    python benchmarks/bots/strength.py [TABLE ...]

The tables take some hours of CPU time, and a run that is broken off goes on from its
checkpoints. The deals' seeds are 64-bit, and none was trained or tuned on.
"""

import argparse
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import kozyr
from kozyr.bots import ExpertBot, GreedyBot
from opponents import DealOnly, Hoarder, Miser, Pairer, mixed, released_expert

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from tools.releases.building import RELEASES, add_cache_argument, release_build  # noqa: E402

STYLES = {
    "`GreedyBot`": GreedyBot(),
    "hoarder": Hoarder(),
    "miser": Miser(),
    "pairer": Pairer(),
}
# Each contest is a rules line, two players, and how many deals.
TABLES = {
    "release": [
        ("durak", "expert", "1.1", 550),
        ("durak", "level 4", "1.1 level 4", 2000),
        ("perevodnoy", "expert", "1.1", 550),
        ("durak players=4", "expert", "1.1", 200),
        ("pisti players=2", "expert", "1.1", 1700),
        ("pisti", "expert", "1.1", 1600),
    ],
    "matches": [
        ("dost-kazigi hands=3", "expert, 5 ms", "deal-only expert, 5 ms", 280),
        ("dost-kazigi hands=3", "level 4", "deal-only level 4", 1500),
        ("pisti players=2", "level 4", "deal-only level 4", 3000),
    ],
    "styles": [("durak", "expert", style, 360) for style in STYLES],
    "beginner": [(line, "expert", "`GreedyBot`", 250) for line in ("pisti", "dost-kazigi")],
    "levels": [
        (line, f"level {level + 1}", f"level {level}", with_search if level == 4 else deals)
        for line, deals, with_search in (
            ("durak", 1600, 200),
            ("pisti players=2", 2400, 300),
            ("dost-kazigi", 8000, 100),
        )
        for level in range(1, 5)
    ],
    "fallback": [("durak deck_size=52", f"{name}, 4 ms", "mix", 200) for name in ("expert", "1.1")],
    "time": [("durak", "expert", "expert, 2 ms", 200), ("durak", "expert, 200 ms", "expert", 60)],
}


def player(text: str, cache: Path) -> object:
    name, _, time = text.partition(", ")
    seconds = int(time.removesuffix(" ms") or 20) / 1000
    if name.startswith("deal-only "):
        return DealOnly(player(text.removeprefix("deal-only "), cache))
    if (release := name[:3]) in RELEASES:
        level = name.partition(" level ")[2]
        return released_expert(release_build(release, cache).site, seconds, *level)
    if name == "expert":
        return ExpertBot(seconds=seconds)
    if name.startswith("level"):
        return ExpertBot(seconds=seconds, level=int(name[-1]))
    return mixed if name == "mix" else STYLES[name]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of deals")
    parser.add_argument("--seed", type=int, default=2**40)
    parser.add_argument("--work", type=Path, default=ROOT / "build" / "strength")
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    add_cache_argument(parser)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    print("| Rules | Player | Against | Games | Wins | Draws | Mean return |\n" + "|---" * 7 + "|")
    with ProcessPoolExecutor(args.jobs) as pool:
        for line, first, rival, deals in (
            c for name in args.tables or TABLES for c in TABLES[name]
        ):
            rules = kozyr.parse_rules(line)
            bots = [player(first, args.cache), *[player(rival, args.cache)] * len(rules.sides[1:])]
            checkpoint = args.work / re.sub(r"\W+", "-", f"{line} {first} {rival} {args.seed}")
            count = max(round(deals * args.scale), 1)
            result = kozyr.arena(
                rules, bots, count, seed=args.seed, executor=pool, checkpoint=checkpoint,
                matches=rival.startswith("deal-only"),
            )  # fmt: skip
            score = result.scores[0]
            wins = "{:.1%} ({:.1%} to {:.1%})".format(score.win_rate, *score.win_interval)
            mean = "{:+.2f} ({:+.2f} to {:+.2f})".format(score.mean_return, *score.return_interval)
            cells = f"`{line}`", first, rival, result.games, wins, f"{score.draw_rate:.1%}", mean
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
