"""What every request passes first. It keeps other web sites out, and keys off plain HTTP on the internet."""

import ipaddress
import socket
from collections.abc import Iterable
from urllib.parse import urlsplit

from fastapi import Request, Response
from fastapi.requests import HTTPConnection
from fastapi.responses import RedirectResponse
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hexfront.server.addresses import is_loopback, is_outside
from hexfront.server.http import error_response, root
from hexfront.session.errors import Forbidden, NotFound

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # What has no version in its address is checked on every load, or an upgrade could run half an old page.
    "Cache-Control": "no-cache",
}
_RAW_HEADERS = Headers(_HEADERS).raw
_UNENCRYPTED = (
    "Plain HTTP is answered only on the host's own network, since anyone on the way could read a link's key. "
    "Ask the host for a link that begins with https"
)


def names_for(host: str) -> set[str]:
    """The names by which a server that listens on `host` may be called."""
    if is_loopback(host):
        return {"localhost"}
    machine = socket.gethostname().lower()
    return {"localhost", host.lower(), machine, f"{machine.split('.')[0]}.local"}


class Guard:
    """A request must call the server by one of `names` or by a number, and come from its own pages.

    A number is safe: only a name can be pointed at this machine by someone else.
    `url` is the server's public address, whose name a proxy may or may not pass on as the Host. If it has a
    path, so must every request.
    """

    def __init__(self, app: ASGIApp, names: Iterable[str], url: str = "") -> None:
        public = urlsplit(url)
        self.app, self.root, self.origin = app, public.path, url.removesuffix(public.path).lower()
        self.names = frozenset(filter(None, (*names, public.hostname)))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                given = dict(message["headers"])
                message["headers"] = [*message["headers"], *(h for h in _RAW_HEADERS if h[0] not in given)]
            await send(message)

        root.set(self.root)
        inside = {**scope, "path": scope["path"].removeprefix(self.root)}
        refusal = self._refusal(HTTPConnection(inside))
        if scope["type"] == "websocket":
            if refusal or not scope["path"].startswith(f"{self.root}/"):
                return await send({"type": "websocket.close"})
            return await self.app(inside, receive, send)
        answer = error_response(Request(inside), refusal) if refusal else self._astray(Request(scope))
        return await (answer or self.app)(inside, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> Forbidden | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not (name := self._name_in(host)):
            why = f"This server does not answer to the name {host[:60]!r}"
        elif _is_exposed(request, name):
            # No page is sent either, so no script runs that would hand the key in.
            why = _UNENCRYPTED
        elif origin is not None and not self._is_own(origin.lower(), host.lower()):
            why = "The request came from another site's page"
        else:
            return None
        return Forbidden(why)

    def _is_own(self, origin: str, host: str) -> bool:
        return bool(origin) and (origin == self.origin or origin.partition("://")[2] == host)

    def _astray(self, request: Request) -> Response | None:
        path = request.scope["path"]
        if not self.root or path.startswith(f"{self.root}/"):
            return None
        if path == self.root:
            return RedirectResponse(f"{self.root}/")
        # Not a redirection, which behind a proxy that takes the path off would never end.
        return error_response(
            request, NotFound(f"This server's pages are under {self.root}/, and a proxy must pass that on")
        )

    def _name_in(self, host: str) -> str:
        """Empty unless the server answers to it."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name if name in self.names or ipaddress.ip_address(name) else ""
        except ValueError:
            return ""


def _is_exposed(request: HTTPConnection, name: str) -> bool:
    """A router that forwards a port may stand in for the sender, but the number that was called still tells.

    The scheme and the sender are the connection's own, unless it is from a proxy that the host has named.
    """
    sender = request.client.host if request.client else ""
    return request.scope["scheme"] not in ("https", "wss") and (is_outside(sender) or is_outside(name))
