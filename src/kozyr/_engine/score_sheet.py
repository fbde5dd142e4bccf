"""A match's score sheet, as text."""

from __future__ import annotations

from kozyr._base.captions import counted, listed, seat_name, width_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._engine.match import Match


def draw_score_sheet(match: Match) -> str:
    sides = match.rules.sides
    sheet = match.score_sheet()
    rows = [["deal", *(" & ".join(seat_name(match.names, s) for s in side) for side in sides)]]
    for label, scores in [
        *enumerate((line.scores for line in sheet), 1),
        ("total", match.totals()),
    ]:
        rows.append([str(label), *(str(scores[side[0]]) for side in sides)])
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(" " * (w - width_of(cell)) + cell for cell, w in zip(row, widths, strict=True))
        for row in rows
    ]
    if match.resigned is not None:
        lines.append(f"{seat_name(match.names, match.resigned)} resigned")
    if match.is_over():
        lines.append(f"won by {listed(match.names, match.winners())}")
    title = f"{match.rules._title} match, {counted(len(sheet), 'deal')} played"
    return "\n".join([title, *lines])
