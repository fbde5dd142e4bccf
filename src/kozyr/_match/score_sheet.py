"""A match's score sheet, as text."""

from __future__ import annotations

from kozyr._language.captions import width_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._match.match import Match
    from kozyr._render.ink import Ink


def draw_score_sheet(match: Match, ink: Ink) -> str:
    ink, sides = ink.for_picture(), match.rules.sides
    sheet = match.score_sheet()
    rows = [[ink.say("sheet.deal"), *(" & ".join(map(ink.name, side)) for side in sides)]]
    for label, scores in [
        *enumerate((line.scores for line in sheet), 1),
        (ink.say("sheet.total"), match.totals()),
    ]:
        rows.append([str(label), *(str(scores[side[0]]) for side in sides)])
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(" " * (w - width_of(cell)) + cell for cell, w in zip(row, widths, strict=True))
        for row in rows
    ]
    if match.resigned is not None:
        lines.append(ink.say("status.resigned", seat=match.resigned))
    if match.is_over():
        lines.append(ink.say("sheet.won", seats=match.winners()))
    title = ink.say("sheet.title", title=ink.say(f"title.{match.rules.name}"), count=len(sheet))
    return "\n".join([title, *lines])
