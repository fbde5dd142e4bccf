"""Each refusal names its cause, and changes nothing."""

import pytest

import kozyr
from kozyr import Card, Durak, IllegalMoveError, KozyrError, NotationError, PositionError
from kozyr._language.language import language_coded
from support import CARD_NAMES, GAMES, played

DUEL = "hands 7c 7d 9c 8h / 7h 7s 8c 6d Tc; trump h"
THREE = "players=3; hands 7c 7d 9c / 7h 8c 6d / 7s 9d Ts; trump h"
DOST = "dost-kazigi players=3; hands 7d 9c / 2c 2d / 3c 3d; table 9d; piles - / 7c / -"
EXCHANGE = "durak trump_exchange=true; hands 6h 7c / 8c 9c; trump h"
BLUFF = "pisti players=2 bluff=true; hands 7c 8c / 9c Tc; pile 7d"


def dost_with(options):
    return DOST.replace(";", f" {options};", 1)


REFUSALS = [
    (f"durak; {DUEL}", "", 9999, None, "unknown_move"),
    (f"durak; {DUEL}", "", kozyr.PistiMove("7c"), None, "wrong_game"),
    ("durak; hands 7c / 8c; trump h", "7c beat:8c", "pass", 0, "game_over"),
    (f"durak; {DUEL}", "", "7h", 1, "not_your_turn"),
    (f"durak; {DUEL}", "", "As", None, "not_in_hand"),
    (f"durak; {DUEL}", "", "7c+9c", None, "mixed_ranks"),
    (f"durak; {DUEL}", "", "7c+7c", None, "repeated_card"),
    (f"durak; {DUEL}", "", "pass", None, "must_lead"),
    (f"durak; {DUEL}", "7c", "pass", None, "must_answer"),
    (f"durak {THREE}", "7c", "take", 2, "not_defender"),
    (f"durak throwers=attacker {THREE}", "7c take", "7s", 2, "not_thrower"),
    (f"durak {THREE}", "7c take pass", "7d", 0, "already_passed"),
    (f"durak free_order=true attacker_first=true {THREE}", "7c", "7s", 2, "attacker_first"),
    (f"durak free_order=true; {DUEL}", "7c", "pass", 0, "cards_open"),
    (f"durak multi_card=false; {DUEL}", "", "7c+7d", None, "one_card_only"),
    (f"durak attack_limit=1; {DUEL}", "", "7c+7d", None, "over_limit"),
    (f"durak; {DUEL}", "7c take", "9c", None, "rank_not_on_table"),
    (f"durak; {DUEL}", "9c", "beat:8c", None, "does_not_beat"),
    (f"durak free_order=true; {DUEL}", "7c", "beat:8c", None, "target_needed"),
    (f"durak; {DUEL}", "7c", "beat:8c/7c", None, "target_not_allowed"),
    (f"durak free_order=true; {DUEL}", "7c", "beat:Tc/9c", None, "target_not_open"),
    (f"durak; {DUEL}", "7c", "transfer:7s", None, "transfer_off"),
    (
        f"perevodnoy first_bout_transfer=false; {DUEL}; first-bout",
        "7c",
        "transfer:7s",
        None,
        "transfer_in_first_bout",
    ),
    (f"perevodnoy; {DUEL}", "7c+7d beat:8c", "transfer:7s", None, "transfer_after_beat"),
    (f"perevodnoy; {DUEL}", "7c", "transfer:8c", None, "transfer_wrong_rank"),
    (f"perevodnoy; {DUEL}", "7c+7d", "transfer:7s", None, "transfer_over_limit"),
    (f"perevodnoy; {DUEL}", "7c", "show:7h", None, "show_off"),
    (
        f"perevodnoy show_transfer=true; {DUEL}",
        "7c show:7h transfer:7d",
        "show:7h",
        None,
        "show_used",
    ),
    (f"perevodnoy show_transfer=true; {DUEL}", "7c", "show:7s", None, "show_not_trump"),
    (DOST, "", "9c:table-3", None, "no_such_seat"),
    (DOST, "", "7d:1-1", None, "same_seat"),
    (DOST, "", "7d:1-0", None, "to_own_pile"),
    (DOST, "", "7d:table-1", None, "no_table_match"),
    (DOST, "", "9c:1-2", None, "no_pile_match"),
    (dost_with("came_from=giver") + "; givers - 2 -", "", "7d:1-2", None, "back_to_giver"),
    (f"durak; {DUEL}", "", "exchange", None, "option_off"),
    ("pisti players=2; hands 7c 8c / 9c Tc; pile 7d", "", "bluff:7c", None, "option_off"),
    (DOST, "", "7d:add-1", None, "option_off"),
    (dost_with("deliver=next"), "", "7d:stack-1", None, "option_off"),
    (EXCHANGE, "", "exchange", None, "exchange_no_stock"),
    (f"{EXCHANGE}; stock Ah", "", "exchange", 1, "not_your_turn"),
    (f"{EXCHANGE}; stock Ah", "7c", "exchange", None, "exchange_not_held"),
    (f"{EXCHANGE}; stock Ah; exchange-barred", "", "exchange", None, "exchange_picked_up"),
    (f"durak protected_suit=c; {DUEL}", "9c", "beat:7h", None, "suit_protected"),
    (BLUFF, "bluff:8c", "9c", None, "answer_bluff"),
    (BLUFF, "", "challenge", None, "no_bluff"),
    (BLUFF, "8c", "bluff:9c", None, "bluff_needs_lone_card"),
    (BLUFF.replace("; pile 7d", ""), "7c bluff:9c believe 8c", "bluff:Tc", 1, "bluff_on_last_play"),
    (dost_with("must_match=card"), "", "7d", None, "card_must_match"),
    (dost_with("must_match=hand").replace("9d", "8d"), "", "9c", None, "hand_must_match"),
    (dost_with("deliver=next"), "", "9c:table-2", None, "next_seat_only"),
    (dost_with("deliver=next"), "", "7d:1-2", None, "pile_stays"),
    (dost_with("deliver=next"), "", "7d:add-2", None, "no_pile_match"),
    (dost_with("stack_lays=true") + "; stack 7h 8h", "", "7d:stack-1", None, "no_stack_match"),
]


