import numpy as np
import pytest
from helpers.training import write_arrays


@pytest.mark.parametrize(
    ("changes", "options", "message"),
    [
        ({"features": np.full((300, 48), np.nan)}, [], "is NaN"),
        ({"offsets": np.arange(16)}, [], "offsets must rise"),
        ({"action": np.array([{}] * 15)}, [], "cannot be used"),
        ({"action": np.zeros(15, int)}, [], "two classes or more"),
        ({"action": np.repeat(np.arange(5), 3)}, [], "No split leaves"),
        ({}, ["--recipe=frame"], "no pictures"),
        ({}, ["--recipe=lstn"], "Did you mean 'lstm'"),
        ({}, ["--set=sequence.blocks=hands"], "no block 'hands'"),
    ],
)
def test_bad_arrays_and_recipes_are_named(obr_train, tmp_path, capsys, changes, options, message):
    assert obr_train("fit", write_arrays(tmp_path / "a.npz", **changes), "--out", tmp_path / "out", *options) == 2
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()
