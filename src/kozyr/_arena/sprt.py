"""The generalised sequential probability ratio test, on the scores of whole deals."""

from collections.abc import Mapping, Sequence
from math import log, log1p
from numbers import Real

from kozyr._arena.ratings import expected_score
from kozyr._arena.results import SprtResult
from kozyr._base.arguments import brief, expect
from kozyr._base.errors import KozyrError

_MAX_ELO = 2000
_ERROR_RATE = 0.05


class Sprt:
    def __init__(self, settings: Sequence[float]) -> None:
        shape = "(elo0, elo1) or (elo0, elo1, alpha, beta)"
        expect(settings, (tuple, list), "sprt", shape)
        if len(settings) not in (2, 4):
            raise KozyrError(f"sprt must be {shape}, so 2 numbers or 4, not {len(settings)}")
        for number in settings:
            expect(number, Real, "each part of sprt", "a number")
        elo0, elo1, alpha, beta = (*settings, _ERROR_RATE, _ERROR_RATE)[:4]
        if not -_MAX_ELO <= elo0 < elo1 <= _MAX_ELO:
            raise KozyrError(
                f"sprt needs elo0 below elo1, both from -{_MAX_ELO} to {_MAX_ELO}, "
                f"not {brief(elo0)} and {brief(elo1)}"
            )
        if not (0 < alpha < 0.5 and 0 < beta < 0.5):
            raise KozyrError(
                "sprt needs alpha and beta above 0 and below 0.5, "
                f"not {brief(alpha)} and {brief(beta)}"
            )
        self._settings = float(elo0), float(elo1), float(alpha), float(beta)
        self._means = expected_score(float(elo0)), expected_score(float(elo1))
        self._bounds = log(beta) - log1p(-alpha), log1p(-beta) - log(alpha)

    def result(self, counts: Mapping[float, int]) -> SprtResult:
        """Where the test stands, from how many deals had each score from 0 to 1."""
        llr = _misfit(counts, self._means[0]) - _misfit(counts, self._means[1])
        lower, upper = self._bounds
        accepted = "H1" if llr >= upper else "H0" if llr <= lower else None
        return SprtResult(*self._settings, llr, self._bounds, accepted)


def _misfit(counts: Mapping[float, int], mean: float) -> float:
    """How much log likelihood the best distribution of scores loses by having this mean.

    By duality it is the maximum of `sum(count * log(1 + tilt * (score - mean)))`. The limits of
    `tilt` let that distribution use the scores 0 and 1 though no deal has had them, which keeps
    the first few deals, or a run of equal ones, from seeming certain.
    """
    gaps = [(score - mean, count) for score, count in sorted(counts.items()) if score != mean]
    if not gaps:
        return 0.0
    inside = 1 - 1e-12
    low, high, tilt = -inside / (1 - mean), inside / mean, 0.0
    for _ in range(100):  # Newton's method, which bisects when it would overshoot.
        slope = curvature = 0.0
        for gap, count in gaps:
            ratio = gap / (1 + tilt * gap)
            slope += count * ratio
            curvature += count * ratio * ratio
        low, high = (tilt, high) if slope > 0 else (low, tilt)
        step = slope / curvature
        if min(slope * step, abs(slope) * (high - low)) < 1e-9:
            break
        tilt = tilt + step if low < tilt + step < high else (low + high) / 2
    return sum(count * log1p(tilt * gap) for gap, count in gaps)
