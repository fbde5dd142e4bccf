"""The Gymnasium vector environment, on a `Batch`."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from kozyr import Batch, KozyrError, Rules, View, feature_layout
from kozyr._base.arguments import expect, whole_number
from kozyr._model.odds import return_range
from kozyr.adapters import _environments as common
from kozyr.adapters._positions import position_in
from kozyr.adapters._rivals import first_turn
from kozyr.bots import ExpertBot

Features = NDArray[np.float32]
Flags = NDArray[np.bool_]


class KozyrVectorEnv(VectorEnv[Features, ArrayLike, NDArray[Any]]):
    """Many episodes of `KozyrEnv`, stepped in the core. It can be copied or pickled in mid-game.

    The step after an episode's end ignores that slot's action, and deals again. For the same seed,
    the deals differ from those of `KozyrEnv`.

    Args:
        rules: Rules, or their line.
        num_envs: How many games to play at once.
        seat: The learner's seat.
        rivals: As in a `Batch`. For another bot, use Gymnasium's `vectorization_mode="sync"`.
        on_illegal: As in `KozyrEnv`.
        copy: If false, every call returns the same array of observations, overwritten.
        threads: How many threads share each step.
        render_mode: `"ansi"` or `"human"`.
        max_episode_steps: An episode is truncated after so many of the seat's moves.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": list(common.RENDER_MODES),
        "render_fps": 1,
    }

    def __init__(
        self,
        rules: Rules | str,
        num_envs: int,
        *,
        seat: int = 0,
        rivals: str | ExpertBot = "random",
        on_illegal: str = "forfeit",
        copy: bool = True,
        threads: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        rules = common.checked_rules(rules)
        common.check_choice(on_illegal, "on_illegal", "forfeit", "raise")
        expect(copy, bool, "copy", "True or False")
        common.check_render_mode(render_mode)
        self.render_mode = render_mode
        self._step_limit = common.checked_limit(max_episode_steps, "max_episode_steps")
        self._seat, self._rivals = whole_number(seat, "seat"), rivals
        self._batch = Batch(rules, num_envs, seat=self._seat, rivals=rivals, threads=threads)
        self._on_illegal = on_illegal
        self._forfeit_reward = return_range(rules)[0]
        self.num_envs = len(self._batch)
        seen = common.feature_space(rules)
        self.single_observation_space = seen
        self.single_action_space = spaces.Discrete(rules.num_actions)
        self.observation_space = batch_space(seen, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._shape = (self.num_envs, feature_layout(rules).size)
        self._reused = None if copy else np.empty(self._shape, np.float32)
        # These stay true of a forfeited slot, whose game needs a legal move until it is dealt anew.
        self._legal = np.zeros((self.num_envs, rules.num_actions), np.bool_)
        self._ended: Flags | None = None
        self._terminated = np.zeros(self.num_envs, np.bool_)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._forfeited_views: dict[int, View] = {}

    def _observe(self) -> Features:
        seen = np.empty(self._shape, np.float32) if self._reused is None else self._reused
        self._batch.observe(masks=self._legal, observations=seen)
        return seen

    def _view(self, slot: int) -> View:
        return self._batch.game(slot).view(self._seat)

    def _report(self, forfeits: Flags) -> dict[str, Any]:
        if self.render_mode == "human":
            self.render()
        infos = {"action_mask": self.action_masks().view(np.int8), "forfeit": forfeits}
        return infos | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in infos}

    def _started(self) -> Flags:
        if self._ended is None:
            raise ResetNeeded("there are no deals yet: call reset()")
        return self._ended

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        given = np.asarray(actions)
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {given.dtype}")
        if given.shape != (self.num_envs,):
            raise KozyrError(f"actions must have the shape {(self.num_envs,)}, not {given.shape}")
        given = np.where(self._started(), 0, given)
        last = self._batch.rules.num_actions - 1
        outside = (given < 0) | (given > last)
        if outside.any():
            slot = outside.argmax()
            raise KozyrError(f"slot {slot}: action must be from 0 to {last}, not {given[slot]}")
        return given.astype(np.int64)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Features, dict[str, Any]]:
        """Deal every slot from one `seed`. `options` may have a `"position"` to start them at.

        A `"reset_mask"` is refused.
        """
        start = position_in(options, self._batch.rules)
        if options and "reset_mask" in options:
            raise KozyrError("reset_mask is not supported: finished slots are dealt again by step")
        super().reset(seed=seed)
        starts = [] if start is None else [start] * self.num_envs
        games = [first_turn(game, self._seat, self._rivals, self.np_random) for game in starts]
        self._batch.reset(seed=common.draw_seed(self.np_random))
        for slot, game in enumerate(games):
            self._batch._games.copy_from(game, slot)
        self._ended, self._terminated = np.zeros((2, self.num_envs), np.bool_)
        self._steps[:], self._forfeited_views = 0, {}
        return self._observe(), self._report(np.zeros(self.num_envs, np.bool_))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Features, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """Play one of `actions` in each slot. If it raises, no slot has changed."""
        restarts, moves = self._started(), self._checked(actions)
        forfeits = np.zeros(self.num_envs, np.bool_)
        if self._on_illegal == "forfeit":
            forfeits = ~self._legal[np.arange(self.num_envs), moves] & ~restarts
        # A batch cannot skip a slot, so these get a stand-in move, whose outcome is never shown.
        skipped = restarts | forfeits
        moves[skipped] = self._legal[skipped].argmax(axis=1)
        last_seen = self._observe()[forfeits] if forfeits.any() else None
        shown = np.flatnonzero(forfeits).tolist() if self.render_mode else []
        last_views = {slot: self._view(slot) for slot in shown}
        returns = np.empty((self.num_envs, self._batch.rules.players))
        done = np.empty(self.num_envs, np.bool_)
        self._batch.step(moves, returns=returns, done=done)
        self._batch.reset(restarts)
        observations = self._observe()
        rewards = np.where(restarts, 0.0, returns[:, self._seat])
        if last_seen is not None:
            observations[forfeits] = last_seen
            rewards[forfeits] = self._forfeit_reward
        self._terminated, self._forfeited_views = (done & ~restarts) | forfeits, last_views
        self._steps = np.where(restarts, 0, self._steps + 1)
        truncated = self._steps == (self._step_limit or -1)
        self._ended = self._terminated | truncated
        return observations, rewards, self._terminated.copy(), truncated, self._report(forfeits)

    def action_masks(self) -> Flags:
        """Which actions are legal in each slot. None is, where the episode has just terminated."""
        self._started()
        masks = self._legal.copy()
        masks[self._terminated] = False
        return masks

    def render(self) -> Any:
        """Each slot's table as the seat sees it, in a tuple."""
        self._started()
        views = (self._forfeited_views.get(n) or self._view(n) for n in range(self.num_envs))
        tables = tuple(common.rendered(view, self.render_mode) for view in views)
        return tables if self.render_mode == "ansi" else None
