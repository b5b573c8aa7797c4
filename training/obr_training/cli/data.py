"""What the commands share: reading DATA, and saying how a bundle did."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Any

from obr_ros.io.params import given_in, load_settings
from obr_ros.perception.models import cache_folder
from obr_training.data.dataset import Dataset, Reading, extracting
from obr_training.data.enrolment import mounting_files
from obr_training.data.source import Source, find_source
from obr_training.data.workers import workers


def source_of(args: Namespace) -> Source:
    return find_source(args.data, args.topic, bool(args.labels))


def cache_of(args: Namespace) -> Path:
    return (args.cache or cache_folder().with_name("features")).absolute()


def executor_of(args: Namespace) -> AbstractContextManager[Executor]:
    if not args.cluster:
        return workers(args.jobs)
    from obr_training.data.cluster import cluster  # Dask takes a second

    return cluster(args.cluster, cache_of(args))


def reading_of(args: Namespace, executor: Executor, classes: Sequence[str] = ()) -> Reading:
    files = *mounting_files(Path(args.data).expanduser()), *args.params
    settings, given = extracting(load_settings(*files)), tuple(given_in(*files))
    classes = [*classes, *filter(None, map(str.strip, args.classes.split(",")))]
    labels = args.labels, classes, args.map
    return Reading(settings, cache_of(args), executor, True, True, *labels, args.topic, args.fps, given)


def read(source: Source, args: Namespace, landmarks: bool, pictures: bool, classes: Sequence[str] = ()) -> Dataset:
    with executor_of(args) as executor:
        return source.read(replace(reading_of(args, executor, classes), landmarks=landmarks, pictures=pictures))


def headline(figures: Mapping[str, Any]) -> str:
    counts = f"{figures['frames']} samples, {figures['unknown_frames']} of them unknown"
    return f"accuracy {figures['accuracy']:.3f}, macro-F1 {figures['macro_f1']:.3f} ({counts})"
