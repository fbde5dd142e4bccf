"""The functions of kozyr.h, through the capsule, against Python's."""

import random
import runpy
from pathlib import Path

import pytest

import kozyr
from kozyr._base.verdicts import REASONS
from support import GAMES, positions, random_game

pytest.importorskip("cffi")

EXAMPLE = Path(__file__).parents[2] / "examples" / "cffi_table.py"
ffi, api, position_of = map(runpy.run_path(str(EXAMPLE)).get, ("ffi", "api", "position_of"))
NONE = 255
CHOICES = (
    "jack_on_lone_card",
    "throwers",
    "came_from",
    "trumps",
    "protected_suit",
    "carry",
    "must_match",
    "deliver",
)
SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}


def constant(name):
    kinds = "game", "error", "move_kind", *CHOICES
    members = {
        k: v for kind in kinds for k, v in ffi.typeof(f"enum kozyr_{kind}").relements.items()
    }
    return members["KOZYR_" + name.upper().replace("-", "_")]


def new(kind):
    return ffi.new(f"kozyr_{kind} *")


def bytes_of(struct):
    return bytes(ffi.buffer(struct))


def or_none(value):
    return NONE if value is None else value


def default_rules(name):
    rules = new("rules")
    assert api.default_rules(rules, constant(name)) == 0
    return rules


def c_rules(rules):
    made = default_rules(rules.name)
    for name, value in rules.options().items():
        if name in ("card_points", "penalties"):
            made.points = list(value.by_card)
        elif name in CHOICES:
            setattr(made, name, constant(f"{name}_{SUITS.get(value, value)}"))
        elif name not in ("target", "games", "next_leader", "hands"):  # Those of matches.
            setattr(made, name, or_none(value))
    return made


def dealt(name, seed=1):
    return position_of(kozyr.parse_rules(name).deal(seed))


def moves_of(position, seat):
    moves = ffi.new("uint16_t[KOZYR_MAX_MOVES]")
    count = api.legal_moves(position, or_none(seat), moves)
    return count if count < 0 else list(moves[0:count])


def per_seat(function, kind, position):
    figures = ffi.new(f"{kind}[KOZYR_MAX_SEATS]")
    return list(figures[0 : function(position, figures)])


def padded(values, size, filler):
    return [or_none(value) for value in values] + [filler] * (size - len(values))


def expected_facts(state):
    is_view, seats = isinstance(state, kozyr.View), range(state.rules.players)
    if is_view:
        hands = [state.hand if seat == state.seat else state.exposed(seat) for seat in seats]
    else:
        hands = map(state.hand, seats)
    facts = {
        **{name: getattr(state, name) for name in ("ply", "dealer", "turn", "stock_size")},
        **dict.fromkeys(["top_card", "bottom_card", "trump", "attacker", "defender"], NONE),
        **dict.fromkeys(["bluffer", "bluff_card"], NONE),
        "pile_tops": [NONE] * 6,
        "attacks": [NONE] * 26,
        "defences": [NONE] * 26,
        "game": constant(state.rules.name),
        "players": len(seats),
        "awaited": sum(1 << seat for seat in state.awaited),
        "hands": [hand.mask for hand in hands],
        "hand_sizes": state.hand_sizes,
        "is_view": is_view,
        "viewer": state.seat if is_view else None,
        "unseen": state.unseen.mask if is_view else 0,
    }
    if state.rules.name == "pisti":
        facts |= {"table": state.pile.mask, "table_size": state.pile_size}
        facts |= {"piles": [c.mask for c in state.captured], "pile_sizes": state.captured_sizes}
        facts |= {"top_card": state.top_card, "bottom_card": state.bottom_card}
        facts |= {"bluffer": state.bluffer, "bluff_card": state.bluff_card}
    elif state.rules.name == "durak":
        table = kozyr.CardSet(card for pair in state.table for card in pair if card)
        facts |= {
            n: getattr(state, n) for n in ("trump", "attacker", "defender", "limit", "taking")
        }
        facts |= {"table": table.mask, "table_size": len(table), "discard": state.discard.mask}
        facts |= {"bottom_card": state.trump_card, "attack_count": len(state.table)}
        facts["exchange_barred"] = state.exchange_barred
        for index, name in enumerate(["attacks", "defences"]):
            facts[name] = padded([pair[index] for pair in state.table], 26, NONE)
    else:
        facts |= {"table": state.table.mask, "table_size": len(state.table)}
        facts |= {"piles": [p.mask for p in state.piles], "pile_sizes": list(map(len, state.piles))}
        facts["pile_tops"] = padded(state.top_cards, 6, NONE)
    return ffi.new("kozyr_facts *", {name: or_none(value) for name, value in facts.items()})


