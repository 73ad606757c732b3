"""Components already drawn. A big map takes a second and megabytes, so each is kept, compressed."""

import contextlib
import gc
import gzip
import hashlib
import threading
import zlib
from functools import cache, lru_cache
from pathlib import Path

import msgspec
from fastapi import Request, Response

import hexfront
from hexfront.engine.scenario import Scenario
from hexfront.errors import HexfrontError
from hexfront.files import write_bytes
from hexfront.server.play.components import components_of

MOST_KEPT = 24


class Shelf:
    """The folder is only a cache: what cannot be read from it is drawn again."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._drawing = folder, threading.Lock()

    def response(self, scenario: Scenario, request: Request) -> Response:
        name = _name(scenario)
        headers = {"ETag": f'W/"{name}"', "Cache-Control": "private, no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("if-none-match") == headers["ETag"]:
            return Response(status_code=304, headers=headers)
        # Two pages that open together wait for one drawing.
        with self._drawing:
            packed = self._read(name) or self._keep(name, _packed(scenario))
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(gzip.decompress(packed), headers=headers, media_type="application/json")
        return Response(packed, headers=headers | {"Content-Encoding": "gzip"}, media_type="application/json")

    def _read(self, name: str) -> bytes | None:
        try:
            packed = (self._folder / f"{name}.gz").read_bytes()
            gzip.decompress(packed)
        except (OSError, EOFError, zlib.error):
            return None
        return packed

    def _keep(self, name: str, packed: bytes) -> bytes:
        with contextlib.suppress(OSError, HexfrontError):
            self._folder.mkdir(exist_ok=True)
            write_bytes(self._folder / f"{name}.gz", packed)
            for old in sorted(self._folder.glob("*.gz"), key=lambda path: path.stat().st_mtime)[:-MOST_KEPT]:
                old.unlink()
        return packed


@lru_cache(maxsize=8)
def _packed(scenario: Scenario) -> bytes:
    # A drawing is a great many small objects and no garbage: collecting would add half to its time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return gzip.compress(components_of(scenario), 1)
    finally:
        if collecting:
            gc.enable()


@lru_cache(maxsize=32)
def _name(scenario: Scenario) -> str:
    """It changes with the scenario's files, and with the program that draws them."""
    files = msgspec.json.encode(dict(scenario.files), order="sorted")
    return hashlib.sha256(_program() + files).hexdigest()[:32]


@cache
def _program() -> bytes:
    sources = sorted(Path(hexfront.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
