# Counting move sequences depth first, but a frontier of positions at a time.

from libc.stdint cimport uint64_t

from kozyr.base.noinline cimport noinline
from kozyr.base.perft cimport NO_FORM, PHASES, PHASE_KINDS
from kozyr.dispatch.perft cimport (
    last_phase, node_form, node_forms, node_size, nodes_are_whole, pack, phase, settles,
)
from kozyr.dispatch.rules cimport Position
from kozyr.dispatch.usual cimport known_to_lanes
from kozyr.search.perft.sweep cimport (
    FURTHER_DOWN, POOL, THEIR_MOVES, THE_CHILDREN, Frontier, Leaves, Sweep, file_node,
    frontier_clear,
    frontier_room, run_sweep, settle_nodes,
)
from kozyr.search.stop cimport Stop, must_stop


cdef enum:
    FRONTIER_PLIES = 12  # Each takes some 130 KB.


cdef inline uint64_t sweep_phase(
    const Position* root, Frontier* frontier, int form, Leaves leaves
) noexcept nogil:
    """Each call here is compiled with its phase a constant."""
    cdef int last = last_phase(root), now = frontier.phase & (PHASE_KINDS - 1)
    cdef size_t size = node_size(root, form)
    if now == 0 < last:
        return run_sweep(root, frontier, Sweep(0, form, leaves, size))
    if now == 1 < last:
        return run_sweep(root, frontier, Sweep(1, form, leaves, size))
    if now == 2 < last:
        return run_sweep(root, frontier, Sweep(2, form, leaves, size))
    return run_sweep(root, frontier, Sweep(last, form, leaves, size))


cdef inline uint64_t sweep_and_settle(
    const Position* root, Frontier* frontier, int form, Leaves leaves
) noexcept nogil:
    cdef uint64_t found = sweep_phase(root, frontier, form, leaves)
    if settles(root):
        found += settle_nodes(root, frontier + 1, form, leaves == THEIR_MOVES)
    return found


cdef inline uint64_t sweep_form(
    const Position* root, Frontier* frontier, int form, Leaves leaves
) noexcept nogil:
    if leaves == FURTHER_DOWN:
        return sweep_and_settle(root, frontier, form, FURTHER_DOWN)
    return sweep_and_settle(
        root, frontier, form, THE_CHILDREN if nodes_are_whole(root) else THEIR_MOVES
    )


cdef inline uint64_t sweep_once(
    const Position* root, Frontier* frontier, int form, Leaves leaves
) noexcept nogil:
    cdef int last = node_forms(root) - 1
    if form == 0 < last:
        return sweep_form(root, frontier, 0, leaves)
    if form == 1 < last:
        return sweep_form(root, frontier, 1, leaves)
    if form == 2 < last:
        return sweep_form(root, frontier, 2, leaves)
    return sweep_form(root, frontier, last, leaves)


cdef inline bint finds_work(Frontier* frontier) noexcept nogil:
    """Choose the phase to work on, if any node has a move left."""
    cdef int index
    if frontier.pending_size:
        return True
    for index in range(PHASES):
        if frontier.fresh_end[index] != frontier.fresh[index]:
            frontier.phase = index
            return True
    return False


cdef inline bint suits_frontiers(const Position* game, bint bulk) noexcept nogil:
    """Whole nodes are for playing the last ply, and the others for counting it."""
    return bulk != nodes_are_whole(game) and known_to_lanes(game) and node_form(game) != NO_FORM


cdef inline bint count_in_frontiers(
    const Position* root, int depth, bint bulk, Frontier* frontiers, Stop* stop, uint64_t* leaves
) noexcept nogil:
    """Add to `leaves`, unless stopped. The game is not over, and `depth` is 2 or more."""
    cdef uint64_t (*sweep)(const Position*, Frontier*, int, Leaves) noexcept nogil
    sweep = sweep_once[Position]
    noinline(&sweep)
    cdef int form = node_form(root)
    cdef size_t size = node_size(root, form)
    cdef int ply, last = depth - 1 - bulk  # The deepest ply in which moves are made.
    cdef int first = 0  # No ply before it has a move left.
    cdef Frontier* frontier
    for ply in range(last + 2):
        frontier_clear(frontiers + ply)
    pack(root, frontiers.end, NULL, 0, 0, form)
    file_node(frontiers, frontiers.end, phase(root))
    ply = 0
    while first <= last:
        frontier = frontiers + ply
        if not finds_work(frontier):
            frontier_clear(frontier)
            first += ply == first
            ply = max(ply - 1, first)
        elif must_stop(stop, POOL // 8):
            return False
        elif ply < last:
            sweep(root, frontier, form, FURTHER_DOWN)
            ply += frontier_room(frontier + 1, size) < POOL // 4
        else:
            leaves[0] += sweep(root, frontier, form, THEIR_MOVES if bulk else THE_CHILDREN)
            frontier_clear(frontier + 1)
    return True
