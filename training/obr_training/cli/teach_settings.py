"""The monitor's settings, as `enroll` and `suggest` are given them."""

from argparse import Namespace
from pathlib import Path

from obr_ros.core.errors import ObrError, suggestion
from obr_ros.core.settings import Settings
from obr_ros.io.params import load_settings, parse_pairs
from obr_training.data.dataset import extracting
from obr_training.data.enrolment import mounting_files


def settings_of(args: Namespace, folder: Path, recorded: Settings | None = None) -> Settings:
    """The mounting of an enrolment's folder need not be given again, nor that which a bag was recorded with."""
    base = extracting(recorded or Settings())
    settings = load_settings(*mounting_files(folder), *args.params, changes=parse_pairs(args.set), base=base)
    if not recorded or args.seat in settings.seats.names:
        return settings
    raise ObrError(f"--seat: there is no seat '{args.seat}'. {suggestion(args.seat, settings.seats.names)}")
