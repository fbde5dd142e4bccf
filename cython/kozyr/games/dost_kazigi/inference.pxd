# What a seat can conclude in Dost Kazığı.

from kozyr.base.cards cimport Cards
from kozyr.base.moves cimport MoveParts
from kozyr.base.seats cimport NOBODY
from kozyr.base.verdicts cimport LAY
from kozyr.games.dost_kazigi.choices cimport dost_matching_cards
from kozyr.games.dost_kazigi.declared cimport MUST_MATCH_HAND
from kozyr.games.dost_kazigi.rules cimport DostKazigi


cdef inline Cards dost_cards_lacked(const DostKazigi* view, MoveParts move) noexcept nogil:
    """Where the whole hand must match if it can, a seat that lays a card has none that matches."""
    if view.rules.must_match != MUST_MATCH_HAND or move.kind != LAY or view.turn == NOBODY:
        return 0
    return dost_matching_cards(view) & ~move.cards
