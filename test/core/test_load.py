from obr_ros.core.load import Load


def shares(load, start_s, seconds, face_s, body_s):
    """A 30 fps camera on a machine that takes that long for each model. Frames that come meanwhile are lost."""
    seen, time_s = [], start_s
    while time_s < start_s + seconds:
        work_s = face_s + body_s * load.share / 3
        load.add(time_s, work_s)
        seen.append(load.share)
        time_s += max(work_s, 1 / 30)
    return seen


def test_a_machine_that_keeps_up_sheds_nothing():
    assert set(shares(Load(), 0, 60, face_s=0.010, body_s=0.040)) == {1.0}


def test_a_slow_machine_settles_on_a_lower_rate_and_recovers():
    load = Load()
    slow = shares(load, 0, 60, face_s=0.012, body_s=0.060)
    assert slow == sorted(slow, reverse=True) and slow[-1] == 0.5
    assert shares(load, 60, 5, face_s=0.002, body_s=0.005)[-1] == 1.0


def test_the_body_is_never_given_up():
    assert shares(Load(), 0, 60, face_s=0.2, body_s=0.5)[-1] == 0.25


def test_one_stall_sheds_nothing():
    load = Load()
    load.add(0.0, 0.7)
    assert set(shares(load, 0.7, 10, face_s=0.005, body_s=0.010)) == {1.0}
