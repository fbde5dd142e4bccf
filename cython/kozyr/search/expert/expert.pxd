# How ExpertBot chooses at each level, and what the coach says of each move.

from libc.stdint cimport uint16_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memmove, memset

from kozyr.base.bits cimport bit
from kozyr.base.moves cimport NO_MOVE
from kozyr.base.rng cimport Rng, rng_below, rng_stream
from kozyr.base.seats cimport MAX_SEATS
from kozyr.dispatch.calls cimport call_greedy_move
from kozyr.dispatch.game cimport sides
from kozyr.dispatch.inputs cimport make_duel
from kozyr.dispatch.players cimport bot_settings
from kozyr.dispatch.rules cimport Position, has_secrets
from kozyr.search.expert.endings cimport duel_returns, is_open
from kozyr.search.expert.network cimport Network
from kozyr.search.expert.race cimport Estimate
from kozyr.search.expert.rollouts cimport (
    EXPERT_BYTES, NODES_A_RUN, WORK_AN_ITERATION, Expert, evaluate_by_rollouts,
)
from kozyr.search.expert.values cimport aim_at_match, evaluator_with, exact_value
from kozyr.search.mcts.from_view cimport narrow_by_chance, search_view
from kozyr.search.mcts.ismcts cimport Tree, plant_tree
from kozyr.search.mcts.query cimport Query
from kozyr.search.mcts.rollout cimport rollout_by
from kozyr.search.playout.players cimport player_with, shuffle_moves
from kozyr.search.solver.answer cimport Answer, solve_root
from kozyr.search.solver.state cimport begin_search, open_search, search_free
from kozyr.search.stop cimport Stop, share_spent


cdef enum:
    TOP_LEVEL = 5
    QUICK_ITERATIONS = 300  # Without a network, even a weak level must search a little.
    # An ending of up to so many cards may take so many times the budget. Few need it, and a miss
    # throws away a win. Larger ones would seldom be solved even so.
    OVERDRAFT_CARDS = 20
    OVERDRAFT = 32
    GREEDY_SAMPLES = 96  # Of 256, in a search without a network. In the rest, the rivals search.


cdef struct Level:
    int habit  # How many moves of 100 are the greedy player's.
    bint solves_endings
    bint searches


cdef inline Level level_numbered(int number) noexcept nogil:
    cdef int habit = 100 if number == 1 else 49 if number == 2 else 13 if number == 3 else 0
    return Level(habit, number >= 4, number == TOP_LEVEL)


cdef inline void open_expert(
    const Position* view, Expert* expert, const Network* network, Stop* stop
) noexcept nogil:
    """It has no history yet. The network suits the view, or is NULL."""
    memset(expert, 0, sizeof(Expert))
    open_search(&expert.solver, EXPERT_BYTES)
    expert.solver.stop = stop
    expert.evaluator = evaluator_with(view, network)
    expert.rollout = rollout_by(player_with(bot_settings(view).rollout_style))


cdef inline void choose_aim(
    const Position* view, const Query* query, Expert* expert
) noexcept nogil:
    if query.match.counts:
        aim_at_match(view, query.unseen, query.seat, &query.match, &expert.evaluator)


cdef inline bint is_in_no_doubt(const Position* view, const Query* query) noexcept nogil:
    """Every unseen card must be in one hand, and the seat is on turn."""
    cdef int seat
    if query.seat != view.turn or has_secrets(view):
        return False
    for seat in range(view.rules.players):
        if seat != query.seat and not query.unseen & ~view.hands[seat]:
            return True
    return False


