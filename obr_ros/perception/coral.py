"""The Edge TPU's delegate. A library that does not match the runtime kills the process, so a child tries it first."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from ai_edge_litert.interpreter import load_delegate

from obr_ros.core.errors import ObrError
from obr_ros.perception.runtime import Network

LIBRARY = "libedgetpu.so.1"
PROBE_S = 60


def on_coral(model: bytes) -> Network:
    # -m imports from the current folder first, and the user's may be a stranger's bundle.
    command, ours = [sys.executable, "-m", __name__], Path(__file__).parents[2]
    try:
        child = subprocess.run(command, input=model, cwd=ours, capture_output=True, timeout=PROBE_S)
    except subprocess.TimeoutExpired:
        raise _refusal(f"it gave no answer in {PROBE_S} s. Plug it in again") from None
    if child.returncode < 0:
        raise _refusal(f"{LIBRARY} crashed (signal {-child.returncode}). It must be built for this version of LiteRT")
    if child.returncode:
        raise _refusal(child.stdout.decode(errors="replace").strip() or f"its probe ended with {child.returncode}")
    return _load(model)


def _load(model: bytes) -> Network:
    try:
        delegate: Any = load_delegate(LIBRARY)
    except OSError as error:
        raise ObrError(f"{error}. Install libedgetpu") from None
    except ValueError:
        raise ObrError("no Edge TPU was found. Is it plugged in, and not in use by another process?") from None
    return Network(model, [delegate])


def _refusal(cause: str) -> ObrError:
    return ObrError(f"device: the Coral cannot be used: {cause.rstrip('.')} (device=cpu runs without it).")


if __name__ == "__main__":
    try:
        _load(sys.stdin.buffer.read()).run()
    except (ObrError, RuntimeError, ValueError) as error:
        print(error)
        sys.exit(1)