def pile_of(position, seat):
    cards = ffi.new("uint8_t[52]")
    count = api.pile(position, or_none(seat), cards)
    return count if count < 0 else list(cards[0:count])


def assert_alike(position, state):
    facts = new("facts")
    assert bytes_of(position) == kozyr.c_position(state)
    assert api.read(position, facts) == 0
    assert bytes_of(facts) == bytes_of(expected_facts(state))
    assert api.turn(position) == or_none(state.turn)
    assert moves_of(position, None) == state.legal_moves()
    assert per_seat(api.scores, "int32_t", position) == state.scores()
    assert per_seat(api.returns, "double", position) == state.returns()
    assert pile_of(position, None) == getattr(state, "stack", [])
    piles = getattr(state, "ordered_piles", None) or [[]] * state.rules.players
    assert [pile_of(position, seat) for seat in range(state.rules.players)] == piles


def assert_same_playouts(function, c_start, start):
    totals, expected = new("totals"), kozyr.playouts(start, 20, seed=5)
    assert function(c_start, 20, 5, totals) == 0
    assert (totals.games, totals.moves) == (expected.games, expected.moves)
    assert list(totals.mean_returns) == padded(expected.mean_returns, 6, 0)


@pytest.mark.parametrize("name", ["pisti", "durak", "dost-kazigi"])
def test_the_defaults_are_those_of_python(name):
    assert bytes_of(default_rules(name)) == bytes_of(c_rules(kozyr.parse_rules(name)))


@pytest.mark.parametrize("name", GAMES)
def test_deals_are_those_of_python(name):
    rng, position = random.Random(name), new("position")
    for seed in range(2**64 - 40, 2**64):
        rules = random_game(name, rng).rules
        seats = {"dealer": rng.choice([None, 0, 1])}
        seats |= {"leader": rng.choice([None, 0, 1])} if name == "Durak" else {}
        game, c_seats = GAMES[name](rules, seed=seed, **seats), [*seats.values(), None][:2]
        assert api.deal(position, c_rules(rules), seed, *map(or_none, c_seats)) == 0
        assert_alike(position, game)
        deck, position = game.deck, new("position")
        assert api.deal_deck(position, c_rules(rules), deck, len(deck), *map(or_none, c_seats)) == 0
        assert_alike(position, game)
        assert_same_playouts(api.fresh_playouts, c_rules(rules), rules)


@pytest.mark.parametrize("name", GAMES)
def test_games_views_and_samples_are_those_of_python(name):
    rng, other, key = random.Random(name), new("position"), ffi.new("uint64_t *")
    for game in positions(name, 8):
        if game.ply == 0:
            position = position_of(game)
        else:
            assert api.play(position, *game.history[-1]) == 0
        assert_alike(position, game)
        assert (api.key(position, key), key[0]) == (0, game.key())
        seat = rng.choice([None, *range(game.rules.players)])
        assert moves_of(position, seat) == game.legal_moves(seat)
        assert api.view(other, position, or_none(seat)) == 0
        assert_alike(other, game.view(seat))
        if game.ply % 10 == 0:
            assert_same_playouts(api.playouts, position, game)
            assert_same_playouts(api.playouts, other, game.view(seat))
        assert api.sample(other, other, game.ply) == 0
        assert_alike(other, game.view(seat).sample(game.ply))
        assert api.view(other, other, or_none(seat)) == 0
        assert bytes_of(other) == kozyr.c_position(game.view(seat)), "a view's bytes leak"


@pytest.mark.parametrize("name", GAMES)
def test_refusals_are_those_of_python_and_change_nothing(name):
    rng = random.Random(name)
    for game in positions(name, 5):
        position, seat = position_of(game), rng.randrange(game.rules.players)
        for move in -(2**31), -1, 2**31 - 1, *rng.sample(range(game.rules.num_actions), 10):
            if not game.is_legal(move, seat):
                with pytest.raises(kozyr.IllegalMoveError) as refusal:
                    game.push(move, seat)
                assert api.play(position, seat, move) == constant(refusal.value.reason)
        assert bytes_of(position) == kozyr.c_position(game)


