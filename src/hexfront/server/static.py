"""The files under /_web. The table's scripts and styles are each served as one file, under joined/."""

import gzip
import hashlib
from functools import lru_cache
from pathlib import Path

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from hexfront.server.http import packed_response
from hexfront.server.joining import joined

WEB = Path(__file__).parent / "web"
_TABLE_STYLES = ("layout", "map", "side", "dialogs", "forces", "correction", "company", "typing", "devices")
_JOINED = {Path("joined/table.js"): "text/javascript", Path("joined/table.css"): "text/css"}


class Web(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=WEB)

    async def get_response(self, path: str, scope: Scope) -> Response:
        if (kind := _JOINED.get(Path(path))) is None or scope["method"] not in ("GET", "HEAD"):
            return await super().get_response(path, scope)
        name, packed = await run_in_threadpool(_current, kind)
        return packed_response(Request(scope), name, lambda: packed, kind)


def _current(kind: str) -> tuple[str, bytes]:
    """Joined again when a file has changed, so that an edit shows at the next load."""
    return _packed(kind, max(path.stat().st_mtime_ns for path in WEB.rglob("*.*s")))


@lru_cache(maxsize=len(_JOINED))
def _packed(kind: str, changed: int) -> tuple[str, bytes]:
    if kind == "text/css":
        text = "".join(_read(f"table/styles/{sheet}.css") for sheet in _TABLE_STYLES)
    else:
        text = joined("table/main.js", _read)
    return hashlib.sha256(text.encode()).hexdigest()[:32], gzip.compress(text.encode(), 4)


def _read(path: str) -> str:
    return (WEB / path).read_text(encoding="utf-8")
