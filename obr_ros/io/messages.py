"""Our values as ROS messages and back, for rclpy's message classes and those of bags alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from obr_ros.core import layout
from obr_ros.core.errors import ObrError
from obr_ros.core.types import (
    Alert,
    CabinState,
    Features,
    Floats,
    Phase,
    Scores,
    SeatFeatures,
    SeatScores,
    SeatState,
    Severity,
    Status,
)

IMAGE, FEATURES, SCORES, ALERTS, STATE = "obr/image", "obr/features", "obr/scores", "obr/alerts", "obr/state"
IMAGE_TYPES = ("sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage")
SPEED = "obr/speed"  # from a bag
STATE_PERIOD_S = 0.2
STATE_VALID_S = 0.6


@dataclass(frozen=True)
class Messages:
    """Builds messages with one library's classes."""

    types: Callable[[str], Any]  # from "package/msg/Name" to the class
    floats: Callable[[Floats], Any]  # to what that library wants in a float32[] field

    def time(self, time_s: float, name: str = "Time") -> Any:
        time_s = min(max(time_s, -(2**31)), 2**31 - 1)  # an alert can be later than a corrupt stamp
        sec = int(time_s // 1)
        carry, nanosec = divmod(round((time_s - sec) * 1e9), 10**9)
        return self.types(f"builtin_interfaces/msg/{name}")(sec=sec + carry, nanosec=nanosec)

    def header(self, time_s: float) -> Any:
        return self.types("std_msgs/msg/Header")(stamp=self.time(time_s), frame_id="")

    def features(self, features: Features) -> Any:
        seats = [
            self._ours(
                "SeatFeatures",
                seat=seat.seat,
                occupant=seat.occupant,
                values=self.floats(seat.values),
                outline=self.floats(seat.outline),
                frame_scores=self.floats(seat.frame_scores),
            )
            for seat in features.seats
        ]
        return self._ours(
            "Features", layout=layout.VERSION, seats=seats, frame_model=features.frame_model, **self._frame(features)
        )

    def scores(self, scores: Scores) -> Any:
        seats = []
        for seat in scores.seats:
            values = self._numbers(list(seat.scores.values()))
            seats.append(self._ours("SeatScores", **{**vars(seat), "behaviors": list(seat.scores), "scores": values}))
        return self._ours("Scores", seats=seats, **self._frame(scores))

    def alert(self, alert: Alert) -> Any:
        return self._ours(
            "Alert",
            header=self.header(alert.time_s),
            id=alert.id,
            seat=alert.seat,
            kind=alert.kind,
            behavior=alert.behavior,
            severity=int(alert.severity),
            phase=int(alert.phase),
            onset=self.time(alert.onset_s),
            raised_at=self.time(alert.raised_s),
            ended_at=self.time(alert.ended_s or 0.0),
            end_reason=alert.end_reason,
            confidence=alert.confidence,
        )

    def state(self, state: CabinState, time_s: float) -> Any:
        seats = [{**vars(seat), "monitored_kinds": list(seat.monitored_kinds)} for seat in state.seats]
        return self._ours(
            "CabinState",
            header=self.header(time_s),
            status=int(state.status),
            reason=state.reason,
            valid_for=self.time(STATE_VALID_S, "Duration"),
            seats=[self._ours("SeatState", **seat) for seat in seats],
            active=[self.alert(alert) for alert in state.active],
        )

    def _ours(self, name: str, **values: Any) -> Any:
        return self.types(f"obr_ros/msg/{name}")(**values)

    def _numbers(self, numbers: Sequence[float]) -> Any:
        return self.floats(np.array(numbers, np.float32))

    def _frame(self, frame: Features | Scores) -> dict[str, Any]:
        header, stage_ms = self.header(frame.time_s), self._numbers(frame.stage_ms)
        return {"header": header, "fault": frame.fault, "speed_mps": frame.speed_mps, "stage_ms": stage_ms}


def seconds(stamp: Any) -> float:
    return stamp.sec + stamp.nanosec / 1e9


def read_features(message: Any) -> Features:
    if message.layout != layout.VERSION or any(len(seat.values) != len(layout.NAMES) for seat in message.seats):
        raise ObrError(f"features of layout {message.layout} do not fit this version's layout {layout.VERSION}")
    seats = tuple(
        SeatFeatures(
            seat.seat,
            seat.occupant,
            *(np.asarray(each, np.float32) for each in (seat.values, seat.outline, seat.frame_scores)),
        )
        for seat in message.seats
    )
    stage_ms = tuple(message.stage_ms.tolist())
    return Features(
        seconds(message.header.stamp), seats, message.fault, message.speed_mps, stage_ms, message.frame_model
    )


def read_scores(message: Any) -> Scores:
    seats = tuple(
        SeatScores(
            seat.seat,
            dict(zip(seat.behaviors, seat.scores.tolist(), strict=False)),
            seat.face_visible,
            seat.gaze_yaw_deg,
            seat.gaze_pitch_deg,
            seat.eye_closure,
            seat.calibration,
        )
        for seat in message.seats
    )
    stage_ms = tuple(message.stage_ms.tolist())
    return Scores(seconds(message.header.stamp), seats, message.fault, message.speed_mps, stage_ms)


def read_alert(message: Any) -> Alert:
    return Alert(
        time_s=seconds(message.header.stamp),
        id=message.id,
        seat=message.seat,
        kind=message.kind,
        behavior=message.behavior,
        severity=Severity(message.severity),
        phase=Phase(message.phase),
        onset_s=seconds(message.onset),
        raised_s=seconds(message.raised_at),
        confidence=message.confidence,
        ended_s=seconds(message.ended_at) if message.phase == Phase.ENDED else None,
        end_reason=message.end_reason,
    )


def read_state(message: Any) -> CabinState:
    seats = (SeatState(**{each.name: getattr(seat, each.name) for each in fields(SeatState)}) for seat in message.seats)
    return CabinState(Status(message.status), message.reason, tuple(seats), tuple(map(read_alert, message.active)))
