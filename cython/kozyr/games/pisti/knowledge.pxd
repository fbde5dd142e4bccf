# Who knows which of Pişti's cards.

from libc.stdint cimport uint8_t

from kozyr.base.bits cimport all_if, bit, has, rarely
from kozyr.base.cards cimport JACK, Cards, of_rank, rank_of
from kozyr.base.packets cimport PACKET_SEATS
from kozyr.base.seats cimport NOBODY, seat_after, side_count, side_of
from kozyr.base.stock cimport stock_tidy
from kozyr.base.unseen cimport replace_unseen
from kozyr.games.pisti.bluffs cimport pisti_awaits_answer, pisti_bluffer, pisti_bottom_unplayed
from kozyr.games.pisti.rules cimport Pisti


cdef inline Cards pisti_suspects(const Pisti* game) noexcept nogil:
    """While there are any, the table knows only that the bottom card is one or is still held."""
    if rarely(game.suspects) and game.turn != NOBODY and pisti_bottom_unplayed(game):
        return game.suspects
    return 0


cdef inline Cards pisti_exposed(const Pisti* game) noexcept nogil:
    return 0 if pisti_suspects(game) else bit(game.bottom)


cdef inline Cards pisti_all_unseen(const Pisti* game, int seat, Cards held) noexcept nogil:
    cdef Cards hidden = game.face_down | game.believed
    if game.turn == NOBODY:
        return held
    if seat != NOBODY:
        hidden &= ~game.captured[side_of(seat, game.rules.teams)]
    if rarely(game.rules.bluff):
        if pisti_awaits_answer(game) and seat != pisti_bluffer(game):
            hidden |= bit(game.bluff)
        if not hidden & pisti_suspects(game):
            held &= ~bit(game.bottom)
    return held | hidden


cdef inline void place_bluffs(
    Pisti* game, Cards unseen, const Cards* captured, const uint8_t* supply
) noexcept nogil:
    """`captured` has each side's unseen bluffs, which have been taken out of its captures."""
    cdef Cards suspects = game.suspects, plain, suspected
    cdef int side
    game.believed &= ~unseen
    game.suspects &= ~unseen
    for side in range(side_count(game.rules.players, game.rules.teams)):
        plain, suspected = captured[side] & ~suspects, captured[side] & suspects
        supply = replace_unseen(&suspected, unseen, replace_unseen(&plain, unseen, supply))
        game.captured[side] |= plain | suspected
        game.believed |= plain | suspected
        game.suspects |= suspected
    if has(unseen, game.bluff):
        game.suspects |= bit(supply[0]) & all_if(has(suspects, game.bluff))
        game.bluff = supply[0]


cdef inline void pisti_place_face_down(
    Pisti* game, Cards unseen, const uint8_t* supply
) noexcept nogil:
    cdef Cards bluffs[PACKET_SEATS]
    cdef int side
    for side in range(PACKET_SEATS * game.rules.bluff):
        bluffs[side] = game.captured[side] & game.believed & unseen
        game.captured[side] ^= bluffs[side]
    # The face-down centre cards lie together, so one of these places gets the same cards.
    replace_unseen(&game.pile, unseen, supply)
    for side in range(side_count(game.rules.players, game.rules.teams)):
        replace_unseen(&game.captured[side], unseen, supply)
    supply = replace_unseen(&game.face_down, unseen, supply)
    if rarely(game.rules.bluff):
        place_bluffs(game, unseen, bluffs, supply)


cdef inline bint pisti_ends_in_jack(const Pisti* game) noexcept nogil:
    """The deck's last card is, or must have been, a jack."""
    if game.stock.size:
        return rank_of(game.stock.cards[0]) == JACK
    if pisti_awaits_answer(game) and game.turn == seat_after(game.dealer, game.rules.players):
        return game.hands[game.dealer] | bit(game.bluff) == of_rank(JACK)
    return game.hands[game.dealer] == of_rank(JACK)


cdef inline bint pisti_could_be_dealt(const Pisti* game, Cards unseen) noexcept nogil:
    if rarely(has(unseen, game.bottom)) and not pisti_bottom_unplayed(game):
        return False
    return not pisti_ends_in_jack(game)


cdef inline void pisti_tidy(Pisti* game) noexcept nogil:
    stock_tidy(&game.stock)
    game.suspects = pisti_suspects(game)
