"""What stays the same in a drive (`Look`), and what changes from frame to frame (`Pose`)."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Look:
    """The person's appearance and the camera's place. The camera's angles subtract from the head's as seen."""

    skin_bgr: tuple[int, int, int] = (140, 170, 218)
    eye_size: float = 1.0  # 0.6 is narrow but open
    position: tuple[float, float] = (0.0, 0.0)  # right and down, as fractions of the picture
    scale: float = 1.0
    camera_yaw_deg: float = 0.0  # positive: the camera is to the person's left
    camera_pitch_deg: float = 0.0  # positive: the camera is above the person
    sunglasses: bool = False
    shirt_bgr: tuple[int, int, int] = (140, 98, 52)


@dataclass(frozen=True)
class Pose:
    """The person at one moment. The head's angles are relative to the road ahead, the gaze's to the head."""

    yaw_deg: float = 0.0  # positive: the person's own left, which is the picture's right
    pitch_deg: float = 0.0  # positive: up
    gaze_yaw_deg: float = 0.0
    gaze_pitch_deg: float = 0.0
    eyes_open: float = 1.0  # 0 to 1
    mouth_open: float = 0.0  # 0 to 1, a full yawn
    sunk: float = 0.0  # 0 upright to 1 out of view
    present: bool = True
    lean_cm: float = 0.0  # of the head, towards the other seat
    # How far a hand has moved from its rest, 0 to 1. The left props up the chin, and the right does the rest.
    phone_left: float = 0.0
    phone_right: float = 0.0
    drinking: float = 0.0
    chin_rest: float = 0.0
    hand_on_hair: float = 0.0
    text_left: float = 0.0
    text_right: float = 0.0
    smoke_left: float = 0.0
    smoke_right: float = 0.0
    eating: float = 0.0
    reach_behind: float = 0.0
    reach_panel: float = 0.0

    @property
    def at_rest(self) -> bool:
        """Whether the person sits upright, and moves nothing but the head."""
        hands = self.phone_left, self.phone_right, self.drinking, self.chin_rest, self.hand_on_hair, self.eating
        more = self.text_left, self.text_right, self.smoke_left, self.smoke_right, self.reach_behind, self.reach_panel
        return self.present and not (self.sunk or self.lean_cm or any(hands) or any(more))
