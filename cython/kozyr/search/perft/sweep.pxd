# One ply of perft: a pool of nodes, and the sweeps that make their children.
# base/perft.pxd has the terms.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport lowest, rarely, without_lowest
from kozyr.base.perft cimport PHASES, Choice
from kozyr.base.seats cimport NOBODY
from kozyr.dispatch.perft cimport (
    first_choice, mend, most_variants, next_choice, pack, phase, play_choice, unpack,
)
from kozyr.dispatch.rules cimport Position, move_count
from kozyr.dispatch.usual cimport assume_usual_options


cdef enum:
    POOL = 512  # In nodes.
    POOL_WORDS = POOL * 6


cdef struct Pending:
    const void* node
    uint64_t word


cdef struct Frontier:
    char* end  # Of the nodes in the pool.
    int phase  # That of the pending nodes.
    int pending_size
    const void** fresh_end[PHASES]
    const void* fresh[PHASES][POOL]  # The nodes that no move has been made in.
    Pending pending[POOL]
    uint64_t pool[POOL_WORDS]


# It is passed by value to inlined code, so a branch on a constant field costs nothing.
cdef struct Sweep:
    int phase
    bint usual
    bint counts  # The children are not kept: their moves are the leaves.
    size_t node_size


cdef struct Made:
    uint64_t leaves
    char* end


cdef inline void frontier_clear(Frontier* frontier) noexcept nogil:
    cdef int index
    frontier.end, frontier.pending_size = <char*>frontier.pool, 0
    for index in range(PHASES):
        frontier.fresh_end[index] = frontier.fresh[index]


cdef inline int frontier_room(const Frontier* frontier, size_t node_size) noexcept nogil:
    cdef size_t usable = min(sizeof(frontier.pool), POOL * node_size)
    return <int>((usable - (frontier.end - <char*>frontier.pool)) // node_size)


cdef inline void frontier_add(
    const Position* game, Frontier* frontier, Sweep sweep, Made* made
) noexcept nogil:
    cdef int its_phase = phase(game)
    pack(game, made.end, sweep.usual)
    frontier.fresh_end[its_phase][0] = made.end
    frontier.fresh_end[its_phase] += 1
    made.end += sweep.node_size


cdef inline void restore(Position* game, const void* node, Sweep sweep) noexcept nogil:
    if sweep.usual:
        assume_usual_options(game)
    unpack(game, node, sweep.phase, sweep.usual)


cdef inline void arrive(Position* child, Sweep sweep, Frontier* below, Made* made) noexcept nogil:
    if rarely(child.turn == NOBODY):
        return
    if not sweep.counts:
        frontier_add(child, below, sweep, made)
        return
    if sweep.usual:
        mend(child)
    made.leaves += move_count(child)


cdef inline uint64_t make_children(
    Position* game, Pending parent, bint first, Sweep sweep, Frontier* below, Made* made
) noexcept nogil:
    """Play each variant of one choice, and return the next choice's word."""
    restore(game, parent.node, sweep)
    cdef Choice choice = (
        first_choice(game, sweep.phase) if first else next_choice(game, sweep.phase, parent.word)
    )
    while choice.variants:
        if most_variants(game) > 1:
            restore(game, parent.node, sweep)
        play_choice(game, sweep.phase, first, choice.word, lowest(choice.variants))
        arrive(game, sweep, below, made)
        choice.variants = without_lowest(choice.variants)
    return choice.rest


cdef inline uint64_t run_sweep(
    const Position* root, Frontier* frontier, Sweep sweep
) noexcept nogil:
    """Make a choice in nodes of one phase, while there is room below. Return the leaves counted."""
    cdef Position game = root[0]
    cdef Frontier* below = frontier + 1
    cdef int most = frontier_room(below, sweep.node_size) // most_variants(root)
    cdef Made made = Made(0, below.end)
    cdef const void** fresh = frontier.fresh_end[frontier.phase]
    cdef const void** node = fresh - min(fresh - frontier.fresh[frontier.phase], most)
    cdef Pending* end = frontier.pending + frontier.pending_size
    cdef Pending* entry = end if node < fresh else end - min(frontier.pending_size, most)
    cdef Pending* kept = entry
    cdef Pending parent
    frontier.fresh_end[frontier.phase] = node
    while node < fresh:
        parent = Pending(node[0], 0)
        parent.word = make_children(&game, parent, True, sweep, below, &made)
        kept[0] = parent
        kept += parent.word != 0
        node += 1
    while entry < end:
        parent = entry[0]
        parent.word = make_children(&game, parent, False, sweep, below, &made)
        kept[0] = parent
        kept += parent.word != 0
        entry += 1
    frontier.pending_size, below.end = <int>(kept - frontier.pending), made.end
    return made.leaves
