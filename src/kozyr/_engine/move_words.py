"""What a person's words ask of a move, in any of the languages. No position is looked at here."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations
from typing import Any, NamedTuple

from kozyr._base.arguments import read_number
from kozyr._base.card_words import SEPARATORS, SUITS, ranks_in
from kozyr._base.cards import CARDS, Card, Suit
from kozyr._base.languages.language import LANGUAGES, language_coded
from kozyr._base.spelling import cards_at
from kozyr._base.words import Token, fold, tokenize

_MENU_NUMBER = re.compile(r"^\d+\)")
_PUNCTUATION = SEPARATORS | {*":+&->"}
_MOST_PIECES, _MOST_READINGS = 24, 100  # Only nonsense has more.

Piece = tuple[str, Any]  # What some words are, such as a "verb" or a "seat", and their value.


class Sketch(NamedTuple):
    """A card, as far as it was named. With `more`, others of its rank may go with it."""

    rank: int | None = None
    suit: int | None = None
    more: bool = False

    @property
    def card(self) -> Card | None:
        return None if self.rank is None or self.suit is None else CARDS[self.rank * 4 + self.suit]

    def fits(self, card: Card) -> bool:
        return self.rank in (None, card.rank) and self.suit in (None, card.suit)


class Wish(NamedTuple):
    """One reading of the words. What they leave unsaid is empty, or None."""

    kinds: frozenset[str] | None = None
    cards: tuple[Sketch, ...] = ()
    target: Sketch | None = None
    source: int | None = None
    destination: int | None = None

    @property
    def whole_cards(self) -> list[Card]:
        return [sketch.card for sketch in self.cards if sketch.card]

    def fits_cards(self, cards: Sequence[Card]) -> bool:
        if len(cards) > len(self.cards) > 0 and not any(sketch.more for sketch in self.cards):
            return False
        orders = permutations(cards, len(self.cards))
        return any(all(map(Sketch.fits, self.cards, order)) for order in orders)


@cache
def _lexicon(code: str, kinds: tuple[str, ...]) -> dict[tuple[str, ...], list[Piece]]:
    language = language_coded(code)
    read = language.read
    entries: list[tuple[str, Piece]] = [
        *((read[role], (role, None)) for role in ("with", "on", "from", "to")),
        *((read[name], ("filler", None)) for name in ("filler", "and")),
        *((read["moves"][kind], ("verb", kind)) for kind in kinds),
        *((words, ("count", n)) for n, words in enumerate(read["counts"], 1)),
        *((words, ("cards", (Sketch(n, more=True),))) for n, words in enumerate(read["ranks"])),
        *(
            (words, ("cards", (Sketch(n, more=True),) * 2))
            for n, words in enumerate(read["plural_ranks"])
        ),
    ]
    lexicon: dict[tuple[str, ...], list[Piece]] = {}
    for entry, piece in entries:
        for form in language.forms(entry):
            lexicon.setdefault(tuple(token.folded for token in tokenize(form)), []).append(piece)
    return lexicon


class Reading:
    """A text in one language. Whole cards are read in any."""

    def __init__(
        self,
        text: str,
        code: str,
        kinds: tuple[str, ...],
        trump: Suit | None,
        dialect: str | None,
        names: Sequence[str],
    ) -> None:
        self._language, self._lexicon = language_coded(code), _lexicon(code, kinds)
        self._ranks, self._names = ranks_in(dialect), [fold(name) for name in names]
        self._tokens = tokenize(_MENU_NUMBER.sub("", text), self._ranks)
        self._words = tuple(token.folded for token in self._tokens)
        trumps = [*map(fold, self._language.forms(self._language.read["trump"]))]
        self._suited = [
            token._replace(folded=trump.symbol())
            if trump is not None and token.folded in trumps
            else token
            for token in self._tokens
        ]
        self._paths = self._shortest_paths()

    def _listed_at(self, at: int) -> Iterator[tuple[Piece, int]]:
        for end in range(at + 1, min(at + 5, len(self._words)) + 1):
            pieces = self._lexicon.get(self._words[at:end], [])
            yield from ((piece, end) for piece in pieces if piece[0] != "verb")
            if kinds := frozenset(kind for role, kind in pieces if role == "verb"):
                yield ("verb", kinds), end

    def _halves_at(self, at: int) -> Iterator[tuple[Sketch, int]]:
        """A rank or a suit alone. A suit's letter is too slight to be that."""
        word = self._suited[at].folded if at < len(self._words) else ""
        if word in self._ranks and (word.isdigit() or len(word) == 1):
            yield Sketch(self._ranks[word], more=True), at + 1
        if word in SUITS and (len(word) > 1 or not word.isalpha()):
            yield Sketch(suit=SUITS[word]), at + 1

    def _counted(self, count: int, at: int) -> Iterator[tuple[Piece, int]]:
        words = [(value[0], end) for (role, value), end in self._listed_at(at) if role == "cards"]
        for sketch, end in *words, *self._halves_at(at):
            yield ("cards", (sketch._replace(more=False),) * count), end

    def _pieces_at(self, at: int) -> Iterator[tuple[Piece, int]]:
        word = self._words[at]
        if word in _PUNCTUATION or not word.strip("."):
            yield ("filler", None), at + 1
        for cards, end in cards_at(self._suited, at, self._ranks):
            yield ("cards", tuple(Sketch(*divmod(card, 4)) for card in cards)), end
        yield from ((("cards", (sketch,)), end) for sketch, end in self._halves_at(at))
        for (role, value), end in self._listed_at(at):
            yield from self._counted(value, end) if role == "count" else [((role, value), end)]
        if len(word) == 1 and (number := read_number(word)) is not None:
            yield ("seat", number), at + 1
            if number > 1 and "".join(self._words[at + 1 : at + 2]).isalpha():
                yield from self._counted(number, at + 1)
        elif word.isalpha() and (word,) not in self._lexicon and word not in self._ranks:
            yield from ((("seat", n), at + 1) for n, name in enumerate(self._names) if name == word)

    def _shortest_paths(self) -> dict[int, list[tuple[Piece, ...]]]:
        """The fewest pieces up to each token, so that `7 s` is a card and `pass on` one verb."""
        paths: dict[int, list[tuple[Piece, ...]]] = {0: [()]}
        reached = paths.copy()
        for _ in range(_MOST_PIECES):
            if len(self._words) in paths:
                break
            starts, reached = reached, {}
            for at in starts:
                for piece, end in dict.fromkeys(self._pieces_at(at)):
                    if end not in paths:
                        longer = [(*path, piece) for path in paths[at][:_MOST_READINGS]]
                        reached.setdefault(end, []).extend(longer)
            paths |= reached
        return paths

    def progress(self) -> tuple[int, Token | None]:
        """How many tokens could be read, and the one that could not."""
        at = max(self._paths)
        return at, self._tokens[at] if at < len(self._tokens) else None

    def wishes(self) -> Iterator[Wish]:
        step = -1 if self._language.tables["grammar"]["postpositions"] else 1
        for path in self._paths.get(len(self._words), []):
            marked = _marked([piece for piece in path if piece[0] != "filler"][::step])
            yield from _wishes(marked[::step])


