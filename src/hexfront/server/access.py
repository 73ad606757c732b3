"""Who may ask for what. Every route is the host's alone unless it is listed here."""

import re
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

from fastapi import Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from hexfront.server.guard import is_loopback
from hexfront.server.http import Forbidden, TooFast, error_response, page
from hexfront.server.links import GAMES, REFEREE, SPECTATOR, Link, Links

HOST_COOKIE, LINK_COOKIE = "hexfront-host", "hexfront-link"
REQUESTS_A_SECOND, REQUESTS_AT_ONCE = 50, 300
"""For each link."""

_FOR_ANYONE = re.compile(r"(GET|HEAD) /_web/.*|POST /_api/keys")
# What a link opens, with its own id as ID. `seated` then holds a game's link to its own seat.
_FOR_LINKS = {
    GAMES: re.compile(
        r"GET /games/ID|GET /_api/games/ID(/components|/file)?"
        r"|GET /_api/games/ID/[^/]+/(view|news|why|advice|overlays|log|turns|talk|dice)"
        r"|POST /_api/games/ID/[^/]+/(orders|dealings)"
    ),
    REFEREE: re.compile(
        r"GET /referee/ID(/sheet)?|GET /_api/referee/ID(/entries(/\d+)?|/charts|/settings|/download/\w+)?"
        r"|POST /_api/referee/ID(/preview)?"
    ),
}
_OF_ONE = re.compile(r"((?:/_api)?/\w+)/(\w+)(/.*)?")
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")
NO_LONGER_VALID = "This link is not valid: it may be cut short, or the host may have issued a new one"


@dataclass(frozen=True)
class Visitor:
    """The host may come with a link too, and then sits where the link says."""

    is_host: bool
    key: str
    links: Links

    @property
    def link(self) -> Link | None:
        """Looked up each time, since a link can be ended while a request waits."""
        return self.links.opened_by(self.key)


def visitor_of(request: Request) -> Visitor:
    visitor: Visitor = request.state.visitor
    return visitor


class Access:
    """A `private` server takes this machine's own browser for the host. Any other wants the host's key."""

    def __init__(self, app: ASGIApp, links: Links, private: bool) -> None:
        self.app, self.links, self.private = app, links, private
        self._allowances: dict[Link, tuple[float, float]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        refusal = self._refusal(Request(scope)) if scope["type"] == "http" else None
        return await (refusal or self.app)(scope, receive, send)

    def _refusal(self, request: Request) -> Response | None:
        sent = request.headers.get("authorization", "")
        key = sent[7:] if sent.startswith("Bearer ") else request.cookies.get(LINK_COOKIE, "")
        is_host = (self.private and _is_direct(request)) or any(
            map(self.links.is_hosts, (key, request.cookies.get(HOST_COOKIE, "")))
        )
        request.state.visitor = visitor = Visitor(is_host, key, self.links)
        method, path, link = request.method, request.scope["path"], visitor.link
        if is_host or _FOR_ANYONE.fullmatch(f"{method} {path}"):
            return None
        if link and _opens(link, method, path):
            if link.role == SPECTATOR and method != "GET":
                return error_response(request, Forbidden("A spectator's link only watches"))
            if self._spend(link):
                return None
            slower = TooFast(f"That is more than the limit of {REQUESTS_A_SECOND} requests a second")
            return error_response(request, slower)
        if method == "GET" and not path.startswith("/_api/"):
            # A link's key follows its "#", which only the browser sees: the door's script hands it in.
            return page("door.html", 403, shared=path.startswith((f"/{GAMES}/", f"/{REFEREE}/")))
        return error_response(
            request, Forbidden(NO_LONGER_VALID if key and not link else "Only the host may do that")
        )

    def _spend(self, link: Link) -> bool:
        now = time.monotonic()
        left, then = self._allowances.get(link, (REQUESTS_AT_ONCE, now))
        left = min(REQUESTS_AT_ONCE, left + (now - then) * REQUESTS_A_SECOND)
        self._allowances[link] = (left - 1 if left >= 1 else left, now)
        return left >= 1


def _opens(link: Link, method: str, path: str) -> bool:
    found = _OF_ONE.fullmatch(path)
    if not found or found[2] != link.id:
        return False
    return bool(_FOR_LINKS[link.kind].fullmatch(f"{method} {found[1]}/ID{found[3] or ''}"))


def _is_direct(request: Request) -> bool:
    """Not through a proxy that gives itself away. Some add no header, but speak HTTP/1.0."""
    return (
        is_loopback(urlsplit(f"//{request.headers['host']}").hostname or "")
        and request.scope["http_version"] != "1.0"
        and not any(header in request.headers for header in _PROXY_HEADERS)
    )
