"""`parse_move` reads what people type in a chat."""

import pickle
import random

import pytest

import kozyr
from kozyr import IllegalMoveError, NotationError
from kozyr._base.languages.language import LANGUAGES
from support import GAMES, positions

HANDS = "hands 6c 6d Qs Ah / 6h 9c 9h Ts; trump h"
LEAD = f"durak; {HANDS}"
DEFENCE = f"perevodnoy show_transfer=true; {HANDS.replace('6c ', '')}; table 6c"
PLAIN_DEFENCE = "durak; hands 6d Qs / 9h Ts 7c; trump d; table 6h"
THROW_IN = "durak; hands 6d Qs Ah / 6h 9h Ts; trump h; table 9c/6c"
FREE = "durak free_order=true; hands Qs / 9c 9h; trump h; table 6c 6d; turn 1"
ACE = "durak; hands 6d / As 7s Ts; trump d; table 6s"
EXCHANGE = "durak trump_exchange=true; hands 6h 7c / 8c 9c; trump h; stock Ah"
PISTI = "pisti players=2 bluff=true; hands 7h Jc / 9c Tc; pile 7d"
CLAIM = "pisti players=2 bluff=true; hands Jc / 9c Tc; pile 7d; bluff-card 7h"
DOST = "dost-kazigi players=3; hands 7d 9c / 2c 3c / 4c 5c; table 7s; piles - / 7h / -"

PHRASES = {
    (LEAD, "6c+6d"): "6c 6d|both sixes|a pair of sixes|2 sixes|6 6|хожу двумя шестёрками|"
    "две шестерки|iki altılı|altılıları atıyorum|3) 6♣ 6♦",
    (LEAD, "Qs"): "Q|queen|I'll play the queen of spades!|lead Qs|дама|хожу с дамы|д|kız|"
    "maça kızı attım",
    (LEAD, "Ah"): "ace|trump|туз|козырной туз|koz",
    (DEFENCE, "beat:9h"): "beat 9h|9h|бью девяткой червей|крою козырной девяткой|"
    "бью шестёрку треф девяткой червей|kupa 9 ile kapat|kupa dokuzluyla kesiyorum|"
    "9h on 6c|9h/6c|beat the 6 of clubs with the nine of hearts|9♥ beats 6♣|nine of trumps",
    (DEFENCE, "beat:6h"): "beat 6|бью шестёркой",
    (DEFENCE, "take"): "беру|Беру.|ну ладно, забираю))|взял|I take|i'll pick it up|alıyorum|ALDIM",
    (DEFENCE, "transfer:6h"): "transfer|transfer 6h|pass it on|перевожу|перевод 6ч|devrediyorum",
    (DEFENCE, "show:6h"): "show 6h|показываю козырь|kupa 6 göster",
    (PLAIN_DEFENCE, "beat:9h"): "9|девяткой|бью|beat with a heart|dokuz|9'la",
    (THROW_IN, "pass"): "бито|БИТО!|пас|отбой|pas|geçtim|done|that's it, pass",
    (THROW_IN, "6d"): "6|throw in a six|подкидываю шестёрку|ещё 6|6'lı ekliyorum",
    (FREE, "beat:9c/6c"): "9c|beat 9c|clubs|9т на 6т|sinek 6 üstüne sinek 9",
    (FREE, "beat:9h/6d"): "9 on 6d|beat 6d with 9h|karo 6'ya kupa 9",
    (EXCHANGE, "exchange"): "swap|swap the six|меняю козырь|kozu değiştiriyorum",
    (PISTI, "7h"): "7|seven|play 7h|беру семёркой|yedili|kupa yediliyi attım",
    (PISTI, "bluff:Jc"): "bluff Jc|jack face down|блефую вальтом|vale ile blöf",
    (CLAIM, "believe"): "I believe you|верю|inandım",
    (CLAIM, "challenge"): "bluff!|I don't believe you|не верю|blöf|inanmıyorum",
    (DOST, "7d"): "7d|lay 7|7б на стол|karo 7 yere",
    (DOST, "9c"): "9|девятка",
    (DOST, "7d:table-2"): "7d to 2|stake seat 2 with 7d|7d -> 2|7б игроку 2|karo 7 2'ye",
    (DOST, "7d:1-2"): "7d from 1 to 2|hand on 7|7d 1 2|7б от 1 игроку 2|karo 7 1'den 2'ye",
}


@pytest.mark.parametrize(("position", "move"), PHRASES)
def test_chat_phrases(position, move):
    game, phrases = kozyr.from_text(position), PHRASES[position, move].split("|")
    assert {text: str(game.parse_move(text)) for text in phrases} == dict.fromkeys(phrases, move)


