"""`obr models`"""

from argparse import Namespace

from obr_ros.perception.models import cache_folder, fetch_models


def main(args: Namespace) -> None:
    print(f"The landmark models are in {fetch_models(args.folder or cache_folder())}")
