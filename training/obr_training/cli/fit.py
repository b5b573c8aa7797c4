"""`obr-train fit`"""

import logging
from argparse import Namespace

from obr_ros.analysis.notes import kept_notes
from obr_ros.io.params import parse_pairs
from obr_training.cli.compile import NO_COMPILER
from obr_training.cli.options import cache_of, read, source_of
from obr_training.data.label_files import mounting_files
from obr_training.export.bundle import REPORT, check_free, compile_bundle, staged
from obr_training.libraries import load_libraries
from obr_training.recipe import choose_recipe
from obr_training.report import headline, write_report

log = logging.getLogger(__name__)


def main(args: Namespace) -> None:
    check_free(args.out, args.overwrite)
    source = source_of(args)
    kind = "enrolment" if mounting_files(source.path) and source.kind == "recordings" else source.kind
    recipe = choose_recipe(args.recipe, kind, parse_pairs(args.set))

    load_libraries()
    from obr_training.fit import Fit
    from obr_training.loop import Hardware
    from obr_training.models.frame import check_frame_model
    from obr_training.quick import QuickFit

    if recipe.has_frame:
        check_frame_model(recipe.frame.model)
    with kept_notes() as notes:
        data = read(source, args, recipe.has_sequence or recipe.frame.crop == "seat", recipe.has_frame)
        fit = QuickFit(data, recipe) if recipe.is_solved else Fit(data, recipe, cache_of(args))
        if not fit.train(Hardware(args.devices, args.hosts)):
            return
        with staged(args.out, args.overwrite) as folder:
            manifest = fit.write(folder, data.wheel_side, args.view)
            write_report(folder / REPORT, manifest, notes)
    if isinstance(fit, Fit):
        fit.forget_checkpoints()
    for side in filter(manifest.metrics.__contains__, ("validation", "test")):
        print(f"On the {side} split: {headline(manifest.metrics[side])}")
    if caveat := manifest.metrics.get("caveat"):
        print(caveat)
    print(f"Wrote {args.out} ({', '.join(part.precision for part in manifest.parts)}). See {args.out / REPORT}")
    if args.coral and not compile_bundle(args.out):
        log.warning("%s", NO_COMPILER)
