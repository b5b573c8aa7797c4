from contextlib import suppress
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from obr_ros.io.codec import BadImageError, decode

PICTURE = np.random.default_rng(0).integers(0, 256, (6, 8, 3), np.uint8)
GREY = PICTURE[..., 0]
RED = [0, 0, 255]


def raw(pixels, encoding, pad=0, height=None, big=False):
    rows = np.ascontiguousarray(pixels).view(np.uint8).reshape(len(pixels), -1)
    rows = np.pad(rows, ((0, 0), (0, pad)))
    size = {"height": height or len(pixels), "width": pixels.shape[1], "step": rows.shape[1]}
    return SimpleNamespace(encoding=encoding, is_bigendian=big, data=rows.tobytes(), **size)


@pytest.mark.parametrize("pad", [0, 5])
@pytest.mark.parametrize(
    ("encoding", "pixels"),
    [
        ("bgr8", PICTURE),
        ("8UC3", PICTURE),
        ("rgb8", PICTURE[..., ::-1]),
        ("bgra8", cv2.cvtColor(PICTURE, cv2.COLOR_BGR2BGRA)),
        ("rgba8", cv2.cvtColor(PICTURE, cv2.COLOR_BGR2RGBA)),
    ],
)
def test_colour_encodings_give_one_picture(encoding, pixels, pad):
    assert np.array_equal(decode(raw(pixels, encoding, pad)), PICTURE)


@pytest.mark.parametrize("encoding", ["mono8", "8UC1"])
def test_grey(encoding):
    assert np.array_equal(decode(raw(GREY, encoding, 3))[..., 1], GREY)


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("bits", [10, 12, 16])
def test_mono16_is_not_black(bits, order):
    pixels = (GREY.astype(np.uint16) << (bits - 8)).astype(f"{order}u2")
    assert np.array_equal(decode(raw(pixels, "mono16", 2, big=order == ">"))[..., 0], GREY)


@pytest.mark.parametrize(
    ("encoding", "pair"),
    [(name, [90, 81, 240, 81]) for name in ("yuv422", "uyvy")]
    + [(name, [81, 90, 81, 240]) for name in ("yuv422_yuy2", "yuyv")],
)
def test_packed_yuv_red(encoding, pair):
    pixels = np.tile(np.uint8(pair), (4, 4)).reshape(4, 8, 2)
    assert decode(raw(pixels, encoding, 4))[0, 0] == pytest.approx(RED, abs=2)


@pytest.mark.parametrize(("encoding", "chroma"), [("nv12", [90, 240]), ("nv21", [240, 90])])
def test_planar_yuv_red(encoding, chroma):
    planes = np.vstack([np.full((4, 8), 81), np.tile(chroma, (2, 4))]).astype(np.uint8)
    image = decode(raw(planes, encoding, 8, height=4))
    assert image.shape == (4, 8, 3)
    assert image[3, 7] == pytest.approx(RED, abs=2)


@pytest.mark.parametrize("pattern", ["rggb", "bggr", "gbrg", "grbg"])
def test_bayer_red(pattern):
    cell = np.uint8([255 * (colour == "r") for colour in pattern]).reshape(2, 2)
    assert decode(raw(np.tile(cell, (4, 4)), f"bayer_{pattern}8"))[4, 4].tolist() == RED


@pytest.mark.parametrize("name", ["png", "", "bgr8; png compressed bgr8"])
def test_compressed(name):
    assert np.array_equal(decode(SimpleNamespace(format=name, data=cv2.imencode(".png", PICTURE)[1])), PICTURE)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (raw(PICTURE, "bgr8", height=7), "does not fill"),
        (raw(GREY.astype(np.uint16), "16UC1"), "depth"),
        (raw(PICTURE, "hsv"), "'hsv' is not supported"),
        (SimpleNamespace(format="jpeg", data=b"\xff\xd8 rubbish"), "corrupt"),
        (SimpleNamespace(format="jpeg", data=b""), "corrupt"),
    ],
)
def test_a_bad_image_names_its_cause(message, cause):
    with pytest.raises(BadImageError, match=cause):
        decode(message)


