import os
from contextlib import ExitStack

from obr_ros.io.quiet import quiet_stderr


def test_stderr_returns_when_the_last_of_two_overlapping_users_leaves(capfd):
    first, second = ExitStack(), ExitStack()
    first.enter_context(quiet_stderr)
    second.enter_context(quiet_stderr)
    first.close()
    os.write(2, b"chatter")
    second.close()
    os.write(2, b"an error")
    assert capfd.readouterr().err == "an error"
