"""Tables as SVG and as text."""

from xml.etree import ElementTree

import pytest

import kozyr
from kozyr import Card, Durak
from support import GAMES, played, positions

SVG = "{http://www.w3.org/2000/svg}"


def words(svg, tag):
    return [element.text for element in ElementTree.fromstring(svg).iter(SVG + tag)]


def faces(svg):
    return sorted(Card(name) for name in words(svg, "title"))


@pytest.mark.parametrize("name", GAMES)
def test_pictures_are_well_formed_and_show_the_right_cards(name):
    for game in positions(name, 5):
        if game.ply % 9 == 0 or game.is_over():
            view = game.view(1)
            assert set(view.hand) <= set(faces(view.to_svg()))
            assert not set(faces(view._repr_svg_())) & set(view.unseen)
            assert not any(card.symbol() in str(view) for card in view.unseen)
            held = {card for seat in range(game.rules.players) for card in game.hand(seat)}
            assert held <= set(faces(game.to_svg(language="ru")))


@pytest.mark.parametrize(
    "name", ["<script>x</script>", '"onload="x', "]]>&amp;", "a\x00\x1b[2J", "\ud800\uffff", "a\nb"]
)
def test_names_stay_text(name):
    match = kozyr.Match(kozyr.DurakRules(), seed=1, names=[name, name])
    shown = "".join(c if c.isprintable() else "\ufffd" for c in name)
    for svg in match.game.to_svg(), match.game.view(0).to_svg(names=[name, name]):
        root = ElementTree.fromstring(svg.encode())
        assert words(svg, "text").count(shown) == 2
        assert root.get("aria-label") == f"Durak: {shown} to move"
        tags = {element.tag.removeprefix(SVG) for element in root.iter()}
        assert tags <= {"svg", "g", "rect", "path", "text", "title"}
    for text in str(match), str(match.game):
        assert shown in text
        assert text.replace("\n", "").isprintable()


def test_spaces_and_joiners_in_names_are_kept():
    game = kozyr.Durak(seed=1)
    game.names = ["山田\u3000太郎", "علی\u200cرضا\u202e"]
    for drawing in str(game), game.to_svg():
        assert "山田 太郎" in drawing
        assert "علی\u200cرضا\ufffd" in drawing


def test_a_broad_name_is_cut_and_set_smaller():
    root = ElementTree.fromstring(kozyr.Pisti(seed=1).to_svg(names=["a", "W" * 99, "c", "d"]))
    sizes = {element.text: int(element.get("font-size")) for element in root.iter(SVG + "text")}
    assert sizes["W" * 19 + "…"] < sizes["c"]


def test_a_huge_hand_shows_every_card():
    rules = kozyr.DurakRules(deck_size=52)
    game = Durak.from_position(["2c", range(1, 52)], "h", rules=rules)
    assert faces(game.to_svg()) == list(range(52))


def test_a_view_as_text():
    game = Durak.from_position(["6c 6d Ah", "7c 7d Ks"], "h", stock="9s 8h")
    assert str(played(game, "6c+6d beat:7c").view(1)).splitlines() == [
        "Durak: trump 8♥, stock 2, discard 28",
        "  seat 0  attacks  1 hidden",
        "> seat 1  defends  7♦ K♠",
        "table: 7♣ on 6♣, 6♦ (limit 3)",
        "seat 1 to move",
    ]


def test_bad_names_and_languages():
    view = Durak(seed=1).view(None)
    with pytest.raises(kozyr.KozyrError, match="2 entries"):
        view.to_svg(names=["a"])
    with pytest.raises(kozyr.KozyrError, match="at most 200"):
        view.to_svg(names=["a" * 201, "b"])
    with pytest.raises(kozyr.KozyrError, match="unknown language"):
        view.to_svg(language="de")


def test_pictures_name_a_protected_suit():
    view = kozyr.parse_rules("japanese").deal(1).view(0)
    assert "♠ protected" in str(view)
    assert "♠ protected" in view.to_svg()
    assert "protected" not in kozyr.Durak(seed=1).to_svg()
