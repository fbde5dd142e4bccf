"""The games as PettingZoo environments, in which the seats take turns.

Importing this registers each game, under an id such as `kozyr/Durak-v0`.
"""

from __future__ import annotations

from typing import Any, SupportsIndex

from kozyr import Game, KozyrError, Rules, View
from kozyr._base.arguments import whole_number
from kozyr.adapters._extras import needs_extra
from kozyr.adapters._positions import position_in

with needs_extra("pettingzoo", "numpy", "gymnasium", "pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv, register

    from kozyr.adapters import _environments as common

__all__ = ["KozyrAECEnv"]


class KozyrAECEnv(AECEnv):  # type: ignore[misc]
    """An episode is one deal, and agent `player_n` is seat `n`.

    All agents stay until the deal ends, when each is paid its return. An illegal action raises
    `IllegalMoveError` and changes nothing. There is no parallel API and no global `state()`.

    Args:
        rules: Rules, or their line.
        render_mode: `"ansi"` or `"human"`, which show what a spectator sees.
        max_cycles: An episode is truncated, unpaid, after so many times as many moves as seats.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "name": "kozyr_v0",
        "render_modes": list(common.RENDER_MODES),
        "is_parallelizable": False,
    }
    # For environments that were pickled without them.
    _max_cycles: int | None = None
    _moves = 0

    def __init__(
        self, rules: Rules | str, *, render_mode: str | None = None, max_cycles: int | None = None
    ) -> None:
        super().__init__()
        common.check_render_mode(render_mode)
        self._max_cycles = common.checked_limit(max_cycles, "max_cycles")
        self._rules = common.checked_rules(rules)
        self.render_mode = render_mode
        self.metadata = self.metadata | {"name": f"kozyr_{self._rules.name.replace('-', '_')}_v0"}
        self.possible_agents = [f"player_{seat}" for seat in range(self._rules.players)]
        self.agents: list[str] = []
        actions = self._rules.num_actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=common.feature_space(self._rules),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._random = np.random.default_rng()
        self._game: Game | None = None

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The space of what an `agent` observes."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The space of the action ids of an `agent`."""
        return self.action_spaces[agent]

    def _dealt(self) -> Game:
        if self._game is None:
            raise KozyrError("there is no deal yet: call reset()")
        return self._game

    def _seat(self, agent: str) -> int:
        common.check_choice(agent, "agent", *self.possible_agents)
        return self.possible_agents.index(agent)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal, or start from the `"position"` in `options`. A `seed` fixes the later deals too."""
        start = position_in(options, self._rules)
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self._game = self._rules.deal(common.draw_seed(self._random)) if start is None else start
        self._moves = 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._move_on(self._game)

    def step(self, action: SupportsIndex | None) -> None:
        """Play an `action` id for the selected agent, or None once the episode has ended."""
        game = self._dealt()
        if not self.agents:
            raise KozyrError("the episode is over: call reset()")
        if game.is_over() or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        game.push(whole_number(action, "action"))
        self._moves += 1
        self._move_on(game)

    def _move_on(self, game: Game) -> None:
        self.agent_selection = self.possible_agents[game.turn or 0]
        if game.is_over():
            self.rewards = dict(zip(self.agents, game.returns(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif self._max_cycles and self._moves >= self._max_cycles * len(self.agents):
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def view(self, agent: str) -> View:
        """The view of an `agent`, which is what one of kozyr's bots needs to play for it."""
        return self._dealt().view(self._seat(agent))

    def observe(self, agent: str) -> dict[str, Any]:
        """A dict of the `observation` of an `agent`, and its `action_mask` if it is on turn."""
        return {
            "observation": common.features(self.view(agent)),
            "action_mask": common.action_mask(self._dealt(), self._seat(agent)),
        }

    def render(self) -> str | None:
        """The table as a spectator sees it."""
        return common.rendered(self._dealt().view(None), self.render_mode)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants `close` wherever `render` is."""


for _id, _name in common.names_by_id().items():
    register("aec", _id, f"{__name__}:KozyrAECEnv", kwargs={"rules": _name})
