"""What the rules say of a case."""

from functools import cache
from random import Random

import kozyr

from .cases import Case, Observations, play_out
from .plain import members

LANGUAGES = ("en", "ru", "tr")
BAD_MOVES = (-1, 2**20, "6c+7d", "6c+6c", "As:0-0", "As:table-5", "junk")
NAMES = ("Şükrü", "Даша", "<East>", "West", "Five", "Six")


def options(case: Case) -> Observations:
    rules = case.rules
    yield "line", str(rules)
    yield "options()", rules.options()
    yield "members", members(rules)


def deals(case: Case) -> Observations:
    for seed in case.seed, case.seed % 1000:
        game = case.rules.deal(seed)
        yield f"deal({seed})", [game.deck, game.dealer, game.turn]
        yield f"the deck of deal({seed})", type(game)(case.rules, deck=game.deck).to_text()


def action_ids(case: Case) -> Observations:
    rules = case.rules
    for action in range(case.action_ids):
        if action < 500 or (action + case.seed) % 8 == 0:
            move = rules.move(action)
            yield f"id {action}", [str(move), int(rules.move(str(move))), members(move)]


def legal_moves(case: Case) -> Observations:
    seats = range(case.rules.players)
    for where, game in case.positions():
        yield where, [[list(map(int, game.legal_moves(s))), game.default_move(s)] for s in seats]


@cache
def cards_by_action(name: str, actions: int) -> list[int]:
    rules = kozyr.parse_rules(name)
    return [kozyr.CardSet(rules.move(action).cards).mask for action in range(actions)]


def tried_moves(case: Case, game: kozyr.Game, seat: int, rng: Random) -> list[int | str]:
    """Mostly moves with the seat's own cards, which get past the first checks."""
    lacked, needs = ~game.hand(seat).mask, cards_by_action(game.rules.name, case.action_ids)
    held = [action for action, cards in enumerate(needs) if not cards & lacked]
    # The ids from 496 on are nearly all of them, and would crowd out the other kinds.
    kinds = [action for action in held if action < 496], held, range(case.action_ids)
    tries = (24, 12, 2) if seat in game.awaited else (3, 1, 1)
    chosen = [rng.sample(kind, min(n, len(kind))) for kind, n in zip(kinds, tries, strict=True)]
    other_game = kozyr.DurakMove("take") if game.rules.name == "pisti" else kozyr.PistiMove("7h")
    return [*(move for moves in chosen for move in moves), rng.choice([*BAD_MOVES, other_game])]


def refused(case: Case) -> Observations:
    """The error for each move tried, or None if it was played."""
    rng = Random(case.seed)
    for where, game in case.some_positions():
        for seat in range(case.rules.players):
            for move in tried_moves(case, game, seat, rng):
                try:
                    error = game.copy().push(move, seat)
                except kozyr.KozyrError as caught:
                    error = caught
                yield f"{where}, seat {seat}, push({move!r})", error


def refusal_reasons(case: Case) -> Observations:
    for where, error in refused(case):
        yield where, error and [type(error).__name__, getattr(error, "reason", None)]


def refusal_messages(case: Case) -> Observations:
    for where, error in refused(case):
        if isinstance(error, kozyr.IllegalMoveError):
            yield where, [error.message(language) for language in LANGUAGES]


def keys(case: Case) -> Observations:
    for where, game in case.positions():
        yield where, game.key()
    while game.history:
        yield f"pop() at ply {game.ply}", [game.pop(), game.key()]


def facts(case: Case) -> Observations:
    for where, game in case.some_positions():
        yield where, members(game) | {"history": game.history[-1:]}
        yield f"{where}, scores and returns", [game.scores(), game.returns()]


def position_lines(case: Case) -> Observations:
    for where, game in case.positions():
        yield where, game.to_text()
    for where, game in case.some_positions():
        read = kozyr.from_text(game.to_text())
        yield f"{where}, read back", [read == game, read.key()]


def composed_positions(case: Case) -> Observations:
    dealt = case.game_at(0)
    hands = [dealt.hand(seat) for seat in range(case.rules.players)]
    trump = [dealt.trump] if isinstance(dealt, kozyr.Durak) else []
    game = type(dealt).from_position(hands, *trump, rules=case.rules)
    yield "the dealt hands alone", game.to_text()
    play_out(game, Random(case.seed))
    yield "played out", [kozyr.dumps(game), game.events(0)]


def played_match(case: Case) -> kozyr.Match:
    """Up to three deals. One match in three that is still open is then resigned."""
    rng = Random(case.seed)
    match = kozyr.Match(case.rules, seed=case.seed, names=NAMES[: case.rules.players])
    for _ in range(2):
        play_out(match.game, rng)
        if match.is_over():
            return match
        match.next_game()
    match.game.push(match.game.default_move())
    if case.seed % 3 == 0 and not match.is_over():
        match.resign(case.dealer)
    return match


def matches(case: Case) -> Observations:
    match = played_match(case)
    yield "to_dict()", match.to_dict()
    yield "score_sheet()", match.score_sheet()
    yield "games()", [game.to_text() for game in match.games()]


def records(case: Case) -> Observations:
    yield "game", kozyr.dumps(case.end())
    yield "match", kozyr.dumps(played_match(case))


def perft(case: Case) -> Observations:
    for game in case.game_at(0), case.middle():
        yield f"ply {game.ply}", [kozyr.perft(game, 4), kozyr.perft_breakdown(game, 3)]