@pytest.mark.parametrize(("position", "moves", "move", "seat", "reason"), REFUSALS)
def test_an_illegal_move_has_its_reason(position, moves, move, seat, reason):
    game = played(kozyr.from_text(position), moves)
    before = game.copy(history=True)
    assert not game.is_legal(move, seat)
    for attempt in game.push, game.parse_move:
        with pytest.raises(IllegalMoveError) as refusal:
            attempt(move, seat)
        assert refusal.value.reason == reason
    messages = {refusal.value.message(language) for language in ("en", "ru", "tr")}
    assert len(messages) == 3
    assert not any("None" in message or "{" in message for message in messages)
    assert (game, game.history) == (before, before.history)


def test_every_reason_is_pinned_above():
    elsewhere = {"too_late", "ambiguous_move"}  # In test_cursors.py and test_typed_moves.py.
    assert {case[-1] for case in REFUSALS} == set(
        language_coded("en").tables["refusal"]
    ) - elsewhere


def test_a_refusal_states_the_rule():
    game = played(Durak.from_position(["9c", "7d 8s"], "h"), "9c")
    with pytest.raises(IllegalMoveError, match=r"^7♦ does not beat 9♣: a card is beaten by"):
        game.push("beat:7d")


def test_a_move_may_be_text_a_card_or_any_integer():
    class Index:
        def __index__(self):
            return int(kozyr.DurakMove("7c"))

    for move in "7c", " 7♣ ", Card("7c"), Index(), 20, kozyr.DurakMove(20):
        game = kozyr.from_text(f"durak; {DUEL}")
        game.push(move)
        assert game.history == [(0, kozyr.DurakMove("7c"))]


def test_the_counts_of_action_ids_are_pinned():
    lines = ["pisti", "durak", "perevodnoy", "perevodnoy show_transfer=true", "dost-kazigi"]
    assert [kozyr.parse_rules(line).num_actions for line in lines] == [52, 249, 444, 496, 884]


@pytest.mark.parametrize("line", ["pisti", "durak free_order=true", "dost-kazigi"])
def test_every_id_has_its_own_text(line):
    rules = kozyr.parse_rules(line)
    moves = [rules.move(action) for action in range(rules.num_actions)]
    assert [rules.move(str(move)) for move in moves] == list(range(rules.num_actions))
    assert all(moves)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("text", ["", "junk", "7c:", "beat:", "7c+", "take:7c", "7c/8c", "7" * 999])
