import numpy as np
import pytest

from obr_ros.perception import body, models
from obr_ros.perception.rewrite import Graph
from obr_ros.perception.runtime import Network


@pytest.mark.parametrize(("name", "outputs"), [(models.BODY_POSE, body.OUTPUTS), (models.HAND, ())])
def test_splitting_wide_blocks_changes_no_answer(name, outputs):
    graph = Graph(models.load_models()[name])
    graph.quantise_convolutions(body.INT8_MAP_SIDES)
    whole, operators = Network(graph.cut(outputs=outputs)), len(graph.operators)
    graph.split_wide_blocks()
    assert len(graph.operators) > operators
    pixels = np.random.default_rng(0).random(whole.input().shape, np.float32)
    assert Network(graph.cut(outputs=outputs))(pixels) == pytest.approx(whole(pixels), abs=1e-3)
