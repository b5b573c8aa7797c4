"""sensor_msgs images to BGR, the same for live messages and those from bags."""

from io import BytesIO
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from rosbags.image.image import ImageError, convert_color, to_cvtype

from obr_ros.core.errors import ObrError
from obr_ros.core.limits import MOST_PIXELS, TOO_MANY_PIXELS
from obr_ros.core.types import Image

ALIASES = {"8uc1": "mono8", "8uc3": "bgr8", "8uc4": "bgra8"}
PLANAR = {"nv12": cv2.COLOR_YUV2BGR_NV12, "nv21": cv2.COLOR_YUV2BGR_NV21}
FORMATS = ("JPEG", "PNG", "TIFF", "BMP", "WEBP")


class BadImageError(ObrError):
    """One frame is unusable. The next may be fine."""


def decode(message: Any) -> Image:
    """An Image or a CompressedImage."""
    try:
        return _decompress(message) if hasattr(message, "format") else _unpack(message)
    except ImageError:
        raise BadImageError(f"the image encoding '{message.encoding}' is not supported") from None
    except cv2.error as error:
        raise BadImageError(f"the image cannot be decoded: {error.err}") from None


def _decompress(message: Any) -> Image:
    import PIL.Image  # memory that a raw camera does not need

    if "compressedDepth" in message.format:
        raise BadImageError("this is a depth image, not a picture")
    # OpenCV would allocate any size that a header asks for, and print a line for every damaged frame.
    try:
        picture = PIL.Image.open(BytesIO(message.data), formats=FORMATS)
        _check_size(*picture.size)
        if picture.format == "JPEG":
            colour = picture if picture.mode == "RGB" else picture.convert("RGB")
            return np.frombuffer(bytearray(colour.tobytes("raw", "BGR")), np.uint8).reshape(picture.height, -1, 3)
        picture.verify()
    except PIL.Image.DecompressionBombError:
        raise BadImageError(TOO_MANY_PIXELS) from None
    except (IndexError, OSError, SyntaxError, ValueError):
        raise BadImageError("the compressed image is corrupt") from None
    image = cv2.imdecode(np.frombuffer(message.data, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH)  # 16 bits too
    if image is None or image.dtype.kind != "u":
        raise BadImageError("the compressed image is corrupt, or holds no picture")
    return _to_8_bits(image)


def _unpack(message: Any) -> Image:
    encoding = ALIASES.get(message.encoding.lower(), message.encoding.lower())
    if encoding in ("16uc1", "32fc1"):
        raise BadImageError(f"'{message.encoding}' is a depth image, not a picture")
    _check_size(message.width, message.height)
    _, _, type_name, channels = to_cvtype("mono8" if encoding == "nv24" else encoding)
    dtype = np.dtype(type_name).newbyteorder(">" if message.is_bigendian else "<")
    rows = message.height * 3 // 2 if encoding in PLANAR else message.height * (3 if encoding == "nv24" else 1)
    row_bytes = message.width * channels * dtype.itemsize
    step = message.step or row_bytes
    if step < row_bytes or len(message.data) < rows * step:
        size = f"{message.width}x{message.height} {encoding} image with rows of {step} bytes"
        raise BadImageError(f"the data does not fill a {size}")
    if encoding == "nv24":
        return _from_nv24(message, step)
    strides = step, channels * dtype.itemsize, dtype.itemsize
    pixels = _to_8_bits(np.ndarray((rows, message.width, channels), dtype, message.data, strides=strides))
    if encoding in PLANAR:
        return np.asarray(cv2.cvtColor(pixels, PLANAR[encoding]))
    return np.asarray(convert_color(pixels, encoding.replace("16", "8"), "bgr8"))


def _from_nv24(message: Any, step: int) -> Image:
    """A plane of luma, then one with both chromas for every pixel, in rows twice as long."""
    size = message.height, message.width
    luma = np.ndarray(size, np.uint8, message.data, strides=(step, 1))
    chroma = np.ndarray((*size, 2), np.uint8, message.data, step * message.height, (2 * step, 2, 1))
    pairs = np.dstack([luma, chroma[..., 0], luma, chroma[..., 1]]).reshape(message.height, -1, 2)
    return np.ascontiguousarray(cv2.cvtColor(pairs, cv2.COLOR_YUV2BGR_YUYV)[:, ::2])


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise BadImageError(TOO_MANY_PIXELS)
    if min(width, height) < 2:  # OpenCV 4.5 fails on it
        raise BadImageError(f"{width}x{height} pixels are no picture")


def _to_8_bits(pixels: NDArray[Any]) -> Image:
    if pixels.dtype.itemsize == 1:
        return pixels
    # Sensors put 10, 12 or 14 bits in 16, and the message does not say which.
    bits = max(8, int(pixels.max()).bit_length())
    return (pixels >> (bits + bits % 2 - 8)).astype(np.uint8)
