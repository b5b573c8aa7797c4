"""Files from someone else: they run no code, reach no other path, and are refused past the limits."""

import hashlib
import io
import json
import pickle
import sqlite3
import struct
import subprocess
import sys
import tracemalloc
import zlib
from contextlib import closing, contextmanager
from types import SimpleNamespace

import cv2
import flatbuffers
import numpy as np
import pytest
import zstandard
from ai_edge_litert import schema_py_generated as schema
from helpers.bags import write_bag
from helpers.videos import write_video

from obr_ros import ObrError, load_settings
from obr_ros.core.limits import MB
from obr_ros.io.bag import mcap_file, packing, reader
from obr_ros.io.codec import BadImageError, decode
from obr_ros.io.labels import read_labels
from obr_ros.io.recording import open_recording
from obr_ros.io.video import Video
from obr_ros.perception.bundle import Bundle
from obr_ros.perception.coral import on_coral

BLACK = [(number / 10, np.zeros((480, 640, 3), np.uint8)) for number in range(3)]


@contextmanager
def refused(message, error=ObrError, most_mb=300):
    tracemalloc.start()
    try:
        with pytest.raises(error, match=message):
            yield
        assert tracemalloc.get_traced_memory()[1] < most_mb * MB
    finally:
        tracemalloc.stop()


def model(operator=schema.BuiltinOperator.ABS, custom=None, size=4):
    """One operator on a picture of that side."""
    code, graph, step = schema.OperatorCodeT(), schema.SubGraphT(), schema.OperatorT()
    code.builtinCode, code.deprecatedBuiltinCode, code.customCode = operator, min(operator, 127), custom
    tree, tensor = schema.ModelT(), schema.TensorT()
    tensor.shape, graph.tensors = [1, size, size, 3], [tensor, tensor]
    graph.inputs, graph.outputs, graph.operators = step.inputs, step.outputs, _ = [0], [1], [step]
    builder = flatbuffers.Builder()
    tree.version, tree.operatorCodes, tree.subgraphs, tree.buffers = 3, [code], [graph], [schema.BufferT()]
    builder.Finish(tree.Pack(builder), b"TFL3")
    return bytes(builder.Output())


def archive(**arrays):
    np.savez_compressed(file := io.BytesIO(), **arrays)
    return file.getvalue()


