"""Head directions. Yaw is positive to the person's left, pitch upwards; both are 0 when facing the camera."""

import math


def relative_deg(yaw: float, pitch: float, yaw0: float, pitch0: float, roll0: float) -> tuple[float, float]:
    """A direction as seen from a head that faces another. Subtraction would be wrong for a tilted camera."""
    turn, pitch, pitch0, roll0 = (math.radians(angle) for angle in (yaw - yaw0, pitch, pitch0, roll0))
    x, y, z = math.sin(turn) * math.cos(pitch), math.sin(pitch), math.cos(turn) * math.cos(pitch)
    y, z = y * math.cos(pitch0) - z * math.sin(pitch0), y * math.sin(pitch0) + z * math.cos(pitch0)
    x, y = x * math.cos(roll0) + y * math.sin(roll0), y * math.cos(roll0) - x * math.sin(roll0)
    return math.degrees(math.atan2(x, z)), math.degrees(math.atan2(y, math.hypot(x, z)))
