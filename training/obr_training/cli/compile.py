"""`obr-train compile`"""

from argparse import Namespace

from obr_ros.core.errors import ObrError
from obr_training.export.bundle import compile_bundle
from obr_training.export.edgetpu import COMPILER

NO_COMPILER = f"The Edge TPU's rules are met, but {COMPILER} is not installed. Run 'obr-train compile' where it is."


def main(args: Namespace) -> None:
    if not compile_bundle(args.bundle):
        raise ObrError(NO_COMPILER)
    print(f"Every operator is mapped. Run {args.bundle} with device=coral.")
