# A game's moves: their objects, their parts and their text.

cimport cython

from kozyr.base.cards cimport NO_CARD
from kozyr.base.io.scanning cimport Span
from kozyr.base.io.sink cimport Sink
from kozyr.base.io.writing cimport Text, open_text
from kozyr.base.moves cimport NO_MOVE, MoveParts
from kozyr.base.seats cimport MAX_SEATS, NOBODY
from kozyr.base.verdicts cimport MoveKind
from kozyr.dispatch.any_game cimport any_id_count, any_move_parts, any_secret_as
from kozyr.notation.moves cimport move_with_parts, read_move_text, write_move


cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)
    Py_ssize_t PyUnicode_GET_LENGTH(object text)
    void* PyUnicode_DATA(object text)


cdef inline str string_of(const Text* text):
    return text.chars[:text.size].decode("ascii")


cdef Span span_of(str text) noexcept:
    """It lasts as long as the text. What is not ASCII is no notation, and reads as a stray mark."""
    cdef const char* start = "!"
    if not PyUnicode_IS_ASCII(text):
        return Span(start, start + 1)
    start = <const char*>PyUnicode_DATA(text)
    return Span(start, start + PyUnicode_GET_LENGTH(text))


cdef int seat_part(seat) except? -1:
    return NOBODY if seat is None else small_number(seat) if seat < MAX_SEATS else -1


@cython.final
@cython.auto_pickle(False)
cdef class MoveTable:
    """One object for each id: handing one out costs an eighth of making it. The tables of text are
    made on first use, to keep the import quick."""

    def __cinit__(self, int game_kind, move_type):
        self.game.kind = game_kind
        size = any_id_count(&self.game)
        self.moves = tuple(map(int.__new__, [move_type] * size, range(size)))

    cdef tuple texts(self):
        cdef Text text
        cdef int action
        with cython.critical_section(self):
            if self.known_texts is not None:
                return self.known_texts
        texts = []
        for action in range(len(self.moves)):
            open_text(&text, 0)
            write_move(&self.game, action, &text)
            texts.append(string_of(&text))
        made, by_text = tuple(texts), dict(zip(texts, self.moves))
        with cython.critical_section(self):
            self.known_texts, self.known_by_text = made, by_text
        return made

    cdef dict by_text(self):
        self.texts()
        with cython.critical_section(self):
            return self.known_by_text

    def text_of(self, int action):
        cdef Text text
        self.parts_of(action)
        open_text(&text, 0)
        write_move(&self.game, action, &text)
        return string_of(&text)

    def exactly(self, text):
        """The move that is written just so, or None."""
        return self.by_text().get(text)

    def read(self, str text not None):
        """The move, or the phrase of a refusal if no position could allow it, or else None."""
        cdef Sink sink
        cdef int action = read_move_text(&self.game, span_of(text), &sink)
        if action == NO_MOVE:
            return phrase_in(&sink) if sink.size else None
        return self.moves[action]

    def parts_of(self, int action):
        """The kind, the cards, the target, the source and the destination."""
        if not 0 <= action < len(self.moves):
            raise ValueError(f"no move of this game has the id {action}")
        cdef MoveParts move = any_move_parts(&self.game, action)
        return (
            KEYS[move.kind], card_set(move.cards), card_or_none(move.target),
            seat_or_none(move.source), seat_or_none(move.destination),
        )

    def with_parts(self, kind, cards, target, source, destination):
        """None if no move has them."""
        cdef int action = move_with_parts(&self.game, MoveParts(
            <MoveKind><int>KEYS.index(kind), mask_of(cards),
            NO_CARD if target is None else Card(target),
            seat_part(source), seat_part(destination),
        ))
        return None if action == NO_MOVE else self.moves[action]

    def secret(self, kind):
        """If others do not see the card of such a move, the one that stands for all its like."""
        cdef int action, number = KEYS.index(kind) if kind in KEYS else -1
        for action in range(len(self.moves) if number >= 0 else 0):
            if any_secret_as(&self.game, action) == action:
                if <int>any_move_parts(&self.game, action).kind == number:
                    return self.moves[action]
        return None
