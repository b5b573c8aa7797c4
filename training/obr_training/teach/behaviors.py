"""What to ask of the person in the seat."""

from collections.abc import Sequence

from obr_ros.core.behaviors import BEHAVIORS, NORMAL
from obr_ros.core.errors import ObrError
from obr_ros.core.layout import SIDES
from obr_ros.core.settings import Settings
from obr_ros.io.labels import UNSURE, key
from obr_ros.io.labels.names import IGNORE
from obr_ros.io.labels.sheet import heading

INSTRUCTIONS = {
    NORMAL: "Watch the road as if driving. Move your hands about the wheel, shift in the seat, and talk a little",
    **{f"phone_talk_{side}": f"Hold a phone to your ear with your {side.upper()} hand, and talk" for side in SIDES},
    **{f"phone_text_{side}": f"Type on a phone in your {side.upper()} hand, high and low" for side in SIDES},
    "eating": "Hold food to your mouth, and chew",
    "drinking": "Hold a cup or a bottle to your mouth, and sip",
    **{f"smoking_{side}": f"Hold a pen at your lips like a cigarette, in your {side.upper()} hand" for side in SIDES},
    "reaching_behind": "Reach for the back seat, and stay there",
    **{f"look_{side}": f"Look out of the window on your {side.upper()}, nearer and further back" for side in SIDES},
    "look_down": "Look down at your lap",
    "grooming": "Tidy your hair and your face",
    "control_panel": "Work the radio or the centre screen",
    "yawning": "Yawn widely, and keep your mouth open",
    "eyes_closed": "Face the road, and close your eyes until you hear two bells",
}
PROPS = {"phone": "a phone", "eating": "some food", "drinking": "a drink", "smoking": "a pen"}
LONGEST_NAME = 50


def instruction(behavior: str) -> str:
    return INSTRUCTIONS.get(behavior, f"Show '{behavior.replace('_', ' ')}', and vary it a little")


def props(behaviors: Sequence[str]) -> list[str]:
    return [prop for use, prop in PROPS.items() if any(n.startswith(use) and n in BEHAVIORS for n in behaviors)]


def plain_name(text: str, known: Sequence[str]) -> str:
    """One that is known, however it was typed, or else a new one that is safe in a path, a sheet and a setting."""
    if not 0 < len(name := heading(text)) <= LONGEST_NAME:
        raise ObrError(f"'{text}' cannot be a name. Use 1 to {LONGEST_NAME} letters and digits.")
    return next((each for each in known if key(each) == key(name)), name)


def chosen(text: str, own: Sequence[str]) -> list[str]:
    """From the comma-separated names. With none, the 17 and those that the folder has of its own."""
    known = [*BEHAVIORS, *own]
    taken = [UNSURE, IGNORE, *Settings().rule_sections, "drowsiness", "not_monitored"]
    behaviors = [plain_name(name, [*known, *taken]) for name in text.split(",") if name.strip()]
    if clashes := [name for name in behaviors if name in taken and name not in BEHAVIORS]:
        raise ObrError(f"'{clashes[0]}' is a kind of alert or a word of the label sheets. Give the class another name.")
    return list(dict.fromkeys(behaviors or known))
