"""The networks, their loss and their export."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.nn import functional

from obr_ros.perception.runtime import Network
from obr_training.data.dataset import Dataset
from obr_training.data.samples import Samples
from obr_training.export import aware
from obr_training.export.choose import export, harm_done
from obr_training.export.convert import Ranges, to_float, to_int8, to_int8_weights
from obr_training.export.edgetpu import broken_rules
from obr_training.loop import Learner, class_weights, focal_loss
from obr_training.models.frame import frame_network
from obr_training.models.fusion import Fusion
from obr_training.models.sequence import NETWORKS
from obr_training.recipe import RECIPES, FrameRecipe


class Given(Samples):
    def __init__(self, inputs, labels):
        super().__init__(Dataset(("common", "rare"), []), ((0, 0, label) for label in labels))
        self.inputs = inputs

    def __getitem__(self, index):
        return self.inputs[index], self.labels[index]

    def measured(self, index):
        return True


def size(network):
    return sum(parameter.numel() for parameter in network.parameters())


def test_the_papers_parameter_counts():
    assert round(size(NETWORKS["mlp"](1, 48, 79)), -4) == 60_000
    assert size(NETWORKS["lstm"](50, 48, 79)) == 1_386_831
    assert size(NETWORKS["transformer"](50, 48, 79)) == 4_243_023
    assert round(size(frame_network(RECIPES["edge_paper"].frame, 17)), -5) == 15_800_000


@pytest.mark.parametrize("name", [*NETWORKS, "edge_n", "mobilenetv3_small_050"])
def test_every_architecture_exports_and_agrees_with_torch(name):
    torch.manual_seed(0)
    if name in NETWORKS:
        network, inputs = NETWORKS[name](6, 48, 5), torch.randn(32, 6, 48)
    else:
        network, inputs = frame_network(FrameRecipe(model=name, pretrained=False), 5), torch.randn(16, 64, 64, 3)
    with torch.no_grad():
        for _ in range(1 if name in NETWORKS else 40):
            network.train()(inputs)  # untrained batch norms would let the signal die away
        expected, inputs = network.eval()(inputs).numpy(), inputs.numpy()
    exact, cpu_only = to_float(network, inputs[0]), name in ("lstm", "transformer")
    np.testing.assert_allclose(list(map(Network(exact), inputs)), expected, atol=2e-3 * expected.std())
    small = to_int8_weights(exact) if cpu_only else to_int8(exact, Ranges(exact, inputs), 100)
    found = np.array(list(map(Network(small), inputs)))
    assert np.corrcoef(found.ravel(), expected.ravel())[0, 1] > (0.99 if name in NETWORKS else 0.5)
    assert len(small) < 0.6 * len(exact) and bool(broken_rules(small)) == cpu_only, broken_rules(small)
    assert "is not in INT8" in "".join(broken_rules(exact))


def test_int8_that_ruins_a_rare_class_is_not_handed_over(caplog):
    """The rare class shows in one small feature, beside a large one that means nothing."""
    labels = [1] * 2 + [0] * 198
    inputs = np.array([[[100.0 * (at % 2 - 0.5), 0.01 * label]] for at, label in enumerate(labels)], np.float32)
    network = torch.nn.Sequential(torch.nn.Flatten(), torch.nn.Linear(2, 2)).eval()
    network[1].load_state_dict({"weight": torch.tensor([[0, 0], [0, 1e3]]), "bias": torch.tensor([5.0, 0])})
    result = export("sequence", network, Given(inputs, labels), Given(inputs, labels), "int8")
    assert result.precision != "int8" and result.trials[-1]["recall"]["rare"] == 1
    assert result.trials[1]["accuracy"] == 0.99 and "recall of rare from 1.00 to 0.00" in caplog.text
    assert "INT8 after fine-tuning" in caplog.text


def test_fine_tuning_wins_back_what_rounding_loses(monkeypatch):
    """One huge weight coarsens the grid of all the others."""
    torch.manual_seed(0)
    monkeypatch.setattr(aware, "RATE", 3e-3)
    network = torch.nn.Sequential(torch.nn.Flatten(), torch.nn.Linear(8, 64), torch.nn.ReLU(), torch.nn.Linear(64, 2))
    network.eval()[1].weight.data[0, 0] = 30
    inputs = torch.randn(200, 1, 8) * (torch.arange(8) > 0)
    before = network(inputs).detach().numpy()

    def error(network):
        exact = to_float(network, inputs[0].numpy())
        small = Network(to_int8(exact, Ranges(exact, inputs.numpy()), 100))
        return np.square(np.array(list(map(small, inputs.numpy()))) - before).mean()

    assert error(aware.tuned_for_int8(network, Given(inputs.numpy(), [0] * 200), 100)) < 0.5 * error(network)
    np.testing.assert_array_equal(network(inputs).detach(), before)


def test_fusion_multiplies_the_odds_of_normal():
    fusion, undecided = Fusion(torch.nn.Flatten(), 2), torch.zeros(1, 1, 4)
    fusion.favour_normal(("drinking", "normal"), 3)
    assert fusion(undecided).softmax(1).tolist() == [pytest.approx([0.25, 0.75])]


def test_a_hundredth_of_macro_f1_is_the_most_that_may_be_lost():
    before = {"macro_f1": 0.9, "per_class": {}}
    assert [bool(harm_done(before, before | {"macro_f1": f1})) for f1 in (0.895, 0.885)] == [False, True]


def test_the_focal_loss_and_its_capped_weights():
    weights = class_weights(np.array([0] * 100 + [1] * 50 + [2]), 3, most=5)
    assert weights.tolist() == [1, 2, 5]
    logits, labels = torch.randn(9, 3), torch.arange(9) % 3
    assert torch.isclose(focal_loss(logits, labels, weights, 0, 0), functional.cross_entropy(logits, labels, weights))
    half = focal_loss(torch.zeros(1, 2), torch.tensor([0]), torch.ones(2), 1.5, 0)
    assert half.item() == pytest.approx(0.5**1.5 * np.log(2))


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
