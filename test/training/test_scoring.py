from helpers.training import take

from obr_ros.perception.bundle import Bundle
from obr_training.data.dataset import Dataset
from obr_training.scoring import score_bundle


def test_a_seat_that_the_nodes_would_not_score_is_left_out(sequence_bundle, caplog):
    driver, passenger = take("ann", [0] * 10), take("bo", [0] * 10, seat="passenger")
    figures = score_bundle(Bundle(sequence_bundle), Dataset(("normal",), [driver, passenger]))
    assert figures["frames"] == 5 and list(figures["by"]["subject"]) == ["ann"]
    assert "does not score the seat passenger" in caplog.text