def test_every_reason_has_its_code():
    assert list(map(constant, REASONS.values())) == [-100 - n for n in REASONS]


@pytest.mark.parametrize(
    "line", ["pisti bluff=true", "durak trump_exchange=true", "dost-kazigi-next-seat"]
)
def test_every_move_is_described(line):
    rules, parts = kozyr.parse_rules(line), new("move")
    for move in map(rules.move, range(rules.num_actions)):
        assert api.describe(constant(rules.name), move, parts) == 0
        assert (parts.kind, parts.cards) == (constant(f"move_{move.kind}"), move.cards.mask)
        for name in "target", "source", "destination":
            assert getattr(parts, name) == or_none(getattr(move, name, None))
    for move in -1, rules.num_actions:
        assert api.describe(constant(rules.name), move, parts) == constant("unknown_move")


@pytest.mark.parametrize(
    ("name", "options", "error"),
    [
        ("pisti", {"game": 0}, "bad_argument"),
        ("pisti", {"game": 4}, "bad_argument"),
        ("pisti", {"players": 5}, "bad_option"),
        ("pisti", {"players": 2}, "bad_teams"),
        ("pisti", {"pisti_points": 256}, "bad_option"),
        ("pisti", {"majority_points": -1}, "bad_option"),
        ("dost-kazigi", {"came_from": -1}, "bad_option"),
        ("dost-kazigi", {"came_from": 2}, "bad_option"),
        ("durak", {"players": 1}, "bad_option"),
        ("durak", {"players": 258}, "bad_option"),
        ("durak", {"deck_size": 30}, "bad_option"),
        ("durak", {"deck_size": 4, "hand_size": 1}, "bad_option"),
        ("durak", {"hand_size": 14}, "bad_option"),
        ("durak", {"hand_size": -1}, "bad_option"),
        ("durak", {"trumps": 6}, "bad_option"),
        ("durak", {"protected_suit": 5}, "bad_option"),
        ("dost-kazigi", {"carry": 2}, "bad_option"),
        ("dost-kazigi", {"must_match": 3}, "bad_option"),
        ("dost-kazigi", {"deliver": -1}, "bad_option"),
        ("durak", {"attack_limit": 0}, "bad_option"),
        ("durak", {"first_discard_limit": 53}, "bad_option"),
        ("durak", {"throwers": -1}, "bad_option"),
        ("durak", {"throwers": 4}, "bad_option"),
        ("durak", {"stalemate_bouts": 65536}, "bad_option"),
        ("durak", {"reserved": [1]}, "bad_option"),
        ("durak", {"teams": 256}, "bad_teams"),
        ("durak", {"players": 5, "deck_size": 24}, "deck_too_small"),
        ("durak", {"show_transfer": 1}, "show_needs_transfer"),
        ("durak", {"first_discard_limit": 7}, "first_limit_too_high"),
        ("durak", {"players": 3, "hand_size": 13}, "deck_too_small"),
        ("durak", {"trumps": 1, "protected_suit": 1}, "protection_needs_trumps"),
        ("durak", {"trumps": 2, "trump_exchange": 1}, "exchange_needs_turned_trump"),
        ("durak", {"trumps": 1, "show_lowest_trump": 1}, "showing_needs_trumps"),
        ("durak", {"hand_size": 5, "redeal_five": 1}, "redeal_needs_six"),
        ("durak", {"attacker_first": 1}, "attacker_first_needs_free_order"),
        ("dost-kazigi", {"came_from": 1, "carry": 1}, "giver_with_runs"),
        ("dost-kazigi", {"came_from": 1, "deliver": 1}, "giver_with_next_seat"),
    ],
)
def test_bad_options(name, options, error):
    rules, position = default_rules(name), new("position")
    for option, value in options.items():
        setattr(rules, option, value)
    assert api.deal(position, rules, 1, NONE, NONE) == constant(error)
    assert api.fresh_playouts(rules, 1, 1, new("totals")) == constant(error)
    assert not any(bytes_of(position))


