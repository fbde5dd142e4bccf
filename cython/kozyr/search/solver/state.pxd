# What one thread of the solver works with. Its stack is on the heap, so a long line cannot
# overflow the machine's.

from libc.stdint cimport uint16_t, uint64_t, uint8_t
from libc.stdlib cimport free, realloc
from libc.string cimport memset

from kozyr.base.ai.pruning cimport StockKeys
from kozyr.base.ai.ranking cimport Ranked, Weights
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.dispatch.rules cimport MAX_MOVES
from kozyr.search.solver.deferred_moves cimport InProgress
from kozyr.search.solver.transpositions cimport (
    EFFORT_BITS, FIRST_BUCKETS, Transpositions, buckets_within, table_free, table_resize,
)
from kozyr.search.stop cimport Stop


cdef enum:
    MAX_LINE = 32768
    MAX_LOG = 65536


cdef struct Frame:
    uint64_t key  # 0 if the position is not a checkpoint.
    uint64_t position  # The key without the idle count, by which a repetition is known.
    uint64_t path
    uint64_t mark
    uint64_t nodes_before
    int next  # The moves yet to try are `moves[next:end]`.
    int end
    int sign
    int best  # For the side on turn.
    int banked
    int idle  # Its `idle_count`,
    int most_idle  # and the highest that the proof of a win reaches before any progress.
    int log_size
    uint16_t best_move
    uint8_t assumed


cdef struct Search:
    Transpositions table
    StockKeys stocks
    Weights weights  # For ordering moves. NULL for the game's own.
    void* positions
    Frame* frames
    Ranked* moves
    uint64_t* log
    int frame_room
    int move_room
    int log_size
    int assumptions
    int width  # If not 0, the side `prover` may try only its first so many moves anywhere.
    int prover
    InProgress* in_progress  # NULL, unless threads share the table.
    uint64_t own_bits  # What sets this thread's own keys apart. They stay in their buckets.
    bint has_own_keys
    bint counts_idling  # The idle count is part of a position. See memory.pxd.
    uint64_t nodes
    uint64_t max_nodes
    Stop* stop
    bint stopped  # Out of budget, room or memory. Answers from here on mean nothing.
    bint out_of_memory


cdef inline void open_search(Search* search, double table_bytes) noexcept nogil:
    """Nothing is allocated until it is needed."""
    memset(search, 0, sizeof(Search))
    search.table.max_buckets = buckets_within(table_bytes)


cdef inline void begin_search(Search* search, uint64_t max_nodes, Stop* stop) noexcept nogil:
    search.stop, search.nodes, search.max_nodes = stop, 0, max_nodes
    search.stopped = search.out_of_memory = False
    search.counts_idling = False
    search.table.age += EFFORT_BITS + 1


cdef inline void search_free(Search* search) noexcept nogil:
    table_free(&search.table)
    free(search.positions)
    free(search.frames)
    free(search.moves)
    free(search.log)


cdef inline bint grow(Search* search, void** block, size_t size) noexcept nogil:
    cdef void* larger = realloc(block[0], size)
    if larger == NULL:
        search.out_of_memory = True
        return False
    block[0] = larger
    return True


cdef inline bint make_room(Search* search, int depth, int used) noexcept nogil:
    """Room for a frame at `depth`, its child, and its moves after the `used` ones."""
    cdef int room = 2 * depth + 64
    if not search.table.buckets and not table_resize(&search.table, FIRST_BUCKETS):
        search.out_of_memory = True
        return False
    if depth + 2 > search.frame_room:
        if not (
            depth < MAX_LINE
            and grow(search, &search.positions, room * sizeof(AnyGame))
            and grow(search, <void**>&search.frames, room * sizeof(Frame))
        ):
            return False
        search.frame_room = room
    if used + MAX_MOVES > search.move_room:
        room = 2 * (used + MAX_MOVES)
        if not grow(search, <void**>&search.moves, room * sizeof(Ranked)):
            return False
        search.move_room = room
    return True
