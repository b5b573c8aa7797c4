"""What `fit` and `test` share: reading DATA, and saying how a bundle did."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from obr_ros.io.params import load_settings
from obr_ros.perception.models import cache_folder
from obr_training.data.dataset import Dataset, Reading, extracting
from obr_training.data.source import Source, workers


def cache_of(args: Namespace) -> Path:
    return args.cache or cache_folder().with_name("features")


def read(source: Source, args: Namespace, landmarks: bool, pictures: bool, classes: Sequence[str] = ()) -> Dataset:
    settings = extracting(load_settings(*args.params))
    classes = [*classes, *filter(None, map(str.strip, args.classes.split(",")))]
    with workers(args.jobs) as executor:
        labels = args.labels, classes, args.map
        return source.read(
            Reading(settings, cache_of(args), executor, landmarks, pictures, *labels, args.topic, args.fps)
        )


def headline(figures: Mapping[str, Any]) -> str:
    counts = f"{figures['frames']} samples, {figures['unknown_frames']} of them unknown"
    return f"accuracy {figures['accuracy']:.3f}, macro-F1 {figures['macro_f1']:.3f} ({counts})"
