# The searches from a view, as a Python call.

from cpython.mem cimport PyMem_Free
from libc.stdint cimport UINT64_MAX, uint32_t, uint64_t
from libc.stdlib cimport free

from kozyr.base.atomics cimport raise_flag
from kozyr.bindings.consulting cimport ask_for_move
from kozyr.bindings.twins.any_search cimport any_bot_settings, any_search_view
from kozyr.dispatch.any_game cimport AnyGame, any_copy
from kozyr.search.match_chance cimport CERTAIN
from kozyr.search.mcts.ismcts cimport Tree, plant_tree
from kozyr.search.mcts.query cimport Query, add_results
from kozyr.search.mcts.rollout cimport Rollout
from kozyr.search.solver.state cimport Search, begin_search, open_search, search_free
from kozyr.search.stop cimport Stop, share_spent, stop_when
from kozyr.tracking.sampler cimport Source

WON_MATCH = <int>CERTAIN  # As a gain.


cdef int ask_about(given, AnyGame* position, Query* query) except -1:
    cdef Source source
    read_source(given, &source)
    any_copy(position, &source.position)
    if not ask_for_move(query, &source):
        raise ValueError("this seat has no move to make")
    return 0


# A search in parts that share nothing: the trees of ISMCTS, or runs of PIMC's samples.
cdef struct Parts:
    AnyGame view
    Query whole
    Rollout rollout
    int count
    int workers
    size_t tree_bytes  # 0 for PIMC.
    float exploration
    double table_bytes
    Query* totals  # For each worker.
    bint out_of_memory
    bint policy_failed


cdef void search_parts(void* task, int worker, Clock* clock) noexcept nogil:
    cdef Parts* parts = <Parts*>task
    cdef Stop stop = stop_when(time_spent, clock)
    cdef Rollout rollout = parts.rollout
    cdef Tree tree = Tree(NULL, 0, 0, 0)
    cdef Search solver
    cdef Query query
    cdef double spent
    cdef int part = worker
    open_search(&solver, parts.table_bytes)
    begin_search(&solver, UINT64_MAX, &stop)
    rollout.solver = &solver
    while part < parts.count and not solver.out_of_memory:
        spent = share_spent(&stop)
        if part != worker and spent >= 1:
            break
        stop.until = min(spent + (1 - spent) / ((parts.count - 1 - part) // parts.workers + 1), 1)
        query = parts.whole
        query.first = parts.whole.wanted * part // parts.count
        query.wanted = parts.whole.wanted * (part + 1) // parts.count - query.first
        if not parts.tree_bytes:
            any_search_view(&parts.view, &query, NULL, &rollout, &stop)
        elif plant_tree(&tree, parts.tree_bytes, query.wanted, parts.exploration):
            any_search_view(&parts.view, &query, &tree, &rollout, &stop)
            free(tree.nodes)
        else:
            solver.out_of_memory = True
        add_results(&parts.totals[worker], &query)
        part += parts.workers
        if query.sampler_failed or rollout.policy.failed:
            parts.policy_failed |= rollout.policy.failed
            raise_flag(clock.cancelled)
    if solver.out_of_memory:
        parts.out_of_memory = True
    search_free(&solver)


def search(
    view, rollouts, *, uint64_t seed, uint32_t iterations, double seconds,
    unsigned short count=1, unsigned short threads=1, solve_cards=0, double table_bytes=0,
    uint32_t tree_bytes=0, float exploration=0, tuple standing=None,
):
    """The iterations done, and the visits and total gain of each move, over `count` parts.

    With room for a tree it is ISMCTS, and without it PIMC. None is the game's own `solve_cards`.
    """
    cdef Parts parts
    cdef Clock clock
    cdef int worker, cancelled = False
    start_clock(&clock, &cancelled, seconds)
    ask_about(view, &parts.view, &parts.whole)
    read_standing(standing, &parts.whole, &parts.view)
    parts.whole.seed, parts.whole.wanted = seed, iterations
    parts.rollout = read_rollouts(rollouts, &parts.view)
    parts.rollout.solve_cards = (
        any_bot_settings(&parts.view).solve_cards if solve_cards is None else solve_cards
    )
    parts.count, parts.workers = count, max(min(threads, count), 1)
    parts.tree_bytes, parts.exploration, parts.table_bytes = tree_bytes, exploration, table_bytes
    parts.out_of_memory = parts.policy_failed = False
    parts.totals = <Query*>allocate(parts.workers * sizeof(Query))
    try:
        for worker in range(parts.workers):
            parts.totals[worker] = parts.whole
        do_shares(search_parts, &parts, parts.workers, &clock)
        for worker in range(parts.workers):
            add_results(&parts.whole, &parts.totals[worker])
    finally:
        PyMem_Free(parts.totals)
    if parts.out_of_memory:
        raise MemoryError("could not allocate the search's memory")
    if parts.whole.sampler_failed or parts.policy_failed:
        raise policy_failed() if parts.policy_failed else sampler_failed()
    cdef Query* total = &parts.whole
    return total.done, [(total.visits[i], total.gains[i]) for i in range(total.move_count)]
