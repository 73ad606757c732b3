"""Colours that scenarios give, and what can be read on them."""

import re
from functools import lru_cache

BLACK, WHITE = "#16130f", "#ffffff"


@lru_cache(1024)
def colour_or(text: str, fallback: str) -> str:
    """`text` as #rrggbb if it is written so or as #rgb."""
    if re.fullmatch(r"#[0-9a-fA-F]{3}", text):
        return "#" + "".join(digit * 2 for digit in text[1:])
    return text if re.fullmatch(r"#[0-9a-fA-F]{6}", text) else fallback


@lru_cache(1024)
def mix(colour: str, other: str, share: float) -> str:
    """`colour`, moved `share` of the way to `other`."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


@lru_cache(1024)
def lettering(ground: str) -> str:
    """Black or white: whichever has the greater contrast with `ground`, as WCAG measures it."""
    light = _luminance(ground) + 0.05
    return BLACK if light / (_luminance(BLACK) + 0.05) >= 1.05 / light else WHITE


def _luminance(colour: str) -> float:
    shares = (value / 255 for value in bytes.fromhex(colour[1:]))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
