"""One person's turn: for each behaviour a prompt, a countdown and a take. It runs on the pictures' clock."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from obr_ros.core.behaviors import NORMAL
from obr_ros.core.timeline import reached
from obr_ros.io.video_writer import VideoWriter
from obr_training.teach.behaviors import instruction
from obr_training.teach.enrolment import Enrolment
from obr_training.teach.feed import FPS, Sight
from obr_training.teach.prompter import FAILED, START, STOP, Prompter

REST_S = 3  # of the countdown are kept
TRANSITION_S = 2.0  # from the bell until the behaviour counts
NORMAL_TIMES = 3  # false alerts come from the ways of driving that were never shown
LEAST_SEEN, TRIES = 0.7, 3
STEADY_S, ADVICE_S = 0.5, 2.0
SKIP, REDO, QUIT, PAUSE = "s", "r", "q", " "
KEYS = "Keys: space pauses, s skips, r redoes, q quits."


@dataclass(frozen=True)
class Plan:
    subject: str
    seat: str
    behaviors: Sequence[str]
    countdown_s: int
    hold_s: int
    redo: bool  # whether takes of earlier sessions are replaced
    live: bool  # a recording cannot wait or try again, so it keeps to the timetable

    def held_s(self, behavior: str) -> int:
        return self.hold_s * (NORMAL_TIMES if behavior == NORMAL else 1)

    def length_s(self, behavior: str) -> float:
        return self.countdown_s + TRANSITION_S + self.held_s(behavior)


class Moment(NamedTuple):
    time_s: float
    dt_s: float
    problem: str


class KeyPress(Exception):  # noqa: N818
    """It breaks off whatever is going on."""


class Session:
    def __init__(
        self, plan: Plan, sights: Iterator[Sight], folder: Enrolment, prompter: Prompter, act: Callable[[str], None]
    ) -> None:
        """`act` is told what the person has been asked to do now, or the empty name."""
        self._plan, self._sights, self._folder, self._prompter, self._act = plan, sights, folder, prompter, act
        self.kept: set[str] = set()
        self._now_s = self._due_s = 0.0
        self._holding = False

    def run(self, paused: bool) -> None:
        """Raises StopIteration if the pictures end first."""
        behaviors, failures = self._plan.behaviors, Counter[int]()
        at, key = 0, PAUSE * paused
        while at < len(behaviors) and key != QUIT:
            self._holding = False
            try:
                if key == PAUSE:
                    self._pause()
                key, kept = "", self._take(at)
                failures[at] += not kept
                at += kept or not self._plan.live or failures[at] >= TRIES
            except KeyPress as press:
                (key,) = press.args
                at = max(0, at + (key == SKIP) - (key == REDO and not self._holding))
            finally:
                self._act("")
                self._folder.draft.unlink(missing_ok=True)

    def _take(self, at: int) -> bool:
        """The clip starts at rest, so that the person's normal can be learned from it as it is in a drive."""
        plan, behavior = self._plan, self._plan.behaviors[at]
        self._prompter.say(f"{instruction(behavior)}.", heading=f"\n[{at + 1}/{len(plan.behaviors)}] {behavior}: ")
        if plan.live:
            self._wait_for_person()
        with closing(VideoWriter(self._folder.draft)) as video:
            before = []
            for left_s in range(plan.countdown_s, 0, -1):
                self._prompter.count(left_s)
                before += self._film(1.0, video if left_s <= REST_S else None)
            self._prompter.say("Go.", START)
            self._act(behavior)
            self._holding = True
            before += self._film(TRANSITION_S, video)
            held = self._film(plan.held_s(behavior), video)
        if (share := sum(dt_s for _, dt_s, problem in held if not problem) / plan.held_s(behavior)) < LEAST_SEEN:
            problems = Counter(problem for *_, problem in held if problem) or Counter(["the pictures came with gaps"])
            cause = f"only {share:.0%} of it was seen, since {problems.most_common(1)[0][0]}"
            self._prompter.say(f"Stop. That is not kept: {cause}.", FAILED)
            return False
        first_s = [*before, *held][0].time_s
        span_s = held[0].time_s - first_s, held[-1].time_s - first_s + 1 / FPS
        self._folder.keep(plan.subject, plan.seat, behavior, *span_s, replace=plan.redo or behavior in self.kept)
        self.kept.add(behavior)
        self._prompter.say("Stop. Saved.", STOP)
        return True

    def _film(self, duration_s: float, video: VideoWriter | None) -> list[Moment]:
        self._due_s += duration_s
        moments = []
        while not reached(self._now_s, self._due_s):
            sight = self._look()
            if video:
                video.add(sight.image, sight.time_s)
                moments.append(Moment(sight.time_s, sight.dt_s, sight.problem))
        return moments

    def _wait_for_person(self) -> None:
        start_s = missed_s = self._now_s
        advised = False
        while not reached(self._now_s - missed_s, STEADY_S):
            if problem := self._look().problem:
                missed_s = self._now_s
                if not advised and reached(self._now_s - start_s, ADVICE_S):
                    self._prompter.say(f"Waiting: {problem}. 'obr check' has advice on the mounting.", FAILED)
                    advised = True
        self._due_s = self._now_s

    def _pause(self) -> None:
        self._prompter.say("Press space when you are ready.", heading="\n")
        try:
            while True:
                self._look()
        except KeyPress as press:
            if press.args != (PAUSE,):
                raise

    def _look(self) -> Sight:
        sight = next(self._sights)
        self._now_s = sight.time_s
        if self._plan.live and (key := self._prompter.key()) in (SKIP, REDO, QUIT, PAUSE):
            raise KeyPress(key)
        return sight
