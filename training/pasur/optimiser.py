"""SOAP (Vyas and others, arXiv 2409.11321): Adam in the eigenbases of each matrix's gradients."""

import numpy as np

from yazdah.support.jit import kernel

MOMENTUM, MEMORY = 0.9, 0.99
# Steps between two looks at the gradient's covariance, and between two new bases.
WATCH_EVERY, TURN_EVERY = 4, 60


@kernel(fastmath=True, error_model="numpy")
def _adam(slopes, mean, square, memory):
    """Turn `slopes` into the step. The floor keeps directions with no signal still."""
    floor = np.float32(0)
    for place in range(len(slopes)):
        mean[place] += np.float32(1 - MOMENTUM) * (slopes[place] + np.float32(1e-12) - mean[place])
        square[place] += np.float32(1 - memory) * (slopes[place] ** 2 + np.float32(1e-12) - square[place])
        floor += np.sqrt(square[place])
    floor *= np.float32(0.02 / len(slopes))
    for place in range(len(slopes)):
        slopes[place] = mean[place] / (np.sqrt(square[place]) + floor)


class Soap:
    """The state for one matrix."""

    def __init__(self, shape):
        self.steps = 0
        self.mean, self.square = np.zeros(shape, "f4"), np.zeros(shape, "f4")
        self.spreads = [np.zeros((size, size), "f4") for size in shape]
        self.bases = [np.eye(size, dtype="f4") for size in shape]

    def step(self, slopes):
        """The direction to go down, about 1 in size."""
        if self.steps % WATCH_EVERY == 0 or self.steps < TURN_EVERY:
            for spread, matrix in zip(self.spreads, (slopes, slopes.T), strict=True):
                spread *= MEMORY
                spread += matrix @ matrix.T
        if self.steps % TURN_EVERY == 0 or self.steps in (5, 20):
            self._turn()
        self.steps += 1
        left, right = self.bases
        turned = left.T @ slopes @ right
        _adam(turned.ravel(), self.mean.ravel(), self.square.ravel(), min(MEMORY, 1 - 1 / self.steps))
        return left @ turned @ right.T

    def _turn(self):
        """One power iteration, which keeps each direction near its old place, and so near its `square`."""
        mean = self.bases[0] @ self.mean @ self.bases[1].T
        for axis, spread in enumerate(self.spreads):
            if self.steps:
                moved = spread @ self.bases[axis] + 1e-7 * spread.trace() / len(spread) * self.bases[axis]
                order = np.argsort(-(moved * self.bases[axis]).sum(axis=0))
                self.square = np.ascontiguousarray(self.square.take(order, axis))
                self.bases[axis] = np.linalg.qr(moved[:, order])[0]
            else:
                self.bases[axis] = np.linalg.eigh(spread)[1][:, ::-1].copy()
        self.mean = self.bases[0].T @ mean @ self.bases[1]
