"""`obr-train enroll`. A drawn person, who reads the terminal and hears its bell, stands in for the camera."""

import os
import re
import signal
import sys

import pytest
from helpers.ros import ROOT
from helpers.videos import rows, write_video
from sensor_msgs.msg import Image as ImageMessage

from obr_ros.io.demo import Act, Look, Story, frames
from obr_ros.io.manifest import read_manifest
from obr_ros.nodes.wire import NEWEST_QOS, image_message
from obr_training.cli import enroll, main
from obr_training.data.label_files import own_classes
from obr_training.teach import prompter

BRIEF = "--seconds=1", "--countdown=1"
MEANINGS = {"deep_thought": "chin_rest", "drinking": "drinking"}


class Person:
    """Goes by nothing but what the command prints. `script` is called once a frame, with the last line."""

    def __init__(self, capsys, script=lambda person, line: None):
        self._capsys, self._script = capsys, script
        self.acts, self.heard, self.now_s = [], "", 0.0

    def frames(self, *_):
        for time_s, image in frames(Story(90, self.acts), fps=10):
            yield time_s, image
            self.now_s, news = time_s, self._capsys.readouterr().out
            self.heard += news
            if "Go.\n\a" in news and (act := MEANINGS.get(self.asked[-1])):
                self.acts.append(Act(act, time_s + 1, 90))
            if "\a\a" in news and self.acts:
                self.acts.clear()
            self._script(self, news)

    @property
    def asked(self):
        return re.findall(r"\[\d+/\d+] (\w+):", self.heard)


@pytest.fixture
def enrol(tmp_path, capsys, monkeypatch):
    def enrol(*args, script=lambda person, news: None):
        person = Person(capsys, script)
        monkeypatch.setattr(enroll, "source_frames", person.frames)
        person.status = main(["enroll", "0", f"--out={tmp_path / 'cab'}", *BRIEF, *args])
        person.heard += "".join(capsys.readouterr())
        return person

    return enrol


def takes(folder):
    return [(row["subject"], row["label"]) for row in rows(folder / "labels.csv") if row["label"] != "unsure"]


def test_a_class_of_ones_own_goes_from_the_prompts_to_an_alert(enrol, fit, ros, tmp_path, caplog):
    person = enrol("--subject=Anna", "--behaviors=Deep Thought,drinking")
    assert person.status == 0 and "PARKED" in person.heard
    assert person.asked == ["normal", "deep_thought", "drinking"]
    bundle = fit(tmp_path / "cab", "--set=frame.views=16", "--set=frame.size=128", "--set=precision=float")
    assert caplog.text.count("Some features are NaN") == 1
    manifest = read_manifest(bundle)
    assert set(manifest.classes) == set(person.asked) and manifest.metrics["test"]["accuracy"] > 0.9
    assert "for that person alone, tested on a later part" in (bundle / "report.html").read_text()

    another_day = Look(position=(0.02, 0.01), scale=0.96, shirt_bgr=(60, 110, 70))
    video = write_video(tmp_path / "drive.mp4", frames(Story(4.5, [Act("chin_rest", 1.5, 5)]), another_day, fps=10))
    assert ros.finish(ros.obr("run", video, "--model", bundle, "--set=own.behaviors=deep_thought")) == 0
    assert len(ros.raised("deep_thought")) == 1 and not ros.raised("eating_drinking")


def test_a_take_that_was_not_seen_is_made_again_and_ctrl_c_keeps_what_is_done(enrol, tmp_path):
    def script(person, news):
        if "Go." in news and len(person.asked) == 1:
            person.acts.append(Act("absent", person.now_s + 2, 90))
        if "Go." in news and person.asked[-1] == "drinking":
            raise KeyboardInterrupt

    person = enrol("--behaviors=normal,drinking", script=script)
    assert person.asked == ["normal", "normal", "drinking"] and "That is not kept" in person.heard
    assert person.status == 130 and "--subject unnamed --behaviors drinking" in person.heard
    assert takes(tmp_path / "cab") == [("unnamed", "normal")]
    assert [path.name for path in (tmp_path / "cab").rglob("*.mp4")] == ["0001_normal.mp4"]


