# What a seat asks of a search from its view, and what it gets back for each of its moves.

from libc.stdint cimport int64_t, uint16_t, uint64_t
from libc.string cimport memset

from kozyr.base.cards cimport Cards
from kozyr.base.standing cimport Standing
from kozyr.dispatch.rules cimport MAX_MOVES
from kozyr.search.playout.players cimport Rivals
from kozyr.tracking.sampler cimport Sampler


cdef struct Query:
    Cards unseen
    int seat
    uint64_t seed
    uint64_t first  # Iteration `i` draws on stream `i` alone.
    uint64_t wanted
    Sampler sampler
    Standing match
    Rivals rivals
    bint sampler_failed
    uint64_t done
    int move_count
    uint16_t moves[MAX_MOVES]
    uint64_t visits[MAX_MOVES]
    int64_t gains[MAX_MOVES]


cdef inline void open_query(
    Query* query, Cards unseen, int seat, uint64_t seed, uint64_t iterations
) noexcept nogil:
    """The moves are still to be listed."""
    memset(query, 0, sizeof(Query))
    query.unseen, query.seat, query.seed, query.wanted = unseen, seat, seed, iterations


cdef inline void add_results(Query* total, const Query* part) noexcept nogil:
    cdef int index
    total.done += part.done
    total.sampler_failed |= part.sampler_failed
    for index in range(part.move_count):
        total.visits[index] += part.visits[index]
        total.gains[index] += part.gains[index]