def test_bad_decks_and_seats():
    rules, game, deck = default_rules("pisti"), dealt("pisti"), list(range(52))
    before, jack_last = bytes_of(game), [*deck[:36], *deck[37:], 36]
    for cards in deck[1:], [*deck, 0], [1, *deck[1:]], [64, *deck[1:]], jack_last:
        assert api.deal_deck(game, rules, cards, len(cards), NONE, NONE) == constant("bad_deck")
    for seat in -1, 4, 7, 256:
        results = [api.deal(game, rules, 1, seat, NONE), api.play(game, seat, 0)]
        results += [api.view(game, game, seat), moves_of(game, seat), pile_of(game, seat)]
        assert results == [constant("bad_seat")] * 5
    assert api.deal(game, rules, 1, NONE, 0) == constant("bad_seat")
    assert api.playouts(game, 10**14 + 1, 1, new("totals")) == constant("bad_argument")
    assert bytes_of(game) == before


def test_a_deck_that_must_be_redealt_is_refused():
    rules, position = default_rules("durak"), new("position")
    deck = sorted(range(16, 52), key=lambda card: card % 4)
    assert api.deal_deck(position, rules, deck, 36, NONE, NONE) == 0
    rules.redeal_five = 1
    assert api.deal_deck(position, rules, deck, 36, NONE, NONE) == constant("bad_deck")


def test_rules_of_version_1_have_hands_of_six():
    rules, position = default_rules("durak"), new("position")
    rules.hand_size = 0
    assert api.deal(position, rules, 1, NONE, NONE) == 0
    assert_alike(position, kozyr.Durak(seed=1))


def test_a_view_is_not_a_game():
    game, view = dealt("durak"), position_of(kozyr.Durak(seed=1).view(0))
    results = [api.play(view, NONE, 0), api.key(view, [0]), api.view(game, view, 1)]
    assert [*results, moves_of(view, 1)] == [constant("not_a_game")] * 4
    assert api.sample(view, game, 1) == constant("not_a_view")


def test_null_pointers_and_unset_positions_are_refused():
    rules, game, view = default_rules("pisti"), dealt("pisti"), dealt("pisti")
    api.view(view, view, 0)
    calls = [
        (api.default_rules, new("rules"), 1),
        (api.deal, new("position"), rules, 1, NONE, NONE),
        (api.deal_deck, new("position"), rules, ffi.new("uint8_t[]", [*range(52)]), 52, 0, NONE),
        (api.turn, game),
        (api.legal_moves, game, NONE, ffi.new("uint16_t[KOZYR_MAX_MOVES]")),
        (api.play, game, NONE, moves_of(game, None)[0]),
        (api.scores, game, ffi.new("int32_t[6]")),
        (api.returns, game, ffi.new("double[6]")),
        (api.key, game, ffi.new("uint64_t *")),
        (api.read, game, new("facts")),
        (api.describe, 1, 0, new("move")),
        (api.view, new("position"), game, 0),
        (api.sample, new("position"), view, 0),
        (api.playouts, game, 1, 1, new("totals")),
        (api.fresh_playouts, rules, 1, 1, new("totals")),
        (api.pile, game, NONE, ffi.new("uint8_t[52]")),
    ]
    for function, *arguments in calls:
        for index, argument in enumerate(arguments):
            before, after = arguments[:index], arguments[index + 1 :]
            if not isinstance(argument, int):
                assert function(*before, ffi.NULL, *after) == constant("bad_argument")
            if argument is game or argument is view:
                assert function(*before, new("position"), *after) == constant("no_position")
        assert function(*arguments) >= 0


def test_the_binary_interface_is_fixed():
    sizes = {"rules": 192, "position": 272, "facts": 256, "move": 16, "totals": 64}
    assert {name: ffi.sizeof(f"kozyr_{name}") for name in sizes} == sizes
    assert api.version() == ffi.sizeof("char[KOZYR_API_VERSION]") == 3
    assert " ".join(name for name, _ in ffi.typeof("kozyr_api").fields) == (
        "version default_rules deal deal_deck turn legal_moves play scores returns key read "
        "describe view sample playouts fresh_playouts pile"
    )


def test_only_games_and_views_have_a_position():
    with pytest.raises(TypeError, match="a game or a view"):
        kozyr.c_position(kozyr.DurakRules())
    with pytest.raises(kozyr.KozyrError, match="never initialised"):
        kozyr.c_position(kozyr.Durak.__new__(kozyr.Durak))


def test_the_example_finds_the_winning_move(capsys):
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    ending = kozyr.Durak.from_position(["9s Jc Qh", "9d 9h Qd"], "h")
    ending.push(capsys.readouterr().out.strip())
    assert kozyr.solve(ending).value == -1
