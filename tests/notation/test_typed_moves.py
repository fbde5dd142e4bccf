"""`parse_move` reads what people type in a chat."""

import contextlib
import random

import pytest

import kozyr
from kozyr import IllegalMoveError, NotationError
from kozyr._language.language import LANGUAGES, language_coded
from support import GAMES, pickled, positions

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
SIXES = "durak; hands 8c / 6s 9h Kd; trump s; table 6h"
SEVENS = "durak; hands 7c 7s 9d / 8c 8d 8h; trump h"
TWOS = "dost-kazigi players=3; hands 2c 3h / 4c 5c / 4d 5d; table 2h; piles - / - / 3s"
CAPTURE = "pisti players=2; hands 5c Jd / 9c Tc; pile 2d"

PHRASES = {
    (SIXES, "take"): "мне нечем бить|да, беру|беру 😭|I can't beat it|onu alıyorum|всё, беру|"
    "I cannot beat the six|беру шестёрку|kapatamıyorum|that's it, I take 🤷‍♂️|беру ❤️",
    (SIXES, "beat:9h"): "beat the six with the nine|бью шестёрку девяткой|altılıyı dokuzluyla kes",
    (SIXES, "beat:6s"): "beat with the six|beat 6s|бью шестёркой|6'yla kes",
    (SEVENS, "7c+7s"): "two 7s|pair of 7s|both 7's|2 7s|all my 7s|две семёрки|iki 7'li|2 tane 7",
    (SEVENS, "7s"): "7s|a 7s|play 7s|the 7♠ 💎",
    (TWOS, "3h:2-1"): "seat 2's pile to seat 1|2's pile to 1|pile 2 to 1|the pile to 1|"
    "the pile of seat 2 to the pile of seat 1|стопку игрока 2 игроку 1|2'nin kazığını 1'e",
    (TWOS, "2c:table-1"): "2c to 1|the two to seat 1|2c to player one|"
    "двойку к игроку 1|2c to seat 1's pile",
    (CAPTURE, "Jd"): "pişti!|take|беру|беру двойку валетом|take the two|take the pile|aldım",
    (CAPTURE, "5c"): "5|play the five|пятёрку на стол",
    (LEAD, "6c+6d"): "6c 6d|both sixes|a pair of sixes|2 sixes|6 6|хожу двумя шестёрками|"
    "две шестерки|iki altılı|altılıları atıyorum|3) 6♣ 6♦",
    (LEAD, "Qs"): "Q|queen|I'll play the queen of spades!|lead Qs|дама|хожу с дамы|д|kız|"
    "maça kızı attım",
    (SEVENS, "9d"): "the 9 as well|9 😎|my 9d 👑",
    (LEAD, "Ah"): "ah|lead ah|the ah, please|♥|A ❤️|ace|trump|туз|козырной туз|koz",
    (DEFENCE, "beat:9h"): "beat 9h|9h|бью девяткой червей|крою козырной девяткой|"
    "бью шестёрку треф девяткой червей|kupa 9 ile kapat|kupa dokuzluyla kesiyorum|"
    "9h on 6c|9h/6c|beat the 6 of clubs with the nine of hearts|9♥ beats 6♣|nine of trumps",
    (DEFENCE, "beat:6h"): "beat with a 6|бью шестёркой|altılıyla kes",
    (DEFENCE, "take"): "беру|Беру.|ну ладно, забираю))|взял|I take|i'll pick it up|alıyorum|ALDIM",
    (DEFENCE, "transfer:6h"): "transfer|transfer 6h|pass it on|перевожу|перевод 6ч|devrediyorum",
    (DEFENCE, "show:6h"): "show 6h|показываю козырь|kupa 6 göster",
    (PLAIN_DEFENCE, "beat:9h"): "9|девяткой|бью|beat with a heart|dokuz|9'la",
    (THROW_IN, "pass"): "бито|БИТО!|пас|отбой|pas|geçtim|done|that's it, pass|всё|"
    "that's all|başka yok|у меня всё|nothing to add 👍",
    (THROW_IN, "6d"): "6|throw in a six|подкидываю шестёрку|ещё 6|6'lı ekliyorum",
    (FREE, "beat:9c/6c"): "9c|beat 9c|clubs|9т на 6т|sinek 6 üstüne sinek 9",
    (FREE, "beat:9h/6d"): "9 on 6d|beat 6d with 9h|karo 6'ya kupa 9",
    (EXCHANGE, "exchange"): "swap|swap the six|меняю козырь|kozu değiştiriyorum",
    (PISTI, "7h"): "7|seven|play 7h|беру семёркой|yedili|kupa yediliyi attım",
    (PISTI, "bluff:Jc"): "bluff Jc|jack face down|блефую вальтом|vale ile blöf",
    (CLAIM, "believe"): "I believe you|верю|inandım",
    (CLAIM, "challenge"): "bluff!|I don't believe you|не верю|blöf|inanmıyorum|aç|AÇ",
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
        (SEVENS, "my 7s", "7s 7c+7s"),
        (SEVENS, "lead the 7s", "7s 7c+7s"),
        (SIXES, "beat the six", "beat:6s beat:9h"),
        (SIXES, "бью шестёрку", "beat:6s beat:9h"),
        (SIXES, "altılıyı kes", "beat:6s beat:9h"),
        (TWOS, "2 to 1", "2c:table-1 3h:2-1"),
        (PISTI, "take the seven", "7h Jc"),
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
    error = pickled(caught.value)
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


@pytest.mark.parametrize(
    ("position", "text", "cause"),
    [
        (TWOS, "игрок 2", "is not a move"),
        (TWOS, "seat 2", "is not a move"),
        (TWOS, "2 numara", "is not a move"),
        (TWOS, "my pile to 1", "fits no move"),
        (CAPTURE, "take the five", "5♣ would capture nothing"),
        (CAPTURE, "беру пятёркой", "5♣ would capture nothing"),
        (CAPTURE.replace("Jd", "Ac"), "aç", "fits no move|no such move"),
        (CAPTURE.replace("Jd", "Ac"), "pişti!", "5♣ A♣ would capture nothing"),
        (SIXES, "беру ❌", "is not a move"),
        *((LEAD, text, "word or the card A♥") for text in ("ah well", "oh, ah", "Ah 😭", "ah, 6")),
        (ACE, "oh, as", "word or the card A♠"),
        *((LEAD, text, "is not a move") for text in ("❤️", "👑♥", "🔟 hearts", "Q💎", "as well")),
    ],
)
def test_words_that_no_move_would_make_true(position, text, cause):
    with pytest.raises(kozyr.KozyrError, match=cause):
        kozyr.from_text(position).parse_move(text)


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_verb_is_a_card(code):
    language = language_coded(code)
    for verb in language.forms(",".join(language.read["moves"].values())):
        with pytest.raises(NotationError):
            kozyr.Card(verb)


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


@pytest.mark.parametrize(
    "text",
    [
        *("player two", "player: 2", "seat number two", "oyuncu iki", "iki numara", "2. oyuncu"),
        *("игрок два", "2 игрок", "игрок-2", "2-й игрок"),
    ],
)
def test_a_seats_number_is_no_rank(text):
    game = kozyr.from_text("dost-kazigi players=3; hands 2c 3h / 4c 5c / 4d 5d; table 2h 3d")
    assert str(game.parse_move(f"3h {text}")) == "3h:table-2"
    with contextlib.suppress(kozyr.NotationError):
        assert str(game.parse_move(text)).endswith("-2")


@pytest.mark.parametrize("language", ["en", "ru", "tr"])
@pytest.mark.parametrize(
    "names", [["Ada", "take 2", "Ада 7♦"], ["Can", "Can", ""], ["seat 1", "seat 0", "2"]]
)
def test_labels_with_names_are_read_back(language, names):
    game = kozyr.from_text(TWOS)
    game.names = names
    for move in game.legal_moves():
        assert game.parse_move(move.label(language, names=names)) is move
    assert game.rules.move("3h:2-1").label(names=["A", "B", "C"]) == "3♥: C's pile → B"
