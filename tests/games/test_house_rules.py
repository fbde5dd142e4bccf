"""The rulings of the house rules, their presets, and what cannot go together."""

import random

import pytest

import kozyr
import reference
from kozyr import DostKazigi, Durak, DurakRules, Pisti, PositionError, from_text, parse_rules
from support import GAMES, HOUSE_RULES, RULES, pickled, played, random_options, texts

BLUFF = "pisti players=2 bluff=true; hands"


def moves(game, seat=None):
    return " ".join(map(str, game.legal_moves(seat)))


def words(cards):
    return " ".join(map(str, cards))


def deck_starting(rules, top, bottom=""):
    ends = kozyr.parse_cards(top), kozyr.parse_cards(bottom)
    rest = [card for card in sorted(rules.deal(0).deck) if card not in ends[0] + ends[1]]
    return ends[0] + rest + ends[1]


@pytest.mark.parametrize("preset", reference.PRESETS)
def test_presets(preset):
    name, options = reference.PRESETS[preset]
    rules = RULES[name](**options)
    assert parse_rules(preset) == parse_rules(str(rules)) == rules
    assert parse_rules(f"{preset} players=3") == rules.replace(players=3)


def test_presets_and_suits_as_people_write_them():
    lines = (
        "Японский дурак",
        "japanese durak",
        "japanese trumps=♦",
        "durak trumps=D protected_suit=♠",
    )
    assert set(map(parse_rules, lines)) == {DurakRules(trumps=kozyr.Suit("d"), protected_suit="s")}
    assert parse_rules("durak trumps=None protected_suit=none") == DurakRules(trumps="none")


@pytest.mark.parametrize("name", GAMES)
def test_exactly_the_forbidden_combinations_are_refused_by_name(name):
    rng, met = random.Random(name), set()
    for _ in range(1000):
        options = random_options(name, rng)
        for option in rng.choices(list(HOUSE_RULES[name]), k=2):
            options[option] = rng.choice(HOUSE_RULES[name][option])
        if not reference.forbidden(name, options):
            assert RULES[name](**options).options().items() >= {(option, options[option])}
            continue
        with pytest.raises(kozyr.RulesError) as refusal:
            RULES[name](**options)
        pairs = [*reference.clashes(name, options), ("hand_size", "deck_size")]
        named = [pair for pair in pairs if all(option in str(refusal.value) for option in pair)]
        assert named, refusal.value
        met.add(named[0])
    assert len(met) == {"Pisti": 0, "Durak": 6, "DostKazigi": 2}[name]


def test_a_deck_has_the_highest_ranks_and_hands_are_filled_to_their_size():
    game = DurakRules(deck_size=32, hand_size=3).deal(1)
    assert (len(game.deck), str(min(game.deck)), game.hand_sizes) == (32, "7c", [3, 3])
    game = from_text("durak hand_size=3; hands 6c / 7c 8d; trump h; stock 9c 9d 9s Tc Td Ah")
    assert played(game, "6c beat:7c").hand_sizes == [3, 3]
    assert from_text("durak hand_size=2; hands 6c / 7c 8c 9c; trump h").limit == 3


def test_without_trumps_nothing_is_shown_and_only_the_suit_beats():
    for dealer in range(3):
        game = Durak(DurakRules(players=3, trumps="none"), seed=1, dealer=dealer)
        assert (game.trump, game.trump_card, game.turn) == (None, None, (dealer + 1) % 3)
        assert len(game.view(None).unseen) == 36
    game = from_text("perevodnoy show_transfer=true trumps=none; hands 7c 8d 9d / 7h 7s 8c")
    assert moves(played(game, "7c")) == "beat:8c take transfer:7h transfer:7s"
    assert "no trumps" in str(game)


def test_a_fixed_trump_shows_no_card_and_lets_the_stock_end_in_any():
    rules = DurakRules(trumps="d")
    game = Durak.from_position(["7c", "6d 6s"], stock="Ah", rules=rules)
    assert (str(game.trump), game.trump_card, texts(game.view(0).unseen)) == (
        "d", None, {"6d", "6s", "Ah"}
    )  # fmt: skip
    assert moves(played(game, "7c")) == "beat:6d take"
    with pytest.raises(PositionError, match="agree"):
        Durak.from_position(["7c", "6d"], "h", rules=rules)
    with pytest.raises(PositionError, match="must be given"):
        Durak.from_position(["7c", "6d"])


