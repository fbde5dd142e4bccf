"""What the everyday calls cost, in replays: dealing a game and pushing its moves from Python."""

import argparse
import copy
import pickle
from array import array
from collections.abc import Callable, Iterator

import kozyr
from harness import Work, played, ratio
from kozyr.bots import ExpertBot

TABLES = (
    "pisti", "durak", "dost-kazigi", "pisti players=2 bluff=true show_bottom_card=false",
    "perevodnoy players=3 redeal_five=true", "durak players=6 teams=true deck_size=52",
    "durak players=4 free_order=true", "dost-kazigi-next-seat",
    "dost-kazigi players=3 must_match=hand",
)  # fmt: skip


def rows(rules: kozyr.Rules, seeds: range) -> Iterator[tuple[str, Work, Work]]:
    games = [played(rules, seed) for seed in seeds]
    moves = [[move for _, move in game.history] for game in games]

    def replay(lists: list[list] = moves) -> None:
        for seed, steps in zip(seeds, lists, strict=True):
            game = rules.deal(seed)
            for step in steps:
                game.push(step)

    def at_each_move(call: Callable[[kozyr.Game], object]) -> Work:
        def work() -> None:
            for seed, steps in zip(seeds, moves, strict=True):
                game = rules.deal(seed)
                for step in steps:
                    call(game)
                    game.push(step)

        return work

    def parse_labels() -> None:
        for seed, steps in zip(seeds, labels, strict=True):
            game = rules.deal(seed)
            for label in steps:
                game.push(game.parse_move(label))

    texts = [[str(move) for move in steps] for steps in moves]
    labels = [[move.label(("en", "ru", "tr")[n % 3]) for n, move in enumerate(m)] for m in moves]
    events, records, lines = [game.events(0) for game in games], [*map(kozyr.dumps, games)], []
    at_each_move(lambda game: lines.append(game.to_text()))()
    for name, work in {
        "push(text)": lambda: replay(texts),
        "events": lambda: [len(game.events(0)) for game in games],
        "tracker": at_each_move(lambda game: game.tracker(0)),
        "tracker, sample": at_each_move(lambda game: game.tracker(0).sample(1)),
        "from_events": lambda: [kozyr.Tracker.from_events(told, 0).view for told in events],
        "to_text": at_each_move(kozyr.Game.to_text),
        "from_text": lambda: [kozyr.from_text(line).ply for line in lines],
        "to_dict": at_each_move(lambda game: game.view(0).to_dict()),
        "dumps": lambda: [*map(kozyr.dumps, games)],
        "loads": lambda: [kozyr.loads(record).ply for record in records],
        "parse_move": parse_labels,
    }.items():
        yield name, work, replay

    def arena(bot: Callable) -> Work:
        return lambda: kozyr.arena(rules, [bot] * len(rules.sides), 2, seed=seeds[0])

    expert = ExpertBot(level=4, seed=1)
    yield "arena / from views", arena(expert), arena(lambda view: expert(view))
    batch, slots = kozyr.Batch(rules, 2000, seed=seeds[0]), array("i", range(2000))
    for name, work in ("copy", copy.copy), ("pickle", pickle.dumps):
        yield (
            f"{name} / copy_slots",
            lambda w=work: w(batch),
            lambda: batch.copy_slots(slots, slots),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=TABLES, metavar="RULES")
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="of the first deal")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    found: dict[str, list[float]] = {}
    for number, line in enumerate(args.tables, 1):
        print(f"{number}: {line}")
        seeds = range(args.seed, args.seed + args.deals)
        for name, work, unit in rows(kozyr.parse_rules(line), seeds):
            found.setdefault(name, []).append(ratio(work, unit, args.rounds))
    for name, ratios in found.items():
        print(f"{name:20}", *(f"{each:7.1f}" for each in ratios))


if __name__ == "__main__":
    main()
