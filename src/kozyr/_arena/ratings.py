"""Elo ratings from a round robin's scores, by the Bradley-Terry model."""

from math import log, sqrt

from kozyr._arena.intervals import Z

Matrix = list[list[float]]

_ELO_PER_LOGIT = 400 / log(10)


def expected_score(elo: float) -> float:
    """The mean score, from 0 to 1, of a bot that is so much stronger than its rival."""
    return 1 / (1 + 10 ** (-elo / 400))


def rate(scores: list[float], scatter: Matrix, deals: int) -> list[tuple[float, float]]:
    """Each bot's rating above the mean of all, and the half-width of its 95% interval.

    `scores` has each bot's total over its rivals and the deals. `scatter` has the sums over the
    deals of the products of those totals' deviations. The intervals go by it (the sandwich
    estimate), since all pairings play the same deals, and the games of a deal are not independent.
    """
    bots = range(len(scores))
    # One imagined drawn deal for each bot, shared among its rivals, keeps a clean sweep finite.
    weight = deals + 1 / (len(bots) - 1)
    ratings = [0.0] * len(bots)
    for _ in range(200):  # Newton's method.
        odds = [[expected_score(own - other) for other in ratings] for own in ratings]
        response = _pseudo_inverse([[weight * p * (1 - p) for p in row] for row in odds])
        surplus = [scores[i] + 0.5 - weight * (sum(odds[i]) - 0.5) for i in bots]
        steps = [_dot(row, surplus) for row in response]
        longest = max(map(abs, steps))
        if longest < 1e-6:
            break
        ratings = [ratings[i] + _ELO_PER_LOGIT * steps[i] / max(longest, 1) for i in bots]
    margins = []
    for row in response:
        seen = _dot(row, [_dot(line, row) for line in scatter]) * deals / max(deals - 1, 1)
        # And one imagined upset, so that deals which all ended alike do not seem certain.
        unseen = _dot(row, row) * len(bots) / (len(bots) - 1)
        margins.append(Z * _ELO_PER_LOGIT * sqrt(max(seen, 0) + unseen))
    return list(zip(ratings, margins, strict=True))


def _dot(first: list[float], second: list[float]) -> float:
    return sum(a * b for a, b in zip(first, second, strict=True))


def _pseudo_inverse(weights: Matrix) -> Matrix:
    """Of the Laplacian of these weights: how ratings with a mean of 0 respond to each score."""
    size = len(weights)
    shift = weights[0][0] / size  # Added to every entry, it makes the Laplacian invertible.
    rows = [
        [shift - weight + (i == j) * sum(row) for j, weight in enumerate(row)]
        + [float(i == j) for j in range(size)]
        for i, row in enumerate(weights)
    ]
    for i in range(size):  # Gauss-Jordan. A positive definite matrix needs no pivoting.
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [[value - 1 / (shift * size**2) for value in row[size:]] for row in rows]
