"""`kozyr advise`, typed at by someone who sits at a table that a real game stands for."""

import random

import pytest

import kozyr
from kozyr import CardSet
from kozyr._cli.seating import default_names
from kozyr._render.ink import Ink
from kozyr._render.text_picture import draw_text
from support import GAMES, random_game, random_step

DURAK_DEAL = ["1", "6c 7c 8d 9s Qh Ah", "7h", "me"]


def deal_lines(game, seat):
    told = {event["type"]: event for event in game.events(seat)}
    yield from (str(game.dealer), " ".join(card.symbol() for card in game.hand(seat)))
    if "centre" in told:
        yield " ".join(str(card) for card in game.deck if str(card) in told["centre"]["cards"])
    yield from (told[kind]["card"] for kind in ("trump", "bottom") if kind in told)
    if bout := told.get("bout"):
        yield f"{bout['attacker']}" + " appointed" * bout.get("appointed", False)
        if game.rules.show_lowest_trump and not bout.get("appointed"):
            yield told.get("lowest_trump", {}).get("card", "")


def move_lines(game, seat, mover, move):
    """Makes the move. After its line come the cards of each event that shows a new one."""
    label = move.label()
    prefix = "" if mover == game.turn else f"{mover}: "
    unseen, known = game.view(seat).unseen, len(game.events(seat))
    game.push(move, mover)
    first, *later = game.events(seat, known)
    yield prefix + ("bluff" if first["action"] is None else label)
    unseen -= CardSet(first["cards"])
    for event in later:
        if (new := CardSet(event.get("cards", ())) & unseen) and new != unseen:
            yield " ".join(event["cards"])
        unseen -= new


def follows_to_the_end(run, game, seat, rng):
    def table():
        return draw_text(game.view(seat)._picture(), Ink(names=names))

    names = default_names(game.rules.players, seat)
    lines, tables = list(deal_lines(game, seat)), [table()]
    while not game.is_over():
        entered = list(move_lines(game, seat, *random_step(game, rng)))
        undone = not game.is_over() and rng.random() < 0.05
        lines += [*entered, *["undo"] * len(entered)] * undone + entered
        tables.append(table())
    status, out, err = run("advise", game.rules, "--seat", seat, "--iterations", 5, typed=lines)
    assert (status, err) == (0, "")
    at = 0
    for shown in tables:
        at = out.index(shown, at) + len(shown)
    assert out[at:] == "\n"


@pytest.mark.parametrize(
    "rules",
    [
        "durak",
        "perevodnoy players=3 free_order=true show_transfer=true deck_size=24",
        "durak players=6 teams=true show_lowest_trump=true",
        "durak deck_size=20 hand_size=4 trump_exchange=true",
        "durak deck_size=24 trumps=none redeal_five=true",
        "japanese deck_size=24",
        "pisti",
        "pisti players=2 bluff=true",
        "pisti players=3 bluff=true show_bottom_card=false",
        "dost-kazigi",
        "dost-kazigi-next-seat players=3",
        "dost-kazigi players=2 must_match=hand",
    ],
)
def test_a_whole_deal_shows_the_seats_table_after_every_move(run, rules):
    follows_to_the_end(run, kozyr.parse_rules(rules).deal(3), 1, random.Random(rules))


@pytest.mark.parametrize("number", range(4))
@pytest.mark.parametrize("name", GAMES)
def test_a_whole_deal_under_random_rules(run, name, number):
    rng = random.Random(f"{name} {number}")
    game = random_game(name, rng)
    if name == "Durak" and number % 4 == 3:
        game = kozyr.Durak(game.rules, seed=number, leader=1)
    follows_to_the_end(run, game, rng.randrange(game.rules.players), rng)


def advised(run, rules, lines, *flags):
    status, out, err = run("advise", rules, "--iterations", 50, *flags, typed=[*lines, "quit"])
    assert (status, err) == (0, "")
    return out


@pytest.mark.parametrize(
    ("before", "typed", "cause"),
    [
        (0, "2", "the seats are numbered from 0 to 1"),
        (0, "north", "'north' is not a seat: type its number, or me"),
        (0, "undo", "there is nothing to undo"),
        (1, "6c 7c", "a hand has 6 cards, not 2"),
        (1, "6c 6c 8d 9s Qh Ah", "6♣ is seen twice"),
        (1, "2c 7c 8d 9s Qh Ah", "2♣ is not in a 36-card deck"),
        (1, "hint", "answer this question first"),
        (2, "Ah", "A♥ is seen twice"),
        (2, "7h 8h", "'7h 8h' is not one card"),
        (4, "Kd", "you do not hold K♦"),
        (4, "1: Kd", "seat 1 may not move now"),
        (4, "9", "the moves are numbered from 1 to 6"),
        (5, "6d", "6♦ does not beat 8♦"),
        (5, "Qh", "Q♥ is in your hand"),
        (5, "", "type a move, or help"),
        (5, "hint", "you have no move to make now"),
        (5, "\x1b[2J", "is not a move"),
        (7, "Kd Kc", "type 1 new card, not 2"),
        (7, "9d", "9♦ has been seen already"),
    ],
)
def test_an_impossible_line_gets_its_cause_and_changes_nothing(run, before, typed, cause):
    lines = [*DURAK_DEAL, "8d", "9d", "", "Kd"]
    out = advised(run, "durak", [*lines[:before], typed, *lines[before:]]).splitlines()
    (refusal,) = (line for line in out if cause in line)
    assert "\x1b" not in refusal
    out.remove(refusal)
    assert out == advised(run, "durak", lines).splitlines()


def test_a_lead_against_the_lowest_trump_must_be_appointed(run):
    out = advised(run, "durak", ["1", "6h 7c 8d 9s Qh Ah", "7h", "1", "seat 1, appointed"])
    assert out.index("contradicts the first lead") < out.index("seat 1 attacks you")


