"""Players' names, for text and SVG alike."""

import re
import unicodedata

# Controls, marks of direction, and what no text may hold. They are listed, because the categories
# depend on the version of Unicode. Two joiners are left out: Persian names and emoji need them.
UNPRINTABLE = (
    r"[\x00-\x1f\x7f-\x9f\xad\u061c\u180e\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufdd0-\ufdef\ufeff\ufff9-\ufffb\ufffe\uffff]"
)
# What a record escapes besides: all other spaces and joiners, and private characters.
UNCLEAR = r"[\xa0\u1680\u2000-\u200d\u202f\u205f\u3000\ue000-\uf8ff]"


def harmless(name: str) -> str:
    """A name without control characters, which could move a cursor or break an image."""
    spaced = "".join(" " if unicodedata.category(c) == "Zs" else c for c in name)
    return re.sub(UNPRINTABLE, "\ufffd", spaced)


def width_of(text: str) -> int:
    """How many terminal columns the text takes."""
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide - sum(unicodedata.category(c) in ("Mn", "Cf") for c in text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def shortened(name: str, longest: int = 20) -> str:
    name = harmless(name)
    if width_of(name) <= longest:
        return name
    while width_of(name) >= longest:
        name = name[:-1]
    return name + "…"
