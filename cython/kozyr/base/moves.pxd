# What every game's moves have in common: an id, and parts.

from libc.stdint cimport uint16_t

from kozyr.base.bits cimport lowest, without_lowest
from kozyr.base.cards cimport Cards
from kozyr.base.verdicts cimport MoveKind


cdef enum:
    NO_MOVE = 0xFFFF


cdef struct MoveParts:
    MoveKind kind
    Cards cards  # Played or shown from the hand.
    int target  # A card, or NO_CARD.
    int source  # Seats, or NOBODY.
    int destination


cdef inline uint16_t* list_cards(uint16_t* moves, int first_id, Cards cards) noexcept nogil:
    """Append `first_id + card` for each card, and return the new end."""
    while cards:
        moves[0] = first_id + lowest(cards)
        moves += 1
        cards = without_lowest(cards)
    return moves
