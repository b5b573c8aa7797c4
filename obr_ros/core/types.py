"""The values that pass between the stages. Times are seconds on the images' clock."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Image = NDArray[np.uint8]

DRIVER, PASSENGER = "driver", "passenger"


class Severity(IntEnum):
    NOTICE = 1
    WARNING = 2
    CRITICAL = 3


class Phase(IntEnum):
    RAISED = 1
    ESCALATED = 2
    ENDED = 3


class Status(IntEnum):
    UNKNOWN = 0
    OK = 1
    DEGRADED = 2
    FAULT = 3


@dataclass(frozen=True)
class SeatFeatures:
    seat: str
    occupant: int
    values: Floats  # in the order of core.layout
    outline: Floats = field(default_factory=lambda: np.empty(0, np.float32))
    frame_scores: Floats = field(default_factory=lambda: np.empty(0, np.float32))  # in the order of a bundle's classes


@dataclass(frozen=True)
class Features:
    time_s: float
    seats: tuple[SeatFeatures, ...] = ()
    fault: str = ""
    speed_mps: float = math.nan
    stage_ms: tuple[float, ...] = ()
    frame_model: str = ""  # the one that gave the frame scores


@dataclass(frozen=True)
class SeatScores:
    seat: str
    scores: Mapping[str, float]
    face_visible: bool = False
    gaze_yaw_deg: float = math.nan
    gaze_pitch_deg: float = math.nan
    eye_closure: float = math.nan
    calibration: float = 0.0


@dataclass(frozen=True)
class Scores:
    time_s: float
    seats: tuple[SeatScores, ...] = ()
    fault: str = ""
    speed_mps: float = math.nan
    stage_ms: tuple[float, ...] = ()


@dataclass(frozen=True)
class Alert:
    time_s: float
    id: str
    seat: str
    kind: str
    behavior: str
    severity: Severity
    phase: Phase
    onset_s: float
    raised_s: float
    confidence: float
    ended_s: float | None = None
    end_reason: str = ""


@dataclass(frozen=True)
class SeatState:
    seat: str
    occupied: bool = False
    face_visible: bool = False
    behavior: str = ""
    confidence: float = math.nan
    gaze_yaw_deg: float = math.nan
    gaze_pitch_deg: float = math.nan
    eye_closure: float = math.nan
    perclos: float = math.nan
    calibration: float = 0.0
    monitored_kinds: tuple[str, ...] = ()


@dataclass(frozen=True)
class CabinState:
    status: Status
    reason: str
    seats: tuple[SeatState, ...]
    active: tuple[Alert, ...]
