# How the threads of one solve keep out of each other's way. Each searches the whole position, and
# they share the table. A thread claims a move that looks like long work, and the others try it
# last. A claim is only advice: if one is lost or mistaken, some work is done twice.

from libc.stdint cimport uint64_t

from kozyr.base.atomics cimport load_word, store_word
from kozyr.base.ranking cimport Ranked, move_of


cdef enum:
    CLAIM_BITS = 11
    CLAIM_PLACES = 1 << CLAIM_BITS
    NODES_WORTH_A_CLAIM = 100  # Spent on the position's earlier moves.


cdef struct Claims:
    uint64_t paths[CLAIM_PLACES]


cdef inline uint64_t path_after(uint64_t path, int action) noexcept nogil:
    """A path names a position by the last checkpoint's key and the moves since."""
    return (path + action + 1) * 0x9E3779B97F4A7C15ULL


cdef inline uint64_t* place_of(Claims* claims, uint64_t path) noexcept nogil:
    return claims.paths + (path >> (64 - CLAIM_BITS))


cdef inline uint64_t claim_move(
    Claims* claims, uint64_t path, Ranked* moves, int size, uint64_t nodes
) noexcept nogil:
    """Bring the first unclaimed move to the front. Return the claim on it, or 0 for none."""
    cdef int index
    cdef uint64_t claim
    for index in range(size):
        claim = path_after(path, move_of(moves[index]))
        if load_word(place_of(claims, claim)) != claim:
            if not index and nodes < NODES_WORTH_A_CLAIM:
                return 0
            moves[0], moves[index] = moves[index], moves[0]
            store_word(place_of(claims, claim), claim)
            return claim
    return 0


cdef inline void give_up(Claims* claims, uint64_t claim) noexcept nogil:
    if claim:
        store_word(place_of(claims, claim), 0)
