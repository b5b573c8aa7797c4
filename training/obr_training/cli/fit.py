"""`obr-train fit`"""

import logging
import warnings
from argparse import Namespace

import cv2

from obr_ros.analysis.notes import kept_notes
from obr_ros.io.memory import keep_frame_memory
from obr_ros.io.params import load_settings, parse_pairs
from obr_ros.perception.runtime import quiet_stderr
from obr_training.cli.compile import NO_COMPILER
from obr_training.cli.data import cache_of, headline, read
from obr_training.data.source import find_source
from obr_training.export.bundle import REPORT, check_free, compile_bundle, staged
from obr_training.recipe import choose_recipe
from obr_training.report import write_report

log = logging.getLogger(__name__)


def main(args: Namespace) -> None:
    check_free(args.out, args.overwrite)
    source = find_source(args.data, args.topic)
    recipe = choose_recipe(args.recipe, source.kind, parse_pairs(args.set))

    with quiet_stderr():  # these take seconds, so they wait for the quick checks; and they chatter
        from obr_training.fit import Fit
        from obr_training.loop import Hardware
        from obr_training.models.frame import check_frame_model

    _settle_libraries()
    if recipe.has_frame:
        check_frame_model(recipe.frame.model)
    with kept_notes() as notes:
        data = read(source, args, recipe.has_sequence or recipe.frame.crop == "seat", recipe.has_frame)
        fit = Fit(data, recipe, cache_of(args))
        if not fit.train(Hardware(args.devices, args.hosts)):
            return
        with staged(args.out, args.overwrite) as folder:
            manifest = fit.write(folder, load_settings(*args.params).seats.wheel_side, args.view)
            write_report(folder / REPORT, manifest, notes)
    fit.forget_checkpoints()
    for side in filter(manifest.metrics.__contains__, ("validation", "test")):
        print(f"On the {side} split: {headline(manifest.metrics[side])}")
    print(f"Wrote {args.out} ({', '.join(part.precision for part in manifest.parts)}). See {args.out / REPORT}")
    if args.coral and not compile_bundle(args.out):
        log.warning("%s", NO_COMPILER)


def _settle_libraries() -> None:
    keep_frame_memory()
    cv2.setNumThreads(1)  # its pool would fight torch's
    warnings.filterwarnings("ignore", module="lightning|torch|litert|ai_edge")
    for name in ("lightning.pytorch", "lightning.fabric", "huggingface_hub", "torch"):
        logging.getLogger(name).setLevel(logging.ERROR)
