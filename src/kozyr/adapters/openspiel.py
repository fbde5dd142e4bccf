"""Importing this registers each game with OpenSpiel, under a name such as `kozyr_durak`."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any, ClassVar

from kozyr import Card, Game, KozyrError, PositionError, Rules, parse_cards
from kozyr._base.arguments import number_in
from kozyr._model.odds import cards_of, next_cards, return_range
from kozyr._model.options import Number
from kozyr._model.registry import games
from kozyr._model.rules import expect_rules
from kozyr.adapters._extras import needs_extra
from kozyr.adapters._parameters import parameters_of, rules_of
from kozyr.adapters._positions import checked_position

with needs_extra("openspiel", "numpy", "pyspiel"):
    import pyspiel

    from kozyr.adapters._observers import Observer

__all__ = ["load_game"]

_PRIVATE = {
    pyspiel.PrivateInfoType.NONE: "none",
    pyspiel.PrivateInfoType.SINGLE_PLAYER: "own",
    pyspiel.PrivateInfoType.ALL_PLAYERS: "all",
}


def load_game(rules: Rules) -> pyspiel.Game:
    """The OpenSpiel game for one deal under these `rules`."""
    expect_rules(rules)
    return pyspiel.load_game(_short_name(rules.name), parameters_of(rules))


def _short_name(name: str) -> str:
    return "kozyr_" + name.replace("-", "_")


def _action_text(rules: Rules, player: int, action: int) -> str:
    if player == int(pyspiel.PlayerId.CHANCE):
        return f"deck {Card(action)}"
    return str(rules.move(action))


class _Deal:
    """A state's only attribute, since `clone` deep-copies each and this knows a quick way."""

    start: Game | None = None  # The position given in place of a deck. It is never played on.

    def __init__(self, rules: Rules, deck: tuple[int, ...] = (), game: Game | None = None) -> None:
        self.rules = rules
        self.deck = deck
        self.game = game  # None until chance has ordered the whole deck.

    def __deepcopy__(self, memo: object) -> _Deal:
        game = None if self.game is None else self.game.copy(history=True)
        twin = _Deal(self.rules, self.deck, game)
        twin.start = self.start
        return twin


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._deal = _Deal(game._rules)

    def current_player(self) -> int:
        game = self._deal.game
        if game is None:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if game.turn is None else game.turn

    def is_terminal(self) -> bool:
        return self._deal.game is not None and self._deal.game.is_over()

    def returns(self) -> list[float]:
        game = self._deal.game
        if game is None or not game.is_over():
            return [0.0] * self._deal.rules.players
        return game.returns()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return next_cards(self._deal.rules, self._deal.deck)

    def _legal_actions(self, player: int) -> list[int]:
        game = self._deal.game
        return [] if game is None else list(game.legal_moves(player))

    def _apply_action(self, action: int) -> None:
        deal = self._deal
        if deal.game is not None:
            deal.game.push(action)
            return
        if action not in dict(self.chance_outcomes()):
            raise PositionError(f"card {action} cannot come next in this deck")
        deal.deck += (action,)
        if len(deal.deck) == len(cards_of(deal.rules)):
            deal.game = deal.rules._game_type(deal.rules, deck=list(map(Card, deal.deck)))

    def _action_to_string(self, player: int, action: int) -> str:
        return _action_text(self._deal.rules, player, action)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> _State:
        """A state that `player` cannot tell from this one, made from what that player knows."""
        rules, game = self._deal.rules, self._deal.game
        player = number_in(player, "player", 0, rules.players - 1, PositionError)
        random = Random(f"{sampler()} {sampler()}")
        start = None
        if game is None:
            shuffled = rules.deal(random.getrandbits(64)).deck or []
            actions = [int(card) for card in shuffled[: len(self._deal.deck)]]
        else:
            sample = game.tracker(player).sample(random.getrandbits(64), history=True)
            actions = [int(move) for _, move in sample.history]
            if self._deal.start is None:
                actions[:0] = map(int, sample.deck or ())
            else:
                start = sample._before(0)
        state: _State = self.get_game().new_initial_state(start)
        for action in actions:
            state.apply_action(action)
        return state

    def __str__(self) -> str:
        if self._deal.game is None:
            return " ".join(["deck", *(str(Card(card)) for card in self._deal.deck)])
        return self._deal.game.to_text()


def _game_type(kind: type[Rules]) -> pyspiel.GameType:
    players = kind._options["players"]
    assert isinstance(players, Number)
    return pyspiel.GameType(
        short_name=_short_name(kind.name),
        long_name=f"kozyr {kind._title}",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=players.most,
        min_num_players=players.least,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        provides_factored_observation_string=True,
        parameter_specification=parameters_of(kind()),
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    _kind: ClassVar[type[Rules]]
    _type: ClassVar[pyspiel.GameType]

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        rules = rules_of(self._kind, params or {})
        least, most = return_range(rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=rules.num_actions,
            max_chance_outcomes=52,
            num_players=rules.players,
            min_utility=least,
            max_utility=most,
            utility_sum=0.0,
            max_game_length=rules._most_moves(),
        )
        super().__init__(self._type, info, parameters_of(rules))
        self._rules = rules

    def new_initial_state(self, position: Game | str | None = None) -> _State:
        """The state before the shuffle, or at a position: a game, or what `str(state)` gave."""
        state = _State(self)
        if isinstance(position, str) and position.split()[:1] == ["deck"]:
            for card in parse_cards(position.strip().removeprefix("deck")):
                state.apply_action(card)
        elif position is not None:
            state._deal.start = checked_position(position, self._rules)
            state._deal.game = state._deal.start.copy()
        return state

    def max_chance_nodes_in_history(self) -> int:
        return len(cards_of(self._rules))

    def action_to_string(self, player: int, action: int) -> str:
        return _action_text(self._rules, player, action)

    def make_py_observer(
        self, iig_obs_type: pyspiel.IIGObservationType | None = None, params: object = None
    ) -> Observer:
        if params or (isinstance(iig_obs_type, dict) and iig_obs_type):
            raise KozyrError("kozyr's observers take no parameters")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        return Observer(
            self._rules,
            recall=kind.perfect_recall,
            public=kind.public_info,
            private=_PRIVATE[kind.private_info],
        )

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickling would bring back the C++ half alone.
        return load_game, (self._rules,)


# OpenSpiel must not hold the last reference to a class, which it would drop after Python has ended.
_CLASSES: list[Any] = [
    type(f"_{kind._game_type.__name__}", (_Game,), {"_kind": kind, "_type": _game_type(kind)})
    for kind in games().values()
]
for _class in _CLASSES:
    pyspiel.register_game(_class._type, _class)
