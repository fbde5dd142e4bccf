"""Events, refusals, options and pictures, in each language."""

import random
import re

import pytest

import kozyr
from kozyr import CardSet, describe
from kozyr._language.language import LANGUAGES
from support import GAMES, RULES, play_at_random, played, random_rules, through_json

NAMES = ["Ада", "Олег", "Ия", "Лев", "Ян", "Ева"]


def finished_match(name, rng):
    match = kozyr.Match(random_rules(name, rng), seed=rng.getrandbits(32))
    for seat in range(match.rules.players):
        match.rename(seat, NAMES[seat])
    play_at_random(match.game, rng)
    if not match.is_over():
        match.next_game()
        if name == "Durak" and rng.random() < 0.5:
            match.concede(0)
    if not match.is_over():
        match.finish() if rng.random() < 0.5 else match.resign(1)
    return match


@pytest.mark.parametrize("name", GAMES)
def test_every_event_has_a_sentence_with_no_card_but_its_own(name):
    rng = random.Random(name)
    for _ in range(6):
        match, seat = finished_match(name, rng), rng.choice([None, 0, 1])
        for event in through_json(match.update(seat)["events"]):
            said = {c: describe(event, c, names=match.names, viewer=seat) for c in LANGUAGES}
            assert not re.search("[A-Za-z{}|#]", said["ru"]), event
            held = CardSet(re.findall(r"'([2-9TJQKA][cdhs])'", str(event)))
            for sentence in said.values():
                assert CardSet(re.findall(r"\w+[♣♦♥♠]", sentence)) <= held
                assert seat is None or NAMES[seat] not in sentence


@pytest.mark.parametrize("name", GAMES)
def test_russian_pictures_and_sheets_have_no_latin_letter(name):
    rng = random.Random(name)
    for _ in range(4):
        match = finished_match(name, rng)
        first = match.games()[0]
        shown = [match.to_str(language="ru")]
        for state in first, first._before(9), first._before(9).view(0), match.game.view(None):
            shown.append(state.to_str(language="ru"))
            shown += re.findall(">([^<]+)</(?:text|title)>", state.to_svg(language="ru"))
        assert not re.search("[A-Za-z]", " ".join(shown))


def test_the_viewer_is_you_and_a_name_is_only_text():
    event, names = {"type": "draw", "seat": 0, "count": 2, "cards": []}, ["{seat}|#\x1b", "Can"]
    assert describe(event) == "seat 0 draws 2 cards"
    assert describe(event, names=names, viewer=1) == "{seat}|#� draws 2 cards"
    assert [describe(event, language, names=names, viewer=0) for language in LANGUAGES] == [
        "you draw 2 cards",
        "вы добираете 2 карты",
        "siz desteden 2 kart çektiniz",
    ]


@pytest.mark.parametrize(
    ("event", "more", "cause"),
    [
        ({"type": "shuffle"}, {}, "not an event"),
        ({"type": "out"}, {}, "not an event"),
        ({"type": "out", "seat": 2}, {"names": ["a", "b"]}, "names has no entry"),
        ({"type": "bottom", "card": "\x1b"}, {}, "not a card"),
        ({"type": "finish"}, {"language": "de"}, "unknown language"),
    ],
)
def test_what_cannot_be_described(event, more, cause):
    with pytest.raises(kozyr.KozyrError, match=cause):
        describe(event, **more)


def test_a_refusal_has_names_and_details():
    game = kozyr.Durak.from_position(["6c", "7c"], "h")
    game.names = "Ада", "Can"
    with pytest.raises(kozyr.IllegalMoveError, match="Can may not move now: it is Ада's") as caught:
        game.push("7c", 1)
    error = caught.value
    assert error.message("ru", viewer=1) == "вы сейчас не можете ходить: ходит Ада"
    details = through_json(error.details)
    assert [details[key] for key in ("seat", "turn", "cards", "trump")] == [1, 0, ["7c"], "h"]


def test_an_error_in_a_record_is_translated_with_its_place():
    with pytest.raises(kozyr.NotationError) as caught:
        kozyr.loads("kozyr game 1\nposition: durak; hands 6c / 7c; trump h\nmoves: 6")
    assert caught.value.message("ru").startswith("строка 3, ход 1 ('6'): '6' — не ход")


def offered(option):
    if option["type"] == "int":
        return [option["min"], option["max"] or option["min"], *[None] * ("none_label" in option)]
    return {"bool": [False, True], "points": [{"A": option.get("max")}]}.get(
        option["type"], option.get("choices")
    )


@pytest.mark.parametrize("name", GAMES)
def test_a_form_can_be_built_from_the_options(name):
    kind = RULES[name]
    form = through_json(kind.describe_options("tr"))
    assert kind(**{option["name"]: option["default"] for option in form}) == kind()
    assert kind(**through_json(kind().options())) == kind()
    for option in form:
        declared = kind._options[option["name"]]
        values = offered(option)
        assert [declared.check(option["name"], value) for value in values] == values


def test_a_table_of_points_is_still_read_only():
    with pytest.raises(TypeError, match="read-only"):
        kozyr.PistiRules().card_points["A"] = 5


def test_a_tap_on_a_card_and_a_moves_parts():
    view = kozyr.from_text("perevodnoy; hands 8s 9s / 6h 7c 9d; trump h; table 6c").view(1)
    assert [str(move) for move in view.moves_with("6♥")] == ["beat:6h", "transfer:6h"]
    assert view.moves_with("9d") == view.moves_with("8s") == []
    assert kozyr.DostKazigiMove("7c:1-2").to_dict() == {
        "move": "7c:1-2", "action": 504, "kind": "hand_on", "cards": ["7c"],
        "target": None, "source": 1, "destination": 2,
    }  # fmt: skip


def told(line, moves):
    game = played(kozyr.from_text(line), moves)
    return [kozyr.describe(event, "en") for event in game.events(None)]


def test_a_claim_is_called_false_only_if_it_was():
    line = "pisti players=2 bluff=true; hands 5d 7h / 9c Tc; pile 5c"
    assert "seat 0 had played 5♦ face down" in told(line, "bluff:5d believe 9c 7h Tc")
    assert told(line, "bluff:7h challenge")[-1] == "the claim was false, so seat 1 scores 10 points"
    assert told(line, "bluff:5d challenge")[-1] == "pişti! That is 20 points for seat 0"


def test_partners_share_the_sweep_and_the_score():
    *_, sweep, _, score = told("pisti; hands 2c / 3c / 4c / Ac; pile 9d", "2c 3c 4c Ac")
    assert sweep == "seat 1 and seat 3 get what is left: 2♣ 3♣ 4♣ 9♦ A♣"
    assert score.endswith("(seat 0 and seat 2: 0, seat 1 and seat 3: 6)")


@pytest.mark.parametrize(
    ("rules", "move", "reason", "end"),
    [
        ("japanese", "beat:9s", "does_not_beat", "a higher one of its suit"),
        ("japanese", "beat:9d", "suit_protected", "only a higher card of it does"),
        ("durak trumps=none", "beat:9d", "does_not_beat", "a higher one of its suit"),
        ("durak trumps=c", "beat:9d", "does_not_beat", "by any trump (♣)"),
    ],
)
def test_a_refusal_speaks_of_trumps_only_where_they_count(rules, move, reason, end):
    with pytest.raises(kozyr.IllegalMoveError) as caught:
        kozyr.from_text(f"{rules}; hands 6c / 9s 9d; table Qs").push(move)
    assert (caught.value.reason, str(caught.value)[-len(end) :]) == (reason, end)
    assert not any("(-)" in caught.value.message(language) for language in ("ru", "tr"))
