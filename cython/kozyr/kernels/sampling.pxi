# The searches from a view, and the greedy player, as Python calls.

from cpython.mem cimport PyMem_Free
from libc.stdint cimport UINT64_MAX, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from kozyr._native cimport Cancel, ViewCore, allocate
from kozyr.core.any_game cimport DURAK, PISTI, AnyGame, any_moves, common
from kozyr.core.game cimport MAX_MOVES, Position
from kozyr.core.seats cimport NOBODY, side_count
from kozyr.search.greedy cimport greedy_move
from kozyr.search.ismcts cimport Node, Tree, run_ismcts
from kozyr.search.pimc cimport Inquiry, run_pimc
from kozyr.search.rollout cimport GREEDY_STYLE, TUNED_STYLE, Rollout
from kozyr.search.specialise cimport is_usual
from kozyr.search.table cimport NO_MOVE
from kozyr.search.watch cimport Watch, watch_for


cdef int open_inquiry(Inquiry* inquiry, ViewCore view, AnyGame* position) except -1:
    memset(inquiry, 0, sizeof(Inquiry))
    inquiry.unseen = view.snapshot(position)
    inquiry.seat = view.viewer
    if view.viewer != NOBODY:
        inquiry.move_count = any_moves(position, view.viewer, inquiry.moves)
    if not inquiry.move_count:
        raise ValueError("this seat has no move to make")
    return 0


cdef void inquire(
    const Position* view, Inquiry* inquiry, Tree* tree, Rollout* rollout, Watch* watch
) noexcept nogil:
    rollout.usual = is_usual(view)
    if tree.nodes == NULL:
        run_pimc(view, inquiry, rollout, watch)
    else:
        run_ismcts(view, inquiry, tree, rollout, watch)


def search(
    ViewCore view not None, player, Searcher solver not None, Cancel cancel not None, *,
    uint64_t seed, uint64_t first, uint64_t iterations, double seconds, int solve_cards=0,
    int win_bonus=0, bint opening=False, uint32_t tree_bytes=0, float exploration=0,
    int simple_odds=0,
):
    """The iterations done, and the visits and total gain of each move.

    With room for a tree it is ISMCTS, and without it PIMC. `player` is a style, a rate of
    slips and packed weights. With `opening`, PIMC leaves even the first move to the player.
    """
    cdef AnyGame position
    cdef Inquiry inquiry
    cdef Rollout rollout
    cdef Tree tree = Tree(
        NULL, 0, min(tree_bytes // sizeof(Node), iterations + 1), exploration
    )
    cdef Watch watch = watch_for(&cancel.raised, seconds)
    open_inquiry(&inquiry, view, &position)
    inquiry.seed, inquiry.first, inquiry.wanted = seed, first, iterations
    if opening and not tree.capacity:
        inquiry.move_count, inquiry.moves[0] = 1, NO_MOVE
    table = common(&position)
    rollout.player.style, rollout.player.slips, weights = player
    if rollout.player.style >= TUNED_STYLE:
        read_weights(rollout.player.weights, sizeof(rollout.player.weights), weights)
    rollout.simpleton.style, rollout.simpleton.slips = GREEDY_STYLE, 16
    rollout.simple_odds = simple_odds
    rollout.solve_cards = solve_cards if side_count(table.players, table.teams) == 2 else 0
    rollout.win_bonus = win_bonus
    rollout.search = &solver.search
    solver.occupy()
    try:
        if tree.capacity:
            tree.nodes = <Node*>allocate(tree.capacity * sizeof(Node))
        with nogil:
            begin_search(rollout.search, UINT64_MAX, &watch)
            if position.kind == PISTI:
                inquire(&position.of.pisti, &inquiry, &tree, &rollout, &watch)
            elif position.kind == DURAK:
                inquire(&position.of.durak, &inquiry, &tree, &rollout, &watch)
            else:
                inquire(&position.of.dost, &inquiry, &tree, &rollout, &watch)
        solver.check_outcome()
    finally:
        PyMem_Free(tree.nodes)
        solver.vacate()
    return inquiry.done, [(inquiry.visits[i], inquiry.gains[i]) for i in range(inquiry.move_count)]


def greedy(ViewCore view not None):
    """The id of the greedy player's move."""
    cdef AnyGame position
    cdef uint16_t moves[MAX_MOVES]
    view.snapshot(&position)
    if view.viewer == NOBODY or not any_moves(&position, view.viewer, moves):
        raise ValueError("this seat has no move to make")
    if position.kind == PISTI:
        return greedy_move(&position.of.pisti, view.viewer)
    if position.kind == DURAK:
        return greedy_move(&position.of.durak, view.viewer)
    return greedy_move(&position.of.dost, view.viewer)
