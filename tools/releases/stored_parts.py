"""Records and pickles: the release writes them, and each build says what it reads."""

import base64
import pickle
import zlib
from collections.abc import Iterator
from typing import Any

import kozyr

from .cases import ENDING_NODES, Case, Observations
from .plain import members
from .rules_parts import LANGUAGES, NAMES, played_match, refused
from .search_parts import seeded_bots, small_arena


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


def unpickled_bots_and_messages(case: Case) -> Observations:
    game = case.middle()
    for bot in unpacked(case.stored["bots"]):
        yield type(bot).__name__, [repr(bot), bot(game.view(game.turn))]
    for error in unpacked(case.stored["errors"]):
        if isinstance(error, kozyr.IllegalMoveError):
            yield error.reason, [error.message(language) for language in LANGUAGES]
