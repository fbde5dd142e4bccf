# What a search starts from and who finishes its games, as Python gives them.

from libc.string cimport memcmp

from kozyr._native cimport RulesCore, State, ViewCore
from kozyr.base.ai.bot_settings cimport GREEDY_STYLE, RANDOM_STYLE
from kozyr.base.header cimport kozyr_policy
from kozyr.bindings.twins.any_search cimport any_bot_settings
from kozyr.dispatch.any_game cimport AnyGame, any_common
from kozyr.search.mcts.rollout cimport Rollout, rollout_by
from kozyr.search.playout.players cimport player_with
from kozyr.tracking.belief cimport sample_belief
from kozyr.tracking.sampler cimport Sampler, Source

from kozyr._base.errors import KozyrError


cdef State read_source(given, Source* source):
    """From a game, a view or a belief, which the caller keeps alive. Returns its game or view."""
    cdef State state
    source.sampler = Sampler(NULL, NULL)
    if isinstance(given, BeliefCore):
        state = (<BeliefCore>given).view
        source.sampler = Sampler(sample_belief, &(<BeliefCore>given).belief)
    else:
        state = <State?>given
    source.unseen = state.snapshot(&source.position)
    if isinstance(state, ViewCore):
        source.seat = (<ViewCore>state).viewer
    else:
        source.seat = any_common(&source.position).turn
    return state


cdef Rollout read_rollouts(rollouts, const AnyGame* game) except *:
    """A style's name, or a callback."""
    cdef Rollout rollout = rollout_by(player_with(RANDOM_STYLE))
    rollout.lanes = lanes
    if not isinstance(rollouts, str):
        rollout.policy.choose = <kozyr_policy><size_t>rollouts._address
        rollout.policy.state, rollout.policy.kind = <void*><size_t>rollouts._state, game.kind
    elif rollouts == "greedy":
        rollout.player = player_with(GREEDY_STYLE)
    elif rollouts == "tuned":
        rollout.player = player_with(any_bot_settings(game).rollout_style)
    return rollout


cdef bint same_rules(RulesCore first, RulesCore second) except -1:
    """Whether one deal is played alike under both. The options of matches may differ."""
    if first is None or second is None:
        raise KozyrError("these rules were never initialised")
    return memcmp(&first.blank, &second.blank, sizeof(AnyGame)) == 0
