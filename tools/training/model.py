"""A network in floating point: its gradient, Adam, and its file of whole numbers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from self_play import BIAS_SCALE, BOUNDS, OUTPUT_SCALE, SHAPE

Floats = NDArray[np.float32]
FIRST, SECOND, OUTPUTS = SHAPE
MOMENTUM, MEMORY, DECAY = 0.9, 0.999, 0.02


class Model:
    def __init__(self, inputs: int, rng: np.random.Generator) -> None:
        def drawn(spread: float, *shape: int) -> Floats:
            return rng.normal(0, spread, shape).astype(np.float32)

        self.weights = [
            drawn(0.04, inputs, FIRST),
            drawn(FIRST**-0.5, FIRST, SECOND),
            drawn(0, SECOND),
            drawn(0.03, SECOND, OUTPUTS),
            drawn(0, OUTPUTS),
        ]
        self.means = [np.zeros_like(part) for part in self.weights]
        self.squares = [np.zeros_like(part) for part in self.weights]
        self.steps = 0

    def inherit(self, parent: "Model") -> None:
        """The parent's inputs are the first of this one's."""
        for own, given in zip(self.weights, parent.weights, strict=True):
            own[len(given) :] /= 10
            own[: len(given)] = given

    def forward(self, games: Any, chosen: NDArray[np.int64]) -> tuple[Floats, Floats, Floats]:
        rows, second, biases, last, last_biases = self.weights
        lower = np.maximum(games.gather(chosen, rows), 0)
        upper = np.maximum(lower @ second + biases, 0)
        sums = upper @ last + last_biases
        return lower, upper, sums / np.sqrt(1 + sums * sums)

    def learn(
        self, games: Any, chosen: NDArray[np.int64], targets: Floats, care: Floats, rate: float
    ) -> None:
        """The loss is the one whose slope, before the squashing, is the error itself."""
        rows, second, _, last, _ = self.weights
        lower, upper, outputs = self.forward(games, chosen)
        errors = (outputs - targets) * care
        upper_slopes = errors @ last.T * (upper > 0)
        row_slopes = np.zeros_like(rows)
        games.scatter(chosen, upper_slopes @ second.T * (lower > 0), row_slopes)
        slopes = [row_slopes, lower.T @ upper_slopes, upper_slopes.sum(0)]
        self._adam([*slopes, upper.T @ errors, errors.sum(0)], rate)

    def _adam(self, slopes: list[Floats], rate: float) -> None:
        self.steps += 1
        stride = rate * (1 - MEMORY**self.steps) ** 0.5 / (1 - MOMENTUM**self.steps)
        for part, slope, mean, square in zip(
            self.weights, slopes, self.means, self.squares, strict=True
        ):
            slope += 1e-12  # Or an input that is never set would sink into slow, subnormal numbers.
            mean += (1 - MOMENTUM) * (slope - mean)
            square += (1 - MEMORY) * (slope * slope - square)
            part *= 1 - rate * DECAY
            part -= stride * mean / (np.sqrt(square) + 1e-4)

    def file(self) -> bytes:
        """As search/network.pxd reads it. Each hidden unit has the scale that fills its range."""
        rows, second, biases, last, last_biases = (part.astype(float) for part in self.weights)
        most_second, most_last = BOUNDS
        lower = 127 / np.abs(rows).max(0).clip(1e-3)
        second /= lower[:, None]
        upper = np.minimum(
            most_second / np.abs(second).max(0).clip(1e-9), most_last / np.abs(biases).clip(1)
        )
        parts = [
            ((second * upper).reshape(-1, 2, SECOND).swapaxes(1, 2), "<i2"),
            (biases * upper, "<i4"),
            (np.vstack([last / upper[:, None] * OUTPUT_SCALE, last_biases * BIAS_SCALE]).T, "<i4"),
            (rows * lower, "i1"),
        ]
        return b"".join(part.round().astype(kind).tobytes() for part, kind in parts)
