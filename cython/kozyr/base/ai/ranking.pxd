# Ordering moves by their cost, which is often a weighted sum of features.

from libc.stdint cimport int16_t, uint32_t

ctypedef const int16_t* Weights
ctypedef uint32_t Ranked  # The cost in the upper half, the move's id in the lower.


cdef inline int move_of(Ranked entry) noexcept nogil:
    return entry & 0xFFFF


cdef inline int rank_move(Ranked* moves, int size, int action, int cost) noexcept nogil:
    """Insert a move after all that cost less, and return the new size."""
    cdef Ranked entry = <Ranked>(cost + 0x8000) << 16 | action
    cdef Ranked other
    cdef int index
    for index in range(size):  # Lists are short, and a branch on the order would be mispredicted.
        other = moves[index]
        moves[index], entry = min(other, entry), max(other, entry)
    moves[size] = entry
    return size + 1


cdef inline int cheaper(int best, int action, int cost) noexcept nogil:
    """A choice is its cost above its move's id, so that the least is found without a branch."""
    return min(best, cost * 4096 + action)


cdef inline int chosen_move(int choice) noexcept nogil:
    return choice & 4095
