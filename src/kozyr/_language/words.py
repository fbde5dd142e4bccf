"""The tokenizer: typed text as words and marks, folded so that tables can be looked up."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

T = TypeVar("T")

_SAME = str.maketrans("ı‐‑‒–—−’‘ʼ`", "i------''''")
# Between Cyrillic letters an apostrophe is part of the word, as in Ukrainian.
_TOKEN = re.compile(r"(?:[^\W_]|[♠-♧❤]|(?<=[а-џ])'(?=[а-џ]))+|\.+|\S")
_ENDING = re.compile(r"(['\s-])([^\W\d_]+)\b")


class Token(NamedTuple):
    """A run of letters, digits and suit symbols, or one other mark."""

    folded: str
    written: str


def fold(text: str) -> str:
    """Lower case, without accents, emoji selectors or invisible marks."""
    if text.isascii():
        return text.lower().replace("`", "'")
    # A letter at a time, because normalising a run of accents takes quadratic time.
    letters = "".join(unicodedata.normalize("NFKD", c) for c in text).casefold().translate(_SAME)
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Me", "Cf"))


_fold_letter = lru_cache(1000)(fold)


def has_latin_accent(word: str) -> bool:
    return re.search("[a-zA-Z][\u0300-\u036f]", unicodedata.normalize("NFD", word[:10])) is not None


def numbered(entries: Iterable[str], first: int = 0) -> dict[str, int]:
    """A table in which each word of an entry stands for the entry's number."""
    return {word: n for n, entry in enumerate(entries, first) for word in fold(entry).split()}


def tokenize(text: str, known: Container[str] = ()) -> list[Token]:
    """An ending rejoins its word where that makes a `known` one: `10'lu`, `10 lu`, `6-ка`."""
    letters = [*map(_fold_letter, text)]
    folded, places = "".join(letters), [at for at, each in enumerate(letters) for _ in each]
    tokens, end = [], 0
    while found := _TOKEN.search(folded, end):
        word, end = found[0], found.end()
        ending = _ENDING.match(folded, end)
        if ending and (ending[1] == "'" or word.isdigit()) and word + ending[2] in known:
            word, end = word + ending[2], ending.end()
        tokens.append(Token(word, text[places[found.start()] : places[end - 1] + 1]))
    return tokens


class Division(NamedTuple):
    """Why a sequence cannot be divided: from `at` there is no way on, or more than one."""

    at: int
    ambiguous: bool


def divide(length: int, steps_at: Callable[[int], Sequence[tuple[T, int]]]) -> list[T] | Division:
    """The only way through a sequence. A step is what is read at a place, and where it ends."""
    steps: dict[int, Sequence[tuple[T, int]]] = {}
    reached = {0}
    for at in range(length):
        if at in reached:
            steps[at] = steps_at(at)
            reached.update(end for _, end in steps[at])
    if length not in reached:
        return Division(max(reached), ambiguous=False)
    leads_on = {length}
    for at in reversed(steps):
        if any(end in leads_on for _, end in steps[at]):
            leads_on.add(at)
    values, at = [], 0
    while at < length:
        ways = {step for step in steps[at] if step[1] in leads_on}
        if len(ways) > 1:
            return Division(at, ambiguous=True)
        value, at = ways.pop()
        values.append(value)
    return values
