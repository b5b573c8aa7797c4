import numpy as np
import pytest
import torch
from torch.nn import functional

from obr_training.learner import class_weights, focal_loss


def test_the_focal_loss_and_its_capped_weights():
    weights = class_weights(np.array([0] * 100 + [1] * 50 + [2]), 3, most=5)
    assert weights.tolist() == [1, 2, 5]
    logits, labels = torch.randn(9, 3), torch.arange(9) % 3
    assert torch.isclose(focal_loss(logits, labels, weights, 0, 0), functional.cross_entropy(logits, labels, weights))
    half = focal_loss(torch.zeros(1, 2), torch.tensor([0]), torch.ones(2), 1.5, 0)
    assert half.item() == pytest.approx(0.5**1.5 * np.log(2))
