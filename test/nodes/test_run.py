"""`obr run`"""

from obr_ros.msg import Alert


def test_the_demo(ros):
    run = ros.obr("run", "demo")
    assert ros.finish(run, 90) == 0
    story = ["yawning", "eyes_off_road", "phone", "eyes_closed", "unresponsive"]
    assert [line.split()[3] for line in run.log().splitlines() if " raised " in line] == story
    assert [alert.kind for alert in ros.alerts if alert.phase == Alert.PHASE_ENDED] == story
    assert "synthetic" in run.log()


def test_two_instances_run_side_by_side(ros, nap_video):
    heard = [ros.hear(Alert, f"/{name}/obr/alerts") for name in ("left", "right")]
    left = ros.obr("run", nap_video, "--ros-args", "-r", "__ns:=/left")
    right = ros.obr("run", nap_video, "--set", "eyes_closed.enabled=false", "--ros-args", "-r", "__ns:=/right")
    assert (ros.finish(left), ros.finish(right)) == (0, 0)
    assert [[alert.kind for alert in alerts] for alerts in heard] == [["eyes_closed"] * 2, []]


def test_a_missing_file_is_named(ros):
    run = ros.obr("run", "drive.mp4")
    assert ros.finish(run) == 2
    assert "there is no file 'drive.mp4'" in run.log()
