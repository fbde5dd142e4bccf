# What Dost Kazığı tells of a position, and of a move in it.

from libc.stdint cimport uint8_t

from kozyr.base.bits cimport lowest
from kozyr.base.cards cimport DECK_SIZE, Cards
from kozyr.base.io.keys cimport Key
from kozyr.base.io.sink cimport (
    Sink, begin_list, end_group, put_card, put_card_set, put_number, put_seat, put_sequence,
    put_sides,
)
from kozyr.base.moves cimport MoveParts
from kozyr.base.seats cimport NOBODY, only
from kozyr.base.verdicts cimport ADD, Refusal
from kozyr.games.dost_kazigi.declared cimport CARRY_RUN
from kozyr.games.dost_kazigi.order cimport dost_list_pile
from kozyr.games.dost_kazigi.rules cimport DostKazigi, dost_pile_penalty, dost_top


cdef inline int dost_giver(const DostKazigi* game, int seat) noexcept nogil:
    """The seat that a pile may not go back to, or NOBODY."""
    return lowest(game.barred >> (4 * seat) & 15 | only(NOBODY))


cdef inline void dost_tell_order(
    const DostKazigi* game, int seat, Sink* sink, int key
) noexcept nogil:
    cdef uint8_t cards[DECK_SIZE]
    put_sequence(sink, key, cards, dost_list_pile(game, seat, cards))


cdef inline void dost_tell_penalties(const DostKazigi* game, Sink* sink, int key) noexcept nogil:
    cdef int seat
    begin_list(sink, key)
    for seat in range(game.rules.players):
        put_number(sink, 0, dost_pile_penalty(game, seat))
    end_group(sink)


cdef inline void dost_tell_result(const DostKazigi* outcome, Sink* sink) noexcept nogil:
    dost_tell_penalties(outcome, sink, Key.score_breakdown)
    if outcome.rules.teams:
        put_sides(sink, outcome.rules.players, True)


cdef inline void dost_tell_piles(
    const DostKazigi* game, bint in_order, Sink* sink, int key
) noexcept nogil:
    cdef int seat
    begin_list(sink, key)
    for seat in range(game.rules.players):
        if in_order:
            dost_tell_order(game, seat, sink, 0)
        else:
            put_card_set(sink, 0, game.piles[seat])
    end_group(sink)


cdef inline void dost_tell_facts(
    const DostKazigi* game, const DostKazigi* outcome, Cards unseen, bint in_full, Sink* sink
) noexcept nogil:
    cdef bint runs = game.rules.carry == CARRY_RUN
    cdef int seat
    put_card_set(sink, Key.table, game.table)
    dost_tell_piles(game, runs and not in_full, sink, Key.piles)
    begin_list(sink, Key.top_cards)
    for seat in range(game.rules.players):
        put_card(sink, 0, dost_top(game, seat))
    end_group(sink)
    begin_list(sink, Key.givers)
    for seat in range(game.rules.players):
        put_seat(sink, 0, dost_giver(game, seat))
    end_group(sink)
    dost_tell_penalties(game, sink, Key.score_breakdown)
    if in_full or game.rules.stack_lays:
        dost_tell_order(game, NOBODY, sink, Key.stack)
    if in_full and runs:
        dost_tell_piles(game, True, sink, Key.ordered_piles)


cdef inline void dost_tell_refusal(
    const DostKazigi* game, MoveParts move, Refusal refusal, Sink* sink
) noexcept nogil:
    """The source is the pile whose top card had to match."""
    put_seat(sink, Key.source, move.destination if move.kind == ADD else move.source)
    put_seat(sink, Key.destination, move.destination)
