"""The Gymnasium environment for one game at a time."""

from __future__ import annotations

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import Env, spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from kozyr import Game, PositionError, Rules, View
from kozyr._base.arguments import number_in
from kozyr._model.odds import return_range
from kozyr._search.networks import needed_network
from kozyr.adapters import _environments as common
from kozyr.adapters._positions import position_in
from kozyr.adapters._rivals import NAMED_RIVALS, Bot, first_turn, play_rivals

Features = NDArray[np.float32]


class KozyrEnv(Env[Features, SupportsIndex]):
    """An episode is one deal played from one seat, and its last reward is that seat's return.

    The legal actions are in `info["action_mask"]`. A deal that ends before the seat's first move is
    skipped.

    Args:
        rules: Rules, or their line.
        seat: The learner's seat.
        rivals: Who plays every other seat, partners too: `"random"`, `"greedy"`, `"network"` or
            any bot. The environment's seed does not reach a bot of your own.
        on_illegal: With `"forfeit"`, an illegal action ends the episode, sets `info["forfeit"]`,
            and earns a lower bound on the return. With `"raise"`, it raises `IllegalMoveError` and
            changes nothing. An action outside the action space always raises.
        render_mode: `"ansi"` or `"human"`.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "render_modes": list(common.RENDER_MODES),
        "render_fps": 1,
    }

    def __init__(
        self,
        rules: Rules | str,
        *,
        seat: int = 0,
        rivals: str | Bot = "random",
        on_illegal: str = "forfeit",
        render_mode: str | None = None,
    ) -> None:
        self._rules = common.checked_rules(rules)
        self._seat = number_in(seat, "seat", 0, self._rules.players - 1, PositionError)
        if not callable(rivals):
            common.check_choice(rivals, "rivals, unless it is a bot,", *NAMED_RIVALS)
        if rivals == "network":
            needed_network(self._rules, None)
        common.check_choice(on_illegal, "on_illegal", "forfeit", "raise")
        common.check_render_mode(render_mode)
        self._rivals = rivals
        self._on_illegal = on_illegal
        self.render_mode = render_mode
        self.observation_space = common.feature_space(self._rules)
        actions: spaces.Space[Any] = spaces.Discrete(self._rules.num_actions)
        self.action_space = actions
        self._game: Game | None = None
        self._forfeited = False

    def _dealt(self) -> Game:
        if self._game is None:
            raise ResetNeeded("there is no deal yet: call reset()")
        return self._game

    def _new_deal(self) -> Game:
        while True:
            game = self._rules.deal(common.draw_seed(self.np_random))
            play_rivals(game, self._seat, self._rivals, self.np_random)
            # An episode needs a step, so a deal that ends without the seat moving is dropped.
            if not game.is_over():
                return game

    def _report(self) -> tuple[Features, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        mask = self.action_masks().astype(np.int8)
        return common.features(self.view()), {"action_mask": mask, "forfeit": self._forfeited}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Features, dict[str, Any]]:
        """Deal, and play the rivals until the seat is on turn. A `seed` fixes the deals.

        `options` may have a `"position"` to start from. If that ends before the seat has a move 100
        times in a row, it is refused.
        """
        start = position_in(options, self._rules)
        super().reset(seed=seed)
        if start is None:
            self._game = self._new_deal()
        else:
            self._game = first_turn(start, self._seat, self._rivals, self.np_random)
        self._forfeited = False
        return self._report()

    def step(self, action: SupportsIndex) -> tuple[Features, float, bool, bool, dict[str, Any]]:
        """Play the `action`, and then the rivals until the seat is on turn or the deal ends."""
        # A copy, so that a bot which fails leaves the episode where it was.
        game = self._dealt().copy(history=getattr(self._rivals, "uses_history", False))
        if self._forfeited or game.is_over():
            raise ResetNeeded("the episode is over: call reset()")
        move = number_in(action, "action", 0, self._rules.num_actions - 1)
        if self._on_illegal == "forfeit" and not game.is_legal(move):
            self._forfeited = True
            reward = return_range(self._rules)[0]
        else:
            game.push(move)
            play_rivals(game, self._seat, self._rivals, self.np_random)
            self._game = game
            reward = game.returns()[self._seat] if game.is_over() else 0.0
        observation, info = self._report()
        return observation, reward, self._forfeited or game.is_over(), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal. None is, once the episode is over."""
        mask = common.action_mask(self._dealt(), self._seat).astype(np.bool_)
        return np.zeros_like(mask) if self._forfeited else mask

    def view(self) -> View:
        """The seat's view, which is what one of kozyr's bots needs to play for it."""
        return self._dealt().view(self._seat)

    def render(self) -> Any:
        """The table as the seat sees it."""
        return common.rendered(self.view(), self.render_mode)
