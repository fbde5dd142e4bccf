# The solver, the expert and the coach.

from libc.stdint cimport uint32_t, uint64_t

from kozyr.base.header cimport kozyr_position
from kozyr.base.moves cimport NO_MOVE
from kozyr.bindings.c.positions cimport tagged
from kozyr.bindings.consulting cimport (
    DEFAULT_ITERATIONS, Advice, Consultation, consult_coach, consult_expert, recall_move,
)
from kozyr.bindings.twins.any_search cimport any_solve_root
from kozyr.dispatch.rules cimport MAX_MOVES
from kozyr.search.expert.expert cimport TOP_LEVEL
from kozyr.search.solver.answer cimport Answer
from kozyr.search.solver.best_line cimport MAX_BEST_LINE
from kozyr.search.solver.state cimport Search, begin_search, open_search, search_free
from kozyr.search.stop cimport Stop, stop_when
from kozyr.tracking.tracker cimport Tracker


cdef extern from * nogil:
    """
    #define KOZYR_IMPORT(name) __attribute__((import_module("host"), import_name(#name))) name
    double KOZYR_IMPORT(time_spent)(void);
    int KOZYR_IMPORT(earlier_tracker)(void* tracker);
    """
    double time_spent() noexcept
    # Copy in the tracker before the last one that it gave. False if there is none.
    bint earlier_tracker(Tracker* tracker) noexcept


cdef double ask_the_clock(void* state) noexcept nogil:
    return time_spent()


cdef bint ask_host(
    Asking* asking, const kozyr_position* view, const Tracker* tracker, uint32_t iterations,
    uint64_t seed,
) noexcept nogil:
    """The view's seat has a move. The tracker may be NULL. False if there is no memory."""
    cdef Consultation* asked = &asking.asked
    cdef Tracker before, after
    iterations = iterations or DEFAULT_ITERATIONS
    if begin_asking(asking, view, tracker, iterations, seed, stop_when(ask_the_clock, NULL)):
        return False
    if tracker != NULL:
        after = tracker[0]
        while earlier_tracker(&before) and recall_move(asked, asking.history, &before, &after):
            after = before
    return True


cdef public int wasm_top_level() noexcept nogil:
    return TOP_LEVEL


cdef public int wasm_expert_move(
    const kozyr_position* view, const Tracker* tracker, uint32_t iterations, uint64_t seed,
    int level,
) noexcept nogil:
    """-1 if there is no memory, here and below."""
    cdef Asking asking
    cdef int move = NO_MOVE
    if ask_host(&asking, view, tracker, iterations, seed):
        move = consult_expert(&asking.asked, level)
    return -1 if move == NO_MOVE else move


cdef public int wasm_analyse(
    const kozyr_position* view, const Tracker* tracker, uint32_t iterations, uint64_t seed,
    Advice* advice,
) noexcept nogil:
    cdef Asking asking
    cdef bint ready = ask_host(&asking, view, tracker, iterations, seed)
    return 0 if ready and consult_coach(&asking.asked, advice) else -1


cdef public int wasm_solve(
    kozyr_position* game, bint all_moves, uint64_t max_nodes, double table_bytes, double* numbers
) noexcept nogil:
    """The game is not over, and has two sides. The numbers are the bounds, the nodes, the line's
    length and its moves, and then each valued move with its gain. Returns how many there are."""
    cdef Stop stop = stop_when(ask_the_clock, NULL)
    cdef Answer found
    cdef Search search
    cdef int index
    open_search(&search, table_bytes)
    begin_search(&search, max_nodes, &stop)
    any_solve_root(&tagged(game).game, all_moves, &found, &search)
    search_free(&search)
    if search.out_of_memory:
        return -1
    numbers[0], numbers[1] = found.lower, found.upper
    numbers[2], numbers[3] = search.nodes, found.line.length
    for index in range(found.line.length):
        numbers[4 + index] = found.line.moves[index]
    numbers += 4 + found.line.length
    for index in range(found.valued):
        numbers[2 * index], numbers[2 * index + 1] = found.moves[index], found.gains[index]
    return 4 + found.line.length + 2 * found.valued


cdef public int wasm_solution_size() noexcept nogil:
    return 4 + MAX_BEST_LINE + 2 * MAX_MOVES
