# The searches from a view, and the bots, as Python calls.

from libc.stdint cimport UINT64_MAX, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free

from kozyr._native cimport Cancel, ViewCore
from kozyr.base.bot_settings cimport GREEDY_STYLE, RANDOM_STYLE, TUNED_STYLE, BotSettings, Style
from kozyr.base.cards cimport Cards
from kozyr.base.moves cimport NO_MOVE
from kozyr.base.seats cimport NOBODY
from kozyr.bindings.clock cimport Clock, raise_signal, start_clock
from kozyr.dispatch.any_game cimport AnyGame, any_legal_moves
from kozyr.dispatch.rules cimport MAX_MOVES
from kozyr.search.alphabeta cimport begin_search
from kozyr.search.any_search cimport (
    any_bot_settings, any_call_greedy_move, any_rank_as_expert, any_search_view, any_situation_seed,
)
from kozyr.search.ismcts cimport Tree, plant_tree
from kozyr.search.players cimport Player, player_with
from kozyr.search.query cimport Query, open_query
from kozyr.search.rollout cimport Rollout
from kozyr.search.stop cimport Stop, stop_when


cdef int ask_about(ViewCore view, AnyGame* position, Query* query) except -1:
    open_query(query, view.snapshot(position), view.viewer, 0, 0)
    if view.viewer != NOBODY:
        query.move_count = any_legal_moves(position, view.viewer, query.moves)
    if not query.move_count:
        raise ValueError("this seat has no move to make")
    return 0


cdef Style style_named(str rollouts, BotSettings settings) except *:
    if rollouts == "tuned":
        return settings.rollout_style
    return GREEDY_STYLE if rollouts == "greedy" else RANDOM_STYLE


def search(
    ViewCore view not None, str rollouts, Searcher solver not None, Cancel cancel not None, *,
    uint64_t seed, uint64_t first, uint64_t iterations, double seconds, solve_cards=0,
    uint32_t tree_bytes=0, float exploration=0,
):
    """The iterations done, and the visits and total gain of each move.

    With room for a tree it is ISMCTS, and without it PIMC. None is the game's own `solve_cards`.
    """
    cdef AnyGame position
    cdef Query query
    cdef Tree tree = Tree(NULL, 0, 0, 0)
    cdef Clock clock
    cdef Stop stop = start_clock(&clock, &cancel.raised, seconds)
    ask_about(view, &position, &query)
    query.seed, query.first, query.wanted = seed, first, iterations
    cdef BotSettings settings = any_bot_settings(&position)
    cdef Rollout rollout = Rollout(
        player_with(style_named(rollouts, settings)), NULL,
        settings.solve_cards if solve_cards is None else solve_cards, 0, &solver.search,
    )
    solver.occupy()
    try:
        if tree_bytes and not plant_tree(&tree, tree_bytes, iterations, exploration):
            raise MemoryError("could not allocate the search's tree")
        with nogil:
            begin_search(rollout.solver, UINT64_MAX, &stop)
            any_search_view(&position, &query, &tree if tree_bytes else NULL, &rollout, &stop)
        solver.check_outcome()
    finally:
        free(tree.nodes)
        solver.vacate()
    return query.done, [(query.visits[i], query.gains[i]) for i in range(query.move_count)]


def try_weights(ViewCore view not None, bytes weights not None, uint64_t seed, uint64_t games):
    """For the tuner: the expert's total gain, if its quick player makes every move."""
    cdef AnyGame position
    cdef Query query
    cdef Stop stop = stop_when(NULL, NULL)
    ask_about(view, &position, &query)
    cdef BotSettings settings = any_bot_settings(&position)
    cdef Rollout rollout = Rollout(
        Player(TUNED_STYLE, 0, weights_in(weights)), NULL, 0, settings.win_bonus, NULL
    )
    query.seed, query.wanted, query.rivals.greedy_odds = seed, games, settings.greedy_odds
    query.move_count, query.moves[0] = 1, NO_MOVE
    any_search_view(&position, &query, NULL, &rollout, &stop)
    return query.gains[0]


def expert(ViewCore view not None, uint64_t seed, uint64_t iterations, double seconds):
    """The moves worth playing, best first, each with its visits."""
    cdef AnyGame position
    cdef Query query
    cdef int cancelled = False
    cdef Clock clock
    cdef Stop stop = start_clock(&clock, &cancelled, seconds)
    cdef bint finished
    ask_about(view, &position, &query)
    query.seed, query.wanted = seed, iterations
    with nogil:
        finished = any_rank_as_expert(&position, &query, &stop)
    raise_signal()
    if not finished:
        raise MemoryError("could not allocate the expert's search")
    return [(query.moves[i], query.visits[i]) for i in range(query.move_count)]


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