def _marked(pieces: list[Piece]) -> list[Piece]:
    """Each preposition joined to what it governs. Empty if one governs nothing that it can."""
    governed = {"with": "cards", "on": "cards", "from": "seat", "to": "seat"}
    joined, mark = [], None
    for role, value in pieces:
        if mark and role not in (governed[mark], "verb"):
            return []
        if role not in governed:
            joined.append((mark if mark and role != "verb" else role, value))
        mark = role if role in governed else None
    return [] if mark else joined


def _wishes(pieces: list[Piece]) -> Iterator[Wish]:
    def said(*roles: str) -> list[Any]:
        return [value for role, value in pieces if role in roles]

    verbs, groups = said("verb"), said("cards", "with")
    cards = tuple(sketch for group in groups for sketch in group)
    targets = [sketch for group in said("on") for sketch in group]
    sources, destinations, seats = said("from"), said("to"), said("seat")
    if not (verbs or cards or ((targets or destinations) and not seats)):
        return
    destinations = destinations or seats[-1:]
    sources += seats if said("to") else seats[:-1]
    if max(map(len, (targets, sources, destinations))) > 1:
        return
    wish = Wish(
        frozenset.intersection(*verbs) if verbs else None,
        cards,
        *(found[0] if found else None for found in (targets, sources, destinations)),
    )
    yield wish
    # As in "beat the six with the seven", or with endings in place of prepositions.
    if len(groups) == len(cards) == 2 and not targets and (verbs or said("with")):
        for (target,) in said("cards"):
            yield wish._replace(cards=(cards[target == cards[0]],), target=target)


def readings(
    text: str,
    kinds: tuple[str, ...],
    trump: Suit | None,
    dialect: str | None,
    names: Sequence[str],
) -> list[Reading]:
    return [Reading(text, code, kinds, trump, dialect, names) for code in LANGUAGES]