def test_a_protected_suit_is_beaten_only_by_itself():
    start = from_text("japanese; hands 7c 7s / 6d 6s 8s")
    assert moves(played(start.copy(), "7s")) == "beat:8s take"
    assert moves(played(start.copy(), "7c")) == "beat:6d take"
    game = from_text("durak protected_suit=s; hands 7c 7s / 6s 8s; trump s")
    assert moves(played(game, "7c")) == "beat:6s beat:8s take"


def test_an_exchange_is_a_ply_that_changes_two_cards_and_no_pass():
    line = "durak players=3 deck_size=32 trump_exchange=true; trump h; stock Kc Ah; hands "
    game = played(from_text(line + "8c Td / 9c Jd Qd / 7h As"), "8c beat:9c pass")
    assert (game.turn, game.passed, game.rules.num_actions) == (2, [0], 3201)
    game.push(3200)
    assert (game.turn, game.passed, game.ply, str(game.trump_card)) == (2, [0], 4, "7h")
    assert (words(game.hand(2)), words(game.view(0).exposed(2))) == ("Ah As", "Ah")
    assert moves(game) == "pass"


def test_only_the_seat_on_turn_exchanges_even_in_free_order():
    line = "durak free_order=true trump_exchange=true; trump h; stock Ah; hands 6h 7c 7d / 8c 9c"
    game = played(from_text(line), "7c")
    assert (game.awaited, moves(game, 0)) == ([0, 1], "7d")
    assert moves(played(game, "beat:8c/7c")) == "7d pass exchange"


def test_being_picked_up_bars_the_exchange_but_being_shown_does_not():
    line = "perevodnoy show_transfer=true trump_exchange=true; trump h; "
    line += "stock Kc Kd Ks Qd Qs Ah; hands "
    shown = played(from_text(line + "6c 8c 8d 9c 9d Tc / 6h 7d"), "6c show:6h take")
    assert "exchange" in moves(shown)
    taken = played(from_text(line + "6h 8c 8d 9c 9d Tc / 7c 7d"), "6h take pass 8c")
    assert (taken.exchange_barred, taken.turn, moves(taken)) == (True, 1, "beat:6h take")
    assert taken.key() != from_text(taken.to_text().replace("; exchange-barred", "")).key()


@pytest.mark.parametrize(("leader", "shown"), [(None, "7h"), (0, ""), (1, "")])
def test_the_lowest_trump_is_shown_only_when_it_decides(leader, shown):
    rules = DurakRules(show_lowest_trump=True, hand_size=2)
    game = Durak(rules, deck=deck_starting(rules, "8h 6c 7h 6d", "Ah"), leader=leader)
    for same in game, kozyr.loads(kozyr.dumps(game)), pickled(game):
        assert (same, words(same.view(0).exposed(1))) == (game, shown)
        assert words(e["card"] for e in same.events(0) if e["type"] == "lowest_trump") == shown


def test_in_a_match_the_lowest_trump_is_not_shown_when_the_fool_decides():
    match = kozyr.Match(DurakRules(show_lowest_trump=True, next_leader="after_fool"), seed=1)
    while len(match.games()) < 2:
        game = match.next_game() if match.game.is_over() else match.game
        game.push(game.legal_moves()[0])
    for same in match, kozyr.loads(kozyr.dumps(match)):
        told = [[event["type"] for event in game.events(None)] for game in same.games()]
        assert [types.count("lowest_trump") for types in told] == [1, 0]


def test_five_of_a_suit_are_redealt_but_may_be_composed():
    rules = DurakRules(players=6, redeal_five=True)
    redealt = 0
    for seed in range(300):
        deck, plain = rules.deal(seed).deck, rules.replace(redeal_five=False).deal(seed).deck
        assert reference.Durak.accepts(rules.options(), list(map(str, deck)))
        redealt += deck != plain
    assert 5 < redealt < 60
    with pytest.raises(PositionError, match="five cards of one suit"):
        Durak(rules, deck=deck_starting(rules, "6c 7c 8c 9c Tc 6d"))
    assert from_text("durak redeal_five=true; hands 6c 7c 8c 9c Tc / 6d; trump h").turn == 0


