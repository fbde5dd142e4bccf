# The exact solver, as a Python object that keeps its table.

cimport cython
from libc.stdint cimport int16_t, uint64_t

from kozyr._native cimport State
from kozyr.base.ai.ranking cimport Weights
from kozyr.base.seats cimport NOBODY, side_count
from kozyr.bindings.twins.any_search cimport any_solve_root
from kozyr.dispatch.any_game cimport AnyGame, any_common
from kozyr.dispatch.players cimport MAX_WEIGHTS
from kozyr.search.solver.answer cimport Answer
from kozyr.search.solver.state cimport Search, begin_search, open_search, search_free
from kozyr.search.solver.transpositions cimport BUCKET_BYTES, table_free
from kozyr.search.stop cimport Stop

WEIGHT_COUNT = MAX_WEIGHTS


cdef Weights weights_in(bytes packed) except? NULL:
    """The tuner's weights, in place of the game's own."""
    if packed is None:
        return NULL
    if <size_t>len(packed) != MAX_WEIGHTS * sizeof(int16_t):
        raise ValueError(f"{<int>MAX_WEIGHTS} weights of 16 bits are needed")
    return <Weights><const char*>packed


@cython.final
@cython.auto_pickle(False)
cdef class Searcher:
    cdef Search search
    cdef bytes ordering
    cdef bint busy

    def __cinit__(self, double table_bytes, bytes ordering=None):
        open_search(&self.search, table_bytes)
        self.search.weights, self.ordering = weights_in(ordering), ordering

    def __dealloc__(self):
        search_free(&self.search)

    cdef int occupy(self) except -1:
        cdef bint busy
        with cython.critical_section(self):
            busy, self.busy = self.busy, True
        if busy:
            raise KozyrError("this solver is already at work: give each thread its own")
        return 0

    cdef void vacate(self) noexcept:
        with cython.critical_section(self):
            self.busy = False

    cdef int check_outcome(self) except -1:
        raise_signal()
        if self.search.out_of_memory:
            raise MemoryError("the solver could not allocate its stack")
        return 0

    @property
    def table_bytes(self):
        return self.search.table.buckets * BUCKET_BYTES

    def clear(self):
        self.occupy()
        table_free(&self.search.table)
        self.vacate()

    def solve(
        self, State game not None, bint all_moves, uint64_t max_nodes, double seconds,
        unsigned short threads=1,
    ):
        """Bounds on the mover's gain, the best line, gains by move, and the nodes searched."""
        cdef AnyGame root
        cdef Answer found
        cdef int cancelled = False
        cdef Clock clock
        cdef Stop stop = start_clock(&clock, &cancelled, seconds)
        cdef Search* search = &self.search
        game.snapshot(&root)
        shared = any_common(&root)
        if shared.turn == NOBODY or side_count(shared.players, shared.teams) != 2:
            raise ValueError("the solver needs an unfinished game of two sides")
        self.occupy()
        try:
            begin_search(search, max_nodes, &stop)
            if threads > 1:
                solve_in_threads(&root, all_moves, &found, search, threads, &clock)
            else:
                with nogil:
                    any_solve_root(&root, all_moves, &found, search)
            nodes = search.nodes
            self.check_outcome()
        finally:
            self.vacate()
        line = [found.line.moves[index] for index in range(found.line.length)]
        gains = {found.moves[i]: found.gains[i] for i in range(found.valued)}
        return found.lower, found.upper, line, gains, nodes
