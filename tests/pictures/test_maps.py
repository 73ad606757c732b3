"""From a scan to a draft, and from a few examples to its terrain."""

import io
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image

from hexfront.errors import HexfrontError
from hexfront.importers.pictures import extra
from tests.importers.modules import imported, said
from tests.pictures import samples
from tests.pictures.samples import COLUMNS, ROWS, WORDS, body, saved
from tests.server.conftest import client  # noqa: F401

# ruff: noqa: F811


def grid(client, data, **choices):
    return client.post("/_api/pictures/grid", content=body(data, **choices)).json()


def test_a_scan_becomes_a_draft_whose_terrain_is_read_and_corrected(client):
    from benchmarks.pictures.country import KINDS
    from benchmarks.pictures.maps import five_of_each

    country = samples.country()[0]
    id = client.post("/_api/pictures/draft", content=body(samples.scan()[0])).json()["id"]
    examples = [
        {"hex": e.hex, "neighbour": e.neighbour, "has": WORDS.get(e.has, e.has)}
        for e in five_of_each(country, KINDS, 1)
    ]
    truth = {(hex, ""): words for hex, words in country.terrain.items()} | country.sides

    def asked(examples):
        return client.post(f"/_api/drafts/{id}/terrain", json=examples).json()["found"]

    def read():
        return {(each["hex"], each["neighbour"]): set(each["words"]) for each in asked(examples)}

    for unmarked in ("water", "woods"):
        found = asked([e for e in examples if not e["neighbour"] and e["has"] != unmarked])
        assert unmarked in country.terrain[max(found, key=lambda each: each["doubt"])["hex"]]

    found = read()
    wrong = [at for at, words in found.items() if words != {WORDS.get(w, w) for w in truth.get(at, ())}]
    assert sum(not side for _, side in wrong) <= 0.03 * COLUMNS * ROWS
    assert sum(bool(side) for _, side in wrong) <= 0.1 * sum(map(bool, country.sides.values()))

    road = next(at for at, words in found.items() if words == {"road"} and at not in wrong)
    examples = [e for e in examples if (e["hex"], e["neighbour"]) != road]
    examples += [{"hex": road[1], "neighbour": road[0], "lacks": "road"}, {"hex": "9999", "has": "woods"}]
    assert read()[road] == set()


def test_the_grid_is_found_from_two_clicks_and_numbered_as_printed(client):
    import numpy as np

    (data, source), country = samples.scan(), samples.country()[0]
    numbering = {"first": "3020", "columns_fall": True}
    size = Image.open(io.BytesIO(data)).size
    clicks = [np.divide(point, size).tolist() for point in ((500, 400), (503, 457))]
    found = grid(client, data, clicks=clicks, numbering=numbering)
    assert (found["columns"], found["rows"], found["sideways"]) == (COLUMNS, ROWS, False)
    assert [found["hexes"][i]["label"] for i in (0, 1, -1)] == ["3020", "3021", "1531"]
    centres = source(np.array([hex["corners"] for hex in found["hexes"]]).mean(1)) - 90
    assert abs(centres - [country.grid.centre(hex) for hex in country.grid.labels()]).max() < 6
    assert grid(client, data, clicks=clicks, more=[1, 0, -3, 2])["columns"] == COLUMNS - 2
    assert (
        "runs out of numbers" in grid(client, data, clicks=clicks, numbering={"rows_fall": True})["trouble"]
    )
    assert "two hexes that touch" in grid(client, data, clicks=[[0.5, 0.5]] * 2)["trouble"]


def test_a_module_with_no_grid_is_given_the_one_in_its_picture():
    made = imported(samples.module())
    assert said(made, "one was found in its picture")
    # The first hex's centre is 50 and 43.3 map pixels within a margin of 90, at half size.
    assert min(abs(hex.x - 70) + abs(hex.y - 66.7) for hex in made.hexes) < 1.5
    assert len({piece.hex for piece in made.pieces} - {None}) == 3


@pytest.mark.parametrize("mode", ["RGBA", "P", "I;16", "CMYK", "turned"])
def test_a_picture_is_the_same_however_it_was_saved(mode):
    import numpy as np

    from hexfront.importers.pictures.pixels import opened

    grey = np.array([[0, 100, 255], [200, 255, 50]], np.uint8)
    image, exif = Image.fromarray(grey), Image.Exif()
    exif[0x0112] = 6
    if mode == "RGBA":
        data = saved(Image.fromarray(np.dstack([grey * (grey < 255)] * 3 + [np.uint8(255) * (grey < 255)])))
    elif mode == "I;16":
        data = saved(Image.fromarray(grey.astype(np.uint16) * 257))
    elif mode == "turned":
        data = saved(Image.fromarray(np.rot90(grey)), exif=exif)
    else:
        data = saved(image.convert(mode), "TIFF")
    assert (opened(data, "map", 100) == grey[..., None]).all()


def test_what_cannot_be_read_is_refused_by_name(client):
    blank = saved(Image.new("RGB", (120, 90), "white"))
    header = b"IHDR" + struct.pack(">II", 13_100, 13_100) + blank[24:29]
    huge = blank[:12] + header + struct.pack(">I", zlib.crc32(header)) + blank[33:]
    assert grid(client, huge)["error"] == "Front.jpg has more than the limit of 170 million pixels"
    assert "Front.jpg is not a PNG" in grid(client, b"%PDF-1.4")["error"]
    assert grid(client, samples.scan()[0][:5000])["error"] == "Front.jpg is damaged"
    assert grid(client, blank)["trouble"] == "No hex grid was found in the picture"


def test_the_launcher_is_asked_for_the_extra_and_its_failure_is_told(monkeypatch):
    monkeypatch.setattr(extra, "is_installed", lambda: False)
    monkeypatch.delenv(extra.LAUNCHER, raising=False)
    with pytest.raises(HexfrontError, match=r'pip install "\.\[pictures\]"'):
        extra.install()
    asked = []
    failed = subprocess.CompletedProcess([], 1, "", "No route to the index")
    monkeypatch.setattr(subprocess, "run", lambda command, **_: asked.append(command) or failed)
    monkeypatch.setenv(extra.LAUNCHER, "run.py")
    with pytest.raises(HexfrontError, match=r"could not be installed.*No route to the index"):
        extra.install()
    assert asked == [[sys.executable, "run.py", "install", "pictures"]]
