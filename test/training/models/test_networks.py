from dataclasses import replace

import pytest
import torch

from obr_training.learner import Learner
from obr_training.models.frame import frame_network
from obr_training.models.frozen import FrozenFrame, solve
from obr_training.models.fusion import Fusion
from obr_training.models.sequence import NETWORKS
from obr_training.recipe import RECIPES, FrameRecipe


def size(network):
    return sum(parameter.numel() for parameter in network.parameters())


def test_the_papers_parameter_counts():
    assert round(size(NETWORKS["mlp"](1, 48, 79)), -4) == 60_000
    assert size(NETWORKS["lstm"](50, 48, 79)) == 1_386_831
    assert size(NETWORKS["transformer"](50, 48, 79)) == 4_243_023
    assert round(size(frame_network(RECIPES["edge_paper"].frame, 17)), -5) == 15_800_000


def test_a_gentle_fit_starts_undecided_and_keeps_every_statistic():
    network = frame_network(replace(RECIPES["frame"].frame, frozen=0), 3).train()
    before = {name: value.clone() for name, value in network.named_buffers()}
    assert not network(torch.randn(4, 64, 64, 3)).any()
    assert all(torch.equal(value, before[name]) for name, value in network.named_buffers())
    optimizer = Learner(network, FrameRecipe(rate=1e-4, patience=1), torch.ones(3)).configure_optimizers()
    rates = {parameter: group["lr"] for group in optimizer.param_groups for parameter in group["params"]}
    assert rates[network.body.classifier.weight] > rates[network.body.conv_head.weight] == 1e-4


def test_frozen_stages_stay_as_they_are():
    network = frame_network(FrameRecipe(model=RECIPES["frame"].frame.model, frozen=2), 3).train()
    before = {name: value.clone() for name, value in network.state_dict().items()}
    with torch.autocast("cpu", torch.bfloat16):
        network(torch.randn(4, 64, 64, 3)).sum().backward()
    same = [torch.equal(value, before[name]) for name, value in network.state_dict().items() if "running_mean" in name]
    assert same[0] and not same[-1] and same == sorted(same, reverse=True)
    assert network.body.conv_stem.weight.grad is None and network.body.conv_head.weight.grad is not None


def test_fusion_multiplies_the_odds_of_normal():
    fusion, undecided = Fusion(torch.nn.Flatten(), 2), torch.zeros(1, 1, 4)
    fusion.favour_normal(("drinking", "normal"), 3)
    assert fusion(undecided).softmax(1).tolist() == [pytest.approx([0.25, 0.75])]


def test_the_landmarks_decide_what_the_picture_cannot():
    torch.manual_seed(0)
    frame, labels = (
        FrozenFrame(FrameRecipe(model="test_efficientnet", pretrained=False, size=64), 2),
        torch.arange(60) % 2,
    )
    pictures, landmarks = torch.randn(60, 64, 64, 3), torch.randn(60, 1, 4) * 0.2
    landmarks[:, 0, 0] += 4 * labels
    fusion = solve(frame, frame.features(pictures[:40]), landmarks[:40], labels[:40])
    scores = fusion(torch.cat([landmarks, frame(pictures).log_softmax(1)[:, None]], dim=2)).softmax(1)
    assert (scores[torch.arange(60), labels][40:] > 0.75).all()
