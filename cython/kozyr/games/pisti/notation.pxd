# Pişti's moves and positions as text.

from kozyr.base.bits cimport bit
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards, highest_cards, union_of
from kozyr.base.io.clauses cimport (
    Line, Pile, expect_end, find_clause, place_card, read_card, read_counts, read_mentions,
    read_pile, read_piles, read_seat, take_mentions,
)
from kozyr.base.io.keys cimport NO_KEY, Key
from kozyr.base.io.scanning cimport Span, take_char
from kozyr.base.io.writing cimport (
    Text, add_card, add_char, begin_clause, list_card, write_cards, write_counts, write_groups,
    write_number,
)
from kozyr.base.packets cimport PACKET_SEATS
from kozyr.base.seats cimport NOBODY, side_count, side_of
from kozyr.base.verdicts cimport PLAY, SOUND, Fault, MoveKind
from kozyr.games.pisti.knowledge cimport pisti_suspects
from kozyr.games.pisti.rules cimport Pisti
from kozyr.games.pisti.validation cimport pisti_complete


cdef inline int pisti_move_word(const Pisti* game, MoveKind kind) noexcept nogil:
    return <int>NO_KEY if kind == PLAY else <int>kind


cdef inline void pisti_write_clauses(const Pisti* game, Text* text) noexcept nogil:
    cdef int side, sides = side_count(game.rules.players, game.rules.teams)
    cdef Cards believed[PACKET_SEATS]
    cdef Cards captured = union_of(game.captured, sides)
    for side in range(sides):
        believed[side] = game.believed & game.captured[side]
    write_cards(text, Key.pile, game.pile, game.top)
    write_cards(text, Key.face_down, game.face_down, NO_CARD)
    write_groups(text, Key.captured, game.captured, sides if captured else 0)
    write_counts(text, Key.pistis, game.pistis, sides)
    write_counts(text, Key.jack_pistis, game.jack_pistis, sides)
    write_number(text, Key.last_capture, game.last_capture, NOBODY)
    if game.bottom != NO_CARD:  # All know which card it is, even when they cannot place it.
        begin_clause(text, Key.bottom_card)
        if text.numbered:
            list_card(text, c" ", game.bottom)
        else:
            add_char(text, c" ")
            add_card(text, game.bottom)
    write_cards(text, Key.bluff_card, bit(game.bluff) & highest_cards(DECK_SIZE), NO_CARD)
    if game.believed & text.unseen and not text.numbered:  # Each `??` needs its side.
        write_groups(text, Key.believed, believed, sides)
    else:
        write_cards(text, Key.believed, game.believed, NO_CARD)
    write_cards(text, Key.suspects, pisti_suspects(game) & ~bit(game.bluff), NO_CARD)


cdef inline Cards pisti_read_believed(const Pisti* game, Line* line, int sides) noexcept nogil:
    """One list, or one for each side."""
    cdef Span value
    cdef Cards believed = 0
    cdef int side
    find_clause(line, Key.believed, Key.groups, &value)
    for side in range(sides):
        believed |= take_mentions(line, &value, game.captured[side])
        take_char(&value, c"/")
    expect_end(line, &value)
    return believed


cdef inline Fault pisti_read_clauses(Pisti* game, Line* line) noexcept nogil:
    cdef int side, sides = side_count(game.rules.players, game.rules.teams)
    cdef int most = DECK_SIZE if game.rules.bluff else DECK_SIZE >> 1
    cdef Pile captured[PACKET_SEATS]
    cdef Pile pile = read_pile(line, Key.pile, Key.pile)
    cdef Cards played = pile.cards
    game.pile, game.top = pile.cards, pile.top
    read_piles(line, Key.captured, Key.captures, Key.each_side, sides, captured)
    for side in range(sides):
        game.captured[side] = captured[side].cards
        played |= captured[side].cards
    read_counts(line, Key.pistis, most, game.pistis, sides)
    read_counts(line, Key.jack_pistis, most, game.jack_pistis, sides)
    side = read_seat(line, Key.last_capture, NOBODY)
    game.last_capture = side if side == NOBODY else side_of(side, game.rules.teams)
    game.bottom = read_card(line, Key.bottom_card)
    if game.bottom >= DECK_SIZE:
        game.bottom = NO_CARD
        if game.stock.size and game.rules.show_bottom_card:
            game.bottom = game.stock.cards[0]
    cdef int bluff = read_card(line, Key.bluff_card)
    if bluff != NO_CARD:
        bluff = place_card(line, bluff, Key.bluff, 0)
    game.believed = pisti_read_believed(game, line, sides)
    played &= ~game.believed  # What else is unseen there must have been dealt face down.
    game.face_down = read_mentions(line, Key.face_down, played) | played & line.unseen
    side = side_of(game.dealer, game.rules.teams)
    game.suspects = read_mentions(line, Key.suspects, game.believed & game.captured[side])
    return SOUND if line.failed else pisti_complete(game, bluff)
