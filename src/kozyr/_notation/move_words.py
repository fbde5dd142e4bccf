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
from kozyr._base.spelling import cards_at
from kozyr._language.language import LANGUAGES, language_coded
from kozyr._language.words import Token, fold, tokenize

_MENU_NUMBER = re.compile(r"^\d+\)")
_PUNCTUATION = SEPARATORS | {*":+&->→"}
# Emoji are said in passing, but for playing cards and those that say no or ask.
_EMOJI = re.compile("(?![❌❎✖✗✘❓❔⛔🚫🛑🙅👎🤔♠-♧])[☀-➿⭐\U0001f1e6-\U0001faff]")
# Faces and gestures. Any other emoji may stand for a rank or a suit, as 👑 and 💎 do.
_FACE = re.compile("[😀-🙏🤐-🤗🤠-🤯🥰-🥺👌👍👏💪🤝🤦🤷♀♂🏻-🏿🔥🎉]")
_ALSO_WORDS = "ah", "as"  # In chat these are as often words as aces.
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
    is_played: bool = False  # The words say that the cards are played, as in "with the six".
    moves_pile: bool = False

    def aimed(self) -> list[Wish]:
        """This, and if its one card may be the verb's object, as in "beat the six", that too."""
        if self.is_played or self.target or len(self.cards) != 1:
            return [self]
        return [self, self._replace(cards=(), target=self.cards[0])]

    @property
    def whole_cards(self) -> list[Card]:
        return [sketch.card for sketch in self.cards if sketch.card]

    def fits_cards(self, cards: Sequence[Card]) -> bool:
        if len(cards) > len(self.cards) > 0 and not any(sketch.more for sketch in self.cards):
            return False
        orders = permutations(cards, len(self.cards))
        return any(all(map(Sketch.fits, self.cards, order)) for order in orders)


class Vocabulary(NamedTuple):
    """What words can mean at one table."""

    verbs: tuple[str, ...]
    names_seats: bool  # Whether the game's moves do.
    trump: Suit | None
    seat: int | None
    names: Sequence[str]
    dialect: str | None