def test_undo_goes_back_through_the_deal(run):
    other = ["me", "6d 7d 8c 9h Qs As", "Ts", "1"]
    out = advised(run, "durak", [*DURAK_DEAL, "8d", *["undo"] * 5, *other])
    assert out.endswith(advised(run, "durak", other).split("\n", 1)[1])


def test_the_hint_is_the_experts_from_the_tracker(run):
    tracker = kozyr.Tracker(kozyr.DurakRules(), 0, DURAK_DEAL[1], bottom="7h", leader=0)
    analysis = kozyr.analyse(tracker, iterations=50, seed=7)
    out = advised(run, "durak", [*DURAK_DEAL, "hint"], "--seed", 7)
    lines = [f"hint: {next(iter(analysis)).label()}", "expected returns:"]
    lines += [f"{m} {e.expected_return:+.2f} ± {e.uncertainty:.2f}" for m, e in analysis.items()]
    assert [" ".join(line.split()) for line in out.splitlines()[-len(lines) :]] == lines


@pytest.mark.parametrize(
    ("rules", "lines", "said"),
    [
        ("perevodnoy", [*DURAK_DEAL, "8d", "8c"], "seat 1 transfers to you with 8♣"),
        ("perevodnoy", [*DURAK_DEAL[:3], "me appointed", "8d", "8h"], "seat 1 beats 8♦ with 8♥"),
        (
            "durak free_order=true",
            ["1", "8c 7c 8d 9s Qh Ah", "7h", "me", "8c", "me: 8d", "9d"],
            "seat 1 beats 8♦ with 9♦",
        ),
        (
            "durak free_order=true",
            ["1", "8c 7c 8d 9s Qh Ah", "7h", "me", "8c", "1", "Kh"],
            "say which move: beat 8♣ with K♥ or beat 8♦ with K♥",
        ),
        (
            "dost-kazigi-next-seat",
            ["me", "2c 3c 4c 5c", "6d 7d 8d 9d", "7h"],
            "seat 1 stakes seat 2 with 7♥",
        ),
        (
            "dost-kazigi players=3 must_match=card",
            ["me", "2c 3c 4c 5c", "6d 7d 8d 9d", "7h"],
            "say which move: 7♥: table cards → you or 7♥: table cards → seat 2",
        ),
    ],
)
def test_a_bare_card_does_for_a_move_unless_it_is_ambiguous(run, rules, lines, said):
    assert said in advised(run, rules, lines)


def test_russian_cards_and_refusals(run):
    lines = ["1", "6т 7т 8б 9п Дч Тч", "Th", "семёрка червей", "me", "8б", "Td", "6б", "туз бубен"]
    out = advised(run, "дурак", lines, "--language", "ru")
    assert out.count("латинская T — десятка") == 2
    assert "6♦ не бьёт 8♦" in out
    assert "игрок 1 бьёт 8♦ картой Т♦" in out


@pytest.mark.parametrize("before", [0, 4, 7])
@pytest.mark.parametrize(
    ("end", "status", "message"),
    [(EOFError, 1, "the input ended"), (KeyboardInterrupt, 130, "interrupted")],
)
def test_it_ends_in_one_line_at_any_question(run, before, end, status, message):
    lines = [*[*DURAK_DEAL, "8d", "9d", ""][:before], end]
    assert run("advise", "durak", "--iterations", 5, typed=lines)[::2] == (
        status,
        f"kozyr: {message}\n",
    )


@pytest.mark.parametrize("flag", [("--seat", 2), ("--iterations", 0)])
def test_a_bad_option_is_refused_before_any_question(run, flag):
    status, out, err = run("advise", "durak", *flag)
    assert (status, out) == (1, "")
    assert flag[0].strip("-") in err


@pytest.mark.parametrize("table", ["players=6", "players=5", "players=4 deck_size=24"])
def test_every_true_deal_is_taken_where_few_cards_are_left(run, table):
    rules = kozyr.parse_rules(f"durak {table} show_lowest_trump=true redeal_five=true")
    for game in map(rules.deal, range(15)):
        shown = [event["card"] for event in game.events(0) if event["type"] == "lowest_trump"]
        typed = [game.dealer, " ".join(map(str, game.hand(0))), game.deck[-1], game.turn]
        out = run("advise", rules, "--iterations", 1, typed=[*map(str, typed), *shown, "quit"])[1]
        assert f"stock {game.stock_size}" in out


def test_hint_and_advise_start_from_a_views_line(run):
    line = "durak; seat 1; hands ?? ?? ?? / 7d Kd Ah; trump h; stock ?? 6h; table 9d"
    status, out, _ = run("hint", line, "--iterations", 200)
    assert (status, out.count("±")) == (0, 3)
    assert "take" in run("hint", line, "--iterations", 200, "--moves", "beat:Kd Ks")[1]
    status, out, _ = run("advise", line, "--iterations", 200, typed=["Kd", "Ks", "quit"])
    assert (status, out.count("hint:"), "K♠" in out) == (0, 2, True)
    for command in ("solve", line), ("hint", line, "--seat", 0), ("advise", line, "--seat", 0):
        assert "one seat's view" in run(*command)[2]


def test_play_answers_hint(run):
    out = run("play", "pisti", "--seed", 1, typed=["hint", "quit"])[1]
    assert out.count("±") == 4


def test_a_view_may_come_from_a_file(run, tmp_path):
    line = "durak; seat 1; hands ?? ?? ?? / 7d Kd Ah; trump h; stock ?? 6h; table 9d"
    (file := tmp_path / "view.txt").write_text(f"{line}\n", "utf-8-sig")
    assert advised(run, file, ["take"]) == advised(run, line, ["take"])
