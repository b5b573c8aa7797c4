"""The picture and the prompt in a browser, for `enroll --view`."""

import textwrap
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from obr_ros.core.settings import Settings
from obr_ros.io.viewer import Viewer
from obr_ros.report.overlay import draw_overlay
from obr_training.teach.feed import FPS, Sight
from obr_training.teach.prompter import Prompter

LINES, LINE_PX, LETTER_PX = 3, 30, 14


def shown(sights: Iterable[Sight], viewer: Viewer, prompter: Prompter, settings: Settings) -> Iterator[Sight]:
    for sight in sights:
        picture = draw_overlay(sight.image, sight.result.features, sight.result.state, FPS, settings)
        strip = np.zeros((LINES * LINE_PX + 12, picture.shape[1], 3), np.uint8)
        for row, line in enumerate(textwrap.wrap(prompter.caption, picture.shape[1] // LETTER_PX), 1):
            cv2.putText(strip, line, (8, row * LINE_PX), cv2.FONT_HERSHEY_SIMPLEX, 0.75, (255,) * 3, 2, cv2.LINE_AA)
        viewer.show(np.vstack([picture, strip]))
        yield sight
