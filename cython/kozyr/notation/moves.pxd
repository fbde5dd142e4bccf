# Moves as text: `6c+6d`, `beat:7s/6s`, `take`, `7d:table-1` or `7c:1-2`.

from libc.stdint cimport int64_t

from kozyr.base.bits cimport bit, count, lowest, without_lowest
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards
from kozyr.base.io.keys cimport NO_KEY, Key, key_name
from kozyr.base.io.scanning cimport (
    Span, at_end, is_named, take_card, take_char, take_number, take_word,
)
from kozyr.base.io.sink cimport Sink, problem, put_card_set
from kozyr.base.io.writing cimport Text, add_card, add_char, add_seat, add_string, list_card
from kozyr.base.moves cimport NO_MOVE, MoveParts
from kozyr.base.seats cimport NOBODY
from kozyr.dispatch.any_game cimport AnyGame, any_id_count, any_move_parts
from kozyr.dispatch.notation cimport any_move_word


cdef inline void write_move(const AnyGame* game, int action, Text* text) noexcept nogil:
    """It reads only the game's kind, as does `read_move_text`."""
    cdef MoveParts move = any_move_parts(game, action)
    cdef int word = any_move_word(game, move.kind)
    cdef Cards cards = move.cards
    if word != NO_KEY and move.destination == NOBODY:
        add_string(text, key_name(word))
        add_string(text, ":" if cards else "")
    while cards:
        add_card(text, lowest(cards))
        cards = without_lowest(cards)
        add_string(text, "+" if cards else "")
    if move.target != NO_CARD:
        list_card(text, c"/", move.target)
    if move.destination != NOBODY:
        add_char(text, c":")
        if word == NO_KEY:
            add_seat(text, move.source)
        else:
            add_string(text, key_name(word))
        add_char(text, c"-")
        add_seat(text, move.destination)


# What a text says of a move.
cdef struct Written:
    Span word
    Cards cards
    Cards repeated
    int target
    int64_t source  # These two are -1 if they are not there.
    int64_t destination


cdef inline bint scan_move(Span text, Written* move) noexcept nogil:
    cdef int card
    move[0] = Written(take_word(&text), 0, 0, NO_CARD, -1, -1)
    cdef bint worded = move.word.at != move.word.end
    cdef bint more = not worded or take_char(&text, c":")
    while more:
        card = take_card(&text)
        if card >= DECK_SIZE:
            return False
        move.repeated |= move.cards & bit(card)
        move.cards |= bit(card)
        more = take_char(&text, c"+")
    if take_char(&text, c"/"):
        move.target = take_card(&text)
        if move.target >= DECK_SIZE:
            return False
    if not worded and take_char(&text, c":"):
        move.word = take_word(&text)
        move.source = take_number(&text) if move.word.at == move.word.end else -1
        move.destination = take_number(&text) if take_char(&text, c"-") else -1
        if move.destination < 0:
            return False
    return at_end(&text)


cdef inline bint has_form_of(
    const AnyGame* game, MoveParts move, const Written* written
) noexcept nogil:
    """Whether the text would be this move, but for its cards and seats."""
    cdef int word = any_move_word(game, move.kind)
    cdef bint worded = written.word.at != written.word.end
    return (
        (move.cards != 0) == (written.cards != 0)
        and (move.target != NO_CARD) == (written.target != NO_CARD)
        and (move.source != NOBODY) == (written.source >= 0)
        and (move.destination != NOBODY) == (written.destination >= 0)
        and (not worded if word == NO_KEY else is_named(written.word, word))
    )


cdef inline int read_move_text(const AnyGame* game, Span text, Sink* sink) noexcept nogil:
    """The id, or NO_MOVE. If the text reads like a move that no position could allow, the sink
    then has the refusal, and otherwise it is empty."""
    cdef Written written
    cdef MoveParts move
    cdef int action, most = -1
    cdef bint has_groups = False
    sink.size = 0
    for action in range(any_id_count(game) if scan_move(text, &written) else 0):
        move = any_move_parts(game, action)
        has_groups |= without_lowest(move.cards) != 0
        if has_form_of(game, move, &written):
            if (
                move.cards == written.cards and move.target == written.target
                and written.source in (-1, move.source) and not written.repeated
                and written.destination in (-1, move.destination)
            ):
                return action
            most = max(most, count(move.cards))
    if most < 0:
        return NO_MOVE
    if has_groups and written.repeated:
        problem(sink, Key.refusal, Key.repeated_card)
        put_card_set(sink, Key.cards, bit(lowest(written.repeated)))
    elif has_groups:
        problem(sink, Key.refusal, Key.mixed_ranks if most > 1 else Key.one_card_only)
        put_card_set(sink, Key.cards, written.cards)
    elif not (without_lowest(written.cards) or written.repeated):
        problem(
            sink, Key.refusal,
            Key.same_seat if written.source == written.destination else Key.no_such_seat,
        )
    return NO_MOVE


cdef inline int move_with_parts(const AnyGame* game, MoveParts parts) noexcept nogil:
    """The id, or NO_MOVE."""
    cdef MoveParts move
    cdef int action
    for action in range(any_id_count(game)):
        move = any_move_parts(game, action)
        if (
            move.cards == parts.cards and move.kind == parts.kind and move.target == parts.target
            and move.source == parts.source and move.destination == parts.destination
        ):
            return action
    return NO_MOVE
