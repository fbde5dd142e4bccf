"""Whether playing for the match wins more close matches of Pişti, by a sequential test.

Greedy players bring a match near its target. It is then finished twice, with the same cards, by
the expert and by a copy that sees only the deal, and they change sides.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from copy import copy
from itertools import count

import kozyr
from kozyr._arena.playing import Bot
from kozyr._arena.sprt import Sprt
from kozyr.bots import ExpertBot, GreedyBot
from opponents import DealOnly

NEAR, GAP = 12, 10  # The leader is so near the target, and leads by so much at most.


def play_deal(match: kozyr.Match, bots: list[Bot]) -> None:
    while (seat := match.game.turn) is not None:
        match.game.push(bots[seat % 2](match._shown_to(bots[seat % 2], seat)))
    if not match.is_over():
        match.next_game()


def close_matches(rules: kozyr.PistiRules, first_seed: int) -> Iterator[kozyr.Match]:
    for seed in count(first_seed):
        match = kozyr.Match(rules, seed=seed)
        while max(totals := match.totals()) < rules.target - NEAR:
            play_deal(match, [GreedyBot()] * 2)
        if not match.is_over() and max(totals) - min(totals) <= GAP:
            yield match


def wins(match: kozyr.Match, expert: ExpertBot, side: int) -> bool:
    bots: list[Bot] = [DealOnly(expert)] * 2
    bots[side] = expert
    while not match.is_over():
        play_deal(match, bots)
    return side in match.winners()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", nargs="?", default="pisti")
    parser.add_argument("--iterations", type=int, help="the default takes about 20 ms a move")
    parser.add_argument("--level", type=int, default=5)
    parser.add_argument("--elo", type=float, default=20, help="the lead to tell from none")
    parser.add_argument("--most", type=int, default=10_000, help="pairs of matches")
    parser.add_argument("--seed", type=int, default=2**40)
    args = parser.parse_args()
    # Without a clock, the two play alike until their aims differ, so a pair has less noise.
    expert = ExpertBot(iterations=args.iterations, level=args.level, seed=1)
    test, scores = Sprt((0, args.elo)), Counter[float]()
    for match in close_matches(kozyr.parse_rules(args.rules), args.seed):
        scores[sum(wins(copy(match), expert, side) for side in (0, 1)) / 2] += 1
        if (result := test.result(scores)).accepted or scores.total() == args.most:
            break
    print(f"Of {scores.total()} pairs, it won both of {scores[1]}, and lost both of {scores[0]}")
    print(result)


if __name__ == "__main__":
    main()
