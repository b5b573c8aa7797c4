"""The terminal as a prompter, for somebody who cannot always look at it."""

import math
import os
import select
import subprocess
import sys
import termios
import time
import tty
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

BELL, BETWEEN_BELLS_S = "\a", 0.3  # closer ones sound as one
JUST_BEGUN_S = 0.2
START, STOP, FAILED = 1, 2, 3  # bells


class Prompter:
    def __init__(self, voice: Sequence[str] = ()) -> None:
        """`voice` is a command that speaks its last argument."""
        self.caption, self.has_keys = "", sys.stdin.isatty()
        self._voice, self._spoken, self._spoken_s = voice, "", -math.inf
        self._speaking: subprocess.Popen[bytes] | None = None

    def say(self, text: str, bells: int = 0, heading: str = "") -> None:
        """The heading is only printed."""
        self.caption = text
        print(heading + text, flush=True)
        for bell in range(bells):
            time.sleep(BETWEEN_BELLS_S if bell and sys.stdout.isatty() else 0)
            print(BELL, end="", flush=True)
        if self._voice:
            self._speak(text)

    def count(self, left_s: int) -> None:
        print(f"  {left_s}", end="\n" if left_s == 1 else "", flush=True)

    def key(self) -> str:
        """The last that was pressed since the call before, if any."""
        if self.has_keys and select.select([sys.stdin], [], [], 0)[0]:
            return os.read(sys.stdin.fileno(), 64).decode(errors="ignore")[-1:].lower()
        return ""

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Keys act at once, without Enter."""
        if not self.has_keys:
            yield
            return
        before = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin)
        try:
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)

    def _speak(self, text: str) -> None:
        """What is still being said is cut off, unless it has only just begun."""
        if self._speaking:
            self._speaking.terminate()
            self._speaking.wait()
        if time.monotonic() - self._spoken_s < JUST_BEGUN_S:
            text = f"{self._spoken} {text}"
        self._spoken, self._spoken_s = text, time.monotonic()
        self._speaking = subprocess.Popen([*self._voice, text], stdin=subprocess.DEVNULL)
