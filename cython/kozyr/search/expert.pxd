# How ExpertBot chooses: by ISMCTS, among the moves that the solver has not ruled out.

from libc.stdint cimport uint16_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from kozyr.base.bot_settings cimport BotSettings
from kozyr.dispatch.game cimport sides
from kozyr.dispatch.players cimport bot_settings
from kozyr.dispatch.rules cimport MAX_MOVES, Position
from kozyr.search.alphabeta cimport Search, begin_search, open_search, search_free
from kozyr.search.answer cimport Answer, solve_root
from kozyr.search.from_view cimport fixed_sample, narrow_by_chance, search_view
from kozyr.search.ismcts cimport Tree, plant_tree
from kozyr.search.players cimport player_with
from kozyr.search.query cimport Query
from kozyr.search.rollout cimport Rollout, rollout_by
from kozyr.search.stop cimport Stop, share_spent


cdef enum:
    NODES_AN_ITERATION = 25  # The solver visits about this many in the time of one rollout.
    EXPERT_BYTES = 1 << 24  # For its transposition table, and then for its tree.


cdef inline bint is_open_ending(const Position* view, const Query* query) noexcept nogil:
    """Every unseen card must be in one hand."""
    cdef int seat
    if sides(view) != 2 or query.seat != view.turn or not bot_settings(view).solves_endings:
        return False
    for seat in range(view.rules.players):
        if seat != query.seat and not query.unseen & ~view.hands[seat]:
            return True
    return False


cdef inline void solve_sample(
    const Position* view, const Query* query, bint all_moves, Answer* found, Search* solver,
    Stop stop,
) noexcept nogil:
    """With half of the iterations, and half of the time that is left."""
    cdef Position game = fixed_sample(view, query.unseen)
    stop.until = 0.5 * (1 + min(share_spent(&stop), 1.0))
    begin_search(solver, (query.wanted * NODES_AN_ITERATION >> 1) + 1, &stop)
    solve_root(&game, all_moves, found, solver)


cdef inline int sound_moves(
    const Position* view, const Query* query, uint16_t* moves, Search* solver, Stop* stop
) noexcept nogil:
    """A winning move, or the drawing ones. None in a position that is lost or unsolved."""
    cdef Answer found
    cdef int index, size = 0
    solve_sample(view, query, False, &found, solver, stop[0])
    moves[0] = found.line.moves[0]
    if found.lower < 0:
        return 0
    if found.lower == found.upper == 0:
        solve_sample(view, query, True, &found, solver, stop[0])
        for index in range(found.valued):
            if not found.gains[index]:
                moves[size] = found.moves[index]
                size += 1
    return max(size, 1)


cdef inline void sort_by_visits(Query* query) noexcept nogil:
    cdef int done, at
    for done in range(query.move_count):
        for at in range(done, 0, -1):
            if query.visits[at] < query.visits[at - 1] or (
                query.visits[at] == query.visits[at - 1] and query.gains[at] <= query.gains[at - 1]
            ):
                break
            query.moves[at], query.moves[at - 1] = query.moves[at - 1], query.moves[at]
            query.visits[at], query.visits[at - 1] = query.visits[at - 1], query.visits[at]
            query.gains[at], query.gains[at - 1] = query.gains[at - 1], query.gains[at]


cdef inline bint rank_as_expert(const Position* view, Query* query, Stop* stop) noexcept nogil:
    """Cut the query's moves to those worth playing, best first. False if there is no memory."""
    cdef BotSettings settings = bot_settings(view)
    cdef Rollout rollout = rollout_by(player_with(settings.rollout_style))
    cdef uint16_t moves[MAX_MOVES]
    cdef Search solver
    cdef Tree tree
    cdef int size
    narrow_by_chance(view, query)
    if is_open_ending(view, query):
        open_search(&solver, EXPERT_BYTES)
        size = sound_moves(view, query, moves, &solver, stop)
        search_free(&solver)
        if solver.out_of_memory:
            return False
        if size:
            memcpy(query.moves, moves, size * sizeof(uint16_t))
            query.move_count = size
    if query.move_count == 1:
        return True
    if not plant_tree(&tree, EXPERT_BYTES, query.wanted, 1):
        return False
    query.rivals.greedy_odds, rollout.win_bonus = settings.greedy_odds, settings.win_bonus
    search_view(view, query, &tree, &rollout, stop)
    free(tree.nodes)
    sort_by_visits(query)
    return True
