# The functions of kozyr_search.h. tools/libkozyr.py makes them a library.

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport strcmp

from kozyr.base.header cimport (
    KOZYR_BAD_ARGUMENT, KOZYR_IMPOSSIBLE, KOZYR_OK, kozyr_match, kozyr_position, kozyr_tracker,
)
from kozyr.base.kernels cimport widest_twin
from kozyr.base.moves cimport NO_MOVE
from kozyr.base.rng cimport Rng, rng_seeded
from kozyr.base.seats cimport MAX_SEATS, NOBODY, side_count
from kozyr.bindings.c.positions cimport game_error, hold, room_error, tagged, view_error
from kozyr.bindings.c.trackers cimport leads_on_to, tracked, tracker_error
from kozyr.bindings.consulting cimport (
    DEFAULT_ITERATIONS, Advice, Consultation, ask_for_move, consult_coach, consult_expert,
    network_suits, open_consultation, play_for_match, recall_move,
)
from kozyr.bindings.twins.any_search cimport any_call_greedy_move, any_network_name, any_solve_root
from kozyr.dispatch.any_game cimport AnyGame, any_common, any_copy
from kozyr.dispatch.game cimport Common
from kozyr.dispatch.tagged cimport HOLDS_GAME, HOLDS_VIEW
from kozyr.search.expert.expert cimport TOP_LEVEL
from kozyr.search.expert.network cimport (
    NOT_A_NETWORK, SOUND_NETWORK, Forward, Network, NetworkFault, network_fault, read_network,
)
from kozyr.search.expert.opponent_model cimport MAX_PAST_MOVES, PastMove
from kozyr.search.mcts.query cimport Query
from kozyr.search.solver.answer cimport Answer
from kozyr.search.solver.state cimport Search, begin_search, open_search, search_free
from kozyr.search.stop cimport Spent, Stop, stop_when
from kozyr.tracking.belief cimport (
    NO_DEAL, SOME_DEAL, Belief, Fitting, close_belief, open_belief, prepare_belief, sample_belief,
    sample_once,
)
from kozyr.tracking.sampler cimport Sampler, Source
from kozyr.tracking.tracker cimport Tracker


cdef extern from "kozyr_search.h" nogil:
    enum:
        KOZYR_OUT_OF_MEMORY
        KOZYR_NOT_TWO_SIDES
        KOZYR_NO_MOVE
        KOZYR_NO_SUCH_LEVEL
        KOZYR_NOT_A_NETWORK
        KOZYR_DAMAGED_NETWORK
        KOZYR_WRONG_NETWORK

    ctypedef struct kozyr_stop:
        Spent spent
        void* state

    ctypedef struct kozyr_advice:
        int move
        double expected_return, uncertainty, match_chance

    ctypedef struct kozyr_expert:
        int level
        uint32_t iterations
        uint64_t seed
        const kozyr_stop* stop
        const kozyr_match* match
        const void* network
        size_t network_size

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


# All that a consultation points to.
cdef struct Asking:
    Consultation asked
    Stop stop
    Network network
    Belief belief
    PastMove history[MAX_PAST_MOVES]


cdef Stop stop_from(const kozyr_stop* given) noexcept nogil:
    return stop_when(NULL, NULL) if given == NULL else stop_when(given.spent, given.state)


cdef int read_view(const kozyr_position* view, Source* source) noexcept nogil:
    cdef int error = view_error(view)
    if error:
        return error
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


cdef int find_network(
    const AnyGame* game, const kozyr_expert* expert, Network* network
) noexcept nogil:
    """1 if there is one, 0 if there is none, or an error."""
    cdef const char* name = any_network_name(game)
    cdef const NetworkFile* file = network_files
    cdef NetworkFault fault
    if expert.network != NULL:
        fault = network_fault(<const uint8_t*>expert.network, expert.network_size)
        if fault != SOUND_NETWORK:
            return KOZYR_NOT_A_NETWORK if fault == NOT_A_NETWORK else KOZYR_DAMAGED_NETWORK
        read_network(network, <const uint8_t*>expert.network, expert.network_size)
    else:
        while file.name != NULL and (name == NULL or strcmp(file.name, name)):
            file += 1
        if file.name == NULL:
            return 0
        read_network(network, file.data, file.size)
    if widest_twin() != NULL:
        network.forward = <Forward>widest_twin()
    return 1 if network_suits(game, network) else KOZYR_WRONG_NETWORK


cdef int fitting_error(Fitting fit) noexcept nogil:
    if fit == SOME_DEAL:
        return KOZYR_OK
    return KOZYR_IMPOSSIBLE if fit == NO_DEAL else KOZYR_OUT_OF_MEMORY


