"""Fitted bundles, in the nodes and in Monitor."""

import csv
import json
import math

import numpy as np
import pytest

from obr_ros import Monitor, ObrError, load_settings
from obr_ros.cli import main as obr
from obr_ros.core.types import Phase, Status
from obr_ros.io.demo import Act, Story, frames
from obr_ros.io.manifest import read_manifest
from obr_ros.msg import Alert
from obr_ros.nodes.plan import launch_plan


def monitor_with(bundle, *profiles, **changes):
    return Monitor(load_settings(*profiles, changes={"model": str(bundle), **changes}))


def raised(monitor, story):
    results = [monitor.process(image, time_s) for time_s, image in frames(story, fps=10)]
    return [alert for result in results for alert in result.alerts if alert.phase == Phase.RAISED], results[-1]


def edit_manifest(bundle, change):
    tree = json.loads((bundle / "manifest.json").read_text())
    change(tree)
    (bundle / "manifest.json").write_text(json.dumps(tree))


@pytest.mark.parametrize("name", ["sequence", "frame"])
def test_an_int8_bundle_raises_its_alert_in_the_graph(name, request, ros, call_video):
    bundle = request.getfixturevalue(f"{name}_bundle")
    (part,) = read_manifest(bundle).parts
    assert (part.file, part.precision) == (f"{name}.tflite", "int8")
    # With the cues off, only the bundle can raise anything.
    run = ros.obr("run", call_video, "--model", bundle, "--set", "cues.enabled=false")
    assert ros.finish(run) == 0, run.log()
    (alert,) = [alert for alert in ros.alerts if alert.phase == Alert.PHASE_RAISED]
    assert (alert.kind, alert.behavior) == ("phone", "phone_talk_right")
    assert 1.5 < ros.video_time_s(alert.onset) < 3


def test_a_fused_bundle_raises_an_alert_of_its_own_class(fused_bundle):
    manifest = read_manifest(fused_bundle)
    assert manifest.frame and manifest.sequence.sampling.samples == 1
    assert not any(name.startswith("change.") for name in manifest.sequence.encoding.names)
    monitor = monitor_with(fused_bundle, **{"own.behaviors": "sipping", "eating_drinking.enabled": False})
    alerts, _ = raised(monitor, Story(5, [Act("drinking", 2, 6)]))
    assert [(alert.kind, alert.behavior) for alert in alerts] == [("sipping", "sipping")]
    with pytest.raises(ObrError, match="Did you mean 'sipping'"):
        monitor_with(fused_bundle, **{"own.behaviors": "siping"})


def test_the_edge_papers_profile_needs_no_landmarks(frame_bundle, sequence_bundle, tmp_path):
    monitor = monitor_with(frame_bundle, "edge_paper", models_folder=str(tmp_path))
    alerts, last = raised(monitor, Story(7, [Act("phone_talk_right", 2, 5)]))
    assert [alert.kind for alert in alerts] == ["phone"]
    assert last.state.status == Status.OK and np.isnan(last.features.seats[0].values).all()
    assert load_settings("paper").changes.items() < load_settings("edge_paper").changes.items()
    with pytest.raises(ObrError, match="reads landmarks"):
        monitor_with(sequence_bundle, "edge_paper")


def test_the_sequence_papers_profile_scores_the_bundles_classes_alone(sequence_bundle):
    alerts, last = raised(monitor_with(sequence_bundle, "sequence_paper"), Story(5, [Act("yawning", 2, 6)]))
    assert [alert.kind for alert in alerts] == ["yawning"]
    assert set(last.scores.seats[0].scores) == set(read_manifest(sequence_bundle).classes)


def test_features_replay_with_their_own_frame_model_only(frame_bundle, fused_bundle, call_video, tmp_path, caplog):
    def analyze(source, out, *args):
        return obr(["analyze", str(source), "--out", str(tmp_path / out), "--cache", str(tmp_path), *map(str, args)])

    assert analyze(call_video, "a", "--model", frame_bundle, "--set", "phone.hold_s=1") == 0
    bag = tmp_path / "a/call/topics.mcap"
    assert analyze(bag, "b", "--model", frame_bundle) == 0
    first, second = (list(csv.reader((tmp_path / each / "alerts.csv").open())) for each in ("a/call", "b/topics"))
    assert first == second and first[1][1] == "phone"
    assert analyze(bag, "c", "--model", fused_bundle) == analyze(bag, "d") == 2


def test_a_bundle_shortens_the_holds_that_it_covers_unless_they_are_set(copied):
    assert load_settings(changes={"model": str(copied)}).phone.hold_s == 2.5  # three phone classes are still cues
    phones = ["phone_talk_left", "phone_text_left", "phone_text_right"]
    edit_manifest(copied, lambda tree: tree["classes"].extend(phones))
    settings = load_settings(changes={"model": str(copied)})
    assert (settings.phone.hold_s, settings.eating_drinking.hold_s) == (1.0, 1.0)
    assert settings.eyes_off_road.hold_s == 3.0
    assert load_settings(changes={"model": str(copied), "phone.hold_s": 2.5}).phone.hold_s == 2.5


def test_the_launch_file_checks_the_bundle_and_passes_it_on(copied):
    _, parameters = launch_plan({"source": "demo", "model": str(copied)})
    assert parameters["model"] == str(copied) and "yawning" in parameters["model_classes"]
    (copied / "sequence.tflite").write_bytes(b"cut short")
    with pytest.raises(ObrError, match="missing or damaged"):
        launch_plan({"source": "demo", "model": str(copied)})


def test_nobody_in_the_seat_has_no_scores(frame_bundle):
    _, last = raised(monitor_with(frame_bundle), Story(1, [Act("absent", 0, 2)]))
    assert not last.scores.seats and math.isnan(last.state.seats[0].confidence)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda tree: tree.update(layout=99), "another feature layout"),
        (lambda tree: tree.update(layout=0), "another extractor"),
        (lambda tree: tree.update(preprocessing=99), "its preprocessing is 99"),
        (lambda tree: tree.update(format_version=99), "its format_version is 99"),
        (lambda tree: tree.update(wheel_side="right"), "wheel on the right"),
        (lambda tree: tree.update(classes="normal"), "damaged: Expected `array`.*classes"),
        (lambda tree: tree.pop("seats"), "missing required field `seats`"),
        (lambda tree: tree["classes"].pop(), "wrong answer to its golden input"),
        (lambda tree: tree["sequence"]["sampling"].update(samples=3), "does not describe"),
        (lambda tree: tree["sequence"].update(golden_file="../other.npz"), "leads out of the bundle"),
    ],
)
def test_a_bundle_that_does_not_fit_is_refused(copied, change, message):
    edit_manifest(copied, change)
    with pytest.raises(ObrError, match=message):
        monitor_with(copied)


def test_a_link_out_of_the_bundle_is_refused(copied, tmp_path):
    (copied / "sequence.tflite").symlink_to((copied / "sequence.tflite").replace(tmp_path / "outside"))
    with pytest.raises(ObrError, match="leads out of the bundle"):
        monitor_with(copied)
