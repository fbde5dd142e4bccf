"""The coach: what each move is worth, and what each decision cost."""

from __future__ import annotations

from typing import TYPE_CHECKING, SupportsIndex

from kozyr import _native
from kozyr._base.arguments import expect, number_in
from kozyr._base.progress import with_progress
from kozyr._base.value import Value, public
from kozyr._match.match import Match
from kozyr._model.game import Game
from kozyr._model.moves import Move
from kozyr._search.expert import consult, expert_budget
from kozyr._search.sampler import Seen, view_of
from kozyr._search.sampling import Budget
from kozyr._tracking.tracker import Tracker

if TYPE_CHECKING:
    from kozyr.dicts import MatchDict


@public
class Estimate(Value):
    """What a move is worth to its seat, if all play on about as the expert's network does.

    Attributes:
        expected_return: The seat's return, on average.
        uncertainty: The standard error of the samples, with an allowance for the imagined players.
        exact: Whether the solver proved it. That needs two sides left, no card in doubt, no bluffs,
            and enough of the budget.
        match_chance: The chance of winning the match, or None for a single deal. If it is given,
            the order of the moves and the uncertainty are about this chance.
    """

    expected_return: float
    uncertainty: float
    exact: bool
    match_chance: float | None

    @property
    def _measure(self) -> float:
        return self.expected_return if self.match_chance is None else self.match_chance


@public
class Decision(Value):
    """One choice, as `review` judges it.

    Attributes:
        ply: How many moves had been made before it.
        move: The move that was made.
        best_move: The move that the coach prefers.
        loss: The expected return that was given up, or in a match the chance of winning it. The
            best of several noisy estimates tends to be too high, so count only a loss of over twice
            its uncertainty.
        uncertainty: The standard error of the loss.
        analysis: What `analyse` says of every move.
    """

    ply: int
    move: Move
    best_move: Move
    loss: float
    uncertainty: float
    analysis: dict[Move, Estimate]


@public
def analyse(
    view: Seen,
    *,
    iterations: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
) -> dict[Move, Estimate]:
    """An `Estimate` for each legal move, the best first.

    `view` may also be a tracker, from which hands are inferred, or a sampler. `iterations`,
    `seconds` and `seed` are as for `ExpertBot`.
    """
    return _advice(view, expert_budget(iterations, seconds), _native.checked_seed(seed))[0]


def _advice(
    seen: Seen, budget: Budget, seed: int
) -> tuple[dict[Move, Estimate], dict[int, list[float]]]:
    """The analysis, and each move's loss with its uncertainty."""
    found, move_of = (
        _native.with_stack(consult(seen, budget, seed).advice),
        view_of(seen).rules.move,
    )
    analysis = {
        move_of(move): Estimate(value, error, not error, None if chance < 0 else chance)
        for move, value, error, chance, *_ in found
    }
    return analysis, {move: loss for move, _, _, _, *loss in found}


def choices_of(game: Game, seat: int, match: MatchDict | None) -> list[tuple[Tracker, Move]]:
    """Each move that a seat chose among several, with what it knew then."""
    state, choices = game.tracker(seat)._state, []
    while state.before is not None:
        event, state = state.events()[0], state.before
        if event["type"] == "move" and event["seat"] == seat and state.view.legal_moves()[1:]:
            choices.append((then := Tracker._at(state), game.rules.move(event["action"])))
            then.match = match
    return choices[::-1]


def judge(
    then: Tracker, move: Move, iterations: int | None, seconds: float | None, seed: int
) -> Decision:
    analysis, losses = _advice(then, expert_budget(iterations, seconds), seed)
    loss, uncertainty = losses[move]
    return Decision(
        then.view.ply, move, next(iter(analysis)) if loss else move, loss, uncertainty, analysis
    )


@public
def review(
    game: Game | Match,
    seat: SupportsIndex,
    *,
    iterations: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    progress: bool | None = None,
) -> list[Decision]:
    """A `Decision` for each choice that a seat made, judged from what it knew then.

    So a good move that met bad luck has no loss.

    Args:
        game: A game, or a match, whose present deal is judged by the chance of winning the match.
        seat: Whose moves to judge.
        iterations: The budget of each decision, as for `ExpertBot`.
        seconds: The time for each decision.
        seed: With a budget of iterations, it makes the review repeatable.
        progress: Whether to show a bar on standard error. By default a terminal gets one.
    """
    expect(game, (Game, Match), "game", "a game or a match")
    deal, match = (game, None) if isinstance(game, Game) else (game.game, game.to_dict())
    choices = choices_of(deal, number_in(seat, "seat", 0, game.rules.players - 1), match)
    expert_budget(iterations, seconds)
    stream = _native.checked_seed(seed)
    return [
        judge(*choice, iterations, seconds, stream)
        for choice in with_progress(choices, len(choices), progress)
    ]
