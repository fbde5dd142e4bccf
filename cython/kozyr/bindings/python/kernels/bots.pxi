# The simple bots, as Python calls.

from libc.stdint cimport uint16_t, uint64_t

from kozyr._native cimport ViewCore
from kozyr.base.ai.bot_settings cimport TUNED_STYLE
from kozyr.base.cards cimport Cards
from kozyr.base.moves cimport NO_MOVE
from kozyr.base.seats cimport NOBODY
from kozyr.bindings.twins.any_search cimport (
    any_call_greedy_move, any_narrow_by_chance, any_search_view, any_situation_seed,
)
from kozyr.dispatch.any_game cimport AnyGame, any_legal_moves
from kozyr.dispatch.rules cimport MAX_MOVES
from kozyr.search.mcts.query cimport Query
from kozyr.search.mcts.rollout cimport Rollout, rollout_by
from kozyr.search.playout.players cimport Player
from kozyr.search.stop cimport Stop, stop_when


def try_weights(ViewCore view not None, bytes weights not None, uint64_t seed, uint64_t games):
    """For the tuner: the quick player's total gain against greedy rivals."""
    cdef AnyGame position
    cdef Query query
    cdef Stop stop = stop_when(NULL, NULL)
    ask_about(view, &position, &query)
    cdef Rollout rollout = rollout_by(Player(TUNED_STYLE, 0, weights_in(weights)))
    query.seed, query.wanted, query.rivals.greedy_odds = seed, games, 256
    query.move_count, query.moves[0] = 1, NO_MOVE
    any_search_view(&position, &query, NULL, &rollout, &stop)
    return query.gains[0]


def greedy(ViewCore view not None):
    """The id of the greedy player's move."""
    cdef AnyGame position
    cdef uint16_t moves[MAX_MOVES]
    view.snapshot(&position)
    if view.viewer == NOBODY or not any_legal_moves(&position, view.viewer, moves):
        raise ValueError("this seat has no move to make")
    return any_call_greedy_move(&position, view.viewer)


def seed_for(ViewCore view not None, uint64_t seed):
    """What a bot's seed becomes for this view."""
    cdef AnyGame position
    cdef Cards unseen = view.snapshot(&position)
    return any_situation_seed(&position, unseen, view.viewer, seed)


def guess(ViewCore view not None, uint64_t seed):
    """The ids of the moves that a search may choose from, once chance has had its say."""
    cdef AnyGame position
    cdef Query query
    ask_about(view, &position, &query)
    query.seed = seed
    any_narrow_by_chance(&position, &query)
    return [move for move in query.moves[:query.move_count]]
