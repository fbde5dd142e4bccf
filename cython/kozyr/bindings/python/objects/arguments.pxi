# Turning what Python passes in into checked C values.

from cpython.long cimport PyLong_AsLongAndOverflow
from libc.stdint cimport uint64_t

from kozyr.base.cards cimport NO_CARD
from kozyr.base.seats cimport NOBODY

from os import urandom

from kozyr._base.arguments import brief, whole_number
from kozyr._base.cards import CARDS, SUITS, Card, Suit, parse_cards
from kozyr._base.errors import KozyrError, NothingToUndoError, PositionError, unsound
from kozyr._language.phrases import phrase


cdef inline int small_number(number) except? -1:
    """An int as a C int, or -1 if it is negative or too large to matter."""
    cdef int overflow
    cdef long value = PyLong_AsLongAndOverflow(number, &overflow)
    return value if 0 <= value <= 0xFFFFFF else -1


cdef int seat_number(seat, int players, str role="seat") except -1:
    if type(seat) is not int:
        seat = whole_number(seat, role)
    cdef int number = small_number(seat)
    if not 0 <= number < players:
        raise PositionError(
            phrase("position.no_seat", name=role, value=brief(seat), most=players - 1)
        )
    return number


cdef int seat_or_nobody(seat, int players, str role="seat") except -1:
    return NOBODY if seat is None else seat_number(seat, players, role)


cdef uint64_t seed_value(seed) except? 0:
    if seed is None:
        return int.from_bytes(urandom(8))
    if type(seed) is not int:
        seed = whole_number(seed, "seed")
    try:
        return <uint64_t>seed
    except OverflowError:
        raise KozyrError(f"seed must be from 0 to 2**64 - 1, not {brief(seed)}") from None


def checked_seed(seed):
    """The seed as an int, or a fresh one for None."""
    return seed_value(seed)


cdef object seat_or_none(int seat):
    return None if seat == NOBODY else seat


cdef object card_or_none(int card):
    return None if card == NO_CARD else CARDS[card]
