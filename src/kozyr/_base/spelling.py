"""Reading cards as people write them. Cards, ranks and suits are plain numbers here."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

from kozyr._base.alphabets import look_alike
from kozyr._base.arguments import brief
from kozyr._base.card_words import (
    CONJUNCTIONS,
    GLYPHS,
    JOINERS,
    SEPARATORS,
    SUITS,
    rank_and_suit,
    ranks_in,
    run_together,
)
from kozyr._base.errors import NotationError
from kozyr._language.language import LANGUAGES, language_coded
from kozyr._language.phrases import Phrase, phrase
from kozyr._language.words import (
    Division,
    Token,
    divide,
    fold,
    has_latin_accent,
    numbered,
    tokenize,
)

_MARKS = JOINERS, CONJUNCTIONS, SEPARATORS


def _only_word(text: str, table: dict[str, int], refusal: str) -> int:
    words = [token for token in tokenize(text, table) if token.folded not in SEPARATORS]
    if len(words) == 1 and words[0].folded in table:
        return table[words[0].folded]
    hint = look_alike(text, lambda meant: fold(meant).strip() in table)
    error = phrase(refusal, text=brief(text))
    raise NotationError(phrase("typed.with_cause", error=error, cause=hint) if hint else error)


def read_rank(text: str) -> int:
    return _only_word(text, ranks_in(None), "typed.not_rank")


def read_suit(text: str) -> int:
    return _only_word(text, SUITS, "typed.not_suit")


def in_language_of(word: str, texts: Iterable[str]) -> bool:
    """Whether the texts name a rank or a suit in the language that has this word for a rank."""
    said = fold(" ".join(texts))
    words = {token.folded for token in tokenize(said, ranks_in(None))}
    words |= {part for w in words for card in run_together(w, ranks_in(None)) for part in card}
    for language in map(language_coded, LANGUAGES):
        ranks = numbered(language.words("ranks"))
        if fold(word) in ranks and words & (ranks | numbered(language.words("suits"))).keys():
            return True
    return False


def _is_known(word: str, ranks: dict[str, int]) -> bool:
    in_a_table = any(word in table for table in (ranks, SUITS, GLYPHS, *_MARKS))
    return in_a_table or bool(run_together(word, ranks))


def slip_in(token: Token, dialect: str | None) -> Phrase | None:
    """What kept a word from being a card, if it nearly is one."""
    if "\U0001f0a0" <= token.folded <= "\U0001f0ff":
        return phrase("typed.no_jokers")
    if dialect is None and _is_known(token.folded, ranks_in("bdkt")):
        return phrase("typed.needs_dialect")
    return look_alike(token.written, lambda meant: _is_known(fold(meant), ranks_in(dialect)))


def unknown_word(token: Token, dialect: str | None) -> NotationError:
    hint = slip_in(token, dialect) or phrase("typed.card_form")
    return NotationError(phrase("typed.not_card", text=brief(token.written), cause=hint))


def _refusal(tokens: list[Token], at: int, dialect: str | None) -> NotationError:
    """Why no card starts at a token. A word in no table is blamed before one that is."""
    ranks = ranks_in(dialect)
    for token in tokens[at:]:
        if not _is_known(token.folded, ranks):
            return unknown_word(token, dialect)
    word, written = tokens[at]
    if word not in ranks and word not in SUITS:
        return NotationError(phrase("typed.stray_word", text=brief(written)))
    rest = [token for token in tokens[at + 1 :] if token.folded not in JOINERS]
    message = phrase("typed.no_suit" if word in ranks else "typed.no_rank", text=brief(written))
    if not rest:
        error = NotationError(message)
        error._unfinished = True
        return error
    key = "typed.separated" if any(rest[0].folded in marks for marks in _MARKS) else "typed.no_half"
    return NotationError(phrase(key, error=message, text=brief(rest[0].written)))


def cards_at(tokens: list[Token], at: int, ranks: dict[str, int]) -> list[tuple[bytes, int]]:
    """Each way to read cards that start at a token, with the token that comes after them."""
    word = tokens[at].folded
    if word in GLYPHS:
        return [(bytes([GLYPHS[word]]), at + 1)]
    if len(word) == 2 and word.isalpha() and has_latin_accent(tokens[at].written):
        return []  # The Turkish `aç` is a word, and no A♣.
    ways = [(cards, at + 1)] if (cards := run_together(word, ranks)) else []
    if word in ranks or word in SUITS:
        then = at + 1
        while then < len(tokens) - 1 and tokens[then].folded in JOINERS:
            then += 1
        second = tokens[then].folded if then < len(tokens) else ""
        is_range = tokens[then - 1].folded == "-" and word in ranks and second in ranks  # `6-Т`
        if (card := rank_and_suit(word, second, ranks)) and not is_range:
            ways.append(([card], then + 1))
    return [(bytes(ranks[r] * 4 + SUITS[s] for r, s in cards), end) for cards, end in ways]


def read_cards(text: str, dialect: str | None) -> bytes:
    ranks = ranks_in(dialect)
    tokens = tokenize(text, ranks)
    said = [at for at, token in enumerate(tokens) if token.folded not in SEPARATORS]
    # A conjunction needs something on both sides.
    links = {
        at
        for before, at in pairwise(said[:-1])
        if tokens[at].folded in CONJUNCTIONS and tokens[before].folded not in CONJUNCTIONS
    }

    def steps_at(at: int) -> list[tuple[bytes, int]]:
        if tokens[at].folded in SEPARATORS or at in links:
            return [(b"", at + 1)]
        return cards_at(tokens, at, ranks)

    found = divide(len(tokens), steps_at)
    if not isinstance(found, Division):
        return b"".join(found)
    if not found.ambiguous:
        raise _refusal(tokens, found.at, dialect)
    word, after = (brief(token.written) for token in tokens[found.at : found.at + 2])
    raise NotationError(phrase("typed.card_or_rank", text=word, after=after))
