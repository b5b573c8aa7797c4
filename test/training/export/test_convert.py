import numpy as np
import pytest
import torch

from obr_ros.perception.runtime import Network
from obr_training.export.choose import CPU_ONLY
from obr_training.export.convert import Ranges, to_float, to_int8, to_int8_weights
from obr_training.export.edgetpu import broken_rules
from obr_training.models.frame import FrameNetwork, frame_network
from obr_training.models.sequence import NETWORKS
from obr_training.recipe import SEQUENCE_MODELS, FrameRecipe


@pytest.mark.parametrize("name", [*SEQUENCE_MODELS, "edge_tiny", "mobilenetv3_small_050"])
def test_every_architecture_exports_and_agrees_with_torch(name, tiny_edge):
    torch.manual_seed(0)
    if name in NETWORKS:
        network, inputs = NETWORKS[name](3, 48, 5), torch.randn(32, 3, 48)
    else:
        network, inputs = frame_network(FrameRecipe(model=name, pretrained=False), 5), torch.randn(16, 64, 64, 3)
    with torch.no_grad():
        for _ in range(1 if name in NETWORKS else 40):
            network.train()(inputs)  # untrained batch norms would let the signal die away
        expected, inputs = network.eval()(inputs).numpy(), inputs.numpy()
    exact, cpu_only = to_float(network, inputs[0]), any(isinstance(each, CPU_ONLY) for each in network.modules())
    np.testing.assert_allclose(list(map(Network(exact), inputs)), expected, atol=2e-3 * expected.std())
    small = to_int8_weights(exact) if cpu_only else to_int8(exact, Ranges(exact, inputs), 100)
    found = np.array(list(map(Network(small), inputs)))
    assert np.corrcoef(found.ravel(), expected.ravel())[0, 1] > (0.99 if name in NETWORKS else 0.5)
    assert len(small) < 0.6 * len(exact) and bool(broken_rules(small)) == cpu_only, broken_rules(small)
    assert "is not in INT8" in "".join(broken_rules(exact))


def test_the_padding_of_a_max_pool_leaves_int8_a_range():
    """As in every ResNet. The converter pads with minus infinity."""
    torch.manual_seed(0)
    layers = torch.nn.Conv2d(3, 4, 3), torch.nn.MaxPool2d(3, 2, padding=1), torch.nn.Flatten()
    network, inputs = FrameNetwork(torch.nn.Sequential(*layers)), torch.randn(8, 10, 10, 3)
    exact = to_float(network, inputs[0].numpy())
    ranges = Ranges(exact, inputs.numpy())
    for percentile in (100, 99.99):
        small = Network(to_int8(exact, ranges, percentile))
        np.testing.assert_allclose(list(map(small, inputs.numpy())), network(inputs).detach(), atol=0.1)