def test_places():
    game = from_text("durak players=5; hands 6c / 7c / - / 8d / 9s Ts; trump h")
    assert game.places() == [[2], [0, 1, 3, 4]]
    assert played(game, "6c beat:7c").places() == [[2], [0, 1], [3, 4]]
    assert game.copy().places() == [[0, 1, 2], [3, 4]]
    assert played(game, "8d take").places() == [[2], [0, 1], [3], [4]]
    assert pickled(game).places() == game.places()
    assert played(Durak.from_position(["6c", "7c"], "h"), "6c beat:7c").places() == [[0, 1]]


@pytest.mark.parametrize(
    ("hands", "line", "epaulettes"),
    [
        (["6c 6d", "7s 8s 9s"], "6c+6d take", 2),
        (["6c 6d", "7s 8s 9s"], "6c take 6d", 2),
        (["6c 6d", "7c 8s 9s"], "6c beat:7c 6d take", 1),
        (["6c 6d", "7c 7d 9s"], "6c+6d beat:7c beat:7d", 0),
        (["7c", "8s 9s"], "7c take", 0),
        (["6c 7d", "8s 9s"], "6c take pass", 0),
    ],
)
def test_epaulettes(hands, line, epaulettes):
    game = played(Durak.from_position(hands, "h"), line)
    assert game.epaulettes == kozyr.loads(kozyr.dumps(game)).epaulettes == epaulettes
    assert game.copy().epaulettes == (None if game.is_over() else 0)


@pytest.mark.parametrize(
    ("lone", "line", "scores", "pile"),
    [
        ("7d", "bluff:8c believe", [10, 0], ""),
        ("7d", "bluff:7c challenge", [20, 0], ""),
        ("7d", "bluff:8c challenge", [0, 10], "7d 8c"),
        ("7d", "bluff:Jc challenge", [0, 10], "7d Jc"),
        ("Jd", "bluff:8c believe", [21, 0], ""),
        ("Jd", "bluff:Jc challenge", [42, 0], ""),
        ("Jd", "bluff:8c challenge", [0, 20], "8c Jd"),
    ],
)
def test_the_answers_to_a_bluff(lone, line, scores, pile):
    game = played(from_text(f"{BLUFF} 7c 8c Jc / 3c 4c 5c; pile {lone}"), line)
    assert (game.scores(), words(game.pile), game.turn, game.ply) == (scores, pile, 1, 2)
    assert game.last_capture == (None if pile else 0)
    assert game.top_card == (game.history[0][1].card if pile else None)


def test_an_empty_hand_answers_and_then_the_packets_come():
    game = played(from_text(f"{BLUFF} 2c / 3c; stock 4c 5c 6c 7c 8c 9c Tc Qc"), "2c bluff:3c")
    assert (game.turn, game.hand_sizes, moves(game)) == (0, [0, 0], "believe challenge")
    assert (str(game.default_move()), from_text(game.to_text())) == ("believe", game)
    assert (played(game, "believe").turn, game.hand_sizes) == (0, [4, 4])


def test_the_last_play_is_no_bluff():
    game = from_text("pisti players=2 bluff=true last_card_pisti=true; hands 2c / 2d")
    assert moves(played(game, "2c")) == "2d"


def test_a_believed_card_is_seen_by_its_side_alone_until_the_end():
    rules = kozyr.PistiRules(bluff=True)
    game = Pisti.from_position(["Td", "3c", "4c", "5c"], pile="7d", rules=rules)
    game.push("bluff:Td")
    assert [str(game.view(seat).bluff_card) for seat in range(4)] == ["Td", *["None"] * 3]
    game.push("believe")
    assert [game.view(seat).scores()[0] for seat in range(4)] == [13, 10, 13, 10]
    assert words(played(game, "3c 4c 5c").view(1).believed) == "Td"


def test_a_bluff_is_composed_as_it_was_played():
    rules = kozyr.PistiRules(players=2, bluff=True)
    game = Pisti.from_position(["2c", "3c 4c"], pile="7d", bluff_card="8c", rules=rules)
    before = Pisti.from_position(["2c 8c", "3c 4c"], pile="7d", rules=rules)
    assert (game.bluffer, game.key()) == (0, played(before, "bluff:8c").key())


