"""`obr models`"""

from argparse import Namespace

from obr_ros.perception.models import cache_folder, fetch_models


def main(args: Namespace) -> None:
    fetch_models(folder := args.folder or cache_folder())
    print(f"The landmark models are in {folder}")
