"""What a program sees of a case: all that is promised to stay as it was."""

from array import array
from functools import cache
from random import Random

import kozyr

from .cases import ENDING_NODES, Case, Observations, play_out
from .plain import members, sparse

SLOTS = 2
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
        # Release 1.1 blamed the protection for a card that was merely lower.
        reason = getattr(error, "reason", "").replace("suit_protected", "does_not_beat")
        yield where, error and [type(error).__name__, reason]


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


def view_dicts(case: Case) -> Observations:
    for where, view in case.views(case.positions()):
        yield where, view.to_dict()


def view_facts(case: Case) -> Observations:
    for where, view in case.views(case.some_positions()):
        yield where, members(view)


def events(case: Case) -> Observations:
    game, middle = case.end(), case.middle().copy()
    for seat in case.viewers:
        for event in game.events(seat):
            yield f"seat {seat}, event {event['index']}", event
        yield f"seat {seat}, from the position at ply {middle.ply}", middle.events(seat)


def information_keys(case: Case) -> Observations:
    for game in case.game_at(0), case.middle(), case.end():
        for seat in case.viewers:
            yield f"ply {game.ply}, seat {seat}", game.information_key(seat)


def feature_layouts(case: Case) -> Observations:
    layout = kozyr.feature_layout(case.rules)
    yield "layout", [layout.version, layout.size, list(layout.segments.items())]


def features(case: Case) -> Observations:
    for where, view in case.views(case.positions()):
        yield where, sparse(view.encode())


def batches(case: Case) -> Observations:
    rules, rng = case.rules, Random(case.seed)
    batch = kozyr.Batch(rules, SLOTS, seed=case.seed, auto_reset=case.seed % 2 == 0)
    shapes = {
        "masks": ("B", rules.num_actions),
        "observations": ("f", kozyr.feature_layout(rules).size),
        "turns": ("i", 1),
        "returns": ("d", rules.players),
        "done": ("B", 1),
    }
    out = {name: array(code, [0] * (SLOTS * width)) for name, (code, width) in shapes.items()}
    batch.observe(**out)
    for step in range(60):
        yield f"step {step}", {name: sparse(numbers) for name, numbers in out.items()}
        legal = [batch.game(slot).legal_moves() or [0] for slot in range(SLOTS)]
        batch.step(array("i", map(rng.choice, legal)), **out)
    batch.reset()
    yield "reset()", [batch.game(slot).to_text() for slot in range(SLOTS)]


def solver_values(case: Case) -> Observations:
    for ply in case.solved_plies:
        # A later solver may need more nodes.
        found = kozyr.solve(case.game_at(ply), all_moves=True, max_nodes=1000 * ENDING_NODES)
        yield f"ply {ply}", [found.exact, found.value, sorted(found.move_values.items())]


PARTS = (
    options, deals, action_ids, legal_moves, refusal_reasons, keys, facts, position_lines,
    composed_positions, matches, records, perft, view_dicts, view_facts, events, information_keys,
    feature_layouts, features, batches, solver_values,
)  # fmt: skip
