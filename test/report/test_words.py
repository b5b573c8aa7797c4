from obr_ros.report.words import clock


def test_times_read_as_on_a_clock():
    assert [clock(time_s) for time_s in (0, 59.96, 3683.5, -2)] == ["0:00.0", "1:00.0", "1:01:23.5", "-0:02.0"]
