from dataclasses import replace

import numpy as np
import pytest
from helpers.training import take
from helpers.videos import write_video

from obr_ros.core.classifier import ClassifierStage
from obr_ros.core.settings import Settings
from obr_ros.core.trained import TrainedScorer
from obr_ros.io.demo import Act, Story, frames
from obr_ros.io.manifest import read_manifest
from obr_ros.io.recording import open_recording
from obr_ros.perception.features import FeatureStage
from obr_training.data.dataset import Dataset
from obr_training.data.reading import Reading
from obr_training.data.source import find_source
from obr_training.data.windows import Windows, fit_encoding
from obr_training.data.workers import workers
from obr_training.recipe import SequenceRecipe


def test_a_live_window_equals_the_one_in_training(sequence_bundle, tmp_path):
    """On a recording with an uneven frame rate, and a gap that no window may cross."""
    filmed = frames(Story(6, [Act("yawning", 2, 4)]), fps=20)
    video = write_video(tmp_path / "a.mp4", [each for at, each in enumerate(filmed) if at % 7 and not 70 < at < 90])
    (tmp_path / "labels.csv").write_text("clip,label,start_s,end_s\na.mp4,yawning,2,3\n")
    manifest, live = read_manifest(sequence_bundle), []

    def model(window):
        live.append(window)
        return np.zeros(len(manifest.classes), np.float32)

    features, classifier = FeatureStage(Settings()), ClassifierStage(Settings(), TrainedScorer(manifest, model, 120))
    for picture in open_recording(video).pictures():
        classifier.process(features.process(picture.load(), picture.time_s))

    with workers(1) as executor:
        data = find_source(str(tmp_path)).read(Reading(Settings(), tmp_path / "cache", executor, pictures=False))
    windows = Windows(data, SequenceRecipe(step_s=0.01), manifest.sequence.encoding)
    assert len(data.takes) == 2 and len(live) == len(windows) > 80
    np.testing.assert_array_equal(live, [windows[at][0] for at in range(len(windows))])
    assert not np.array_equal(live[40][0], live[40][-1])


@pytest.mark.parametrize(("label", "expected"), [("end", [0, 0, 0, 1]), ("majority", [0, 0])])
def test_a_window_has_the_class_of_its_end_or_of_its_majority(label, expected):
    data = Dataset(("a", "b"), [take("p", [0] * 28 + [1] * 3)])
    recipe = SequenceRecipe(span_s=2.0, step_s=1.0, label=label)
    assert Windows(data, recipe, fit_encoding(data, recipe)).labels.tolist() == expected


def test_features_in_any_unit_reach_the_model_at_one_scale():
    each = take("p", [0] * 200)
    each.values[:, 34:36] *= (1e3, 1e-3)
    each.values[7, 34] = 1e9
    recipe = SequenceRecipe(blocks=("gaze",), baseline=False, samples=1, step_s=0.1)
    encoding = fit_encoding(
        Dataset(("a",), [replace(each, values=each.values[::-1][:190], time_s=each.time_s[:190])]), recipe
    )
    windows = Windows(Dataset(("a",), [each]), recipe, encoding)
    inputs = np.concatenate([windows[at][0] for at in range(len(windows))])
    assert inputs.max() == 5 and np.allclose(inputs.std(axis=0), 1, atol=0.15)


def test_nan_features_are_named_and_left_out(caplog):
    blind = take("q", [0] * 10, "blind.mp4")
    blind.values[:] = np.nan
    data, recipe = Dataset(("a",), [take("p", [0] * 10), blind]), SequenceRecipe()
    windows = Windows(data, recipe, fit_encoding(data, recipe))
    windows.drop_unmeasured("training")
    assert set(windows.takes) == {0} and "nose_x 50%" in caplog.text and "left out: blind.mp4" in caplog.text
