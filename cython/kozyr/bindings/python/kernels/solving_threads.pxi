# One solve on several threads. search/solver/deferred_moves.pxd says how they divide the work.
#
# A shared table cannot grow, so they work in rounds, each longer than all before it, and the table
# grows between them. A round starts from the root again, and the table takes it to where the last
# one stopped. The first thread to finish gives the answer.

from cpython.mem cimport PyMem_Free
from libc.stdint cimport uint64_t
from libc.string cimport memset

from kozyr._native cimport allocate
from kozyr.base.atomics cimport is_raised, raise_flag
from kozyr.bindings.twins.any_search cimport any_solve_root
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.search.solver.answer cimport Answer
from kozyr.search.solver.deferred_moves cimport InProgress
from kozyr.search.solver.state cimport Search, open_search, search_free
from kozyr.search.solver.transpositions cimport table_grow
from kozyr.search.stop cimport Stop, must_stop, share_spent, stop_when


cdef enum:
    NODES_ALONE = 20000  # A millisecond or two: it is not worth starting threads for less.
    NODES_AN_ENTRY = 3


cdef struct Teammate:
    AnyGame root
    Search search
    Answer found


cdef struct Team:
    InProgress in_progress
    Teammate* mates
    bint all_moves


cdef void solve_as_teammate(void* task, int number, Clock* clock) noexcept nogil:
    cdef Team* team = <Team*>task
    cdef Teammate* mate = team.mates + number
    cdef Stop stop = stop_when(time_spent, clock)
    mate.search.stop = &stop
    any_solve_root(&mate.root, team.all_moves, &mate.found, &mate.search)
    if not mate.search.stopped or mate.search.nodes < mate.search.max_nodes:  # No round can help.
        raise_flag(clock.cancelled)


cdef bint grow_for(Search* search, uint64_t nodes) noexcept nogil:
    """False if the time ran out first."""
    cdef size_t entries = min(search.table.stored + nodes // NODES_AN_ENTRY, <size_t>-1)
    table_grow(&search.table, entries)
    while search.table.unsplit:
        if must_stop(search.stop, 4):
            return False
        table_grow(&search.table, entries)
    return share_spent(search.stop) < 1


cdef inline bint says_more(const Answer* one, const Answer* other) noexcept nogil:
    cdef int doubt = one.upper - one.lower, other_doubt = other.upper - other.lower
    return doubt < other_doubt or (doubt == other_doubt and one.valued >= other.valued)


cdef int play_round(
    Team* team, int size, uint64_t nodes, Answer* found, Search* lead, Clock* clock
) except -1:
    cdef Search* search
    cdef int number
    cdef size_t stored = lead.table.stored
    memset(&team.in_progress, 0, sizeof(InProgress))
    for number in range(size):
        search = &team.mates[number].search
        search.table = lead.table
        search.table.max_buckets = lead.table.buckets
        search.nodes, search.max_nodes, search.stopped = 0, nodes // size, False
    do_shares(solve_as_teammate, team, size, clock)
    for number in range(size):
        search = &team.mates[number].search
        if not search.stopped or (lead.stopped and says_more(&team.mates[number].found, found)):
            found[0], lead.stopped = team.mates[number].found, search.stopped
        lead.nodes += search.nodes
        lead.table.stored += search.table.stored - stored
        lead.out_of_memory |= search.out_of_memory
    return 0


cdef int solve_in_threads(
    AnyGame* root, bint all_moves, Answer* found, Search* lead, int size, Clock* clock
) except -1:
    """`lead` has the table and the budget, and is left as if it had done all the work."""
    cdef uint64_t nodes, max_nodes = lead.max_nodes
    cdef Team team
    cdef Search* search
    cdef int number
    lead.max_nodes = min(max_nodes, <uint64_t>NODES_ALONE)
    with nogil:
        any_solve_root(root, all_moves, found, lead)
    raise_signal()
    if lead.nodes < NODES_ALONE or not lead.stopped:
        return 0
    team.mates, team.all_moves = <Teammate*>allocate(size * sizeof(Teammate)), all_moves
    for number in range(size):
        team.mates[number].root, search = root[0], &team.mates[number].search
        open_search(search, 0)
        search.weights, search.in_progress = lead.weights, &team.in_progress
        search.own_bits = <uint64_t>(number + 1) << 40
    try:
        while max_nodes - lead.nodes >= <uint64_t>size and not is_raised(clock.cancelled):
            nodes = max_nodes - lead.nodes
            with nogil:
                if not grow_for(lead, min(nodes, 3 * lead.nodes)):
                    break
            if lead.table.buckets < lead.table.max_buckets:
                nodes = min(nodes, 3 * lead.nodes)
            play_round(&team, size, nodes, found, lead, clock)
    finally:
        for number in range(size):
            team.mates[number].search.table.block = NULL
            search_free(&team.mates[number].search)
        PyMem_Free(team.mates)
    return raise_signal()
