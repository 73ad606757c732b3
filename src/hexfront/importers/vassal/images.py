"""A module's images, made safe and given names of our own."""

import io
import re
import unicodedata
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element, register_namespace, tostring

from PIL import Image

from hexfront.errors import HexfrontError
from hexfront.files import held, is_portable
from hexfront.importers.vassal.module import Module, parse_xml
from hexfront.importers.vassal.sequence import number

MAX_PIXELS = 170_000_000
MAX_SIDE = 8192
"""A larger image is scaled down, so that a browser can hold it."""
MAX_BYTES = 10 * 2**20

Layer = tuple[str, float, float]
"""An image's name in the module, and how far its middle lies from the piece's."""

_SVG = "http://www.w3.org/2000/svg"
_FORMATS = {"PNG": ".png", "JPEG": ".jpg", "GIF": ".gif", "WEBP": ".webp", "BMP": ""}
_UNITS = {"": 1, "px": 1, "pt": 96 / 72, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_DRAWS = re.compile(
    "svg|g|defs|symbol|use|switch|path|rect|circle|ellipse|line|polyline|polygon|text|tspan|textPath|image"
    "|style|clipPath|mask|marker|pattern|linearGradient|radialGradient|stop|filter|fe[A-Z][A-Za-z]*"
)
_INSIDE = re.compile(r"#|data:image/(png|jpeg|gif|webp);")
_OUTSIDE = re.compile(r"""url\(\s*(?![\s'"]*#)|@import|image-set|\\""", re.IGNORECASE)

register_namespace("", _SVG)
register_namespace("xlink", "http://www.w3.org/1999/xlink")


@dataclass(frozen=True)
class Art:
    """`width` and `height` are those that the module counts with, even if it has been scaled down."""

    data: bytes
    suffix: str
    width: float
    height: float


def slug(text: str) -> str:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return "-".join(re.findall("[a-z0-9]+", plain))[:48].strip("-")


class Names(set[str]):
    def fresh(self, wanted: str) -> str:
        name, count = wanted, 1
        while name in self:
            count += 1
            name = f"{wanted}-{count}"
        self.add(name)
        return name


class Images:
    """`files` holds those that have been used."""

    def __init__(self, module: Module) -> None:
        self.files: dict[str, str] = {}
        self.missing: list[str] = []
        self.refused: list[str] = []
        self._module, self._names = module, Names()
        self._read: dict[str, Art | None] = {}
        self._kept: dict[tuple[Layer, ...], str] = {}

    def get(self, name: str) -> Art | None:
        if name not in self._read:
            self._read[name] = None
            if (data := self._module.image(name)) is None:
                self.missing.append(name)
                return None
            try:
                self._read[name] = _vector(data, name) if b"<" in data[:8] else _raster(data, name)
            except HexfrontError as error:
                self.refused.append(str(error))
        return self._read[name]

    def keep(self, layers: Sequence[Layer]) -> str:
        """The file that shows these layers, bottom first, or "" if none of them can be had."""
        found = {layer: art for layer in layers if (art := self.get(layer[0]))}
        if found and tuple(found) not in self._kept:
            art = next(iter(found.values())) if len(found) == 1 else _stacked(found)
            stem = slug(re.sub(r"\.\w{3,4}$", "", list(found)[-1][0])) or "image"
            stem = stem if is_portable(stem) else f"{stem}-image"
            self._kept[tuple(found)] = name = self._names.fresh(stem) + art.suffix
            self.files[f"images/{name}"] = held(name, art.data)
        return self._kept.get(tuple(found), "")


def _raster(data: bytes, name: str) -> Art:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=[*_FORMATS]) as image,
        ):
            width, height = image.size
            if width * height > MAX_PIXELS:
                raise Image.DecompressionBombError
            suffix = _FORMATS.get(image.format or "", ".jpg")
            if suffix and len(data) <= MAX_BYTES and max(image.size) <= MAX_SIDE:
                image.load()
                return Art(data, suffix, width, height)
            smaller, out = image.convert("RGB"), io.BytesIO()
            smaller.thumbnail((MAX_SIDE, MAX_SIDE))
            smaller.save(out, "JPEG", quality=82)
            return Art(out.getvalue(), ".jpg", width, height)
    except Image.DecompressionBombError:
        raise HexfrontError(f"{name} has more than {MAX_PIXELS // 10**6} million pixels") from None
    except (OSError, ValueError, SyntaxError):
        raise HexfrontError(f"{name} is not an image that can be read") from None


def _vector(data: bytes, name: str) -> Art:
    if len(data) > 3 * MAX_BYTES:
        raise HexfrontError(f"{name} is larger than {3 * MAX_BYTES // 2**20} MB")
    root = parse_xml(data, name)
    box = [number(part) for part in root.get("viewBox", "").replace(",", " ").split()] + [0] * 4
    width, height = _length(root.get("width", "")) or box[2], _length(root.get("height", "")) or box[3]
    if root.tag != f"{{{_SVG}}}svg" or min(width, height) <= 0:
        raise HexfrontError(f"{name} is not an SVG image with a size")
    root.attrib |= {"width": f"{width:g}", "height": f"{height:g}"}
    root.attrib.setdefault("viewBox", f"0 0 {width:g} {height:g}")
    try:
        _disarm(root)
        return Art(tostring(root), ".svg", width, height)
    except RecursionError:
        raise HexfrontError(f"{name} is nested too deeply") from None


def _length(text: str) -> float:
    found = re.fullmatch(r"([0-9.]+)\s*([a-z]*)", text.strip())
    return number(found[1]) * _UNITS.get(found[2], 0) if found else 0


def _disarm(element: Element) -> None:
    """Keep only what draws: no script, no event handler, no link and nothing fetched from elsewhere."""
    for key, value in list(element.attrib.items()):
        local = key.rpartition("}")[2].lower()
        if local.startswith("on") or (
            not _INSIDE.match(value) if local == "href" else _OUTSIDE.search(value)
        ):
            del element.attrib[key]
    if element.tag.endswith("}style") and _OUTSIDE.search("".join(element.itertext())):
        element.clear()
    element[:] = [child for child in element if _DRAWS.fullmatch(child.tag.removeprefix(f"{{{_SVG}}}"))]
    for child in element:
        _disarm(child)


def _stacked(layers: dict[Layer, Art]) -> Art:
    boxes = [(x - art.width / 2, y - art.height / 2, art) for (_, x, y), art in layers.items()]
    left, top = min(x for x, _, _ in boxes), min(y for _, y, _ in boxes)
    width = max(x + art.width for x, _, art in boxes) - left
    height = max(y + art.height for _, y, art in boxes) - top
    parts = "".join(
        f'<image x="{x - left:g}" y="{y - top:g}" width="{art.width:g}" height="{art.height:g}"'
        f' href="{held(f"layer{art.suffix}", art.data)}"/>'
        for x, y, art in boxes
    )
    size = f'width="{width:g}" height="{height:g}" viewBox="0 0 {width:g} {height:g}"'
    return Art(f'<svg xmlns="{_SVG}" {size}>{parts}</svg>'.encode(), ".svg", width, height)
