"""A review as an SVG chart: each seat's expected return, or its chance of winning the match."""

from itertools import accumulate
from math import ceil
from typing import NamedTuple

from kozyr._model.game import Game
from kozyr._render.ink import Ink
from kozyr._render.svg_parts import CHALK, GOLD, MIST, box, document, fitting_size, text
from kozyr._search.coach import Decision

WIDTH, HEIGHT = 760, 380
LEFT, RIGHT, TOP, BOTTOM = 56, 736, 72, 332
_COLOURS = (GOLD, "#8fd3ff", CHALK, "#d9a7ff", "#9be89b", "#ffb380")
_RED = "#ff6b6b"


class Judged(NamedTuple):
    game: int
    seat: int
    decision: Decision

    @property
    def value(self) -> float:
        return self.decision.analysis[self.decision.move]._measure

    @property
    def in_match(self) -> bool:
        return self.decision.analysis[self.decision.move].match_chance is not None


def _line(points: list[tuple[float, float]], colour: str, style: str = "") -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" {style}/>'


def draw_chart(
    games: dict[int, Game], seats: list[int], judged: list[Judged], worst: list[Judged], ink: Ink
) -> str:
    """A line ends at the seat's real return. A red drop is what a listed decision gave up."""
    courses: dict[tuple[int, int], list[tuple[int, float]]] = {
        (number, seat): [] for number in games for seat in seats
    }
    for each in judged:
        courses[each.game, each.seat].append((each.decision.ply + 1, each.value))
    in_match = any(each.in_match for each in judged)
    for (number, seat), course in () if in_match else courses.items():
        course += [(games[number].ply, games[number].returns()[seat])] * games[number].is_over()
    values = [value for course in courses.values() for _, value in course]
    reach = ceil(max(map(abs, [1, *values, *(w.value + w.decision.loss for w in worst)])))
    low, high = (0, 1) if in_match else (-reach, reach)
    *firsts, length = accumulate((game.ply + 1 for game in games.values()), initial=0)
    starts = dict(zip(games, firsts, strict=True))

    def point(number: int, ply: int, value: float) -> tuple[float, float]:
        x = LEFT + (RIGHT - LEFT) * (starts[number] + ply) / length
        return x, BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low)

    title, first = ink.say("review.match_chart" if in_match else "review.chart"), next(iter(games))
    parts = [box(0, 0, WIDTH, HEIGHT, 14, 'fill="#16382b"'), text(WIDTH / 2, 26, title, 16)]
    for value in (low + (high - low) * quarter / 4 for quarter in range(5)):
        y = point(first, 0, value)[1]
        parts.append(_line([(LEFT, y), (RIGHT, y)], MIST, f'opacity="{0.2 if value else 0.6}"'))
        label = format(value, ".0%" if in_match else "g")
        parts.append(text(LEFT - 8, y + 4, label, 12, MIST, 'text-anchor="end"'))
    by_game = len(games) > 1
    ticks = [(n, 0) for n in games] if by_game else [(first, ply) for ply in range(0, length, 10)]
    for number, ply in ticks[:: ceil(len(ticks) / 20)]:
        x = point(number, ply, 0)[0]
        parts.append(_line([(x, TOP), (x, BOTTOM)], MIST, 'opacity=".2"'))
        parts.append(text(x, BOTTOM + 18, str(number if by_game else ply), 12, MIST))
    axis = ink.say("review.games" if by_game else "review.moves")
    parts.append(text((LEFT + RIGHT) / 2, HEIGHT - 10, axis, 12, MIST))
    for place, seat in enumerate(seats):
        room, name = (RIGHT - LEFT) / len(seats), f"— {ink.name(seat)}"
        size = fitting_size(name, room, 13)
        parts.append(text(LEFT + room * (place + 0.5), 52, name, size, _COLOURS[seat]))
    for (number, seat), course in courses.items():
        points = [point(number, *place) for place in course]
        parts.append(_line(points, _COLOURS[seat], 'stroke-width="2" stroke-linejoin="round"'))
    for each in worst:
        ply, value = each.decision.ply + 1, each.value
        x, y = point(each.game, ply, value)
        drop = [point(each.game, ply, value + each.decision.loss), (x, y)]
        parts.append(_line(drop, _RED, 'stroke-width="3"'))
        parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="{_RED}"/>')
    return document(WIDTH, HEIGHT, title, parts)
