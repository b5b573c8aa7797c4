"""Which file is handed over, and the fine-tuning that makes one of them."""

import numpy as np
import torch
from helpers.training import Given

from obr_ros.perception.runtime import Network
from obr_training.export import aware, choose
from obr_training.export.choose import export, harm_done
from obr_training.export.convert import Ranges, to_float, to_int8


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


def test_a_hundredth_of_macro_f1_is_the_most_that_may_be_lost():
    before = {"macro_f1": 0.9, "per_class": {}}
    assert [bool(harm_done(before, before | {"macro_f1": f1})) for f1 in (0.895, 0.885)] == [False, True]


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


def test_a_quantiser_that_fails_does_not_cost_the_model(monkeypatch, caplog):
    def fail(*_):
        raise RuntimeError("unsupported scale value")

    monkeypatch.setattr(choose, "to_int8", fail)
    samples = Given(np.ones((2, 1, 1, 2), np.float32), [0, 1])
    assert export("frame", torch.nn.Flatten(), samples, samples, "int8").precision == "float"
    assert "cannot be made INT8 (unsupported scale value)" in caplog.text
