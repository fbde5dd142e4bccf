"""A network in floating point: its gradient, Adam, and its file of whole numbers."""

import zlib
from typing import Any

import numpy as np
from arithmetic import adam, product, transposed
from numpy.typing import NDArray
from self_play import BIAS_SCALE, BOUNDS, HEADER, OUTPUT_SCALE, SHAPE

from kozyr import KozyrError

Floats = NDArray[np.float32]
BLOCK, SECOND, OUTPUTS = SHAPE
MOST_SECOND, MOST_LAST = BOUNDS
MOMENTUM, MEMORY, DECAY = 0.9, 0.999, 0.02


class Model:
    """`game` is the game's number, and the first layer has so many `blocks` of units."""

    def __init__(self, game: int, inputs: int, blocks: int, rng: np.random.Generator) -> None:
        def drawn(spread: float, *shape: int) -> Floats:
            return rng.normal(0, spread, shape).astype(np.float32)

        self.game, first = game, blocks * BLOCK
        self.weights = [
            drawn(0.04, inputs, first),
            drawn(first**-0.5, first, SECOND),
            drawn(0, SECOND),
            drawn(0.03, SECOND, OUTPUTS),
            drawn(0, OUTPUTS),
        ]
        self.means = [np.zeros_like(part) for part in self.weights]
        self.squares = [np.zeros_like(part) for part in self.weights]
        self.steps = 0

    def inherit(self, file: bytes) -> None:
        """Start as that network, whose inputs and units are the first of this one's."""
        first, at, parts = file[13] * BLOCK, HEADER, []
        counts = first * SECOND, SECOND, OUTPUTS * (SECOND + 1), -1
        for kind, count in zip(["<i2", "<i4", "<i4", "i1"], counts, strict=True):
            parts.append(np.frombuffer(file, kind, count, at))
            at += parts[-1].nbytes
        second = parts[0].reshape(-1, SECOND, 2).swapaxes(1, 2).reshape(first, SECOND).astype(float)
        last = parts[2].reshape(OUTPUTS, SECOND + 1).T.astype(float)
        rows = np.hstack(parts[3].reshape(file[13], -1, BLOCK)).astype(float)
        if file[12] != self.game or np.greater(rows.shape, self.weights[0].shape).any():
            raise KozyrError("the network to start from is larger than this, or of another game")
        # The file has lost each unit's scale, so they get the sizes that training gives.
        lower = rows.std(0).clip(1) / 0.08
        second *= lower[:, None]
        upper = second.std(0).clip(1) / 0.12
        given = rows / lower, second / upper, parts[1] / upper
        given += last[:-1] * upper[:, None] / OUTPUT_SCALE, last[-1] / BIAS_SCALE
        self.weights[0][len(rows) :] /= 10
        self.weights[1][first:] /= 10
        for own, part in zip(self.weights, given, strict=True):
            own[tuple(map(slice, part.shape))] = part

    def forward(self, inputs: Any) -> tuple[Floats, Floats, Floats]:
        rows, second, biases, last, last_biases = self.weights
        lower = product(inputs, rows)
        upper = np.maximum(np.maximum(lower, 0, out=lower) @ second + biases, 0)
        sums = upper @ last + last_biases
        return lower, upper, sums / np.sqrt(1 + sums * sums)

    def learn(self, inputs: Any, targets: Floats, care: Floats, rate: float) -> None:
        """The loss is the one whose slope, before the squashing, is the error itself."""
        rows, second, _, last, _ = self.weights
        lower, upper, outputs = self.forward(inputs)
        errors = (outputs - targets) * care
        upper_slopes = errors @ last.T * (upper > 0)
        lower_slopes = upper_slopes @ second.T
        lower_slopes *= lower > 0
        slopes = [product(transposed(inputs, len(rows)), lower_slopes), lower.T @ upper_slopes]
        slopes += [upper_slopes.sum(0), upper.T @ errors, errors.sum(0)]
        self.steps += 1
        stride = rate * (1 - MEMORY**self.steps) ** 0.5 / (1 - MOMENTUM**self.steps)
        for parts in zip(self.weights, slopes, self.means, self.squares, strict=True):
            adam(*map(np.ravel, parts), MOMENTUM, MEMORY, 1 - rate * DECAY, stride)

    def file(self) -> bytes:
        """As the core's network.pxd reads it. Each hidden unit is scaled to fill its range."""
        rows, second, biases, last, last_biases = (part.astype(float) for part in self.weights)
        blocks, lower = len(second) // BLOCK, 127 / np.abs(rows).max(0).clip(1e-3)
        second /= lower[:, None]
        upper = np.minimum(
            MOST_SECOND // blocks / np.abs(second).max(0).clip(1e-9),
            MOST_LAST / np.abs(biases).clip(1),
        )
        parts = [
            ((second * upper).reshape(-1, 2, SECOND).swapaxes(1, 2), "<i2"),
            (biases * upper, "<i4"),
            (np.vstack([last / upper[:, None] * OUTPUT_SCALE, last_biases * BIAS_SCALE]).T, "<i4"),
            (np.stack(np.hsplit(rows * lower, blocks)), "i1"),
        ]
        weights = (part.round().astype(kind).tobytes() for part, kind in parts)
        body = b"".join([bytes([self.game, blocks]).ljust(HEADER - 12, b"\0"), *weights])
        return b"kozyrnet" + zlib.adler32(body).to_bytes(4, "little") + body
