"""Who may ask for what. A route is the host's alone unless it is declared `for_links`."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from fastapi import Request, Response, WebSocket
from fastapi.requests import HTTPConnection
from fastapi.routing import iter_route_contexts
from starlette.routing import BaseRoute, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from hexfront.errors import HexfrontError
from hexfront.server.cookies import read_visitor
from hexfront.server.http import error_response, page
from hexfront.session.database import StorageError
from hexfront.session.errors import Forbidden, TooFast
from hexfront.session.links import SPECTATOR, Link, Links
from hexfront.session.sharing.my_games import Lists
from hexfront.session.sharing.visitor import NO_LONGER_VALID, Visitor

Endpoint = TypeVar("Endpoint", bound=Callable[..., object])

REQUESTS_A_SECOND, REQUESTS_AT_ONCE = 50, 300
"""For each link."""
_SOCKET = "WEBSOCKET"
"""In place of a method."""


class _Terms(NamedTuple):
    spectators_too: bool
    counted_apart: bool


def for_links(spectators_too: bool = False, counted_apart: bool = False) -> Callable[[Endpoint], Endpoint]:
    """Opens a route to the links of the game or record in its path. A spectator's may only read.

    What is `counted_apart` has its own allowance of requests.
    """

    def declare(endpoint: Endpoint) -> Endpoint:
        vars(endpoint)["terms"] = _Terms(spectators_too, counted_apart)
        return endpoint

    return declare


def visitor_of(request: HTTPConnection) -> Visitor:
    visitor: Visitor = request.state.visitor
    return visitor


def admit(socket: WebSocket, key: str) -> None:
    """Each question on a socket is judged as a request is. It has no visitor until one has been."""
    access: Access = socket.state.access
    socket.state.visitor = visitor = read_visitor(socket, access.links, access.lists, key)
    if refusal := access.objection(visitor, _SOCKET, socket.scope["path"]):
        raise refusal


def fit_to_tell(request: HTTPConnection, error: HexfrontError) -> HexfrontError:
    if isinstance(error, StorageError) and not visitor_of(request).is_host:
        return StorageError("The host's disk is full or failing, so nothing was changed")
    return error


class Access:
    """The host is whoever gives the host's key. Where a request comes from counts for nothing."""

    def __init__(self, app: ASGIApp, links: Links, lists: Lists, routes: Sequence[BaseRoute]) -> None:
        self.app, self.links, self.lists = app, links, lists
        self._routes = [
            (route.methods, route.path_regex, getattr(route.endpoint, "terms", None))
            for route in iter_route_contexts(routes)
            if route.methods
        ]
        sockets = [r for r in routes if isinstance(r, WebSocketRoute) and hasattr(r.endpoint, "terms")]
        self._sockets = [route.path_regex for route in sockets]
        self._routes += [({_SOCKET}, route.path_regex, vars(route.endpoint)["terms"]) for route in sockets]
        self._allowances: dict[tuple[Link, bool], tuple[float, float]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            # Its key comes later, so only a route that is declared `for_links` is trusted to `admit`.
            if not any(paths.match(scope["path"]) for paths in self._sockets):
                return await send({"type": "websocket.close"})
            HTTPConnection(scope).state.access = self
        refusal = self._refusal(Request(scope)) if scope["type"] == "http" else None
        return await (refusal or self.app)(scope, receive, send)

    def _refusal(self, request: Request) -> Response | None:
        request.state.visitor = visitor = read_visitor(request, self.links, self.lists)
        method, path = request.method, request.scope["path"]
        if method in ("GET", "HEAD") and path.startswith("/_web/"):
            return None
        is_page = method == "GET" and not path.startswith("/_api/")
        if is_page and "door" in request.query_params:
            return _door(path, None)
        if not (refusal := self.objection(visitor, method, path)):
            return None
        if is_page and isinstance(refusal, Forbidden):
            return _door(path, visitor.player)
        return error_response(request, refusal)

    def objection(self, visitor: Visitor, method: str, path: str) -> HexfrontError | None:
        if visitor.is_host:
            return None
        if not ((link := visitor.link) and (terms := self._terms(link, method, path))):
            return Forbidden(NO_LONGER_VALID if visitor.key and not link else "Only the host may do that")
        if link.role == SPECTATOR and method not in ("GET", _SOCKET) and not terms.spectators_too:
            return Forbidden("A spectator's link only watches")
        if not self._spend(link, terms.counted_apart):
            return TooFast(f"That is more than the limit of {REQUESTS_A_SECOND} requests a second")
        return None

    def _terms(self, link: Link, method: str, path: str) -> _Terms | None:
        """Those of the route that would answer, if it lies under the link's own page."""
        if not f"{path}/".startswith((f"{link.page}/", f"/_api{link.page}/")):
            return None
        for methods, paths, terms in self._routes:
            if method in methods and paths.match(path):
                return terms
        return None

    def _spend(self, link: Link, apart: bool) -> bool:
        now, account = time.monotonic(), (link, apart)
        left, then = self._allowances.get(account, (REQUESTS_AT_ONCE, now))
        left = min(REQUESTS_AT_ONCE, left + (now - then) * REQUESTS_A_SECOND)
        self._allowances[account] = (left - 1 if left >= 1 else left, now)
        return left >= 1


def _door(path: str, player: str | None) -> Response:
    """A link's key follows its "#", which only the browser sees: the door's script hands it in."""
    return page("door.html", 403, kind=path.split("/")[1] if path.count("/") > 1 else "", player=player)