@given(
    st.sampled_from(["bgr8", "mono16", "nv12", "yuyv", "bayer_rggb8", "32FC3", "8SC3", "16UC3", "8UC2", ""]),
    *[st.integers(0, 9)] * 2,
    st.integers(0, 120),
    st.sampled_from([0, 50, 5000]),
)
def test_any_message_gives_a_picture_or_a_clear_error(encoding, height, width, step, size):
    message = SimpleNamespace(
        encoding=encoding, height=height, width=width, step=step, is_bigendian=0, data=bytes(size)
    )
    try:
        image = decode(message)
    except BadImageError:
        return
    assert (image.shape, image.dtype) == ((height, width, 3), np.uint8)


def test_nv24_red():
    luma, chroma = np.full((4, 10), 81, np.uint8), np.tile(np.uint8([90, 240]), (4, 10))
    size = {"height": 4, "width": 8, "step": 10, "is_bigendian": 0}
    image = decode(SimpleNamespace(encoding="nv24", data=luma.tobytes() + chroma.tobytes(), **size))
    assert image.shape == (4, 8, 3)
    assert image[3, 7] == pytest.approx(RED, abs=2)


@pytest.mark.parametrize("name", ["jpeg", "", "bgr8; jpeg compressed bgr8", "rgb8; jpeg compressed bgr8"])
def test_jpeg_red(name):
    jpeg = cv2.imencode(".jpg", np.full((8, 8, 3), RED, np.uint8))[1]
    assert decode(SimpleNamespace(format=name, data=jpeg))[4, 4] == pytest.approx(RED, abs=2)


def test_compressed_grey_and_deep_pictures():
    png = cv2.imencode(".png", GREY.astype(np.uint16) << 2)[1]
    assert np.array_equal(decode(SimpleNamespace(format="mono16; png compressed", data=png))[..., 0], GREY)
    jpeg = cv2.imencode(".jpg", np.full((8, 8), 99, np.uint8))[1]
    assert decode(SimpleNamespace(format="mono8; jpeg compressed", data=jpeg))[4, 4].tolist() == [99] * 3
    with pytest.raises(BadImageError, match="holds no picture"):
        decode(SimpleNamespace(format="tiff", data=cv2.imencode(".tiff", GREY.astype(np.float32))[1]))


def test_a_damaged_frame_prints_nothing(capfd):
    jpeg, png = (cv2.imencode(kind, PICTURE)[1].tobytes() for kind in (".jpg", ".png"))
    assert decode(SimpleNamespace(format="", data=jpeg[:-2] + b"as many webcams pad it" + jpeg[-2:])).shape == (6, 8, 3)
    with pytest.raises(BadImageError, match="corrupt"):
        decode(SimpleNamespace(format="", data=png[:80] + b"oops" + png[84:]))
    assert capfd.readouterr().err == ""


@given(st.sampled_from([".jpg", ".png", ".bmp"]), st.integers(0, 900), st.binary(max_size=6), st.booleans())
def test_any_damage_gives_a_picture_or_a_clear_error(kind, at, junk, cut):
    data = cv2.imencode(kind, PICTURE)[1].tobytes()
    at %= len(data)
    with suppress(BadImageError):
        image = decode(SimpleNamespace(format="", data=data[:at] + junk + (b"" if cut else data[at + len(junk) :])))
        assert (image.shape[2:], image.dtype) == ((3,), np.uint8)


@given(st.integers(2, 9), st.integers(2, 9), st.integers(0, 7), st.booleans())
def test_any_size_padding_and_byte_order_gives_the_picture_back(height, width, pad, big):
    picture = np.resize(PICTURE, (height, width, 3)) | 128
    deep = (picture[..., ::-1].astype(np.uint16) << 4).astype(">u2" if big else "<u2")
    assert np.array_equal(decode(raw(deep, "rgb16", pad, big=big)), picture)
