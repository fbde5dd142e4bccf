"""The words around the cards, for text and SVG alike."""

from __future__ import annotations

import unicodedata
from typing import Any

Picture = dict[str, Any]

TITLES = {"pisti": "Pişti", "durak": "Durak", "dost-kazigi": "Dost Kazığı"}
_JOINERS = "\u200c\u200d"  # Invisible, but Persian names and emoji need them.


def harmless(name: str) -> str:
    """A name without control characters, which could move a cursor or break an image."""
    spaced = (" " if unicodedata.category(c) == "Zs" else c for c in name)
    return "".join(c if c.isprintable() or c in _JOINERS else "\ufffd" for c in spaced)


def width_of(text: str) -> int:
    """How many terminal columns the text takes."""
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide - sum(unicodedata.category(c) in ("Mn", "Cf") for c in text)


def seat_name(names: tuple[str, ...] | None, seat: int, longest: int = 20) -> str:
    name = harmless(names[seat]) if names and names[seat] else f"seat {seat}"
    if width_of(name) <= longest:
        return name
    while width_of(name) >= longest:
        name = name[:-1]
    return name + "…"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + "s" * (number != 1)


def seat_roles(picture: Picture, seat: int) -> list[str]:
    if picture["game"] != "durak":
        return ["dealer"] * (seat == picture["dealer"])
    if picture["over"] and picture["scores"][seat]:
        return ["fool"]
    roles = {
        "out": seat in picture["out"],
        "attacks": seat == picture["attacker"],
        "takes" if picture["taking"] else "defends": seat == picture["defender"],
        "passed": seat in picture["passed"],
    }
    return [role for role, holds in roles.items() if holds]


def seat_score(picture: Picture, seat: int) -> str:
    if picture["game"] == "durak":
        return ""
    if picture["game"] == "dost-kazigi":
        return f"penalty {picture['score_breakdown'][seat]}"
    parts = picture["score_breakdown"][seat]
    pistis = parts["pistis"] + parts["jack_pistis"]
    figures = [
        counted(picture["scores"][seat], "point"),
        f"{picture['captured_sizes'][seat]} taken",
        *[counted(pistis, "pişti")] * (pistis > 0),
    ]
    return ", ".join(figures)


def listed(names: tuple[str, ...] | None, seats: list[int]) -> str:
    *others, last = (seat_name(names, seat) for seat in seats)
    return f"{', '.join(others)} and {last}" if others else last


def status(picture: Picture) -> str:
    names, returns = picture["names"], picture["returns"]
    if not picture["over"]:
        return f"{listed(names, picture['awaited'])} to move"
    if not any(returns):
        return "drawn by stalemate" if picture.get("stalemate") else "drawn"
    if picture["game"] == "durak":
        fools = [seat for seat, score in enumerate(picture["scores"]) if score]
        return listed(names, fools) + (" is the fool" if len(fools) == 1 else " are the fools")
    best = [seat for seat, value in enumerate(returns) if value == max(returns)]
    return listed(names, best) + (" wins" if len(best) == 1 else " win")
