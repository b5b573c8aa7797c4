"""One recording to its results."""

import logging
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from obr_ros.analysis.features import features_of
from obr_ros.analysis.illustration import Illustrator
from obr_ros.analysis.inputs import Input
from obr_ros.analysis.notes import kept_notes
from obr_ros.analysis.output import TOPICS, VIDEO, staged
from obr_ros.analysis.topics import TopicsWriter
from obr_ros.core.declare import flatten
from obr_ros.core.settings import FEATURE_SECTIONS, Settings
from obr_ros.io.params import load_settings
from obr_ros.io.recording import Recording, open_recording
from obr_ros.io.results import ResultsWriter
from obr_ros.monitor import Monitor
from obr_ros.perception.runtime import Network
from obr_ros.report.analysis_page import write_report

log = logging.getLogger(__name__)
PROGRESS_FRAMES = 50


@dataclass(frozen=True)
class Options:
    params: Sequence[str]  # these two go on top of a bag's recorded settings
    changes: Mapping[str, object]
    cache: Path
    topic: str = ""
    video: bool = False
    pictures: bool = False
    threads: int = 1  # for each model


def analyze(source: Input, options: Options) -> Generator[tuple[int, int], None, None]:
    """Yields its progress: the frames done, and those expected."""
    Network.threads = options.threads
    with kept_notes() as notes:
        recording = open_recording(source.path, options.topic)
        settings = load_settings(*options.params, changes=options.changes, base=recording.settings)
        _warn_of_idle_settings(recording, settings)
        with staged(source.folder, source.path) as folder:
            for frames in _write(folder, recording, settings, options, notes):
                yield frames, recording.frames


def _write(folder: Path, recording: Recording, settings: Settings, options: Options, notes: list[str]) -> Iterator[int]:
    monitor, illustrator = Monitor(settings), None
    with ExitStack() as stack:
        results = stack.enter_context(ResultsWriter(folder, settings, str(recording.path.resolve())))
        results.notes = notes
        topics = stack.enter_context(closing(TopicsWriter(folder / TOPICS, settings)))
        frames = stack.enter_context(closing(features_of(recording, settings, options.cache)))
        if options.video or options.pictures:
            video = folder / VIDEO if options.video else None
            illustrator = stack.enter_context(closing(Illustrator(recording, settings, video, options.pictures)))
        for number, features in enumerate(frames):
            result = monitor.decide(features)
            results.add(features, result.scores, result.alerts)
            topics.add(result)
            if illustrator:
                illustrator.add(result)
            if number % PROGRESS_FRAMES == 0:
                yield number
        last = monitor.finish()
        results.add_alerts(last)
        topics.add_alerts(last)
    write_report(folder, illustrator.pictures if illustrator else {})


def _warn_of_idle_settings(recording: Recording, settings: Settings) -> None:
    changed = dict(flatten(settings).items() - flatten(recording.settings).items())
    idle = sorted(name for name in changed if name.partition(".")[0] in FEATURE_SECTIONS and name != "model")
    if recording.holds_features and idle:
        cure = "If it holds images too, choose them with --topic."
        log.warning("%s holds finished features, which %s cannot change. %s", recording.path, ", ".join(idle), cure)
