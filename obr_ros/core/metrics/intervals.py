"""95% intervals, since a few minutes of video prove little."""

import math

import numpy as np

TAIL = 0.025
Z = 1.959964


def poisson_interval(count: int) -> tuple[float, float]:
    """The exact (Garwood) interval of the mean of a count."""
    return _mean_with(count - 1, 1 - TAIL) if count else 0.0, _mean_with(count, TAIL)


def _mean_with(count: int, chance: float) -> float:
    """The mean under which `count` or fewer has that chance."""
    counts = np.arange(count + 1)
    log_factorials = np.cumsum(np.log(np.maximum(counts, 1)))
    low, high = 0.0, 2.0 * count + 10
    for _ in range(50):
        mean = (low + high) / 2
        too_low = np.exp(counts * math.log(mean) - mean - log_factorials).sum() > chance
        low, high = (mean, high) if too_low else (low, mean)
    return mean


def share_interval(count: int, total: int) -> tuple[float, float]:
    """Wilson's interval of count / total."""
    middle, spread = count + Z**2 / 2, Z * math.sqrt(count * (total - count) / total + Z**2 / 4)
    return max(0.0, (middle - spread) / (total + Z**2)), min(1.0, (middle + spread) / (total + Z**2))
