"""Every setting, declared once. ROS parameters, --params, --set and docs/parameters.md all come from here."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from obr_ros.core.behaviors import BEHAVIORS, LOOKS, PHONE, POSTURES, SMOKING
from obr_ros.core.declare import Value, flatten, override, setting
from obr_ros.core.errors import ObrError, suggestion
from obr_ros.core.limits import MOST_CLASSES, MOST_SEATS
from obr_ros.core.saved_calibration import parse_normals
from obr_ros.core.speed import STANDSTILL_KMH
from obr_ros.core.types import DRIVER, PASSENGER

SEVERITIES = ("notice", "warning", "critical")
BUNDLE_SECTIONS = ("model", "model_hz", "device", "landmarks")
FEATURE_SECTIONS = ("models_folder", "picture", "seats", "body_hz", "speed", *BUNDLE_SECTIONS)  # that stage reads these
POSTURE_HOLD_S, TRAINED_HOLD_S = 2.5, 1.0  # a trained model is surer than posture
QUARTERS = (0, 90, 180, 270)
SHARE = (0.0, 1.0)


@dataclass(frozen=True)
class Camera:
    width: int = setting(640, "Picture width to ask of a camera device.", "px", (160, 4096))
    height: int = setting(480, "Picture height to ask of a camera device.", "px", (120, 4096))
    fps: float = setting(30.0, "Frame rate to ask of a camera device, and the demo's.", "Hz", (5, 120))
    jpeg_quality: int = setting(90, "Of obr/image/compressed, which is made only for a subscriber.", limits=(1, 100))


@dataclass(frozen=True)
class Picture:
    rotation_deg: int = setting(0, "Turn the picture this far clockwise to set it upright.", "deg", choices=QUARTERS)
    mirrored: bool = setting(False, "Whether the picture, once upright, is a mirror image.")


@dataclass(frozen=True)
class Seats:
    wheel_side: str = setting("left", "Which side of the vehicle the wheel is on.", choices=("left", "right"))
    regions: tuple[str, ...] = setting(
        (), "Where each seat's head is, as 'NAME LEFT TOP RIGHT BOTTOM' in fractions of the upright picture."
    )

    def boxes(self) -> dict[str, tuple[float, ...]]:
        boxes = {}
        for region in self.regions:
            name, *numbers = region.split()
            try:
                left, top, right, bottom = boxes[name] = tuple(map(float, numbers))
            except ValueError:
                left = top = right = bottom = 0
            if not (0 <= left < right <= 1 and 0 <= top < bottom <= 1):
                raise ObrError(f"seats.regions: '{region}' must be like 'driver 0.5 0 1 1': left, top, right, bottom.")
        if boxes and not (DRIVER in boxes and len(self.regions) == len(boxes) <= MOST_SEATS):
            raise ObrError(f"seats.regions must name a driver, and up to {MOST_SEATS} seats in all, each once.")
        return boxes

    @property
    def names(self) -> tuple[str, ...]:
        """The driver first."""
        return tuple(dict.fromkeys([DRIVER, *(self.boxes() or [PASSENGER])]))


@dataclass(frozen=True)
class Speed:
    topic: str = setting("", "TwistStamped, Odometry, Float32 (m/s) or Autoware's VelocityReport; empty is none.")
    timeout_s: float = setting(1.0, "An older speed is unknown, and mutes nothing.", "s", (0.1, 10))


@dataclass(frozen=True)
class Saved:
    file: str = setting("", "Start from the calibration in this file, if it exists; obr/save_calibration writes it.")
    normal: str = setting("", "Filled in from that file at start-up, so that a bag replays without it.")


@dataclass(frozen=True)
class Record:
    folder: str = setting("", "Record a bag in this folder; empty records nothing.")
    pictures: bool = setting(False, "Record the images too. They show people's faces.")


@dataclass(frozen=True)
class Cues:
    enabled: bool = setting(True, "Whether the built-in cues are scored; without them, a bundle's classes alone are.")
    side_deg: float = setting(25.0, "Gaze this far left or right of straight ahead scores 0.75.", "deg", (10, 90))
    down_deg: float = setting(20.0, "Gaze this far below straight ahead scores 0.75.", "deg", (10, 60))
    yawn_ratio: float = setting(0.4, "A mouth this much more open than normal scores 0.75.", "widths", (0.2, 1.5))


@dataclass(frozen=True)
class Rule:
    """When scores become an alert."""

    enabled: bool = setting(True, "Whether this alert is raised at all.")
    behaviors: tuple[str, ...] = setting((), "The classes whose scores are summed as evidence.")
    seats: tuple[str, ...] = setting((DRIVER,), "The seats that this alert is raised for.")
    min_speed_kmh: float = setting(0.0, "Muted while the vehicle is known to be slower.", "km/h", (0, 100))
    severity: str = setting("warning", "Severity when raised.", choices=SEVERITIES)
    threshold: float = setting(0.75, "Evidence at or above this runs the timer.", limits=SHARE)
    hold_s: float = setting(1.0, "Raised once the timer reaches this.", "s", (0, 60))
    escalate_s: float = setting(0.0, "Becomes critical once the timer reaches this; 0 is never.", "s", (0, 120))
    release_threshold: float = setting(0.6, "Evidence below this counts towards the end.", limits=SHARE)
    release_s: float = setting(0.2, "Ends, or resets the timer, after this long below that.", "s", (0, 60))

    def check(self, kind: str) -> None:
        if not self.behaviors and kind != "own":
            raise ObrError(f"{kind}.behaviors is empty. To switch the alert off, set {kind}.enabled to false.")
        if 0 < self.escalate_s < self.hold_s:
            raise ObrError(f"{kind}.escalate_s must be 0, or at least {kind}.hold_s ({self.hold_s:g} s).")
        if self.release_threshold > self.threshold:
            raise ObrError(f"{kind}.release_threshold must be at most {kind}.threshold ({self.threshold:g}).")


@dataclass(frozen=True)
class QuietRule(Rule):
    """A rule that may be held back. The urgent ones never are."""

    cooldown_s: float = setting(2.0, "Not raised again for this long after it ends.", "s", (0, 600))


@dataclass(frozen=True)
class GlanceRule(QuietRule):
    total_s: float = setting(10.0, "Also raised when glances add up to this; 0 is never.", "s", (0, 600))
    window_s: float = setting(30.0, "The time over which glances add up.", "s", (1, 600))
    slow_kmh: float = setting(0.0, "Below this known speed, slow_hold_s replaces hold_s.", "km/h", (0, 200))
    slow_hold_s: float = setting(6.0, "The hold time below slow_kmh.", "s", (0, 60))
    reset_s: float = setting(0.0, "This long on the road forgets earlier glances; 0 is never.", "s", (0, 600))

    def check(self, kind: str) -> None:
        super().check(kind)
        if self.slow_kmh and self.slow_hold_s < self.hold_s:
            raise ObrError(f"{kind}.slow_hold_s must be at least {kind}.hold_s ({self.hold_s:g} s).")
        if self.total_s > self.window_s:
            raise ObrError(f"{kind}.total_s must be at most {kind}.window_s ({self.window_s:g} s).")


@dataclass(frozen=True)
class Drowsiness:
    enabled: bool = setting(True, "Whether this alert is raised at all.")
    seats: tuple[str, ...] = setting((DRIVER,), "The seats that this alert is raised for.")
    perclos: float = setting(0.15, "Raised when the eyes are shut for this share of the time.", limits=(0.01, 1))
    perclos_window_s: float = setting(60.0, "The time that PERCLOS spans, and the least watched first.", "s", (10, 600))
    yawns: int = setting(3, "Raised at this many yawning alerts.", limits=(1, 100))
    microsleeps: int = setting(3, "Raised at this many eyes_closed alerts.", limits=(1, 100))
    count_window_s: float = setting(300.0, "The time over which those are counted.", "s", (10, 3600))
    release_s: float = setting(10.0, "Ends after this long with none of the three.", "s", (0, 600))


@dataclass(frozen=True)
class NotMonitored:
    frames_s: float = setting(1.0, "Raised after this long with no usable frame.", "s", (0.5, 10))
    driver_s: float = setting(5.0, "Raised after this long with no driver in view.", "s", (0.5, 10))
    startup_s: float = setting(3.0, "Raised after this long if no frame has ever come.", "s", (0.5, 60))


POSTURE = QuietRule(min_speed_kmh=STANDSTILL_KMH, release_s=0.6)  # arms are read less surely than a face


@dataclass(frozen=True)
class Settings:
    source: str = setting("0", "A camera (0, /dev/video0), a video, a bag, topic:/name, or demo.")
    camera: Camera = Camera()
    picture: Picture = Picture()
    seats: Seats = Seats()
    speed: Speed = Speed()
    body_hz: float = setting(10.0, "How often the driver's body is tracked; 0 watches faces only.", "Hz", (0, 120))
    calibration: Saved = Saved()
    models_folder: str = setting("", "Load the landmark models from here, and never download them.")
    model: str = setting("", "A bundle's folder, from obr-train; empty uses the built-in cues alone.")
    model_classes: tuple[str, ...] = setting((), "Filled in from that bundle at start-up.")
    model_hz: float = setting(10.0, "How often the bundle's models run, at most.", "Hz", (1, 120))
    device: str = setting("cpu", "Where the bundle's first model runs. It never falls back.", choices=("cpu", "coral"))
    landmarks: bool = setting(True, "False runs a bundle's frame model alone, and takes the driver to be in view.")
    record: Record = Record()
    overlay: bool = setting(False, "Publish the annotated picture on obr/overlay.")
    cues: Cues = Cues()
    strict_gate: bool = setting(False, "The edge paper's equation 4: one weak or outscored frame resets a timer.")
    eyes_closed: Rule = Rule(behaviors=("eyes_closed",), escalate_s=3.0)
    eyes_off_road: GlanceRule = GlanceRule(behaviors=LOOKS, min_speed_kmh=STANDSTILL_KMH, hold_s=3.0, release_s=0.3)
    unresponsive: Rule = Rule(behaviors=("eyes_closed", *LOOKS), severity="critical", hold_s=6.0, release_s=0.3)
    yawning: QuietRule = QuietRule(behaviors=("yawning",), severity="notice", hold_s=1.5, release_s=0.3)
    phone: QuietRule = replace(POSTURE, behaviors=PHONE, hold_s=POSTURE_HOLD_S)
    eating_drinking: QuietRule = replace(
        POSTURE, behaviors=("eating", "drinking"), severity="notice", hold_s=POSTURE_HOLD_S
    )
    smoking: QuietRule = replace(POSTURE, behaviors=SMOKING, severity="notice")
    reaching_behind: QuietRule = replace(POSTURE, behaviors=("reaching_behind",))
    own: QuietRule = QuietRule(release_s=POSTURE.release_s)  # each of its behaviours is a kind of alert by itself
    drowsiness: Drowsiness = Drowsiness()
    not_monitored: NotMonitored = NotMonitored()

    @property
    def rules(self) -> dict[str, Rule]:
        """By alert kind."""
        built_in = {kind: rule for kind, rule in self.rule_sections.items() if kind != "own"}
        return built_in | {name: replace(self.own, behaviors=(name,)) for name in self.own.behaviors}

    @property
    def rule_sections(self) -> dict[str, Rule]:
        return {name: rule for name, rule in vars(self).items() if isinstance(rule, Rule)}

    def for_classes(self, classes: tuple[str, ...]) -> dict[str, Value]:
        """The changes that a bundle with those classes brings: holds that were long for posture's sake shorten."""
        slow = {kind: rule for kind, rule in self.rule_sections.items() if kind in ("phone", "eating_drinking")}
        covered = [
            kind
            for kind, rule in slow.items()
            if rule.hold_s == POSTURE_HOLD_S and set(POSTURES).intersection(rule.behaviors) <= set(classes)
        ]
        return {"model_classes": classes, **{f"{kind}.hold_s": TRAINED_HOLD_S for kind in covered}}

    @property
    def changes(self) -> dict[str, Value]:
        """What differs from the defaults, by dotted name."""
        defaults = flatten(Settings())
        return {name: value for name, value in flatten(self).items() if value != defaults[name]}

    def with_changes(self, changes: Mapping[str, object]) -> "Settings":
        settings = override(self, changes)
        settings._check()
        return settings

    def _check(self) -> None:
        """What no one value shows: that they fit together."""
        if max(len(self.model_classes), len(self.own.behaviors)) > MOST_CLASSES:
            raise ObrError(f"There are more than {MOST_CLASSES} classes, the limit.")
        if taken := sorted({*self.own.behaviors} & {*self.rule_sections, "drowsiness", "not_monitored"}):
            raise ObrError(f"own.behaviors: '{taken[0]}' is a kind of alert already. Add it to that kind's behaviors.")
        classes, seats = dict.fromkeys([*BEHAVIORS, *self.model_classes]), self.seats.names
        for kind, rule in self.rule_sections.items():
            _check_names(f"{kind}.behaviors cannot be", rule.behaviors, classes)
            _check_names(f"{kind}.seats: there is no seat", rule.seats, seats)
            rule.check(kind)
        _check_names("drowsiness.seats: there is no seat", self.drowsiness.seats, seats)
        parse_normals(self.calibration.normal)


def _check_names(complaint: str, names: tuple[str, ...], known: Collection[str]) -> None:
    if unknown := [name for name in names if name not in known]:
        raise ObrError(f"{complaint} '{unknown[0]}'. {suggestion(unknown[0], known)}")
