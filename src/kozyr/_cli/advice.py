"""What `hint` and `advise` say of a seat's moves."""

from math import hypot
from statistics import NormalDist

from kozyr import _native
from kozyr._cli.move_menu import written
from kozyr._language.captions import padded, width_of
from kozyr._model.moves import Move
from kozyr._render.ink import Ink
from kozyr._search.coach import Estimate, analyse
from kozyr._tracking.tracker import Tracker


def with_uncertainty(value: str, uncertainty: float, ink: Ink) -> str:
    if value.endswith("%"):
        return f"{value} ± {uncertainty:.1%}" if uncertainty else value
    return f"{value} ± {uncertainty:.2f}" if uncertainty else ink.say("review.exact", value=value)


def _figure(estimate: Estimate) -> str:
    chance = estimate.match_chance
    return f"{estimate.expected_return:+7.2f}" if chance is None else f"{chance:7.1%}"


class Advice:
    def __init__(self, tracker: Tracker, iterations: int, seed: int) -> None:
        self.analysis = analyse(tracker, iterations=iterations, seed=seed)
        # At a bluff, always taking the best move would give the hand away: chance picks one.
        allowed = _native.guess(tracker.view, _native.seed_for(tracker.view, seed))
        self.moves = [move for move in self.analysis if move in allowed]

    def shares(self) -> dict[Move, float]:
        """In proportion to the chance that each move is no worse than the first."""

        def chance(estimate: Estimate, best: Estimate = self.analysis[self.moves[0]]) -> float:
            spread = hypot(estimate.uncertainty, best.uncertainty) or 1e-9
            return NormalDist(best._measure, spread).cdf(estimate._measure)

        chances = {move: chance(self.analysis[move]) for move in self.moves}
        return {move: odds / sum(chances.values()) for move, odds in chances.items()}

    def lines(self, ink: Ink) -> list[str]:
        labels = [written([move], ink) for move in self.analysis]
        width = max(map(width_of, labels))
        in_match = self.analysis[self.moves[0]].match_chance is not None
        return [ink.say("hint.chances" if in_match else "hint.returns")] + [
            f"  {padded(label, width)} "
            + with_uncertainty(_figure(estimate), estimate.uncertainty, ink)
            for label, estimate in zip(labels, self.analysis.values(), strict=True)
        ]
