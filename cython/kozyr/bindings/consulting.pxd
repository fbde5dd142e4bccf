# Setting up the expert and the coach, for every host.

from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from kozyr.base.seats cimport MAX_SEATS, NOBODY
from kozyr.bindings.twins.any_search cimport (
    any_analyse_moves, any_deals_left, any_expert_move, any_open_expert, any_situation_seed,
    any_suits_network,
)
from kozyr.dispatch.any_game cimport AnyGame, any_common, any_copy, any_legal_moves
from kozyr.dispatch.matches cimport MAX_MATCH_OPTIONS
from kozyr.search.expert.network cimport Network
from kozyr.search.expert.opponent_model cimport MAX_PAST_MOVES, OpponentModel, PastMove
from kozyr.search.expert.race cimport Estimate
from kozyr.search.expert.rollouts cimport Expert
from kozyr.search.mcts.query cimport Query, open_query
from kozyr.search.stop cimport Stop
from kozyr.tracking.sampler cimport Source
from kozyr.tracking.tracker cimport Tracker


cdef enum:
    DEFAULT_ITERATIONS = 10000


cdef struct Consultation:
    AnyGame view
    Query query
    Expert expert


# The coach's word on a move. An error is a standard error, and is 0 where the value is exact.
cdef struct Advice:
    double move
    double value
    double error
    double loss  # Against the best move.
    double loss_error
    double chance  # Of winning the match, which the errors and the loss are then about. Else -1.


cdef inline bint ask_for_move(Query* query, const Source* source) noexcept nogil:
    """Open the query, and list the seat's moves in it. False if it has none."""
    open_query(query, source.unseen, source.seat, 0, 0)
    query.sampler = source.sampler
    if source.seat != NOBODY:
        query.move_count = any_legal_moves(&source.position, source.seat, query.moves)
    return query.move_count != 0


cdef inline bint has_match_end(const AnyGame* game, const int64_t* options) noexcept nogil:
    cdef float totals[MAX_SEATS]
    memset(totals, 0, sizeof(totals))
    return any_deals_left(game, options, 0, totals) > 0


cdef inline void play_for_match(
    Query* query, const AnyGame* view, const int64_t* options, const int64_t* totals, int64_t deals
) noexcept nogil:
    """Unless its rules never end it. The totals are by seat, and of the finished deals."""
    memcpy(query.match.options, options, MAX_MATCH_OPTIONS * sizeof(int64_t))
    memcpy(query.match.totals, totals, any_common(<AnyGame*>view).players * sizeof(int64_t))
    query.match.deals, query.match.counts = deals, has_match_end(view, options)


cdef inline bint network_suits(const AnyGame* game, const Network* network) noexcept nogil:
    """The game is not over."""
    return network.game == game.kind and any_suits_network(game, network)


cdef inline bint open_consultation(
    Consultation* asked, const Source* source, const Network* network, uint64_t iterations,
    uint64_t seed, Stop* stop,
) noexcept nogil:
    """False if the seat has no move. The network suits the view, or is NULL."""
    any_copy(&asked.view, &source.position)
    if not ask_for_move(&asked.query, source):
        return False
    asked.query.seed, asked.query.wanted = seed, iterations
    any_open_expert(&asked.view, &asked.expert, network, stop)
    return True


cdef inline bint recall_move(
    Consultation* asked, PastMove* history, const Tracker* before, const Tracker* after
) noexcept nogil:
    """Give the opponent model the move between two trackers. Hosts go back from the latest until
    this says to stop. `history` has room for MAX_PAST_MOVES."""
    cdef OpponentModel* model = &asked.expert.opponents
    cdef PastMove* past = &history[model.history_size]
    if asked.expert.evaluator.network == NULL or after.is_secret or after.mover == NOBODY:
        return False
    if after.mover != after.seat:
        any_copy(&past.view, &before.view)
        past.unseen, past.mover, past.move = before.unseen, after.mover, after.action
        model.history, model.history_size = history, model.history_size + 1
    return model.history_size < MAX_PAST_MOVES


cdef inline int consult_expert(Consultation* asked, int level) noexcept nogil:
    """NO_MOVE if there is no memory. One seed gives unrelated chances in different positions."""
    cdef Query* query = &asked.query
    query.seed = any_situation_seed(&asked.view, query.unseen, query.seat, query.seed)
    return any_expert_move(&asked.view, query, &asked.expert, level)


cdef inline bint ranks_before(const Advice* one, const Advice* other) noexcept nogil:
    if one.chance != other.chance:
        return one.chance > other.chance
    if one.value != other.value:
        return one.value > other.value
    return one.error < other.error if one.error != other.error else one.move < other.move


cdef inline bint consult_coach(Consultation* asked, Advice* advice) noexcept nogil:
    """For each of the query's moves, the best first. False if there is no memory."""
    cdef int index, place, size = asked.query.move_count
    cdef Estimate* estimates = <Estimate*>malloc(size * sizeof(Estimate))
    cdef Advice* own
    cdef bint finished = estimates != NULL and any_analyse_moves(
        &asked.view, &asked.query, &asked.expert, estimates
    )
    for index in range(size if finished else 0):
        advice[index] = Advice(
            estimates[index].move, estimates[index].mean.value, estimates[index].error, 0, 0,
            estimates[index].mean.first if asked.query.match.counts else -1,
        )
        place = index
        while place and ranks_before(&advice[place], &advice[place - 1]):
            advice[place], advice[place - 1] = advice[place - 1], advice[place]
            place -= 1
    free(estimates)
    for index in range(size if finished else 0):
        own = &advice[index]
        own.loss = advice.value - own.value if own.chance < 0 else advice.chance - own.chance
        if own.loss:
            own.loss_error = sqrt(advice.error * advice.error + own.error * own.error)
    return finished
