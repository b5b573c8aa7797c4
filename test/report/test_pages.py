import html
import json
import os
import re
import shutil
import subprocess

import cv2
import numpy as np
import pytest
from helpers.results import story_frames, write_results
from helpers.stories import ASLEEP, COVERED, ROAD, doing

from obr_ros.cli import main
from obr_ros.core.metrics.frames import Confusion
from obr_ros.report.analysis_page import write_report
from obr_ros.report.page import write_page

MARKUP = "<marquee title='\">&amp;{{ 1 }}"
STORY = [(4, ROAD), (2, ASLEEP), (2, doing(**{MARKUP: 1.0})), (2, COVERED)]
# The pages allow no script, so they are measured from outside, in a frame as wide as a phone or a desktop.
PROBE = """<iframe src="%s" width="%d" height="900" onload="
const page = this.contentDocument, all = query => [...page.querySelectorAll(query)];
const share = (mark, side) => {
  const lane = mark.closest('svg').getBoundingClientRect();
  return (mark.getBoundingClientRect()[side] - lane.left) / lane.width;
};
document.body.textContent = JSON.stringify({
  text: page.body.innerText,
  foreign: all('marquee, script, [src]:not([src^=data]), [href]:not([href^=data])').length,
  overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
  pictures: all('img').map(image => image.naturalWidth),
  dots: all('.plots .dot').filter(dot => dot.getBoundingClientRect().width > 0).length,
  marks: all('.timeline :is(rect, .unknown)').map(mark =>
    [mark.closest('svg').ariaLabel + ' ' + mark.classList[0], [share(mark, 'left'), share(mark, 'right')]]),
})"></iframe>"""


@pytest.fixture
def view(tmp_path):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on the PATH")

    def view(page, width):
        (probe := tmp_path / "probe.html").write_text(PROBE % (page.as_uri(), width))
        flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
        flags += " disable-sync allow-file-access-from-files dump-dom" + " no-sandbox" * (os.geteuid() == 0)
        command = [chromium, *(f"--{flag}" for flag in flags.split()), f"--user-data-dir={tmp_path / 'profile'}"]
        dom = subprocess.run([*command, probe.as_uri()], capture_output=True, text=True, check=True, timeout=90).stdout
        seen = json.loads(html.unescape(re.search("<body>(.*)</body>", dom, re.DOTALL)[1]))
        assert (seen["foreign"], seen["overflow"]) == (0, 0)
        return seen | {"marks": dict(seen["marks"])}

    return view


def test_the_report_shows_alerts_faults_and_pictures_in_chromium(tmp_path, view):
    write_results(tmp_path / "drive", story_frames(STORY), source=MARKUP)
    write_report(tmp_path / "drive", {0: cv2.imencode(".jpg", np.zeros((48, 64, 3), np.uint8))[1].tobytes()})
    seen = view(tmp_path / "drive" / "report.html", 400)
    assert seen["text"].startswith(MARKUP)
    assert "eyes_closed\tdriver\teyes_closed\twarning\t0:04.0\t0:04.9\t0:06.1\t1.00" in seen["text"]
    assert "Unusable frames (20): the picture is blank" in seen["text"]
    assert seen["marks"]["eyes_closed warning"] == pytest.approx([0.49, 0.61], abs=0.005)
    assert seen["marks"][f"{MARKUP} unknown"][1] == pytest.approx(1)
    assert seen["marks"]["normal unknown"] == pytest.approx([0.8, 1], abs=0.005)
    assert seen["pictures"] == [64]


def test_the_evaluation_shows_labels_errors_and_the_sweep_in_chromium(tmp_path, view):
    write_results(tmp_path / "drive", story_frames(STORY))
    (labels := tmp_path / "drive.csv").write_text(f"label,start,end,road\neyes_closed,4,6,{MARKUP}\nyawning,0,2,")
    assert main(["evaluate", str(tmp_path), "--labels", str(labels), "--by", "road"]) == 0
    seen = view(tmp_path / "evaluation.html", 1200)
    assert f"{MARKUP}\t100\t0.40" in seen["text"]
    assert "eyes_closed\t1/1\t1.00\t1.00\t0" in seen["text"]
    assert seen["marks"]["eyes_closed label"] == pytest.approx([0.4, 0.6], abs=0.005)
    assert seen["marks"]["yawning missed"] == pytest.approx([0, 0.2], abs=0.005)
    assert seen["dots"] == 2 * (25 + 4 + 2)


def test_a_recording_with_no_frames_has_a_report(tmp_path):
    write_results(tmp_path, [])
    write_report(tmp_path)
    assert "Nothing could be scored" in (tmp_path / "report.html").read_text()


def test_another_package_can_show_frame_metrics(tmp_path):
    template = '{% extends "base.html" %}{% from "frames.html" import frame_metrics %}'
    (path := tmp_path / "training.html").write_text(template + "{% block main %}{{ frame_metrics(it) }}{% endblock %}")
    write_page(tmp_path / "out.html", path, it=Confusion.of("ab", [0, 0, 1, 1], [0, 0, 1, 0]).summary())
    assert "<span>Macro F1</span><b>0.733</b>" in (tmp_path / "out.html").read_text()
