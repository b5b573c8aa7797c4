"""What the options that several commands share stand for."""

from argparse import Namespace
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from obr_ros.core.errors import ObrError, suggestion
from obr_ros.core.settings import Settings
from obr_ros.io.params import given_in, load_settings, parse_pairs
from obr_ros.perception.models import cache_folder
from obr_training.data.dataset import Dataset
from obr_training.data.label_files import mounting_files
from obr_training.data.reading import Reading, extracting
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
    labels = {"labels": args.labels, "classes": classes, "mapping": args.map}
    return Reading(settings, cache_of(args), executor, **labels, topic=args.topic, fps=args.fps, given=given)


def read(source: Source, args: Namespace, landmarks: bool, pictures: bool, classes: Sequence[str] = ()) -> Dataset:
    with executor_of(args) as executor:
        return source.read(replace(reading_of(args, executor, classes), landmarks=landmarks, pictures=pictures))


def settings_of(args: Namespace, folder: Path, recorded: Settings | None = None) -> Settings:
    """The mounting of an enrolment's folder need not be given again, nor that which a bag was recorded with."""
    base = extracting(recorded or Settings())
    settings = load_settings(*mounting_files(folder), *args.params, changes=parse_pairs(args.set), base=base)
    if not recorded or args.seat in settings.seats.names:
        return settings
    raise ObrError(f"--seat: there is no seat '{args.seat}'. {suggestion(args.seat, settings.seats.names)}")
