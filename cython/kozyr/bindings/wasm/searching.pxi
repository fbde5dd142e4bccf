# The solver, the expert and the coach.

from libc.stdint cimport uint32_t, uint64_t, uint8_t

from kozyr.base.header cimport kozyr_position
from kozyr.base.standing cimport Standing
from kozyr.bindings.c.positions cimport tagged
from kozyr.bindings.consulting cimport (
    DEFAULT_ITERATIONS, Advice, Consultation, consult_coach, play_for_match, recall_move,
)
from kozyr.bindings.twins.any_search cimport any_solve_root
from kozyr.dispatch.rules cimport MAX_MOVES
from kozyr.search.expert.expert cimport TOP_LEVEL
from kozyr.search.expert.network cimport network_fault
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


cdef int ask_host(
    Asking* asking, const kozyr_position* view, const Tracker* tracker, uint32_t iterations,
    uint64_t seed, const Standing* match, const void* network, size_t size,
) noexcept nogil:
    """The view's seat has a move. The tracker, the match and the network may be NULL."""
    cdef kozyr_stop stop = kozyr_stop(ask_the_clock, NULL)
    cdef kozyr_expert expert = kozyr_expert(
        0, iterations or DEFAULT_ITERATIONS, seed, &stop, NULL, network, size
    )
    cdef Consultation* asked = &asking.asked
    cdef Tracker before, after
    cdef int error = begin_asking(asking, view, tracker, &expert)
    if not error and match != NULL:
        play_for_match(&asked.query, &asked.view, match.options, match.totals, match.deals)
    if not error and tracker != NULL:
        after = tracker[0]
        while earlier_tracker(&before) and recall_move(asked, asking.history, &before, &after):
            after = before
    return error


cdef public int wasm_top_level() noexcept nogil:
    return TOP_LEVEL


cdef public int wasm_network_fault(const uint8_t* network, size_t size) noexcept nogil:
    return network_fault(network, size)


cdef public int wasm_expert_move(
    const kozyr_position* view, const Tracker* tracker, uint32_t iterations, uint64_t seed,
    const Standing* match, const void* network, size_t size, int level,
) noexcept nogil:
    """A negative result is an error of kozyr_search.h, here and below."""
    cdef Asking asking
    cdef int error = ask_host(&asking, view, tracker, iterations, seed, match, network, size)
    return finish_asking(&asking, error, level)


cdef public int wasm_analyse(
    const kozyr_position* view, const Tracker* tracker, uint32_t iterations, uint64_t seed,
    const Standing* match, const void* network, size_t size, Advice* advice,
) noexcept nogil:
    cdef Asking asking
    cdef int error = ask_host(&asking, view, tracker, iterations, seed, match, network, size)
    return error or (0 if consult_coach(&asking.asked, advice) else KOZYR_OUT_OF_MEMORY)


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
        return KOZYR_OUT_OF_MEMORY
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
