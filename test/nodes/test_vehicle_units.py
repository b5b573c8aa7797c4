"""config/vehicle/, the files that start the monitor at boot."""

import re
import shutil
import subprocess

import pytest
from helpers.ros import ROOT

from obr_ros import load_settings

VEHICLE = ROOT / "config/vehicle"
UNITS = sorted(VEHICLE.glob("*.service"))


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_units():
    verified = subprocess.run(["systemd-analyze", "verify", *UNITS], capture_output=True, text=True)
    assert (len(UNITS), verified.returncode) == (2, 0)
    assert "obr" not in verified.stderr  # an unknown key is only a warning


def test_the_files_that_they_name_are_shipped():
    text = "".join(path.read_text() for path in (*UNITS, VEHICLE / "setup.bash"))
    assert set(re.findall(r"/etc/obr/([\w.]+)", text)) == {path.name for path in set(VEHICLE.iterdir()) - set(UNITS)}
    (profile,) = re.findall(r"share/obr_ros/(\S+)", text)
    assert (ROOT / profile).is_file()


def test_the_vehicles_settings_download_nothing():
    settings = load_settings(VEHICLE / "monitor.yaml")
    assert (settings.source, settings.models_folder) == ("topic:/camera/image_raw", "/opt/obr/models")