def dost(options, clauses):
    return from_text(f"dost-kazigi players=3 {options}; hands 7d 9c / 2c 2d / 3c 3d; {clauses}")


def test_only_the_top_run_is_carried_and_it_keeps_its_order():
    game = played(dost("carry=run", "piles - / 7h 8c 7s 7c / 4c"), "7d:1-2")
    assert list(map(words, game.ordered_piles)) == ["", "7h 8c", "4c 7s 7c 7d"]
    assert str(game.top_cards[1]) == "8c"
    game = played(dost("carry=run", "table 7s 7c"), "7d:table-1")
    assert words(game.ordered_piles[1]) == "7c 7s 7d"


def test_the_order_is_in_keys_and_samples_only_where_it_matters():
    for options, differ in ("carry=run", True), ("", False):
        first, second = (dost(options, f"piles - / {p} 7c / -") for p in ("8c 4c", "4c 8c"))
        assert (first.key() != second.key()) == (first != second) == differ
    game = parse_rules("dost-kazigi-next-seat").deal(1)
    while game.ply < 20:
        game.push(game.legal_moves()[-1])
    sample = game.view(None).sample(1)
    assert (sample.ordered_piles, sample.stack) == (game.ordered_piles, game.stack)
    assert any(pile != sorted(pile) for pile in [*game.ordered_piles, game.stack])


def test_what_must_match():
    assert moves(dost("must_match=card", "table 7c")) == "9c 7d:table-1 7d:table-2"
    assert moves(dost("must_match=hand", "table 7c")) == "7d:table-1 7d:table-2"
    assert moves(dost("must_match=hand", "table 8c")) == "7d 9c"
    assert str(dost("must_match=hand", "table 9d").default_move()) == "9c:table-1"


def test_delivery_to_the_next_seat():
    game = dost("deliver=next", "table 9d; piles 7h / - / 7c")
    assert moves(game) == "7d 9c 9c:table-1 7d:0-1 7d:add-2"
    assert list(map(words, played(game, "7d:add-2").piles)) == ["7h", "", "7c 7d"]


def test_the_stack_lies_apart_from_the_opening_cards_and_costs_nothing():
    rules = kozyr.DostKazigiRules(players=2, stack_lays=True)
    game = DostKazigi.from_position(["7d", "9c"], table="7h", stack="9d 7s 7c", rules=rules)
    assert moves(game) == "7d 7d:table-1 7d:stack-1"
    game.push("7d:stack-1")
    assert (words(game.stack), words(game.piles[1]), moves(game)) == ("9d 7s", "7c 7d", "9c")
    assert (words(played(game, "9c").stack), game.scores()) == ("9d 7s 9c", [0, 14])


def test_the_attacker_throws_in_first():
    line = "durak players=3 free_order=true attacker_first=true; hands 6c 7s 9d / 7c 8d Ah / 6d 7d"
    game = kozyr.from_text(f"{line}; trump h")
    game.push("6c")
    assert game.awaited == [0, 1]
    with pytest.raises(kozyr.IllegalMoveError) as caught:
        game.push("6d", 2)
    assert caught.value.reason == "attacker_first"
    for move in "beat:7c/6c", "pass", "6d", "beat:8d/6d":
        game.push(move)
    assert (game.awaited, game.passed) == ([0, 2], [])
    closed = kozyr.from_text(game.to_text().replace("; bout-open", ""))
    assert (closed.awaited, closed.key() == game.key()) == ([0], False)
    assert kozyr.from_text(f"{line}; trump h; table Ac/Kc; passed 0").awaited == [2]


@pytest.mark.parametrize(
    ("choice", "parts"), [("capture", (0, 0, 0)), ("pisti", (1, 0, 10)), ("jack_pisti", (0, 1, 20))]
)
def test_a_jack_on_a_lone_card(choice, parts):
    line = f"pisti players=2 jack_on_lone_card={choice}; hands "
    game, last = (kozyr.from_text(f"{line}{hands}; pile 5d") for hands in ("Jc / 3h", "- / Jc"))
    game.push("Jc")
    last.push("Jc")
    score = game.score_breakdown()[0]
    assert (score.pistis, score.jack_pistis, score.bonus) == parts
    assert last.score_breakdown()[1].bonus == 0
    assert kozyr.from_text(game.to_text()) == game
