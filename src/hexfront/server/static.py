"""The files under /_web, which are sent as they are."""

import hashlib
import mimetypes
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG

from fastapi import Response
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.routing import Mount
from starlette.types import Scope

WEB = Path(__file__).parent.parent / "web"


class _SmallFiles(StaticFiles):
    """Each is read on the spot, which is quicker than handing it to threads. A page asks for a hundred."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        if scope["method"] == "GET" and "range" not in Headers(scope=scope):
            with suppress(OSError, ValueError):  # Starlette words every refusal
                file, found = self.lookup_path(path)
                if found and S_ISREG(found.st_mode):
                    response = self.file_response(file, found, scope)
                    if response.status_code != 200:
                        return response
                    body = Path(file).read_bytes()
                    if len(body) == found.st_size:
                        return Response(body, headers=response.headers)
        return await super().get_response(path, scope)


class _KeptForGood(_SmallFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response


def mounts() -> list[Mount]:
    # Windows may have these registered as plain text, which a browser will not use.
    for suffix, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, suffix)
    return [
        Mount("/_web/v/{version}", _KeptForGood(directory=WEB)),
        Mount("/_web", _SmallFiles(directory=WEB)),
    ]


def versioned_web() -> str:
    """An address for /_web that changes with any of its files, so that a browser need never ask twice."""
    files = [(path, (stat := path.stat()).st_size, stat.st_mtime_ns) for path in sorted(WEB.rglob("*.*"))]
    return f"/_web/v/{hashlib.sha256(repr(files).encode()).hexdigest()[:12]}"


def modules_in(folder: str, web: str = "/_web") -> list[str]:
    """Their addresses, so that a page can ask for them all at once and not import by import."""
    return sorted(f"{web}/{path.relative_to(WEB).as_posix()}" for path in (WEB / folder).rglob("*.js"))
