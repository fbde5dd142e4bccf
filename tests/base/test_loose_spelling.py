"""Text as people type it is read rightly, or refused with the cause, at every entry point."""

import random
import re

import pytest

import kozyr
from kozyr import Card, CardSet, NotationError, Rank, RulesError, Suit, parse_cards
from kozyr._base.card_words import SUITS, ranks_in, run_together
from kozyr._language.language import LANGUAGES, language_coded
from kozyr._language.words import numbered
from kozyr._model.registry import titles

POSITION = "durak; hands 7h Ts As Qs / 8h Ks Qc 6d; trump d"
MARKS = "\u200b\u200e\ufeff\u2066"


def record(moves):
    return f"kozyr game 1\nposition: {POSITION}\nmoves: {moves}\n"


def moves_of(text):
    return " ".join(str(move) for _, move in kozyr.loads(text).history)


@pytest.mark.parametrize(
    ("cards", "spellings"),
    [
        ("Jh", "11h|11♥|kupa oğlan|KUPA OĞLANI|вальта червей|валетом черви|knave of hearts"),
        ("Ac", "14C|тузом треф|крестового туза|sineğin ası|sinek as'ı|ace_of_clubs"),
        ("Th", "10-hearts|10 – hearts|ten-of-hearts|kupa on|10-ка червей|Th."),
        ("Td", "karo 10'lu|karo 10’lusu|karo 10 lu|karo10lu|karo onluyu|десятку бубей"),
        ("Qs", "дама-пик|даму пик|пиковой дамой|дама пик.|«дама пик»|дама вини|Дпик|maçakız"),
        ("7h", "7❤️|7❤|kupa7|7черви|'7h'|7️⃣♥️|\u200e7\u200bh|Card('7h')"),
        ("6d", "6 бубна|6 буби|шестёркой бубён|6ка бубей"),
        ("6s Ad", """["6s","Ad"]|['6s', 'Ad']|('6s', 'Ad')|[Card('6s'), Card('Ad')]|6sAd"""),
        ("6s 7s 8s", "6♠7♠8♠|♠6♠7♠8|6s7s8s|6п7п8п|6s, 7s, and 8s.|6п и 7п и 8п|6s ve 7s & 8s"),
        ("As Qh As", "As, kupa kız, maça as|As; kız kupa; as maça"),
        ("As Qh", "As kupa kız|AsQh"),
        ("Ah Ad", "as kupa as karo|kupa as karo as"),
        ("Ts Qs", "Ts Д♠|Ts, дама пик|T♠ Q♠|10♠ Д♠"),
        ("As Qs", "Т♠ Д♠|Тs Дs|A♠ Д♠|Т♠ Q♠"),
    ],
)
def test_cards(cards, spellings):
    for text in spellings.split("|"):
        assert " ".join(map(str, parse_cards(text))) == cards, text
        assert CardSet(text) == CardSet(cards)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("Д, Т|kupa, 7|7; h|дама. пик|['7', 'h']|7 and hearts", "without its .* separates cards"),
        ("As kupa kız maça as|as kupa as", "'[Aa]s' is ambiguous.* 'kupa'"),
        ("Tп|T♠ Д♠|Д♠, t♠|T пик|6б T♦|Ts Дs|T♠Д♠|Ｔп", "is ambiguous: the Latin T"),
        ("А♠|7с|Ас|10ѕ", "a Cyrillic '.' for a Latin"),
        ("6T|дaма пик|7 треф, 8 тpеф", "a Latin '.' for a Cyrillic"),
        ("дама пиг|пиг дама|6c пиг 7c|дама пиг.", "^'пиг' is not a card"),
        ("kings|aces|hack|15h|1h|7 h8|6-Т|6c-9c|6c...9c|6c and|6c + + 7c|[33, 12]", "not a card"),
    ],
)
def test_refusals_name_the_cause(texts, message):
    for text in texts.split("|"):
        with pytest.raises(NotationError, match=message):
            parse_cards(text)


def test_ranks_and_suits():
    assert [str(Rank(text)) for text in ("12", "'даму'", "10'lu", "as.")] == [*"QQTA"]
    assert [str(Suit(text)) for text in ("❤️", "бубна", "\u200eMaça.")] == [*"hds"]
    with pytest.raises(NotationError, match="Cyrillic 'с' for a Latin 'c'"):
        Suit("с")


def test_no_word_has_two_meanings_but_the_known_ones():
    for table, entries in (ranks_in(None), "ranks"), (SUITS, "suits"):
        for language in map(language_coded, LANGUAGES):
            for number, entry in enumerate(language.words(entries)):
                assert {table[word] for word in numbered([entry])} == {number}
    ranks = ranks_in(None)
    assert ranks.keys() & SUITS.keys() == {"т"}
    assert [word for word in ranks | SUITS if run_together(word, ranks)] == ["as"]


def test_any_words_of_the_tables_make_the_cards_that_they_name():
    rng = random.Random(1)
    ranks = [(word, n) for word, n in ranks_in(None).items() if word != "t"]
    suits = [(word, n) for word, n in SUITS.items() if len(word) > 1 or not word.isalpha()]
    for _ in range(1500):
        texts, cards = [], []
        for _ in range(rng.randint(1, 4)):
            (rank, r), (suit, s) = rng.choice(ranks), rng.choice(suits)
            texts.append(rng.choice([" ", "-", " of ", "\xa0"]).join(rng.sample([rank, suit], 2)))
            cards.append(r * 4 + s)
        text = rng.choice([", ", ";", " and ", " и ", " ve ", "', '", ". "]).join(texts)
        assert parse_cards(rng.choice([text, text.upper(), f"['{text}']."])) == cards, text


