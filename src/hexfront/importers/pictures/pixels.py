"""Opening a picture, and the few things that are done to every one."""

import io
import warnings
from typing import Any

import cv2
import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import Image, ImageOps

from hexfront.errors import HexfrontError
from hexfront.files.plain import stored
from hexfront.importers.pictures.limits import checked

Array = NDArray[Any]


def opened(data: bytes, name: str, longest: int) -> Array:
    """Red, green and blue, turned as its camera noted, on white, and no more than `longest` pixels long."""
    image = checked(data, name)
    try:
        with warnings.catch_warnings(action="ignore"):
            image.draft("RGB", (longest, longest))
            image = ImageOps.exif_transpose(image)
            if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            if image.has_transparency_data:
                image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
            image = image.convert("RGB")
    except (OSError, ValueError, SyntaxError):
        raise HexfrontError(f"{name} is damaged") from None
    image.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    return np.asarray(image)


def from_folder(url: str, name: str, size: tuple[int, int]) -> Array:
    """One of a scenario's images, stretched to `size`."""
    data = stored(name, url)
    if name.endswith(".svg"):
        try:
            data = bytes(resvg_py.svg_to_bytes(data.decode(), width=size[0], height=size[1]))
        except ValueError:
            raise HexfrontError(f"{name} is not a drawing that can be read") from None
    picture = opened(data, name, 2 * max(size))
    way = cv2.INTER_AREA if len(picture) > size[1] else cv2.INTER_CUBIC
    stretched: Array = cv2.resize(picture, size, interpolation=way)
    return stretched


def jpeg(picture: Array, quality: int) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture).save(file, "JPEG", quality=quality, subsampling=0)
    return file.getvalue()


def blurred(picture: Array, sigma: float) -> Array:
    result: Array = cv2.GaussianBlur(picture, (0, 0), sigma, borderType=cv2.BORDER_REPLICATE)
    return result


def sampled(picture: Array, where: Array) -> Array:
    """`where` is an array of rows of points. Beyond the edge, the edge goes on."""
    result: Array = cv2.remap(
        picture, where.astype(np.float32, copy=False), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
    return result


def nearest(picture: Array, where: Array) -> Array:
    x, y = (np.rint(where[..., i]).astype(np.int32).clip(0, picture.shape[1 - i] - 1) for i in (0, 1))
    found: Array = picture[y, x]
    return found


def scaled(picture: Array, zoom: float) -> tuple[Array, Array]:
    """The picture, and the matrix that takes a pixel to its place in it."""
    size = np.maximum(np.round(np.multiply(picture.shape[1::-1], zoom)), 1).astype(int)
    x, y = size / picture.shape[1::-1]
    result = cv2.resize(picture, size, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC)
    return result, np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]])