cdef int begin_asking(
    Asking* asking, const kozyr_position* view, const Tracker* tracker, const kozyr_expert* expert
) noexcept nogil:
    """The tracker may be NULL. Whatever the result, the belief is then to be closed."""
    cdef const kozyr_match* match = expert.match
    cdef Belief* belief = &asking.belief
    cdef Source source
    cdef int error = read_view(view, &source)
    belief.tables, asking.stop = NULL, stop_from(expert.stop)
    if error or not ask_for_move(&asking.asked.query, &source):
        return error or KOZYR_NO_MOVE
    if match != NULL and (match.game != source.position.kind or not is_plausible(match)):
        return KOZYR_BAD_ARGUMENT
    cdef int found = find_network(&source.position, expert, &asking.network)
    if found < 0:
        return found
    if tracker != NULL and open_belief(belief, &tracker.view, tracker.unseen, &tracker.seen):
        error = fitting_error(prepare_belief(belief, NULL))
        source.sampler = Sampler(sample_belief, belief)
    open_consultation(
        &asking.asked, &source, &asking.network if found else NULL, expert.iterations, expert.seed,
        &asking.stop,
    )
    if match != NULL:
        play_for_match(
            &asking.asked.query, &source.position, match.options, match.totals, match.deals
        )
    return error


cdef bint is_plausible(const kozyr_match* match) noexcept nogil:
    """Its numbers cannot overflow."""
    cdef uint64_t bits = match.deals
    cdef int seat
    for seat in range(MAX_SEATS):
        bits |= match.totals[seat]
    return not bits >> 60


cdef int begin_from_trackers(
    Asking* asking, const kozyr_tracker* trackers, int count, const kozyr_expert* given
) noexcept nogil:
    cdef kozyr_position view
    cdef const Tracker* last
    cdef const Tracker* before
    cdef int index, error = KOZYR_OK
    asking.belief.tables = NULL
    if trackers == NULL or count < 1 or given == NULL:
        return KOZYR_BAD_ARGUMENT
    for index in range(count):
        error = error or tracker_error(&trackers[index])
    if error:
        return error
    cdef kozyr_expert expert = given[0]
    expert.iterations, last = given.iterations or DEFAULT_ITERATIONS, tracked(&trackers[count - 1])
    hold(&view, &last.view, HOLDS_VIEW, last.seat, last.unseen)
    error = begin_asking(asking, &view, last, &expert)
    for index in range(0 if error else count - 1, 0, -1):
        before, last = tracked(&trackers[index - 1]), tracked(&trackers[index])
        if not leads_on_to(before, last):
            return KOZYR_IMPOSSIBLE
        if not recall_move(&asking.asked, asking.history, before, last):
            break
    return error


cdef int finish_asking(Asking* asking, int error, int level) noexcept nogil:
    error = error or (KOZYR_OK if 1 <= level <= TOP_LEVEL else KOZYR_NO_SUCH_LEVEL)
    cdef int move = error or consult_expert(&asking.asked, level)
    close_belief(&asking.belief)
    return KOZYR_OUT_OF_MEMORY if move == NO_MOVE else move


cdef public int kozyr_expert_move(
    const kozyr_position* view, int level, uint32_t iterations, uint64_t seed,
    const kozyr_stop* stop,
) noexcept nogil:
    cdef kozyr_expert expert = kozyr_expert(level, iterations, seed, stop, NULL, NULL, 0)
    cdef Asking asking
    return finish_asking(&asking, begin_asking(&asking, view, NULL, &expert), level)


cdef public int kozyr_tracker_move(
    const kozyr_tracker* trackers, int count, const kozyr_expert* expert
) noexcept nogil:
    cdef Asking asking
    cdef int error = begin_from_trackers(&asking, trackers, count, expert)
    return finish_asking(&asking, error, error or expert.level or TOP_LEVEL)


cdef public int kozyr_analyse(
    const kozyr_tracker* trackers, int count, const kozyr_expert* expert, kozyr_advice* advice,
    size_t* size,
) noexcept nogil:
    cdef Asking asking
    cdef int index, error = begin_from_trackers(&asking, trackers, count, expert)
    cdef int moves = 0 if error else asking.asked.query.move_count
    error = error or room_error(advice, size, moves)
    cdef Advice* found = NULL if error else <Advice*>malloc(moves * sizeof(Advice))
    if not error and (found == NULL or not consult_coach(&asking.asked, found)):
        error = KOZYR_OUT_OF_MEMORY
    for index in range(0 if error else moves):
        advice[index] = kozyr_advice(
            <int>found[index].move, found[index].value, found[index].error, found[index].chance
        )
    free(found)
    close_belief(&asking.belief)
    return error or moves


cdef public int kozyr_tracker_sample(
    kozyr_position* game, const kozyr_tracker* tracker, uint64_t seed
) noexcept nogil:
    cdef Rng rng = rng_seeded(seed)
    cdef const Tracker* state = tracked(tracker)
    cdef AnyGame sample
    cdef int error = KOZYR_BAD_ARGUMENT if game == NULL else tracker_error(tracker)
    error = error or fitting_error(
        sample_once(&state.view, state.unseen, &state.seen, &sample, &rng)
    )
    if not error:
        hold(game, &sample, HOLDS_GAME, NOBODY, 0)
    return error
