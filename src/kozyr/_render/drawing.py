"""What the text and SVG pictures ask of a game. They draw the dict that `State._picture` makes."""

from __future__ import annotations

from typing import Any

from kozyr._model.events import ENDINGS
from kozyr._model.registry import rules_named
from kozyr._render.narration import outcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._render.ink import Ink
    from kozyr._render.svg_picture import Painter


Picture = dict[str, Any]
Block = tuple[str, float]  # Markup drawn from y = 0, and its height.


class Drawing:
    module = "drawing"

    def seat_roles(self, picture: Picture, seat: int) -> list[str]:
        """Keys of the languages' table `role`."""
        return ["dealer"] * (seat == picture["dealer"])

    def seat_score(self, picture: Picture, seat: int, ink: Ink) -> str:
        return ""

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


def title_of(picture: Picture, ink: Ink) -> str:
    return ink.say(f"title.{picture['game']}")


def roles_of(picture: Picture, seat: int, ink: Ink) -> list[str]:
    return [ink.say(f"role.{role}") for role in drawing_of(picture).seat_roles(picture, seat)]


def status(picture: Picture, ink: Ink) -> str:
    ends = [ink.write(outcome(picture))] if picture["over"] else []
    ways = (way for way in ENDINGS.values() if way in picture)
    ends += (ink.say(f"status.{way}", seat=picture[way]) for way in ways)
    return "; ".join(ends) or ink.say("status.awaited", seats=picture["awaited"])
