"""The edge paper's 17 classes. Left and right are the person's own."""

import math
from collections.abc import Mapping

NORMAL = "normal"
PHONE = ("phone_talk_left", "phone_talk_right", "phone_text_left", "phone_text_right")
SMOKING = ("smoking_right", "smoking_left")
LOOKS = ("look_left", "look_down", "look_right")
FACIAL = (*LOOKS, "yawning", "eyes_closed")  # those that the face's cues score
POSTURES = (*PHONE, "drinking", "reaching_behind", "grooming", "control_panel")  # and those that the body's do
BEHAVIORS = (
    *(NORMAL, *PHONE, "eating", "drinking", *SMOKING, "reaching_behind"),
    *(*LOOKS, "grooming", "control_panel", "yawning", "eyes_closed"),
)


def likeliest(scores: Mapping[str, float]) -> tuple[str, float]:
    """The class with the highest score, or no name if none is known."""
    best, best_score = "", math.nan
    for name, score in scores.items():
        if score > best_score or (not best and score >= 0):
            best, best_score = name, score
    return best, best_score
