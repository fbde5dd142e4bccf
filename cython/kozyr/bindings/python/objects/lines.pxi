# Position lines, without the rules line that they start with.

from kozyr.base.cards cimport Cards
from kozyr.base.io.sink cimport Sink
from kozyr.base.io.writing cimport Text, open_text
from kozyr.base.seats cimport NOBODY
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.notation.lines cimport (
    REFUSED, UNSOUND, WELL_READ, read_position_line, read_view_line, tell_clauses, write_position,
)

from kozyr._base.errors import NotationError


cdef str position_line(RulesCore rules, const AnyGame* position):
    cdef Text text
    open_text(&text, 0)
    write_position(position, &text)
    return rules._line + string_of(&text)


cdef bint is_well_read(int reading, const Sink* sink) except -1:
    if reading >= UNSOUND:
        raise unsound(reading - UNSOUND)
    if reading == REFUSED:
        words = phrase_in(sink)
        if words["key"] in ("position.no_clause", "position.cover_first"):
            raise NotationError(words)
        raise PositionError(words)
    return reading == WELL_READ


def read_game(RulesCore rules not None, str clauses not None, GameCore into=None):
    """A new game, or the empty one given. None if the clauses are not as kozyr writes them."""
    cdef AnyGame blank, position
    cdef Sink sink
    rules.copy_blank(&blank)
    if not is_well_read(read_position_line(&position, &blank, span_of(clauses), &sink), &sink):
        return None
    find_classes(rules)
    game = <GameCore>new_instance(GameCore, rules.game_type, ()) if into is None else into
    start_from(game, rules, &position, False)
    return game


def read_view(RulesCore rules not None, str clauses not None):
    cdef AnyGame blank, position
    cdef Sink sink
    cdef Cards unseen = 0
    cdef int seat = NOBODY
    rules.copy_blank(&blank)
    cdef int reading = read_view_line(&position, &unseen, &seat, &blank, span_of(clauses), &sink)
    find_classes(rules)
    return make_view(rules, &position, unseen, seat) if is_well_read(reading, &sink) else None


def clause_forms(RulesCore rules not None, bint of_view):
    """By each clause's name, with underscores, the form of its value."""
    cdef AnyGame blank
    cdef Sink sink
    rules.copy_blank(&blank)
    tell_clauses(&blank, of_view, &sink)
    return dict_in(&sink, PLAIN_FORM)
