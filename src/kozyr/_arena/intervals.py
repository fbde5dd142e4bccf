"""A 95% interval for the mean of bounded, skewed results."""

from collections.abc import Mapping
from math import sqrt

Z = 1.959964  # The 97.5% point of the normal distribution.


def mean_interval(counts: Mapping[int, int], least: float, most: float) -> tuple[float, float]:
    """The interval, from how many deals had each result and the limits of a result."""
    if sum(counts.values()) < 2:
        return least, most
    mirrored = {-value: count for value, count in counts.items()}
    return -_upper_end(mirrored, -least), _upper_end(counts, most)


def _upper_end(counts: Mapping[int, int], most: float) -> float:
    """The Bayesian bootstrap's 97.5% point, given one more deal that is better than any seen.

    With that deal at the limit, it is Clopper and Pearson's bound for results of two kinds. But
    only results that keep repeating hide how far a rare one may fall, so the deal goes towards
    the limit by the share of the commonest result.
    """
    deals, worst, best = sum(counts.values()), min(counts), max(counts)
    if worst == most:
        return most
    unseen = best - worst + (most - best) * max(counts.values()) / deals
    # Measured from the worst deal, with the unseen one at 1.
    total = sum((value - worst) * count for value, count in counts.items()) / unseen + 1
    squares = sum((value - worst) ** 2 * count for value, count in counts.items()) / unseen**2 + 1
    mean = total / (deals + 1)
    variance = (squares - total * mean) / (deals + 1) / (deals + 2)
    size = mean * (1 - mean) / variance - 1
    return worst + unseen * _beta_upper_point(mean * size, (1 - mean) * size)


def _beta_upper_point(a: float, b: float) -> float:
    """The 97.5% point of a beta distribution with a, b >= 1, by Paulson's approximation to F."""
    p, q = 1 / (9 * a), 1 / (9 * b)
    spread = sqrt((1 - p) ** 2 * q + (1 - q) ** 2 * p - Z**2 * p * q)
    f = (((1 - p) * (1 - q) + Z * spread) / ((1 - q) ** 2 - Z**2 * q)) ** 3
    return a * f / (a * f + b)
