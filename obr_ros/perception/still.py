"""The driver's features in a single picture, by the trackers that follow a live camera."""

from collections.abc import Callable
from functools import partial

from obr_ros.core import layout
from obr_ros.core.settings import Settings
from obr_ros.core.types import DRIVER, Floats, Image
from obr_ros.perception.cabin import Cabin
from obr_ros.perception.crop import Crop
from obr_ros.perception.landmarkers import Landmarkers
from obr_ros.perception.person import Person

STEP_S, STEPS = 0.1, 8
GUESSES = (0.7, 1.45), (0.75, 1.8), (0.6, 1.15)  # how far down the hips are, and the crop's size, in picture heights


def measure_still(models: Landmarkers, settings: Settings, upright: Image) -> Floats:
    """The picture is shown again and again until the trackers settle. All NaN if they find no driver."""
    cabin = Cabin(models, settings)
    _settle(partial(cabin.track, upright), 0)
    person = cabin.seats[0].person
    if not (person and person.tracker.anchor):
        # Live, a driver whom the detectors miss is followed from the frame before. A still has only guesses.
        if not (person and person.body) and (crop := _best_guess(models, settings, upright)):
            person = Person(models, settings.body_hz, None, crop)
        if person:
            _settle(partial(person.track, upright), STEPS)
    return person.measure(upright) if person else layout.pack({})


def _settle(track: Callable[[float], object], first: int) -> None:
    for step in range(first, first + STEPS):
        track(step * STEP_S)


def _best_guess(models: Landmarkers, settings: Settings, image: Image) -> Crop | None:
    height, width = image.shape[:2]
    left, _, right, _ = settings.seats.boxes().get(DRIVER, (0, 0, 1, 1))
    middle = width * (left + right) / 2
    crops = [Crop(middle, y * height, size * height, angle) for y, size in GUESSES for angle in (-0.45, 0, 0.45)]
    found = [(body.presence, at) for at, crop in enumerate(crops) if (body := models.body(image, crop))]
    return crops[max(found)[1]] if found else None
