# Counting move sequences depth first, but a frontier of positions at a time.

from libc.stdint cimport uint64_t

from kozyr.base.noinline cimport noinline
from kozyr.base.perft cimport PHASES
from kozyr.dispatch.perft cimport last_phase, node_size, packs_other_rules
from kozyr.dispatch.rules cimport Position
from kozyr.dispatch.usual cimport is_usual
from kozyr.search.perft.sweep cimport (
    POOL, Frontier, Made, Sweep, frontier_add, frontier_clear, frontier_room, run_sweep,
)
from kozyr.search.stop cimport Stop, must_stop


cdef enum:
    FRONTIER_PLIES = 12  # Each takes some 50 KB.


cdef inline uint64_t sweep_phase(
    const Position* root, Frontier* frontier, bint usual, bint counts, size_t size
) noexcept nogil:
    """Each call here is compiled with its phase a constant."""
    cdef int last = last_phase(root), now = frontier.phase
    if now == 0 < last:
        return run_sweep(root, frontier, Sweep(0, usual, counts, size))
    if now == 1 < last:
        return run_sweep(root, frontier, Sweep(1, usual, counts, size))
    if now == 2 < last:
        return run_sweep(root, frontier, Sweep(2, usual, counts, size))
    return run_sweep(root, frontier, Sweep(last, usual, counts, size))


cdef inline uint64_t sweep_once(
    const Position* root, Frontier* frontier, bint usual, bint counts, size_t size
) noexcept nogil:
    usual |= not packs_other_rules(root)
    if usual and counts:
        return sweep_phase(root, frontier, True, True, size)
    if usual:
        return sweep_phase(root, frontier, True, False, size)
    if counts:
        return sweep_phase(root, frontier, False, True, size)
    return sweep_phase(root, frontier, False, False, size)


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


cdef inline bint suits_frontiers(const Position* game) noexcept nogil:
    return node_size(game, is_usual(game)) != 0


cdef inline bint count_in_frontiers(
    const Position* root, int depth, Frontier* frontiers, Stop* stop, uint64_t* leaves
) noexcept nogil:
    """Add to `leaves`, unless stopped. The game is not over, and `depth` is 2 or more."""
    cdef uint64_t (*sweep)(const Position*, Frontier*, bint, bint, size_t) noexcept nogil
    sweep = sweep_once[Position]
    noinline(&sweep)
    cdef bint usual = is_usual(root)
    cdef size_t size = node_size(root, usual)
    cdef int ply, last = depth - 2  # The deepest ply in which moves are made.
    cdef int first = 0  # No ply before it has a move left.
    cdef Frontier* frontier
    for ply in range(depth):
        frontier_clear(frontiers + ply)
    cdef Made made = Made(0, frontiers.end)
    frontier_add(root, frontiers, Sweep(0, usual, False, size), &made)
    ply = 0
    while first <= last:
        frontier = frontiers + ply
        if not finds_work(frontier):
            frontier_clear(frontier)
            first += ply == first
            ply = max(ply - 1, first)
        elif must_stop(stop, POOL // 8):
            return False
        else:
            leaves[0] += sweep(root, frontier, usual, ply == last, size)
            ply += frontier_room(frontier + 1, size) < POOL // 4
    return True