cdef inline bint solve_view(
    const Position* view, const Query* query, bint all_moves, Answer* found, Expert* expert
) noexcept nogil:
    """It counts as half of the work that is left at most, and may take half of the time. False if
    the position is not the solver's."""
    cdef Position game = view[0]
    cdef Stop* whole = expert.solver.stop
    cdef Stop stop = whole[0]
    cdef uint64_t work = query.wanted * WORK_AN_ITERATION
    if not is_in_no_doubt(view, query) or not (sides(view) == 2 or make_duel(&game)):
        return False
    stop.until = 0.5 * (1 + min(share_spent(&stop), 1.0))
    work -= min(work, expert.evaluator.work)
    cdef int halves = 2 * OVERDRAFT if is_open(&game, OVERDRAFT_CARDS) else 1
    begin_search(&expert.solver, (min(work, bit(40)) * NODES_A_RUN * halves >> 1) + 1, &stop)
    solve_root(&game, all_moves, found, &expert.solver)
    expert.solver.stop = whole
    expert.evaluator.work += min(expert.solver.nodes // NODES_A_RUN, work >> 1)
    return True


cdef inline void keep_sound_moves(
    const Position* view, Query* query, Expert* expert
) noexcept nogil:
    """Cut the query's moves to a winning one, or the drawing ones, if the solver finds any."""
    cdef Answer found
    cdef int index, size = 0
    if not solve_view(view, query, False, &found, expert) or found.lower < 0:
        return
    query.moves[0] = found.line.moves[0]
    if found.lower == found.upper == 0:
        solve_view(view, query, True, &found, expert)
        for index in range(found.valued):
            if not found.gains[index]:
                query.moves[size] = found.moves[index]
                size += 1
    query.move_count = max(size, 1)


cdef inline int search_without_network(
    const Position* view, Query* query, Expert* expert
) noexcept nogil:
    cdef Tree tree
    cdef int index, best = 0
    if not plant_tree(&tree, EXPERT_BYTES, query.wanted, 1):
        expert.solver.out_of_memory = True
        return NO_MOVE
    expert.rollout.win_bonus = 0 if query.match.counts else bot_settings(view).win_bonus
    query.rivals.greedy_odds = GREEDY_SAMPLES
    search_view(view, query, &tree, &expert.rollout, expert.solver.stop)
    free(tree.nodes)
    for index in range(query.move_count):
        if query.visits[index] > query.visits[best] or (
            query.visits[index] == query.visits[best] and query.gains[index] > query.gains[best]
        ):
            best = index
    return query.moves[best]


cdef inline int considered_move(
    const Position* view, Query* query, Expert* expert, Level level
) noexcept nogil:
    cdef Estimate* estimates
    cdef int move
    if level.solves_endings and bot_settings(view).solves_endings:
        keep_sound_moves(view, query, expert)
    if query.move_count == 1 or expert.solver.out_of_memory:
        return query.moves[0]
    if not level.searches:
        query.wanted = min(query.wanted, <uint64_t>QUICK_ITERATIONS)
        query.wanted *= expert.evaluator.network == NULL
    if expert.evaluator.network == NULL:
        return search_without_network(view, query, expert)
    estimates = <Estimate*>malloc(query.move_count * sizeof(Estimate))
    if estimates == NULL:
        expert.solver.out_of_memory = True
        return NO_MOVE
    evaluate_by_rollouts(view, query, expert, estimates, True)
    move = estimates[0].move
    free(estimates)
    return move


cdef inline int expert_move(
    const Position* view, Query* query, Expert* expert, int level
) noexcept nogil:
    """NO_MOVE if there is no memory."""
    cdef Rng rng = rng_stream(query.seed, level)
    cdef int move
    choose_aim(view, query, expert)
    narrow_by_chance(view, query)
    if query.move_count > 1 and <int>rng_below(&rng, 100) < level_numbered(level).habit:
        return call_greedy_move(view, query.seat)
    shuffle_moves(query.moves, query.move_count, &rng)
    move = considered_move(view, query, expert, level_numbered(level))
    search_free(&expert.solver)
    return NO_MOVE if expert.solver.out_of_memory else move


cdef inline bint analyse_moves(
    const Position* view, Query* query, Expert* expert, Estimate* estimates
) noexcept nogil:
    """An estimate for each of the query's moves, in any order. False if there is no memory."""
    cdef Answer found
    cdef Estimate* exact
    cdef float returns[MAX_SEATS]
    cdef int index, size = query.move_count
    choose_aim(view, query, expert)
    if solve_view(view, query, True, &found, expert):
        # Both list the moves in ascending order, and the solved ones come first.
        query.move_count -= found.valued
        memmove(query.moves, &query.moves[found.valued], query.move_count * sizeof(uint16_t))
        for index in range(found.valued):
            exact = &estimates[size - 1 - index]
            exact.move, exact.error = found.moves[index], 0
            duel_returns(view, found.gains[index], returns)
            exact.mean = exact_value(view, query.seat, returns, &expert.evaluator)
    if query.move_count and not expert.solver.out_of_memory:
        evaluate_by_rollouts(view, query, expert, estimates, False)
    query.move_count = size
    search_free(&expert.solver)
    return not expert.solver.out_of_memory
