"""Playouts and perft at the tables that people play, as shares of the default table's speed."""

import argparse
from collections.abc import Callable, Iterator
from functools import partial

import kozyr
from harness import cpu_time, played

TABLES = (
    "pisti", "pisti players=2", "pisti players=3", "pisti teams=false",
    "pisti players=2 jack_on_lone_card=pisti card_points=J:5,A:11,Td:200",
    "durak", "durak first_discard_limit=5", "durak attack_limit=none", "durak attack_limit=3",
    "durak multi_card=false", "durak throwers=nobody", "durak hand_size=4", "durak hand_size=8",
    "japanese", "perevodnoy", "perevodnoy first_discard_limit=5 first_bout_transfer=false",
    "durak players=3", "durak players=4", "durak players=4 teams=true",
    "durak players=5 throwers=neighbours", "durak players=6", "perevodnoy players=3",
    "perevodnoy players=4 deck_size=52 attack_limit=none", "perevodnoy players=6 teams=true",
    "dost-kazigi", "dost-kazigi players=2", "dost-kazigi players=3",
    "dost-kazigi teams=true came_from=giver", "dost-kazigi must_match=card",
    "dost-kazigi deliver=next",
)  # fmt: skip
# It does some work, and returns how many moves or positions that was, and the seconds it took.
Work = Callable[[], tuple[int, float]]


def playouts(start: object, games: int) -> Work:
    moves = kozyr.playouts(start, games, seed=1).moves
    return lambda: (moves, cpu_time(partial(kozyr.playouts, start, games, seed=1)))


def from_tracker(rules: kozyr.Rules, seed: int, games: int) -> Work:
    """Less the cost of sampling: a batch's time to fill from it, over that to fill from a game."""
    game, batch = played(rules, seed, 10), kozyr.Batch(rules, 1000)
    play = playouts(tracker := game.tracker(0), games)

    def filling(source: object) -> float:
        return cpu_time(lambda: [batch.fill(source) for _ in range(games // 1000)])

    def work() -> tuple[int, float]:
        moves, seconds = play()
        return moves, seconds - filling(tracker) + filling(game)

    return work


def finishing(rules: kozyr.Rules, seed: int, games: int) -> Work:
    batch = kozyr.Batch(rules, 1000, seed=seed)
    moves = kozyr.playouts(rules, games, seed=1).moves

    def once() -> float:
        batch.reset()
        return cpu_time(partial(batch.finish, rollouts="random"))

    return lambda: (moves, sum(once() for _ in range(games // 1000)))


def pimc(rules: kozyr.Rules, seed: int, games: int) -> Work:
    view = (game := rules.deal(seed)).view(game.turn)
    samples = games // len(view.legal_moves())
    moves = kozyr.playouts(view, samples * len(view.legal_moves()), seed=1).moves
    search = partial(kozyr.pimc, view, iterations=samples, seed=1, rollouts="random", solve_cards=0)
    return lambda: (moves, cpu_time(search))


def perft(rules: kozyr.Rules, seed: int, wanted: int) -> Work:
    """It counts the positions above the last ply, from openings and from later on."""
    positions, counts = 0, []
    for number in range(6):
        game, above, depth = played(rules, seed + number, 3 * number), 0, 0
        while above < wanted and (found := kozyr.perft(game, depth)):
            above, depth = above + found, depth + 1
        positions += above
        counts.append(partial(kozyr.perft, game, depth))
    return lambda: (positions, sum(map(cpu_time, counts)))


def speeds(works: list[Work], rounds: int) -> list[float]:
    """They take turns, and each counts with its best time."""
    runs = [[work() for work in works] for _ in range(rounds)]
    return [
        column[0][0] / min(seconds for _, seconds in column) for column in zip(*runs, strict=True)
    ]


def shares(line: str, seed: int, games: int, rounds: int) -> Iterator[float]:
    rules = kozyr.parse_rules(line)
    default = type(rules)()
    others = (work(rules, seed, games) for work in (from_tracker, finishing, pimc))
    usual, own, *rest = speeds([playouts(default, games), playouts(rules, games), *others], rounds)
    yield from (own / 1e6, own / usual, *(speed / own for speed in rest))
    usual, own = speeds([perft(each, seed, 20 * games) for each in (default, rules)], rounds)
    yield from (own / 1e6, own / usual)


def table(lines: tuple[str, ...], seed: int, games: int, rounds: int) -> Iterator[str]:
    yield (
        "| Rules | M moves/s | Of the default | Tracker | `finish` | `pimc` "
        "| Perft, M positions/s | Of the default |\n|---" + "|--:" * 7 + "|"
    )
    for line in lines:
        cells = (f"{n:.0f}" if n > 9 else f"{n:.2f}" for n in shares(line, seed, games, rounds))
        yield f"| `{line}` | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=TABLES, metavar="RULES")
    parser.add_argument("--seed", type=int, default=100, help="of the first deal")
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    for row in table(args.tables, args.seed, args.games, args.rounds):
        print(row, flush=True)


if __name__ == "__main__":
    main()
