"""Keeps the slow models off each other's frames, so that no frame is far dearer than the rest."""

from obr_ros.core.timeline import Every


class Chore:
    """Work that is due once a period. It gives way to other slow work, but never on two frames running."""

    def __init__(self, period_s: float, crowded: bool = True) -> None:
        """It gives way on its very first frame only if the one before counts as not `crowded`."""
        self._every, self._crowded = Every(period_s), crowded

    def due(self, time_s: float, crowded: bool) -> bool:
        """`crowded` is whether a slow model has run on this frame."""
        gives_way, self._crowded = crowded and not self._crowded, crowded
        return not gives_way and self._every.due(time_s)