@pytest.mark.parametrize(
    "read",
    [
        lambda: parse_cards(["T♠", "Д♠"]),
        lambda: kozyr.DurakMove("beat:T♠/Д♠"),
        lambda: kozyr.from_text("durak; hands T♠ / Д♠; trump h"),
        lambda: kozyr.Durak.from_position(["T♠", ["Д♠"]], "h"),
        lambda: kozyr.PistiRules(card_points={"T": 1, "Д": 2}),
        lambda: kozyr.loads(record("T♠\nbeat:К♠")),
    ],
    ids=range(6),
)
def test_a_latin_t_is_doubted_across_a_whole_input(read):
    with pytest.raises(kozyr.KozyrError, match="ambiguous: the Latin T"):
        read()


def test_the_dialect_settles_a_latin_t():
    assert parse_cards("Tп T♠ Д♠", dialect="bdkt") == parse_cards("As As Qs")


@pytest.mark.parametrize(
    ("table", "read"),
    [
        ({"as": 1, "kız": 2}, {"Q": 2, "A": 1}),
        ({"AS": 1, "karo 10'lu": 3}, {"Td": 3, "A": 1}),
        ({"As": 1, "J": 2}, {"J": 2, "As": 1}),
        ({"as": 1, "kd": 2}, {"Kd": 2, "As": 1}),
        ({"ası": 1, "11": 2}, {"J": 2, "A": 1}),
        ({"maça as": 1, "даму": 2}, {"Q": 2, "As": 1}),
    ],
)
def test_tables_of_points(table, read):
    line = "pisti card_points=" + ", ".join(f"{key}: {n}" for key, n in table.items())
    assert kozyr.PistiRules(card_points=table).card_points == read
    assert kozyr.parse_rules(f"{line} players=2").card_points == read


@pytest.mark.parametrize("table", [{"as": 1}, {"as": 1, "J": 1, "2c": 2}, {"As": 1, "Kız": 2}])
def test_as_in_a_table_is_not_guessed(table):
    with pytest.raises(RulesError, match=r"ambiguous: write 'A' .* 'A♠'"):
        kozyr.DostKazigiRules(penalties=table)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("dost-kazigi", "Dost Kazığı|DOST KAZIĞI|dost_kazigi|DostKazigi|дост казыгы"),
        ("durak", "Подкидной|дурак|подкидной дурак|Durak.|\ufeffdurak\u200b|«Дурак»"),
        ("durak transfer=true", "переводной дурак|Дурак (переводной)|Perevodnoy Durak"),
        ("pisti", "ПИШТИ|PİŞTİ|Pis\u0327ti|pishti"),
    ],
)
def test_names_of_games(line, names):
    rules = kozyr.parse_rules(line)
    for name in names.split("|"):
        assert kozyr.parse_rules(name) == rules
        assert kozyr.parse_rules(f"{name} players=3") == rules.replace(players=3)


@pytest.mark.parametrize("name", ["дурак пишти", "подкидной переводной", "pisti perevodnoy"])
def test_two_games_are_refused(name):
    with pytest.raises(RulesError, match="name one game"):
        kozyr.parse_rules(name)


def test_languages_name_only_games_that_exist():
    named = {title for code in LANGUAGES for title in language_coded(code).read["games"]}
    assert named <= set(titles())


@pytest.mark.parametrize("language", ["ru-RU", "RU", "ru_RU.UTF-8", "Русский", "russian\u200e"])
def test_names_of_languages(language):
    assert Card("Qs").name(language) == "дама пик"


@pytest.mark.parametrize("move", ["take", "beat:7s/6s", "6c+6d", "7d:table-1", "7c:1-2"])
def test_what_surrounds_a_move_is_ignored(move):
    kind = kozyr.DostKazigiMove if "-" in move else kozyr.DurakMove
    for text in f'"{move}"', f"{move.upper()}.", *(mark.join(["", move, ""]) for mark in MARKS):
        assert str(kind(text)) == move


def test_moves_of_a_record():
    assert moves_of(record("1. kupa 7 2. beat:8 of hearts, pass.")) == "7h beat:8h pass"
    assert moves_of(record('["даму пик", "take"]')) == "Qs take"
    assert moves_of(record("Ts beat:К♠")) == "Ts beat:Ks"
    for moves, blamed in ("kupa, 7", "'kupa' is not"), ("дама пиг", "'пиг' is not a card"):
        with pytest.raises(NotationError, match=blamed):
            kozyr.loads(record(moves))


@pytest.mark.parametrize("mark", MARKS)
def test_invisible_marks_in_a_record(mark):
    match = kozyr.Match(kozyr.DurakRules(players=3), seed=1, names=["a", "b", "c"])
    match.game.push(match.game.legal_moves()[0])
    for text in kozyr.dumps(match), kozyr.dumps(kozyr.loads(record("7h take"))):
        marked = re.sub(r"\S+?(?=:|\s)|:", lambda word: mark + word[0] + mark, text)
        assert kozyr.dumps(kozyr.loads(marked)) == text
    assert kozyr.loads(record("") + f'name 0: {mark}"a{mark}#"{mark}').names[0] == f"a{mark}#"
