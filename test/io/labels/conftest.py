import pytest

from obr_ros.io.labels import read_labels


@pytest.fixture
def read(tmp_path):
    def read(text, name="labels.csv", mapping=None, map_name="map.yaml", **options):
        (tmp_path / name).write_text(text, "utf-8")
        if mapping:
            (tmp_path / map_name).write_text(mapping, "utf-8")
        return read_labels(tmp_path / name, mapping=mapping and tmp_path / map_name, **options)

    return read
