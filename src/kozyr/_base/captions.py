"""Players' names, for text and SVG alike."""

from __future__ import annotations

import unicodedata

_JOINERS = "\u200c\u200d"  # Invisible, but Persian names and emoji need them.


def harmless(name: str) -> str:
    """A name without control characters, which could move a cursor or break an image."""
    spaced = (" " if unicodedata.category(c) == "Zs" else c for c in name)
    return "".join(c if c.isprintable() or c in _JOINERS else "\ufffd" for c in spaced)


def width_of(text: str) -> int:
    """How many terminal columns the text takes."""
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide - sum(unicodedata.category(c) in ("Mn", "Cf") for c in text)


def shortened(name: str, longest: int = 20) -> str:
    name = harmless(name)
    if width_of(name) <= longest:
        return name
    while width_of(name) >= longest:
        name = name[:-1]
    return name + "…"