def load_bundle(folder, tflite=None, golden=b"none", **changes):
    files = {"m.tflite": tflite or model(), "m.npz": golden}
    part = {"architecture": "", "precision": "float", "file": "m.tflite", "golden_file": "m.npz", "coral_file": ""}
    manifest = {"format_version": 1, "preprocessing": 1, "layout": 1, "classes": ["normal"], "seats": ["driver"]}
    manifest |= {"wheel_side": "left", "camera_view": "", "metrics": {}, "sequence": None}
    manifest |= {"frame": part | {"size": 4, "crop": "picture"}}
    manifest |= {"sha256": {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}}
    if "sampling" in changes:
        encoding = {"names": ["nose_x"], "anchors": [], "mean": [0], "spread": [1], "flagged": []}
        changes = {"sequence": part | changes | {"step_s": 1, "label": "end", "encoding": encoding}}
    for name, content in (files | {"manifest.json": json.dumps(manifest | changes).encode()}).items():
        (folder / name).write_bytes(content)
    bundle = Bundle(folder)
    return bundle.load(bundle.manifest.parts[0])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"tflite": model(schema.BuiltinOperator.CUSTOM, "FlexWriteFile")}, "custom operator 'FlexWriteFile'"),
        ({"tflite": model(schema.BuiltinOperator.WHILE)}, "has a loop"),
        ({"tflite": model(size=20_000)}, "tensors are larger than 2048 MB"),
        ({"tflite": b"junk"}, "not a TFLite model"),
        ({"classes": ["c"] * 1001}, "1001 classes, and the limit is 1000"),
        ({"sampling": {"span_s": float("inf"), "samples": 5}}, "limit of 60 s and 1000 samples"),
        ({"sampling": {"span_s": 1, "samples": 10**9}}, "limit of 60 s and 1000 samples"),
        ({"camera_view": "x" * 17 * MB}, "larger than 16 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bundle(tmp_path, changes, message):
    with refused(message):
        load_bundle(tmp_path, **changes)


def test_a_pickle_in_a_bundle_is_not_run(tmp_path):
    class Payload:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    for golden in pickle.dumps(Payload()), archive(input=np.array([Payload()]), scores=np.zeros(1)):
        with refused("cannot be run"):
            load_bundle(tmp_path, golden=golden)
    assert not (tmp_path / "ran").exists()


def test_the_coral_probe_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "numpy.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    monkeypatch.chdir(tmp_path)
    with refused("Coral cannot be used"):
        on_coral(b"junk")
    assert not (tmp_path / "ran").exists()


def test_a_manifest_that_is_a_link_is_not_followed(tmp_path):
    (tmp_path / "bundle").mkdir()
    (tmp_path / "bundle/manifest.json").symlink_to(tmp_path / "private.json")
    with refused("leads out"):
        Bundle(tmp_path / "bundle")


@pytest.mark.parametrize("name", ["drive.db3", "drive.db3-wal", "drive.db3-shm"])
def test_a_link_in_a_bag_is_not_followed(tmp_path, name):
    bag, private = (write_bag(tmp_path / each, BLACK, "sqlite3") for each in ("drive", "private"))
    (bag / name).unlink(missing_ok=True)
    (bag / name).symlink_to(private / "private.db3")
    with refused("leads out"):
        list(open_recording(bag).pictures())


def test_a_bags_metadata_names_no_file_elsewhere_and_runs_nothing(tmp_path):
    bag = write_bag(tmp_path / "drive", BLACK[:1])
    write_bag(tmp_path / "private", BLACK)
    text = (bag / "metadata.yaml").read_text().replace("drive.mcap", "../private/private.mcap")
    (bag / "metadata.yaml").write_text(f"{text}\nx: !!python/object/apply:os.mkdir [{tmp_path / 'ran'}]\n")
    assert len(list(open_recording(bag).pictures())) == 1
    assert not (tmp_path / "ran").exists()


def test_a_bag_cannot_bring_an_endless_query(tmp_path):
    file = write_bag(tmp_path / "drive", BLACK, "sqlite3") / "drive.db3"
    endless = (
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT 1 topic_id, i timestamp, '' data FROM n"
    )
    with closing(sqlite3.connect(file)) as database:
        database.executescript(f"DROP TABLE messages; CREATE VIEW messages AS {endless}")
    with refused("damaged"):
        open_recording(file)


@pytest.mark.parametrize(
    ("storage", "compression"),
    [("mcap", ""), ("mcap", "storage"), ("mcap", "message"), ("sqlite3", "file"), ("ros1", "lz4"), ("ros1", "bz2")],
)
def test_the_limit_holds_however_a_bag_is_packed(tmp_path, monkeypatch, caplog, storage, compression):
    bag = write_bag(tmp_path / ("drive.bag" if storage == "ros1" else "drive"), BLACK, storage, compression, jpeg=False)
    for module in packing, reader:
        monkeypatch.setattr(module, "MOST_RECORD_BYTES", MB // 2)
    monkeypatch.setattr(reader, "MOST_EXPANSION", 10)
    with pytest.raises(ObrError) as error:
        list(open_recording(bag).pictures())
    assert "limit" in f"{error.value} {caplog.text}"


def test_a_small_chunk_that_unpacks_to_gigabytes(tmp_path):
    packer = zstandard.ZstdCompressor(level=1).compressobj()
    packed = b"".join([*(packer.compress(bytes(MB)) for _ in range(1024)), packer.flush()])
    body = struct.pack("<QQQII4sQ", 0, 0, 1, 0, 4, b"zstd", len(packed)) + packed
    (tmp_path / "x.mcap").write_bytes(mcap_file.MCAP0_MAGIC + struct.pack("<BQ", 6, len(body)) + body)
    with refused("past the limit of 256 MB"):
        open_recording(tmp_path / "x.mcap")


@pytest.mark.parametrize("side", [7000, 60_000])
def test_a_picture_that_claims_to_be_vast(side):
    png, jpeg = (bytearray(cv2.imencode(kind, BLACK[0][1])[1]) for kind in (".png", ".jpg"))
    png[16:24] = struct.pack(">II", side, side)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    jpeg[(at := jpeg.index(b"\xff\xc0") + 5) : at + 4] = struct.pack(">HH", side, side)
    raw = SimpleNamespace(encoding="mono8", width=side, height=side, step=side, is_bigendian=0, data=b"")
    for message in raw, *(SimpleNamespace(format="", data=data) for data in (png, jpeg)):
        with refused("more than 36 million pixels", BadImageError, most_mb=20):
            decode(message)


def test_a_video_that_is_vast_or_names_other_files(tmp_path):
    (tmp_path / "vast.y4m").write_bytes(b"YUV4MPEG2 W8000 H8000 F30:1 Ip A1:1 C420\n")
    with refused("more than 36 million pixels"):
        Video(tmp_path / "vast.y4m")
    write_video(tmp_path / "private.mp4", BLACK)
    (tmp_path / "drive.mp4").write_text("ffconcat version 1.0\nfile private.mp4\n")
    with refused("is not a video"):
        Video(tmp_path / "drive.mp4")


SEATS = ", ".join(f"{name} 0 0 1 1" for name in ["driver", *"abcdefghi"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("source: !!python/object/apply:os.getcwd []", "could not determine a constructor"),
        ("a: &a {b: *a}", "line 1 has an alias"),
        ("- " * 2000, "nested too deeply"),
        ("#" * 2 * MB, "larger than 1 MB"),
        ("\n", "is empty"),
        (f"seats.regions: [{SEATS}]", "up to 9 seats"),
        (f"model_classes: {list(range(1001))}", "more than 1000 classes"),
        ("drowsiness.perclos_window_s: 1.0e+9", "from 10 to 600 s"),
    ],
    ids=lambda value: value[:20],
)
def test_a_parameter_file(tmp_path, text, message):
    (tmp_path / "p.yaml").write_text(text)
    with refused(message):
        load_settings(tmp_path / "p.yaml")


@pytest.mark.parametrize(
    ("seat", "message"),
    [
        ('{"mouth_width": 0}', "mouth_width cannot be 0"),
        ('{"head_yaw_deg": Infinity}', "head_yaw_deg cannot be inf"),
        (f'{{"head_yaw_deg": {10**400}}}', "not a calibration"),
        ("[" * 100_000, "not a calibration"),
        (" " * 2 * MB, "larger than 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_calibration(tmp_path, seat, message):
    (tmp_path / "c.json").write_text(f'{{"format_version": 1, "seats": {{"driver": {seat}}}}}')
    with refused(message):
        load_settings(changes={"calibration.file": str(tmp_path / "c.json")})


def test_labels_past_the_limits(tmp_path):
    (tmp_path / "l.csv").write_text("frame,label\n" + "1,normal\n" * 1_001_000)
    with refused("more than 1,000,000 rows"):
        read_labels(tmp_path / "l.csv")
    for name in "l.csv", "l.json", "l.eaf":
        with (tmp_path / name).open("wb") as file:
            file.truncate(129 * MB)
        with refused("larger than 128 MB", most_mb=1):
            read_labels(tmp_path / name)


def test_analysis_opens_no_socket_and_stores_no_picture(tmp_path, nap_video):
    hook = "sys.addaudithook(lambda event, _: event.startswith('socket.') and os._exit(9))"
    code = f"import os, sys; {hook}; from obr_ros.cli import main; sys.exit(main())"
    options = "--out", tmp_path / "out", "--cache", tmp_path / "cache"
    assert subprocess.run([sys.executable, "-c", code, "analyze", nap_video, *options]).returncode == 0
    contents = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert len(contents) > 5
    assert not any(mark in content for content in contents for mark in (b"JFIF", b"\x89PNG", b"ftyp", b"data:image/j"))
    assert not open_recording(tmp_path / "out/nap/topics.mcap").holds_pictures
