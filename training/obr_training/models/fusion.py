"""Joins a sequence model's reading of the landmarks to a frame model's scores.

A frame model is nearly always right about the people that it was trained on, so a network that learned from those
scores would learn to ignore the landmarks. Each is therefore trained alone, and they are weighed on other people.
"""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from obr_ros.core.behaviors import NORMAL

WEIGHTS = torch.logspace(-1.3, 0.5, 37)  # 0.05 to 3


class Fusion(nn.Module):
    """Its input is the sequence model's, followed by the logs of the frame model's scores."""

    log_odds: Tensor

    def __init__(self, landmarks: nn.Module, classes: int) -> None:
        super().__init__()
        self.register_buffer("log_odds", torch.zeros(classes))  # what is believed before either has spoken
        self.landmarks, self._classes = landmarks, classes
        self.weights = 1.0, 1.0

    def forward(self, windows: Tensor) -> Tensor:
        own, frame = self._opinions(windows)
        return self.weights[0] * own + self.weights[1] * frame + self.log_odds

    @torch.no_grad()
    def weigh(self, windows: Tensor, labels: Tensor) -> None:
        """By the likelihood of these labels, which also makes the scores honest about strangers."""
        own, frame = self._opinions(windows)
        pairs = torch.cartesian_prod(WEIGHTS, WEIGHTS).tolist()
        a, b = min(pairs, key=lambda pair: functional.cross_entropy(pair[0] * own + pair[1] * frame, labels).item())
        self.weights = a, b

    def favour_normal(self, classes: Sequence[str], odds: float) -> None:
        self.log_odds = torch.tensor([math.log(odds) * (name == NORMAL) for name in classes])

    def _opinions(self, windows: Tensor) -> tuple[Tensor, Tensor]:
        return self.landmarks(windows[..., : -self._classes]), windows[..., -self._classes :].mean(dim=1)
