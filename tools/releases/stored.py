"""What users store: the release writes it, and each build says what it reads."""

import base64
import json
import pickle
import tempfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import kozyr
from kozyr import bots

from .cases import ENDING_NODES, Case, Observations
from .plain import members
from .playing import NAMES, played_match, refused


def seeded_bots(seed: int) -> list[Callable[[kozyr.View], kozyr.Move]]:
    return [
        bots.RandomBot(seed=seed),
        bots.GreedyBot(),
        bots.IsmctsBot(seed=seed, iterations=50, rollouts="greedy", exploration=0.5),
        bots.PimcBot(seed=seed, iterations=2, solve_cards=4),
        bots.ExpertBot(seed=seed, iterations=100),
    ]


def small_arena(case: Case, **settings: Any) -> kozyr.ArenaResult:
    players = [bots.GreedyBot(), *[bots.RandomBot(seed=1)] * (len(case.rules.sides) - 1)]
    return kozyr.arena(case.rules, players, 2, seed=case.seed, progress=False, **settings)


def packed(value: object) -> str:
    return base64.b64encode(zlib.compress(pickle.dumps(value, protocol=4), 9)).decode()


def unpacked(text: str) -> Any:
    return pickle.loads(zlib.decompress(base64.b64decode(text)))


def errors(case: Case) -> list[kozyr.KozyrError]:
    """One for each reason that the case meets, and one of each other class."""
    found = {getattr(error, "reason", None): error for _, error in refused(case) if error}
    for failing in (
        case.game_at(0).pop,
        lambda: case.rules.replace(players=9),
        lambda: case.middle().view(9),
        lambda: kozyr.arena(case.rules, [repr] * len(case.rules.sides), 1, seed=1, progress=False),
    ):
        try:
            failing()
        except kozyr.KozyrError as error:
            found[type(error).__name__] = error
    return list(found.values())


def results(case: Case) -> Iterator[object]:
    game = case.middle()
    yield from (game.legal_moves()[0], game.hand(0), game.deck[0])
    yield from (game.deck[0].rank, game.deck[0].suit)
    yield kozyr.playouts(game, 5, seed=1)
    yield kozyr.perft_breakdown(game, 2)
    yield kozyr.feature_layout(case.rules)
    yield kozyr.ismcts(game.view(game.turn), iterations=20, seed=1)
    yield small_arena(case)
    yield played_match(case).score_sheet()
    if isinstance(game, kozyr.Pisti):
        yield game.score_breakdown()
    for ply in case.solved_plies[:1]:
        yield kozyr.solve(case.game_at(ply), all_moves=True)


def written_since_1_1(case: Case) -> dict[str, str]:
    game, match = case.middle(), played_match(case)
    trackers = [*map(game.tracker, case.viewers), case.end().tracker(0), game.copy().tracker(0)]
    batch = kozyr.Batch(case.rules, 3, seed=case.seed, auto_reset=True)
    batch[1] = game
    weights = {"stock": dict.fromkeys(trackers[0].view.unseen, 2)}
    with tempfile.TemporaryDirectory() as folder:
        small_arena(case, checkpoint=(file := Path(folder, "checkpoint")))
        checkpoint = file.read_text("ascii")
    return {
        "trackers": packed([*trackers, kozyr.Sampler(trackers[0], weights=weights)]),
        "batch": packed(batch),
        "events": packed(json.dumps(case.end().events(0))),
        "cursor": str(kozyr.Match(case.rules, seed=case.seed).update(0)["cursor"]),
        "last cursor": str(match.update(0)["cursor"]),
        "checkpoint": checkpoint,
    }


def written(case: Case) -> dict[str, str]:
    game, match = case.middle(), played_match(case)
    game.names = NAMES[: case.rules.players]
    pickled = {
        "games": [game, game.copy(), case.end()],
        "views": [game.view(seat) for seat in case.viewers],
        "rules": case.rules,
        "match": match,
        "errors": errors(case),
        "results": list(results(case)),
        "bots": seeded_bots(case.seed),
        "solver": kozyr.Solver(table_mb=1),
    }
    return {
        "game record": kozyr.dumps(game),
        "match record": kozyr.dumps(match),
        "position line": game.to_text(),
        **{name: packed(value) for name, value in pickled.items()},
        **(written_since_1_1(case) if hasattr(kozyr, "Tracker") else {}),
    }


def game_summary(game: kozyr.Game) -> list[object]:
    return [game.to_text(), game.key(), game.names, game.history, game.deck, game.events(0)]


def match_summary(match: kozyr.Match) -> list[object]:
    summary = [match.to_dict(), match.seed, list(map(game_summary, match.games()))]
    if not match.is_over():  # The next deal shows that it has kept its place in its shuffles.
        while not match.game.is_over():
            match.game.push(match.game.default_move())
        summary.append(match.is_over() or match.next_game().to_text())
    return summary


def reading_records(case: Case) -> Observations:
    yield "game", game_summary(kozyr.loads(case.stored["game record"]))
    yield "match", match_summary(kozyr.loads(case.stored["match record"]))
    yield "position line", game_summary(kozyr.from_text(case.stored["position line"]))


def reading_pickles(case: Case) -> Observations:
    def read(name: str) -> Any:
        return unpacked(case.stored[name])

    game = case.middle()
    yield "games", list(map(game_summary, read("games")))
    yield "views", [[view.to_dict(), view == game.view(view.seat)] for view in read("views")]
    yield "rules", [members(read("rules")), read("rules") == case.rules]
    yield "match", match_summary(read("match"))
    yield "errors", read("errors")
    yield "results", read("results")
    for bot in read("bots"):
        yield type(bot).__name__, game.is_legal(bot(game.view(game.turn)))
    for ply in case.solved_plies:
        found = read("solver").solve(case.game_at(ply), max_nodes=1000 * ENDING_NODES)
        yield f"solver, ply {ply}", found.value


def reading_since_1_1(case: Case) -> Observations:
    if "trackers" not in case.stored:
        return
    followed = kozyr.Tracker.from_events(json.loads(unpacked(case.stored["events"])), 0)
    for source in *unpacked(case.stored["trackers"]), followed:
        yield (
            "tracker",
            [source.view.to_dict(), source.sample(1).view(source.view.seat) == source.view],
        )
    batch = unpacked(case.stored["batch"])
    for _ in range(2):
        yield "batch", [batch.game(slot).to_text() for slot in range(len(batch))]
        batch.reset()
    for name in "cursor", "last cursor":
        yield name, kozyr.loads(case.stored["match record"]).update(0, int(case.stored[name]))
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "checkpoint")).write_text(case.stored["checkpoint"], "ascii")
        yield "checkpoint", small_arena(case, checkpoint=file)


PARTS = reading_records, reading_pickles, reading_since_1_1
