"""Results of stories (see stories.py), as 'obr analyze' would leave them."""

from obr_ros.core import layout
from obr_ros.core.alerts import AlertStage
from obr_ros.core.behaviors import BEHAVIORS
from obr_ros.core.settings import Settings
from obr_ros.core.types import Features, Scores, SeatFeatures
from obr_ros.evaluation.track import FEATURES, Track
from obr_ros.io.results import Results, ResultsWriter

FPS = 10


def story_frames(story):
    """A scene of None sends no frames."""
    scenes = [scene for seconds, scene in story for _ in range(round(seconds * FPS))]
    return [Scores(at / FPS, **scene) for at, scene in enumerate(scenes) if scene is not None]


def write_results(folder, frames, settings=None, source="drive.mcap"):
    settings = settings or Settings()
    stage = AlertStage(settings)
    with ResultsWriter(folder, settings, source) as writer:
        for scores in frames:
            features = Features(scores.time_s, tuple(map(_features, scores.seats)))
            writer.add(features, scores, stage.process(scores) or [])
        writer.add_alerts(stage.finish("end_of_input"))
    return Results(folder)


def driver_track(results):
    return Track("drive", results, results.table("driver", FEATURES), BEHAVIORS, [], {})


def _features(seat):
    eye = 0.03 if seat.eye_closure > 0.5 else 0.27
    return SeatFeatures(seat.seat, 1, layout.pack({"eye_open_left": eye, "eye_open_right": eye, "mouth_open": 0.25}))
