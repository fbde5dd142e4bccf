"""What the text and SVG pictures ask of a game. They draw the dict that `State._picture` makes."""

from __future__ import annotations

from typing import Any

from kozyr._base.captions import listed, seat_name
from kozyr._engine.registry import rules_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from kozyr._base.ink import Ink
    from kozyr._engine.svg_picture import Painter


Picture = dict[str, Any]
Block = tuple[str, float]  # Markup drawn from y = 0, and its height.


class Drawing:
    module = "drawing"
    # For narration, by a move's kind or else an event's type.
    sentences: ClassVar[dict[str, str]]

    def seat_roles(self, picture: Picture, seat: int) -> list[str]:
        return ["dealer"] * (seat == picture["dealer"])

    def seat_score(self, picture: Picture, seat: int) -> str:
        return ""

    def outcome(self, picture: Picture) -> str:
        returns = picture["returns"]
        if not any(returns):
            return "drawn"
        best = [seat for seat, value in enumerate(returns) if value == max(returns)]
        return listed(picture["names"], best) + (" wins" if len(best) == 1 else " win")

    def text_centre(self, picture: Picture, ink: Ink) -> tuple[list[str], str]:
        """The items of the heading, and what lies between the seats."""
        raise NotImplementedError

    def text_under_seat(self, picture: Picture, seat: int, ink: Ink) -> list[str]:
        return []

    def svg_centre(self, painter: Painter) -> Block:
        raise NotImplementedError

    def svg_under_seat(
        self, painter: Painter, seat: int, centre: float, top: float, width: float
    ) -> Block:
        """Markup drawn from `top`, and its height."""
        return "", 0


def drawing_of(picture: Picture) -> Drawing:
    return rules_named(picture["game"])._part(Drawing)


def title_of(picture: Picture) -> str:
    return rules_named(picture["game"])._title


def status(picture: Picture) -> str:
    ends = [drawing_of(picture).outcome(picture)] if picture["over"] else []
    for way in "conceded", "resigned":
        if way in picture:
            ends.append(f"{seat_name(picture['names'], picture[way])} {way}")
    ends += ["the match was finished"] * ("finished" in picture)
    return "; ".join(ends) or f"{listed(picture['names'], picture['awaited'])} to move"
