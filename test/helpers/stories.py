"""Drives told as scores: a story is a list of (seconds, what the classifier sees)."""

import math

from obr_ros import load_settings
from obr_ros.core.alerts import AlertStage
from obr_ros.core.behaviors import BEHAVIORS
from obr_ros.core.types import Phase, Scores, SeatScores


def doing(seat="driver", **scores):
    scores = dict.fromkeys(BEHAVIORS, 0.0) | scores
    return {"seats": (SeatScores(seat, scores, True, 0.0, 0.0, scores["eyes_closed"], 1.0),)}


def faceless(**scores):
    """Seen by the pose alone."""
    scores = dict.fromkeys(BEHAVIORS, 0.0) | {"eyes_closed": math.nan, "yawning": math.nan} | scores
    return {"seats": (SeatScores("driver", scores, False, 0.0, 0.0, math.nan, 1.0),)}


ROAD = doing(normal=1.0)
ASLEEP = doing(eyes_closed=1.0)
YAWN = doing(yawning=1.0)
LEFT, RIGHT, DOWN = doing(look_left=1.0), doing(look_right=1.0), doing(look_down=1.0)
SUNGLASSES = doing(normal=1.0, eyes_closed=math.nan)
HIDDEN = {}
COVERED = {"fault": "the picture is blank"}
CALL = doing(phone_talk_left=1.0)


def at(speed_kmh, scene):
    return scene | {"speed_mps": speed_kmh / 3.6}


def beside(scene, **passenger):
    return {"seats": scene.get("seats", ()) + doing("passenger", **passenger)["seats"]}


class Drive:
    def __init__(self, *story, fps=25, start_s=0.0, profiles=(), changes=None):
        self.stage = AlertStage(load_settings(*profiles, changes=changes))
        self.fps, self.start_s, self.frame, self.messages = fps, start_s, 0, []
        self.then(*story)

    def then(self, *story):
        """A scene of None sends no frames."""
        end_s = self.frame / self.fps
        for seconds, scene in story:
            end_s += seconds
            while self.frame / self.fps < end_s - 1e-9:
                if scene is not None:
                    self.messages += self.stage.process(Scores(self.start_s + self.frame / self.fps, **scene))
                self.frame += 1
        return self

    def raised(self, kind=None):
        return [each for each in self.messages if each.phase == Phase.RAISED and kind in (None, each.kind)]

    @property
    def kinds(self):
        return [alert.kind for alert in self.raised()]

    @property
    def active(self):
        return {alert.kind for alert in self.stage.state().active}
