# Who knows which of Pişti's cards.

from libc.stdint cimport uint8_t

from kozyr.base.bits cimport bit
from kozyr.base.cards cimport JACK, Cards, of_rank, rank_of
from kozyr.base.seats cimport NOBODY, side_count, side_of
from kozyr.base.stock cimport stock_tidy
from kozyr.base.unseen cimport replace_unseen
from kozyr.games.pisti.rules cimport Pisti


cdef inline Cards pisti_exposed(const Pisti* game) noexcept nogil:
    return bit(game.bottom)


cdef inline Cards pisti_all_unseen(const Pisti* game, int seat, Cards held) noexcept nogil:
    if game.turn == NOBODY:
        return held
    if seat == NOBODY:
        return held | game.face_down
    return held | game.face_down & ~game.captured[side_of(seat, game.rules.teams)]


cdef inline void pisti_place_face_down(
    Pisti* game, Cards unseen, const uint8_t* supply
) noexcept nogil:
    cdef int side
    replace_unseen(&game.face_down, unseen, supply)
    # The face-down cards lie together, so one of these places gets the same cards.
    replace_unseen(&game.pile, unseen, supply)
    for side in range(side_count(game.rules.players, game.rules.teams)):
        replace_unseen(&game.captured[side], unseen, supply)


cdef inline bint pisti_ends_in_jack(const Pisti* game) noexcept nogil:
    """The deck's last card is, or must have been, a jack."""
    if game.stock.size:
        return rank_of(game.stock.cards[0]) == JACK
    return game.hands[game.dealer] == of_rank(JACK)


cdef inline bint pisti_could_be_dealt(const Pisti* game, Cards unseen) noexcept nogil:
    return not pisti_ends_in_jack(game)


cdef inline void pisti_tidy(Pisti* game) noexcept nogil:
    stock_tidy(&game.stock)
