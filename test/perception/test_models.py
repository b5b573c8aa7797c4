import shutil

import pytest

from obr_ros import ObrError
from obr_ros.perception.models import FACE_MESH, cache_folder, load_models


def test_a_folder_is_read_and_checked_by_hash(tmp_path):
    cached = load_models()
    folder = shutil.copytree(cache_folder(), tmp_path / "models")
    assert load_models(str(folder)) == cached
    (folder / FACE_MESH).write_bytes(cached[FACE_MESH][:-1] + b"x")
    with pytest.raises(ObrError, match=f"{FACE_MESH} is missing or damaged"):
        load_models(str(folder))


def test_with_no_network_the_error_gives_the_way_round(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.delenv("PIP_FIND_LINKS", raising=False)
    with pytest.raises(ObrError, match="obr models FOLDER"):
        load_models()