@cache
def _lexicon(code: str, verbs: tuple[str, ...]) -> dict[tuple[str, ...], list[Piece]]:
    language = language_coded(code)
    read = language.read
    entries: list[tuple[str, Piece]] = [
        *((read[role], (role, None)) for role in ("with", "on", "from", "to", "pile", "own_pile")),
        *((read[name], ("filler", None)) for name in ("filler", "asides", "and")),
        *((read["moves"][verb], ("verb", verb)) for verb in verbs),
        *((words, ("count", n)) for n, words in enumerate([read["all"], *read["counts"]])),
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


@cache
def _folded(code: str, name: str) -> list[str]:
    language = language_coded(code)
    return [*map(fold, language.forms(language.read[name]))]


@cache
def _pattern(code: str, name: str) -> re.Pattern[str]:
    return re.compile(fold(language_coded(code).tables["grammar"][name]))


class Reading:
    """A text in one language. Whole cards are read in any."""

    def __init__(self, tokens: list[Token], code: str, table: Vocabulary) -> None:
        self._code, self._lexicon = code, _lexicon(code, table.verbs)
        self._table, self._ranks = table, ranks_in(table.dialect)
        self._names = [fold(name) for name in table.names]
        self._tokens = tokens
        self._words = tuple(token.folded for token in self._tokens)
        trumps, self._asides, self._determiners, self._seat_words = (
            _folded(code, name) for name in ("trump", "asides", "determiners", "seat_numbers")
        )
        self._suited = [
            token._replace(folded=table.trump.symbol())
            if table.trump is not None and token.folded in trumps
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
        """A rank or a suit alone. A suit's letter is too slight to be that, and ❤ is a feeling."""
        word = self._suited[at].folded if at < len(self._words) else ""
        if word in self._ranks and (word.isdigit() or len(word) == 1):
            yield Sketch(self._ranks[word], more=True), at + 1
        if word in SUITS and (len(word) > 1 or "♠" <= word <= "♧"):
            yield Sketch(suit=SUITS[word]), at + 1

    def _plurals_at(self, at: int) -> Iterator[tuple[Sketch, int]]:
        """Such as `7s`, which without a count is a spade."""
        for end in at + 1, at + 3:
            found = _pattern(self._code, "plural_corner").fullmatch("".join(self._words[at:end]))
            if found and found[1] in self._ranks and end <= len(self._words):
                yield Sketch(self._ranks[found[1]]), end

    def _counted(self, count: int, at: int) -> Iterator[tuple[Piece, int]]:
        """A count of 0 is "all"."""
        words = [(value[0], end) for (role, value), end in self._listed_at(at) if role == "cards"]
        plurals = self._plurals_at(at) if count != 1 else ()
        if count == 1 and at < len(self._words):
            yield from self._cards_at(at)
        for sketch, end in *plurals, *((*words, *self._halves_at(at)) if count else ()):
            yield ("cards", (sketch._replace(more=not count),) * (count or 2)), end

    def _is_seat_number(self, at: int) -> bool:
        """Whether the words around a number say that it is no rank."""
        marked = " ".join([*self._words[:at], "#", *self._words[at + 1 :]])
        return _pattern(self._code, "seat_number").search(marked) is not None

    def may_be_word(self, at: int) -> bool:
        """Whether `ah` or `as` is bound neither to the word before it, nor to one after it."""
        if self._words[at] not in _ALSO_WORDS or len(self._words) == 1:
            return False
        if at > 0 and self._words[at - 1].isalnum() and self._words[at - 1] not in self._asides:
            return False
        if at + 1 == len(self._words):
            return True
        roles = {role for (role, _), _ in self._listed_at(at + 1)}
        is_card = self._words[at + 1].isdigit() or cards_at(self._suited, at + 1, self._ranks)
        return not (is_card or roles & {"with", "on", "from", "to"})

    def _cards_at(self, at: int) -> Iterator[tuple[Piece, int]]:
        if at > 0 and self._words[at - 1] in self._determiners:
            yield from self._counted(0, at)
        for cards, end in () if self.may_be_word(at) else cards_at(self._suited, at, self._ranks):
            yield ("cards", tuple(Sketch(*divmod(card, 4)) for card in cards)), end
        yield from ((("cards", (sketch,)), end) for sketch, end in self._halves_at(at))

    def _plain_pieces_at(self, at: int) -> Iterator[tuple[Piece, int]]:
        word = self._words[at]
        if word in _PUNCTUATION or not word.strip(".") or _EMOJI.fullmatch(word):
            is_picture = _EMOJI.fullmatch(word) and not _FACE.fullmatch(word)
            yield ("filler", "picture" if is_picture else None), at + 1
        number = read_number(word) if len(word) == 1 else None
        seat = self._seat_words.index(word) if word in self._seat_words else number
        if seat is not None and self._is_seat_number(at):
            yield ("seat", seat), at + 1
            return
        if number is not None:
            yield ("seat", number), at + 1
            following = "".join(self._words[at + 1 : at + 2])
            is_plural = not self._table.names_seats and any(self._plurals_at(at + 1))
            if number > 1 and (following.isalpha() or is_plural):
                yield from self._counted(number, at + 1)
        elif word.isalpha() and (word,) not in self._lexicon and word not in self._ranks:
            yield from ((("seat", n), at + 1) for n, name in enumerate(self._names) if name == word)
        yield from self._cards_at(at)
        for (role, value), end in self._listed_at(at):
            if role == "count":
                yield from self._counted(value, end)
            else:
                yield ("pile", self._table.seat) if role == "own_pile" else (role, value), end

    def _pieces_at(self, at: int) -> Iterator[tuple[Piece, int]]:
        """Cards whose ending means "with" get the role "played"."""
        ending = _pattern(self._code, "instrumental")
        for (role, value), end in self._plain_pieces_at(at):
            if role == "cards" and any(map(ending.search, self._words[at:end])):
                role = "played"
            yield (role, value), end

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
        step = -1 if language_coded(self._code).tables["grammar"]["postpositions"] else 1
        for path in self._paths.get(len(self._words), []):
            marked = _marked([piece for piece in path if piece[0] != "filler"][::step])
            for wish in _wishes([*_with_owners(marked[::step])]):
                if ("filler", "picture") not in path or len(wish.whole_cards) == len(wish.cards):
                    yield wish


def _marked(pieces: list[Piece]) -> list[Piece]:
    """Each preposition joined to what it governs. Empty if one governs nothing that it can."""
    cards, seats = ("cards", "played"), ("seat", "pile")
    governed = {"with": cards, "on": cards, "from": seats, "to": seats}
    joined: list[Piece] = []
    mark = None
    for role, value in pieces:
        is_governed = mark or (joined and joined[-1][0] == "to")
        if is_governed and (role, value) == ("pile", None):  # As in "to the pile of seat 2".
            continue
        if mark and role not in (*governed[mark], "verb"):
            return []
        if role not in governed:
            joined.append((mark if mark and role != "verb" else role, value))
        mark = role if role in governed else None
    return [] if mark else joined


def _with_owners(pieces: list[Piece]) -> Iterator[Piece]:
    """A seat beside "pile", with no preposition of its own, is where the pile comes from."""
    for at, (role, value) in enumerate(pieces):
        beside_pile = ("pile", None) in pieces[max(at - 1, 0) : at + 2]
        is_owner = (role == "seat" and beside_pile) or (role == "pile" and value is not None)
        yield "from" if is_owner else role, value


def _wishes(pieces: list[Piece]) -> Iterator[Wish]:
    def said(*roles: str) -> list[Any]:
        return [value for role, value in pieces if role in roles]

    verbs, groups = said("verb"), said("cards", "played", "with")
    cards = tuple(sketch for group in groups for sketch in group)
    targets = [sketch for group in said("on") for sketch in group]
    sources, destinations, seats = said("from"), said("to"), said("seat")
    if not (verbs or cards or targets or destinations or len(seats + sources) > 1):
        return
    destinations = destinations or seats[-1:]
    sources += seats if said("to") else seats[:-1]
    if max(map(len, (targets, sources, destinations))) > 1:
        return
    wish = Wish(
        frozenset.intersection(*verbs) if verbs else None,
        cards,
        targets[0] if targets else None,
        sources[0] if sources else None,
        destinations[0] if destinations else None,
        is_played=bool(said("played", "with")),
        moves_pile=bool(said("pile")),
    )
    yield wish
    # As in "beat the six with the seven", or with endings in place of prepositions.
    if len(groups) == len(cards) == 2 and not targets and (verbs or wish.is_played):
        for (target,) in said("cards"):
            yield wish._replace(cards=(cards[target == cards[0]],), target=target)


def readings(text: str, table: Vocabulary) -> list[Reading]:
    tokens = tokenize(_MENU_NUMBER.sub("", text), ranks_in(table.dialect))
    return [Reading(tokens, code, table) for code in LANGUAGES]
