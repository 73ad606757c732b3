"""What every route has in common: reading requests, and answering with JSON, a page or an error."""

from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

import jinja2
import msgspec
from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse
from starlette.requests import ClientDisconnect

from hexfront.errors import HexfrontError, IllegalAction
from hexfront.server.static import modules_in, versioned_web
from hexfront.session.database import StorageError
from hexfront.session.errors import Forbidden, NotFound, Stale, TooFast, TooLarge
from hexfront.text.message import as_words

T = TypeVar("T")

MAX_JSON_BYTES = 2**20

root = ContextVar("root", default="")
"""The path under which the server lives, such as /hexfront. Routes see their paths without it."""

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)
_templates.globals |= {"modules_in": modules_in, "versioned_web": versioned_web, "root": root.get}


_STATUS = {Forbidden: 403, NotFound: 404, Stale: 409, TooLarge: 413, TooFast: 429, StorageError: 503}


def json_response(value: object, status: int = 200) -> Response:
    """Anything that msgspec can encode."""
    return Response(as_words(value), status, {"Cache-Control": "no-store"}, "application/json")


def page(template: str, status: int = 200, /, **context: object) -> Response:
    return HTMLResponse(_templates.get_template(template).render(context), status)


def download(data: bytes, name: str, media_type: str = "application/octet-stream") -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, 200, {"Content-Disposition": disposition, "Cache-Control": "no-store"}, media_type)


def status_of(error: HexfrontError) -> int:
    return next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 400)


def error_response(request: Request, error: HexfrontError, status: int | None = None) -> Response:
    """`{"error", "rule"}` for the page's own routes, and a page for a link that a person followed."""
    status = status or status_of(error)
    if request.method == "GET" and not request.scope["path"].startswith("/_api/"):
        return page("error.html", status, message=str(error))
    message, rule = (error.message, error.rule) if isinstance(error, IllegalAction) else (str(error), None)
    return json_response({"error": " ".join(message.splitlines()), "rule": rule}, status)


async def read_body(request: Request, limit: int) -> bytes:
    """The body, given up as soon as it is known to pass `limit` bytes."""
    refusal = TooLarge(f"That is larger than the limit of {limit / 2**20:g} MB")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise refusal
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise refusal
    except ClientDisconnect:
        raise HexfrontError("The request was cut short") from None
    return bytes(body)


async def read_json(request: Request, shape: type[T], limit: int = MAX_JSON_BYTES) -> T:
    return decoded(await read_body(request, limit), shape)


def decoded(json: str | bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(json, type=shape)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise HexfrontError(f"The request is malformed: {error}") from None


def raw_body(limit: int) -> Any:
    """As `json_body`, for a file."""

    async def read(request: Request) -> bytes:
        return await read_body(request, limit)

    return Depends(read)


def json_body(shape: type, limit: int = MAX_JSON_BYTES) -> Any:
    """For a route's argument, `Annotated[Shape, json_body(Shape)]`, so that the route can run in a thread."""

    async def read(request: Request) -> object:
        return await read_json(request, shape, limit)

    return Depends(read)
