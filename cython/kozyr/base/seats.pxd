# Seats, sides, and sets of seats as one bit a seat.

from kozyr.base.bits cimport lowest
from kozyr.base.cards cimport Cards
from kozyr.base.verdicts cimport BAD_TEAMS, COMPATIBLE, Conflict

ctypedef unsigned Seats


cdef enum:
    MAX_SEATS = 6
    NOBODY = 7
    EVEN_SEATS = 0b010101


cdef inline Seats only(int seat) noexcept nogil:
    return 1u << seat


cdef inline Seats all_seats(int players) noexcept nogil:
    return only(players) - 1


cdef inline Seats team_of(int seat) noexcept nogil:
    return (<Seats>EVEN_SEATS) << (seat & 1)


cdef inline int seat_after(int seat, int players) noexcept nogil:
    return 0 if seat + 1 == players else seat + 1


cdef inline int seat_before(int seat, int players) noexcept nogil:
    return players - 1 if seat == 0 else seat - 1


cdef inline int steps_to(int seat, int other, int players) noexcept nogil:
    return other - seat + players * (other < seat)


cdef inline int first_from(Seats seats, int seat) noexcept nogil:
    """The first of `seats` from `seat` onward, round the table. There must be one."""
    return (seat + lowest((seats | seats << 8) >> seat)) & 7


cdef inline Seats seats_with_cards(const Cards* hands, int players) noexcept nogil:
    cdef Seats seats = 0
    cdef int seat
    for seat in range(players):
        seats |= (hands[seat] != 0) << seat
    return seats


cdef inline int side_of(int seat, bint teams) noexcept nogil:
    return seat & 1 if teams else seat


cdef inline int side_count(int players, bint teams) noexcept nogil:
    return 2 if teams else players


cdef inline Conflict teams_conflict(int players, bint teams) noexcept nogil:
    return BAD_TEAMS if teams and players != 4 and players != 6 else COMPATIBLE