def test_unreadable_moves(name, text):
    game = GAMES[name](seed=1)
    assert not game.is_legal(text)
    with pytest.raises(NotationError):
        game.push(text)


@pytest.mark.parametrize("name", GAMES)
def test_wrong_types_and_numbers(name):
    game = GAMES[name](seed=1)
    for move in None, 1.0, True, b"7c", ["7c"]:
        with pytest.raises(TypeError):
            game.push(move)
    for action in -1, 2**31, 2**64, -(10**5000):
        with pytest.raises(IllegalMoveError, match="not the id of a move"):
            game.push(action)
    asks = [game.hand, game.legal_moves, game.view, game.exposed, lambda s: game.push(0, s)]
    for ask in [*asks, lambda seat: GAMES[name](dealer=seat)]:
        for seat in -1, game.rules.players, 7, 2**32, 2**100:
            with pytest.raises(PositionError, match="the seats are 0 to"):
                ask(seat)
        with pytest.raises(TypeError):
            ask("0")
    with pytest.raises(KozyrError, match="no move to undo"):
        game.pop()
    with pytest.raises(TypeError):
        hash(game)
    assert game == GAMES[name](seed=1)


@pytest.mark.parametrize(
    ("arguments", "error", "fault"),
    [
        ({"deck": CARD_NAMES[17:]}, PositionError, "6♣ is missing"),
        ({"deck": [*CARD_NAMES[17:], "As"]}, PositionError, "A♠ twice"),
        ({"deck": CARD_NAMES}, PositionError, "2♣ is not in a 36-card deck"),
        ({"deck": CARD_NAMES[16:], "seed": 1}, KozyrError, "not both"),
        ({"deck": 5}, TypeError, "iterable of cards"),
        ({"seed": -1}, KozyrError, "seed must be from 0"),
        ({"seed": 2**64}, KozyrError, "seed must be from 0"),
        ({"seed": "7"}, TypeError, "seed must be an integer"),
        ({"leader": 2}, PositionError, "leader 2"),
        ({"rules": kozyr.PistiRules()}, TypeError, "DurakRules"),
    ],
)
def test_a_bad_deal(arguments, error, fault):
    with pytest.raises(error, match=fault):
        Durak(**arguments)


@pytest.mark.parametrize(
    ("hands", "arguments", "fault"),
    [
        (["7c", "7c"], {}, "7♣ is in both seat 0's hand and seat 1's hand"),
        (["7c 7c", "8c"], {}, "twice"),
        (["2c", "8c"], {}, "not in a 36-card deck"),
        (["7c", "8c"], {"stock": "6h 6s"}, "end in a trump"),
        (["7c", ""], {}, "two sides"),
        (["", "7c", "8c"], {}, "cannot lead"),
        (["7c", "8c"], {"attacker": 2}, "attacker 2"),
        (["7c", "8c"], {"rules": kozyr.DurakRules(players=3)}, "3 entries"),
    ],
)
def test_an_impossible_position(hands, arguments, fault):
    with pytest.raises(PositionError, match=fault):
        Durak.from_position(hands, "h", **arguments)


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        ({"captured": ["", "4c 5d"], "pistis": [0, 1], "last_capture": 1}, "more piştis"),
        ({"captured": ["", "4c 5d"], "last_capture": 0}, "last_capture"),
        ({"captured": ["8c 8d", ""], "last_capture": 0, "face_down": "4c"}, "face-down"),
    ],
)
def test_an_impossible_pisti_position(arguments, fault):
    with pytest.raises(PositionError, match=fault):
        kozyr.Pisti.from_position(["2c", "3d"], pile="7c", **arguments)


def test_a_face_down_jack_supports_no_pisti():
    line = "pisti players=2; hands 2c / 3d; captured - / Jd Jh; jack-pistis 0 1; last-capture 1"
    assert kozyr.from_text(line).scores() == [0, 22]
    with pytest.raises(PositionError, match="more piştis"):
        kozyr.from_text(f"{line}; face-down Jh")
