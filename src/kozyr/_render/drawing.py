"""What the text and SVG pictures ask of a game. They draw the dict that `State._picture` makes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, TypeVar

from kozyr._render.narration import outcome

if TYPE_CHECKING:
    from kozyr._render.ink import Ink
    from kozyr._render.svg_picture import Painter
    from kozyr.dicts import ViewDict


P = TypeVar("P", bound="ViewDict")
Picture = dict[str, Any]  # Such a dict, with the `hands` to show face up, and its `drawing`.
Block = tuple[str, float]  # Markup drawn from y = 0, and its height.


class Drawing(Generic[P]):
    """`P` is the game's dict of a view."""

    def seat_roles(self, picture: P, seat: int) -> list[str]:
        """Keys of the languages' table `role`."""
        return ["dealer"] * (seat == picture["dealer"])

    def seat_score(self, picture: P, seat: int, ink: Ink) -> str:
        return ""

    def text_centre(self, picture: P, ink: Ink) -> tuple[list[str], str]:
        """The items of the heading, and what lies between the seats."""
        raise NotImplementedError

    def text_under_seat(self, picture: P, seat: int, ink: Ink) -> list[str]:
        return []

    def svg_centre(self, painter: Painter, picture: P) -> Block:
        raise NotImplementedError

    def svg_under_seat(
        self, painter: Painter, picture: P, seat: int, centre: float, top: float, width: float
    ) -> Block:
        """Markup drawn from `top`, and its height."""
        return "", 0


def title_of(picture: Picture, ink: Ink) -> str:
    return ink.say(f"title.{picture['game']}")


def roles_of(picture: Picture, seat: int, ink: Ink) -> list[str]:
    return [ink.say(f"role.{role}") for role in picture["drawing"].seat_roles(picture, seat)]


def status(picture: Picture, ink: Ink) -> str:
    ends = [ink.write(outcome(picture))] if picture["over"] else []
    ways = (way for way in ("conceded", "resigned", "finished") if way in picture)
    ends += (ink.say(f"status.{way}", seat=picture[way]) for way in ways)
    return "; ".join(ends) or ink.say("status.awaited", seats=picture["awaited"])
