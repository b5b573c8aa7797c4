"""Soft thresholds, from which the cues are built. A score is 0.75, the gate's threshold, right at its limit."""

import math


def clip(value: float) -> float:
    return 0.0 if value < 0 else 1.0 if value > 1 else value


def over(value: float, limit: float, fade: float) -> float:
    """Falls to 0 at `fade` below the limit. NaN stays NaN."""
    return clip(0.75 * (1 + (value - limit) / fade))


def under(value: float, limit: float, fade: float) -> float:
    return over(-value, -limit, fade)


def all_of(*scores: float) -> float:
    """The weakest condition. One that cannot be measured is not met."""
    return 0.0 if math.isnan(sum(scores)) else min(scores)


def known_or(value: float, default: float) -> float:
    return default if math.isnan(value) else value
