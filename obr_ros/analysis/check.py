"""Plain advice on a camera's mounting, from a few seconds of its pictures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from obr_ros.core import layout
from obr_ros.core.posture_cues import CHEST_HEADS
from obr_ros.core.settings import QUARTERS, Settings
from obr_ros.core.types import DRIVER, Image
from obr_ros.core.upright import upright
from obr_ros.monitor import Monitor, Result
from obr_ros.perception.landmarkers import Landmarkers
from obr_ros.report.overlay import draw_overlay

LEAST_FPS, LEAST_EYE_SPAN_PX, LEAST_BRIGHTNESS, MOSTLY = 10.0, 45.0, 45.0, 0.7


@dataclass(frozen=True)
class Finding:
    good: bool
    text: str


class Check:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._monitor = settings, Monitor(settings)
        self._results: list[Result] = []
        self._brightness: list[float] = []
        self._shown: tuple[Image, Result] | None = None

    def add(self, time_s: float, image: Image) -> None:
        result = self._monitor.process(image, time_s)
        if not result.features:
            return
        self._results.append(result)
        if not self._shown or _seats_in(result) >= _seats_in(self._shown[1]):
            self._shown = image, result
        if values := _driver(result):
            self._brightness.append(_head_brightness(upright(image, self._settings.picture), values))

    @property
    def sees_driver(self) -> bool:
        return bool(self._brightness)

    def picture(self) -> Image | None:
        if not self._shown:
            return None
        image, result = self._shown
        return draw_overlay(image, result.features, result.state, self._fps(), self._settings)

    def findings(self) -> Iterator[Finding]:
        if not self._shown:
            yield Finding(False, "No picture came. Is the camera connected, or the topic being published?")
            return
        if fps := self._fps():
            yield _finding(fps >= LEAST_FPS - 0.1, f"{fps:.0f} fps", "Frame rate too low: blinks will look like sleep")
        for fault in sorted({each.features.fault for each in self._results if each.features} - {""}):
            yield Finding(False, f"Unusable frames: {fault}")
        seen = [values for result in self._results if (values := _driver(result))]
        share = len(seen) / len(self._results)
        yield _finding(share >= MOSTLY, f"the driver is in view in {share:.0%} of frames", self._where_is_the_driver())
        if seen:
            yield from self._driver_findings(seen, len(upright(self._shown[0], self._settings.picture)))
            roll = [values["head_roll_deg"] for values in seen if abs(values["head_roll_deg"]) > 50]
            if len(roll) > len(seen) / 2:
                degrees = (self._settings.picture.rotation_deg + 90 * round(float(np.median(roll)) / 90)) % 360
                yield Finding(False, f"The picture is not upright: set picture.rotation_deg={degrees}.")
        if others := {seat.seat for each in self._results for seat in each.state.seats if seat.occupied} - {DRIVER}:
            yield Finding(True, f"Also seen: {', '.join(sorted(others))}. If seats are swapped, set seats.wheel_side.")

    def _driver_findings(self, seen: Sequence[layout.Values], height: int) -> Iterator[Finding]:
        def column(name: str) -> np.ndarray:
            return np.array([values[name] for values in seen])

        brightness = float(np.median(self._brightness))
        advice = "Too dark: add light or infrared, or expose for the face"
        yield _finding(brightness >= LEAST_BRIGHTNESS, f"the head's brightness is {brightness:.0f} of 255", advice)
        if len(sizes := column("face_size")[np.isfinite(column("face_size"))]):
            span_px = height * float(np.median(sizes))
            advice = f"Face too small: move the camera closer or raise its resolution, to {LEAST_EYE_SPAN_PX:.0f} px"
            yield _finding(span_px >= LEAST_EYE_SPAN_PX, f"the eyes span {span_px:.0f} px", advice)
        eyes = sum(each.state.seats[0].eye_closure >= 0 for each in self._results) / len(seen)
        advice = "Sleep cannot be watched: mount the camera within 45 degrees of the front, and avoid sunglasses"
        yield _finding(eyes >= MOSTLY, f"the eyes can be read in {eyes:.0%} of frames", advice)
        shoulder_y = np.fmax(column("left_shoulder_y"), column("right_shoulder_y"))
        wrist = np.isfinite(np.fmax(column("left_wrist_x"), column("right_wrist_x")))
        hands = float(np.mean(wrist & (shoulder_y + CHEST_HEADS * column("head_size") < 1)))
        advice = "Hands out of view: texting and reaching will be missed; tilt the camera down or use a wider lens"
        yield _finding(hands >= MOSTLY, f"a hand is in view in {hands:.0%} of frames", advice)

    def _fps(self) -> float:
        first, last = (each.features.time_s if each.features else 0.0 for each in (self._results[0], self._results[-1]))
        return (len(self._results) - 1) / (last - first) if last > first else 0.0

    def _where_is_the_driver(self) -> str:
        if self.sees_driver or not self._shown:
            return "The driver is often lost: aim the camera at their head and chest"
        models = Landmarkers(self._settings.models_folder)
        for degrees in set(QUARTERS) - {self._settings.picture.rotation_deg}:
            turned = upright(self._shown[0], replace(self._settings.picture, rotation_deg=degrees))
            if any(abs(crop.angle_rad) < 0.6 and models.mesh(turned, crop) for crop in models.find_faces(turned)):
                return f"The picture is not upright: set picture.rotation_deg={degrees}"
        return "No driver found: sit in the seat, light the face, aim the camera at it, and check seats.regions"


def _finding(good: bool, fact: str, advice: str) -> Finding:
    return Finding(good, f"{fact[0].upper()}{fact[1:]}." if good else f"{advice} ({fact}).")


def _seats_in(result: Result) -> int:
    return len(result.features.seats) if result.features else 0


def _driver(result: Result) -> layout.Values | None:
    seats = result.features.seats if result.features else ()
    return next((layout.unpack(seat.values) for seat in seats if seat.seat == DRIVER), None)


def _head_brightness(image: Image, values: layout.Values) -> float:
    names = ("face_x", "face_y", "face_size") if values["face_size"] > 0 else ("mouth_x", "mouth_y", "head_size")
    x, y, size = (len(image) * values[name] for name in names)
    return float(cv2.getRectSubPix(image, (round(size) + 1,) * 2, (x, y)).mean())
