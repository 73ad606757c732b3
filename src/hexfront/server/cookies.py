"""The keys that a browser keeps, for pages and downloads, which cannot send one themselves."""

from collections.abc import Iterable

from fastapi import Request, Response
from fastapi.requests import HTTPConnection

from hexfront.server.http import root
from hexfront.session.links import PLAYERS, Link, Links
from hexfront.session.sharing.my_games import Lists
from hexfront.session.sharing.visitor import Visitor

_COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that a browser allows."""


def read_visitor(request: HTTPConnection, links: Links, lists: Lists, key: str = "") -> Visitor:
    """A page opened by a link sends that link's key. Any other request has its browser's first.

    On a WebSocket the `key` comes in a message, and not in a header.
    """
    host, own, others = (request.cookies.get(_cookie(k, links), "") for k in ("host", "player", "links"))
    link = links.opened_by(own)
    player = link.id if link and link.kind == PLAYERS else None
    kind, _, rest = request.scope["path"].removeprefix("/_api")[1:].partition("/")
    listed = own if kind == PLAYERS else lists.key_at(player or "", rest.partition("/")[0])
    kept = tuple(filter(None, (host, listed, *others.split("."))))
    scheme, _, sent = (f"Bearer {key}" if key else request.headers.get("authorization", "")).partition(" ")
    return Visitor(sent if scheme.lower() == "bearer" else next(iter(kept), ""), kept, links, player)


def keep_key(request: Request, response: Response, visitor: Visitor) -> None:
    if (link := visitor.link) and link.kind == PLAYERS:
        keep_list(request, response, visitor.links, link)
    elif link:
        keys = ".".join(visitor.take_link())
        set_cookie(request, response, _cookie("links", visitor.links), keys, [link.page, f"/_api{link.page}"])
    elif visitor.is_host:
        set_cookie(request, response, _cookie("host", visitor.links), visitor.key, ["/"])


def keep_list(request: Request, response: Response, links: Links, link: Link) -> None:
    set_cookie(request, response, _cookie("player", links), links.key_of(link), ["/"])


def set_cookie(
    request: Request, response: Response, name: str, value: str, paths: Iterable[str], secret: bool = True
) -> None:
    secure = request.headers.get("origin", "").startswith("https:")
    for path in paths:
        response.set_cookie(
            name, value, _COOKIE_SECONDS, path=root.get() + path, secure=secure, httponly=secret
        )


def _cookie(kind: str, links: Links) -> str:
    """A browser has one set of cookies for all the ports of a machine, so each server names its own."""
    return f"hexfront-{kind}-{links.server_id}"