def test_keys_pause_skip_redo_and_quit(enrol, tmp_path, monkeypatch):
    keyboard, terminal = os.openpty()
    keys = [("Press space", " "), ("normal:", "s"), ("eating:", "r"), ("drinking:", ""), ("eating:", "q")]

    def script(_, news):
        if keys and keys[0][0] in news:
            os.write(keyboard, keys.pop(0)[1].encode())

    with os.fdopen(terminal) as stdin, os.fdopen(keyboard):
        monkeypatch.setattr(sys, "stdin", stdin)
        person = enrol("--subject=bo", "--behaviors=drinking,eating", script=script)
    assert person.asked == ["normal", "drinking", "eating", "drinking", "eating"] and person.status == 0
    assert takes(tmp_path / "cab") == [("bo", "drinking")] and len(list(tmp_path.rglob("*.mp4"))) == 1


def test_people_and_days_add_to_a_folder_that_went_through_a_spreadsheet(tmp_path, capsys):
    def demo(*args):
        return main(["enroll", "demo", f"--out={tmp_path}", *BRIEF, *args])

    assert demo("--subject=Anna M", "--behaviors=normal", "--set=picture.mirrored=true") == 0
    sheet = (tmp_path / "labels.csv").read_text().replace(",", ";").replace(";day", ";day;note").rstrip() + ";sunny\n"
    (tmp_path / "labels.csv").write_text(re.sub(r"(?<=\d)\.(?=\d)", ",", sheet), "utf-8-sig")
    assert demo("--subject=anna-m", "--behaviors==Reading") == 0
    assert takes(tmp_path) == [("anna_m", "normal"), ("anna_m", "reading")] and own_classes(tmp_path) == ["reading"]
    assert rows(tmp_path / "labels.csv")[1]["note"] == "sunny"
    assert demo("--set=picture.mirrored=false") == 2 and "one mounting" in capsys.readouterr().err


def test_a_video_keeps_to_the_timetable_and_the_transition_is_left_out(tmp_path, capsys):
    video = write_video(tmp_path / "a.mp4", frames(Story(7), fps=5))
    assert main(["enroll", str(video), f"--out={tmp_path / 'cab'}", *BRIEF, "--behaviors=yawning"]) == 1
    assert re.search(r"3 s to +6 s +normal\n +9 s to +10 s +yawning", capsys.readouterr().out)
    unsure, normal = rows(tmp_path / "cab" / "labels.csv")
    assert (unsure["label"], unsure["start_s"], unsure["end_s"]) == ("unsure", "0.00", normal["start_s"])
    assert (float(normal["start_s"]), float(normal["end_s"])) == pytest.approx((3, 6), abs=0.25)


def test_a_topic_is_enrolled_until_ctrl_c(ros, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", f"{ROOT}:{ROOT / 'training'}")
    camera, film = ros.node.create_publisher(ImageMessage, "/cam", NEWEST_QOS), frames(Story(900), fps=20)
    ros.node.create_timer(0.05, lambda: camera.publish(image_message(*next(film)[::-1])))
    command = "enroll", "topic:/cam", f"--out={tmp_path / 'cab'}", "--subject=cy", *BRIEF
    process = ros.start(sys.executable, "-m", "obr_training", *command)
    ros.wait(lambda: "[2/17]" in process.log(), 90)
    process.send_signal(signal.SIGINT)
    assert ros.finish(process) == 130 and "Traceback" not in process.log()
    assert takes(tmp_path / "cab") == [("cy", "normal")]


@pytest.mark.parametrize(
    ("source", "option", "message"),
    [
        ("demo", "--behaviors=phone", "a kind of alert"),
        ("demo", "--behaviors=Unsure", "a word of the label sheets"),
        ("demo", "--subject=../", "cannot be a name"),
        ("demo", "--seat=pasenger", "Did you mean 'passenger'"),
        ("demo", "--say=no-such-voice", "no command"),
        ("/dev/video987", "--subject=a", "No picture came"),
    ],
)
def test_mistakes_are_named(tmp_path, capsys, source, option, message):
    assert main(["enroll", source, f"--out={tmp_path}", option]) == 2
    assert message in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_a_voice_is_not_cut_off_before_it_has_said_stop(tmp_path, monkeypatch):
    monkeypatch.setattr(prompter, "JUST_BEGUN_S", 60)
    os.mkfifo(speaker := tmp_path / "speaker")
    terminal = prompter.Prompter(["sh", "-c", f'echo "$0" > {speaker}'])
    terminal.say("Stop.", bells=2)
    terminal.say("Yawn.", heading="[2/2] yawning: ")
    assert speaker.read_text() == "Stop. Yawn.\n"


def test_other_labels_are_left_alone(tmp_path, capsys):
    (tmp_path / "labels.csv").write_text("mine")
    assert main(["enroll", "demo", f"--out={tmp_path}"]) == 2 and "not an enrolment's" in capsys.readouterr().err
