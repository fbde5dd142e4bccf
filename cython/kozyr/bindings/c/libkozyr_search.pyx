# The functions of kozyr_search.h. tools/libkozyr.py makes them a static library.

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.string cimport strcmp

from kozyr.base.header cimport KOZYR_NOT_A_VIEW, kozyr_position
from kozyr.base.moves cimport NO_MOVE
from kozyr.base.seats cimport NOBODY, side_count
from kozyr.bindings.c.positions cimport game_error, position_error, tagged
from kozyr.bindings.consulting cimport Consultation, ask_for_move, consult_expert, open_consultation
from kozyr.bindings.twins.any_search cimport (
    any_call_greedy_move, any_network_name, any_solve_root, any_suits_network,
)
from kozyr.dispatch.any_game cimport AnyGame, any_common, any_copy
from kozyr.dispatch.game cimport Common
from kozyr.dispatch.tagged cimport HOLDS_VIEW
from kozyr.search.expert.expert cimport TOP_LEVEL
from kozyr.search.expert.network cimport Network, read_network
from kozyr.search.mcts.query cimport Query
from kozyr.search.solver.answer cimport Answer
from kozyr.search.solver.state cimport Search, begin_search, open_search, search_free
from kozyr.search.stop cimport Spent, Stop, stop_when
from kozyr.tracking.sampler cimport Sampler, Source


cdef extern from "kozyr_search.h" nogil:
    enum:
        KOZYR_OUT_OF_MEMORY
        KOZYR_NOT_TWO_SIDES
        KOZYR_NO_MOVE
        KOZYR_NO_SUCH_LEVEL

    ctypedef struct kozyr_stop:
        Spent spent
        void* state

    ctypedef struct kozyr_solution:
        uint64_t nodes
        int lower, upper


# tools/libkozyr.py writes these, from the package's files.
cdef extern from * nogil:
    ctypedef struct NetworkFile "kozyr_network_file":
        const char* name  # NULL after the last.
        const uint8_t* data
        size_t size

    const NetworkFile* network_files "kozyr_network_files"


cdef Stop stop_from(const kozyr_stop* given) noexcept nogil:
    return stop_when(NULL, NULL) if given == NULL else stop_when(given.spent, given.state)


cdef int read_view(const kozyr_position* view, Source* source) noexcept nogil:
    cdef int error = position_error(view)
    if error or tagged(view).holds != HOLDS_VIEW:
        return error or KOZYR_NOT_A_VIEW
    any_copy(&source.position, &tagged(view).game)
    source.unseen, source.seat = tagged(view).unseen, tagged(view).viewer
    source.sampler = Sampler(NULL, NULL)
    return 0


cdef public int kozyr_solve(
    const kozyr_position* game, uint64_t table_bytes, uint64_t max_nodes, const kozyr_stop* given,
    kozyr_solution* solution,
) noexcept nogil:
    cdef Stop stop = stop_from(given)
    cdef AnyGame root
    cdef Answer found
    cdef Search search
    cdef int error = game_error(game, solution)
    if error:
        return error
    any_copy(&root, &tagged(game).game)
    cdef Common shared = any_common(&root)
    if shared.turn == NOBODY:
        return KOZYR_NO_MOVE
    if side_count(shared.players, shared.teams) != 2:
        return KOZYR_NOT_TWO_SIDES
    open_search(&search, table_bytes)
    begin_search(&search, max_nodes, &stop)
    any_solve_root(&root, False, &found, &search)
    search_free(&search)
    if search.out_of_memory:
        return KOZYR_OUT_OF_MEMORY
    solution.nodes, solution.lower, solution.upper = search.nodes, found.lower, found.upper
    return found.line.moves[0]


cdef public int kozyr_greedy_move(const kozyr_position* view) noexcept nogil:
    cdef Source source
    cdef Query query
    cdef int error = read_view(view, &source)
    if error or not ask_for_move(&query, &source):
        return error or KOZYR_NO_MOVE
    return any_call_greedy_move(&source.position, source.seat)


cdef const Network* find_network(const AnyGame* game, Network* network) noexcept nogil:
    cdef const char* name = any_network_name(game)
    cdef const NetworkFile* file = network_files
    while name != NULL and file.name != NULL:
        if not strcmp(file.name, name) and read_network(network, file.data, file.size):
            return network if any_suits_network(game, network) else NULL
        file += 1
    return NULL


cdef public int kozyr_expert_move(
    const kozyr_position* view, int level, uint32_t iterations, uint64_t seed,
    const kozyr_stop* given,
) noexcept nogil:
    cdef Stop stop = stop_from(given)
    cdef Consultation asked
    cdef Source source
    cdef Network network
    cdef int error = read_view(view, &source)
    if error or not ask_for_move(&asked.query, &source):
        return error or KOZYR_NO_MOVE
    if not 1 <= level <= TOP_LEVEL:
        return KOZYR_NO_SUCH_LEVEL
    open_consultation(
        &asked, &source, find_network(&source.position, &network), iterations, seed, &stop
    )
    cdef int move = consult_expert(&asked, level)
    return KOZYR_OUT_OF_MEMORY if move == NO_MOVE else move
