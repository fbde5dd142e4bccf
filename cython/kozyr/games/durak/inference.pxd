# What a seat can conclude in Durak. deal.pxd says what the first lead shows.

from kozyr.base.bits cimport bit
from kozyr.base.cards cimport Cards
from kozyr.base.moves cimport MoveParts
from kozyr.base.verdicts cimport EXCHANGE
from kozyr.games.durak.rules cimport Durak, durak_exchange_card


cdef inline bint durak_shows_lead_card(const Durak* game) noexcept nogil:
    return game.rules.show_lowest_trump


cdef inline bint durak_needs_deck_check(const Durak* view) noexcept nogil:
    return view.rules.redeal_five


cdef inline Cards durak_cards_needed(const Durak* view, MoveParts move) noexcept nogil:
    if move.kind == EXCHANGE and view.rules.trump_exchange:
        return bit(durak_exchange_card(view))
    return move.cards
