# The exact solver, as a Python object that keeps its table.

cimport cython
from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memcpy

from kozyr._native cimport State
from kozyr.core.any_game cimport DURAK, PISTI, AnyGame, common
from kozyr.core.game cimport MAX_MOVES, Position
from kozyr.core.seats cimport NOBODY, side_count
from kozyr.search.alphabeta cimport Search, search_free
from kozyr.search.apart cimport call_legal_moves, call_play
from kozyr.search.hints cimport mover_sign, prepare_root
from kozyr.search.solver cimport BestLine, Solved, find_line, first_guess, solve_position
from kozyr.search.table cimport BUCKET_BYTES, FIRST_BUCKETS, NO_MOVE, table_free
from kozyr.search.watch cimport Watch, raise_signal, watch_for

from kozyr._errors import KozyrError


cdef int read_weights(void* weights, size_t size, bytes packed) except -1:
    if <size_t>len(packed) != size:
        raise ValueError(f"{size} bytes of weights are needed, not {len(packed)}")
    memcpy(weights, <const char*>packed, size)
    return 0


cdef void begin_search(Search* search, uint64_t max_nodes, Watch* watch) noexcept nogil:
    search.watch, search.nodes, search.max_nodes = watch, 0, max_nodes
    search.stopped = search.out_of_memory = False
    search.table.age += 1


cdef size_t buckets_within(double table_bytes) noexcept nogil:
    cdef size_t buckets = FIRST_BUCKETS
    while 2.0 * buckets * BUCKET_BYTES <= min(table_bytes, <double>(<size_t>-1 >> 2)):
        buckets *= 2
    return buckets


cdef struct Answer:
    Solved solved
    BestLine line
    int sign
    int valued  # How many of `moves` have their gain.
    uint16_t moves[MAX_MOVES]
    int gains[MAX_MOVES]


cdef void answer(Position* root, bint all_moves, Answer* found, Search* search) noexcept nogil:
    cdef Position child
    cdef int index
    prepare_root(root, &search.stocks)
    found.sign = mover_sign(root)
    found.valued = 0
    found.solved = solve_position(root, first_guess(root), search)
    if found.solved.best_move == NO_MOVE:
        call_legal_moves(root, root.turn, found.moves)
        found.solved.best_move = found.moves[0]
    for index in range(call_legal_moves(root, root.turn, found.moves) if all_moves else 0):
        child = root[0]
        call_play(&child, child.turn, found.moves[index])
        if not search.stopped:
            found.gains[index] = solve_position(&child, found.solved.lower, search).lower
        found.valued += not search.stopped
    find_line(root, found.solved, &found.line, search)


@cython.final
@cython.auto_pickle(False)
cdef class Searcher:
    cdef Search search
    cdef bint busy

    def __cinit__(self, double table_bytes, bytes ordering not None):
        read_weights(self.search.weights, sizeof(self.search.weights), ordering)
        self.search.table.max_buckets = buckets_within(table_bytes)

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

    def solve(self, State game not None, bint all_moves, uint64_t max_nodes, double seconds):
        """Bounds on the mover's gain, the best line, gains by move, and the nodes searched."""
        cdef AnyGame root
        cdef Answer found
        cdef int cancelled = False
        cdef Watch watch = watch_for(&cancelled, seconds)
        cdef Search* search = &self.search
        game.snapshot(&root)
        table = common(&root)
        if table.turn == NOBODY or side_count(table.players, table.teams) != 2:
            raise ValueError("the solver needs an unfinished game of two sides")
        self.occupy()
        with nogil:
            begin_search(search, max_nodes, &watch)
            if root.kind == PISTI:
                answer(&root.of.pisti, all_moves, &found, search)
            elif root.kind == DURAK:
                answer(&root.of.durak, all_moves, &found, search)
            else:
                answer(&root.of.dost, all_moves, &found, search)
        cdef uint64_t nodes = search.nodes
        try:
            self.check_outcome()
        finally:
            self.vacate()
        lower, upper = sorted([found.sign * found.solved.lower, found.sign * found.solved.upper])
        line = [found.line.moves[index] for index in range(found.line.length)]
        gains = {found.moves[i]: found.sign * found.gains[i] for i in range(found.valued)}
        return lower, upper, line, gains, nodes