@pytest.mark.parametrize("name", GAMES)
def test_every_label_is_read_as_its_move(name):
    rng, labels = random.Random(name), set()
    for game in positions(name, 12):
        for seat in game.awaited:
            for move in game.legal_moves(seat):
                label = move.label(rng.choice(LANGUAGES))
                assert game.parse_move(label, seat) is move, label
                labels.add(label)
    assert len(labels) > 50


@pytest.mark.parametrize(
    ("position", "text", "moves"),
    [
        (LEAD, "6", "6c 6d 6c+6d"),
        (DEFENCE, "девяткой", "beat:9c beat:9h"),
        (DEFENCE, "6h", "beat:6h transfer:6h show:6h"),
        (FREE, "9h", "beat:9h/6c beat:9h/6d"),
        (ACE, "beat with a spade", "beat:7s beat:Ts beat:As"),
        (PISTI, "pişti 7h", "7h bluff:7h"),
        (DOST, "stake 7d", "7d:table-1 7d:table-2"),
    ],
)
def test_where_several_fit_the_refusal_lists_them(position, text, moves):
    game = kozyr.from_text(position)
    with pytest.raises(kozyr.ImpossibleMoveError) as caught:
        game.parse_move(text)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.reason, error.details) == ("ambiguous_move", {"moves": moves.split()})
    assert all(game.rules.move(move).label("ru") in error.message("ru") for move in moves.split())


@pytest.mark.parametrize(
    ("position", "text", "reason"),
    [
        (LEAD, "беру", "must_lead"),
        (LEAD, "play 6 s", "not_in_hand"),
        (LEAD, "6c+6c", "repeated_card"),
        (DEFENCE, "десяткой", "does_not_beat"),
        (DEFENCE, "10♠", "does_not_beat"),
        (DEFENCE, "бито", "must_answer"),
        (PLAIN_DEFENCE, "перевожу 7т", "transfer_off"),
        (THROW_IN, "дама", "rank_not_on_table"),
        (FREE, "9c on 6d", "does_not_beat"),
        (DOST, "9c to 1", "no_table_match"),
        (LEAD, "меняю козырь", "option_off"),
    ],
)
def test_words_for_an_illegal_move_get_the_rule(position, text, reason):
    with pytest.raises(IllegalMoveError) as caught:
        kozyr.from_text(position).parse_move(text)
    assert caught.value.reason == reason


@pytest.mark.parametrize(
    "text",
    ["", "ok", "ну", "не беру", "don't take", "беру?", "take pass", "king", "1", "a card", "to 9",
     "9 " * 99, "a " * 99, "9h 9h 9", "beat 9x"],
)  # fmt: skip
def test_other_talk_is_no_move(text):
    with pytest.raises(NotationError) as caught:
        kozyr.from_text(PLAIN_DEFENCE).parse_move(text)
    assert len({caught.value.message(language) for language in LANGUAGES}) == 3


@pytest.mark.parametrize("text", ["бью T♠", "бью T"])
def test_a_latin_t_among_russian_words_could_be_the_ace(text):
    with pytest.raises(NotationError, match="ambiguous"):
        kozyr.from_text(ACE).parse_move(text)


def test_words_after_the_end():
    game = kozyr.from_text("durak; hands 6c / 7c; trump h")
    for text in "6", "7":
        game.push(game.parse_move(text))
    with pytest.raises(IllegalMoveError, match="the game is over"):
        game.parse_move("6")


def test_a_seat_may_be_called_by_its_name():
    game = kozyr.from_text(DOST)
    game.names = "Ada", "Çağla", "Олег"
    assert str(game.parse_move("7d from cagla to Олег")) == "7d:1-2"


def test_a_match_reads_words_as_they_stood_at_the_cursor():
    match = kozyr.Match(kozyr.DurakRules(free_order=True), seed=4)
    match.push("шестёрка треф", 0)
    cursor = match.update(1)["cursor"]
    (beat,) = match.game.view(1).moves_with(min(match.game.legal_moves(1)[-1].cards))
    match.push("6", 0, cursor=cursor)
    with pytest.raises(IllegalMoveError) as caught:
        match.push("беру", 1, cursor=cursor)
    assert (caught.value.reason, caught.value.details) == ("too_late", {"seat": 1})
    match.push(f"бью {min(beat.cards).name('ru')}", 1, cursor=cursor)
    assert match.game.history[-1] == (1, beat)
