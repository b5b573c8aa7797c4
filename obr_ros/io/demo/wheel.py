"""The steering wheel."""

import numpy as np

from .canvas import CIRCLE, Canvas, slab

_CENTRE_CM = (0, 52, -30)
_TILT_DEG = -20.0
_RIM = slab(np.vstack([CIRCLE, CIRCLE[:1]]) * 18.5, 0)
_HUB = slab(CIRCLE * (7, 5.5) + (0, 2), 0, -4)
_LEATHER, _PLASTIC = (36, 34, 34), (50, 47, 46)


def draw_wheel(seat: Canvas) -> None:
    wheel = seat.moved(_CENTRE_CM).turned(0, _TILT_DEG)
    wheel.line(_RIM, _LEATHER, 2.8)
    for end_cm in ((-18, 2, 0), (18, 2, 0), (0, 18, 0)):
        wheel.line([(0, 2, 0), end_cm], _LEATHER, 3.2)
    wheel.solid(_HUB, _PLASTIC)
