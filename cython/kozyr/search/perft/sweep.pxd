# One ply of perft: a pool of nodes, and the sweeps that make their children.
# base/perft.pxd has the terms.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport lowest, rarely, without_lowest
from kozyr.base.perft cimport PHASES, UNSETTLED, Choice
from kozyr.base.seats cimport NOBODY
from kozyr.dispatch.perft cimport (
    first_choice, mend, most_variants, next_choice, pack, phase, play_choice, settle, settles,
    unpack,
)
from kozyr.dispatch.rules cimport Position, move_count


cdef enum:
    POOL = 1024  # In nodes.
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


cdef enum Leaves:
    FURTHER_DOWN  # The children are kept.
    THEIR_MOVES
    THE_CHILDREN


# It is passed by value to inlined code, so a branch on a constant field costs nothing.
cdef struct Sweep:
    int phase
    int form
    Leaves leaves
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


cdef inline void file_node(Frontier* frontier, const void* node, int in_phase) noexcept nogil:
    frontier.fresh_end[in_phase][0] = node
    frontier.fresh_end[in_phase] += 1


cdef inline void arrive(
    Position* child, const void* parent, uint64_t word, Sweep sweep, Frontier* below, Made* made
) noexcept nogil:
    if sweep.leaves == THE_CHILDREN:  # Each is stored, so that no part of its move is dropped.
        pack(child, made.end, parent, word, sweep.phase, sweep.form)
        made.leaves += 1
    elif not settles(child) and rarely(child.turn == NOBODY):
        pass
    elif sweep.leaves == THEIR_MOVES and child.turn != NOBODY:
        mend(child, parent, sweep.phase, sweep.form)
        made.leaves += move_count(child)
    else:
        pack(child, made.end, parent, word, sweep.phase, sweep.form)
        file_node(below, made.end, <int>UNSETTLED if child.turn == NOBODY else phase(child))
        made.end += sweep.node_size


cdef inline uint64_t settle_nodes(
    const Position* root, Frontier* frontier, int form, bint counts
) noexcept nogil:
    """Each is settled in its place. If it `counts`, this returns their moves instead."""
    cdef Position game = root[0]
    cdef const void** end = frontier.fresh_end[<int>UNSETTLED]
    cdef const void** node = frontier.fresh[<int>UNSETTLED]
    cdef uint64_t leaves = 0
    frontier.fresh_end[<int>UNSETTLED] = node
    while node < end:
        unpack(&game, node[0], UNSETTLED, form)
        settle(&game, node[0])
        if rarely(game.turn == NOBODY):
            pass
        elif counts:
            leaves += move_count(&game)
        else:
            pack(&game, <void*>node[0], NULL, 0, 0, form)
            file_node(frontier, node[0], phase(&game))
        node += 1
    return leaves


cdef inline uint64_t make_children(
    Position* game, Pending parent, bint first, Sweep sweep, Frontier* below, Made* made
) noexcept nogil:
    """Play each variant of one choice, and return the next choice's word."""
    unpack(game, parent.node, sweep.phase, sweep.form)
    cdef Choice choice = (
        first_choice(game, sweep.phase) if first else next_choice(game, sweep.phase, parent.word)
    )
    while choice.variants:
        if most_variants(game) > 1:
            unpack(game, parent.node, sweep.phase, sweep.form)
        play_choice(game, sweep.phase, first, choice.word, lowest(choice.variants))
        arrive(game, parent.node, choice.word, sweep, below, made)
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
