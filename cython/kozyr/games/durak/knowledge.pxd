# Who knows which of Durak's cards.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from kozyr.base.bits cimport has, rarely
from kozyr.base.cards cimport NO_CARD, Cards
from kozyr.base.stock cimport stock_tidy
from kozyr.base.unseen cimport replace_unseen
from kozyr.games.durak.rules cimport MAX_ATTACKS, Durak


cdef inline Cards durak_exposed(const Durak* game) noexcept nogil:
    return game.known


cdef inline Cards durak_all_unseen(const Durak* game, int seat, Cards held) noexcept nogil:
    return held


cdef inline void durak_place_face_down(
    Durak* game, Cards unseen, const uint8_t* supply
) noexcept nogil:
    if rarely(game.discard & unseen):
        replace_unseen(&game.discard, unseen, supply)


cdef inline int durak_trump_card(const Durak* game) noexcept nogil:
    """The stock's last card if all have seen it, else NO_CARD."""
    if game.stock.size and has(game.known, game.stock.cards[0]):
        return game.stock.cards[0]
    return NO_CARD


cdef inline void durak_tidy(Durak* game) noexcept nogil:
    cdef int index
    stock_tidy(&game.stock)
    game.known &= ~game.table
    memset(&game.attacks[game.attack_count], 0, sizeof(game.attacks) - game.attack_count)
    for index in range(MAX_ATTACKS):
        if index >= game.attack_count or has(game.open, game.attacks[index]):
            game.defences[index] = 0
