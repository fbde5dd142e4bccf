# Dost Kazığı's moves and positions as text.

from libc.stdint cimport uint8_t

from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards, union_of
from kozyr.base.io.clauses cimport (
    Line, Pile, expect_entries, find_clause, read_pile, read_piles, take_seat,
)
from kozyr.base.io.keys cimport NO_KEY, Key
from kozyr.base.io.scanning cimport Span, at_end
from kozyr.base.io.writing cimport (
    Text, add_char, add_seat, begin_clause, begin_group, list_sequence, list_set, write_cards,
    write_flag,
)
from kozyr.base.packets cimport PACKET_SEATS
from kozyr.base.seats cimport NOBODY, only
from kozyr.base.verdicts cimport ADD, SOUND, STACK_STAKE, STAKE, Fault, MoveKind
from kozyr.games.dost_kazigi.declared cimport CARRY_RUN
from kozyr.games.dost_kazigi.facts cimport dost_giver
from kozyr.games.dost_kazigi.order cimport dost_list_pile, order_append
from kozyr.games.dost_kazigi.rules cimport DostKazigi, dost_set_top, dost_top
from kozyr.games.dost_kazigi.validation cimport dost_complete


cdef inline int dost_move_word(const DostKazigi* game, MoveKind kind) noexcept nogil:
    """It stands before the destination, where the source is no seat."""
    if kind == STAKE or kind == STACK_STAKE:
        return Key.table if kind == STAKE else Key.stack
    return <int>Key.add if kind == ADD else <int>NO_KEY


cdef inline void dost_write_clauses(const DostKazigi* game, Text* text) noexcept nogil:
    cdef uint8_t cards[DECK_SIZE]
    cdef Cards piled = union_of(game.piles, game.rules.players)
    cdef int seat
    write_cards(text, Key.table, game.table, NO_CARD)
    for seat in range(game.rules.players if piled else 0):
        begin_group(text, Key.piles, seat)
        if game.rules.carry == CARRY_RUN:
            list_sequence(text, cards, dost_list_pile(game, seat, cards))
        else:
            list_set(text, game.piles[seat], dost_top(game, seat))
    if game.stack:
        begin_clause(text, Key.stack)
        list_sequence(text, cards, dost_list_pile(game, NOBODY, cards))
    write_flag(text, Key.givers, game.barred)
    for seat in range(game.rules.players if game.barred else 0):
        add_char(text, c" ")
        add_seat(text, dost_giver(game, seat))


cdef inline void dost_keep_order(DostKazigi* game, const Pile* pile) noexcept nogil:
    cdef int index
    for index in range(pile.size):
        order_append(game, pile.order[index])


cdef inline void dost_read_givers(DostKazigi* game, Line* line) noexcept nogil:
    cdef Span value
    cdef int giver, found = 0
    if find_clause(line, Key.givers, Key.numbers, &value):
        while not at_end(&value):
            giver = take_seat(line, &value, Key.giver)
            if giver != NOBODY and found < game.rules.players:
                game.barred |= only(giver) << (4 * found)
            found += 1
        expect_entries(line, Key.givers, Key.each_seat, game.rules.players, found)


cdef inline Fault dost_read_clauses(DostKazigi* game, Line* line) noexcept nogil:
    cdef Pile piles[PACKET_SEATS]
    cdef int seat, players = game.rules.players
    game.table = read_pile(line, Key.table, Key.table).cards
    read_piles(line, Key.piles, Key.penalty_pile, Key.each_seat, players, piles)
    for seat in range(PACKET_SEATS):
        dost_set_top(game, seat, piles[seat].top if seat < players else NO_CARD)
    for seat in range(players):
        game.piles[seat] = piles[seat].cards
        if game.rules.carry == CARRY_RUN:
            dost_keep_order(game, &piles[seat])
    cdef Pile stack = read_pile(line, Key.stack, Key.stack)
    game.stack, game.stack_top = stack.cards, stack.top
    dost_keep_order(game, &stack)
    dost_read_givers(game, line)
    return SOUND if line.failed else dost_complete(game)
