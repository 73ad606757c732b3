"""Running the server: the socket, the browser and the warm-up."""

import asyncio
import errno
import gc
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import uvicorn

from hexfront.errors import HexfrontError
from hexfront.server.addresses import (
    EVERY_ADDRESS,
    is_loopback,
    network_name,
    plain_url,
    proxy_network,
    public_url,
)
from hexfront.server.app import create_app
from hexfront.server.front import Front, caddy, tunnel
from hexfront.server.opening import browser_at
from hexfront.server.sockets import MAX_QUESTION_BYTES
from hexfront.session.backups import Schedule
from hexfront.session.database import FILE_NAME
from hexfront.session.folder_lock import holding
from hexfront.session.links import HOST_KEY_FILE
from hexfront.session.play import planner
from hexfront.session.play.table import OpenTables
from hexfront.session.views.catalogue import catalogue

MAX_HEAD_BYTES = 64 * 2**10
_OPEN_FILES = 10_240
"""The most that every macOS grants."""
_TICK_SECONDS, _LULL_SECONDS = 0.1, 0.5


@dataclass(frozen=True)
class Sharing:
    """How others reach the server: at `url`, through `caddy`, a `tunnel`, or the host's own `proxies`."""

    url: str = ""
    caddy: bool = False
    tunnel: str | None = None
    proxies: tuple[str, ...] = ()
    notify: tuple[str, ...] = ()
    """The services by which the server may reach them."""

    def __post_init__(self) -> None:
        if self.tunnel and (self.url or self.caddy):
            raise HexfrontError("A tunnel gives the address itself: leave out --url and --caddy")
        if self.caddy and not self.url.lower().startswith("https://"):
            raise HexfrontError("--caddy needs the address to serve, as in --url https://games.example.org")


UNSHARED = Sharing()


def serve(
    host: str,
    port: int,
    folder: Path,
    open_browser: bool,
    sharing: Sharing = UNSHARED,
    backups: Schedule | None = None,
) -> None:
    """Until interrupted. Port 0 means any that is free."""
    public, proxies = sharing.url and public_url(sharing.url), [*map(proxy_network, sharing.proxies)]
    others_call = "" if public or sharing.tunnel or is_loopback(host) else network_name(host)
    with holding(folder) as leave_address, _listen(host, port) as listener, ExitStack() as while_serving:
        bound, port = listener.getsockname()[:2]
        own = plain_url("127.0.0.1" if host in EVERY_ADDRESS else host, port)
        front = None
        if sharing.tunnel:
            front = while_serving.enter_context(tunnel(sharing.tunnel, own))
            public = front.said
        elif sharing.caddy:
            front = while_serving.enter_context(caddy(public, own, folder))
        elif others_call:
            public = plain_url(others_call, port)
        if front:
            proxies += ["127.0.0.1", "::ffff:127.0.0.1"] if host in EVERY_ADDRESS else [bound]
        app = create_app(folder, host, public, sharing.notify)
        url, key = own + urlsplit(public).path, app.state.links.host_key
        leave_address(url)
        print("\n".join(_greeting(url, public, folder, key, backups)), flush=True)
        if backups:
            while_serving.enter_context(backups.running(folder / FILE_NAME))
        if open_browser:
            while_serving.enter_context(browser_at(f"{url}/#{key}"))
        _allow_many_files()
        # A request waits this long for a thinking computer player each time it needs the interpreter.
        sys.setswitchinterval(0.0005)
        # Idle connections outlast a proxy's own, or it would now and then send an order down a closing one.
        config = uvicorn.Config(
            app,
            # Uvicorn's other readers of HTTP set no limit on headers.
            http="h11",
            h11_max_incomplete_event_size=MAX_HEAD_BYTES,
            ws="websockets-sansio",
            ws_max_size=MAX_QUESTION_BYTES,
            ws_per_message_deflate=False,
            # Left to itself, uvicorn believes whatever comes from this machine.
            proxy_headers=bool(proxies),
            forwarded_allow_ips=proxies,
            log_level="warning",
            access_log=False,
            timeout_graceful_shutdown=2,
            timeout_keep_alive=130,
        )
        try:
            asyncio.run(_run(uvicorn.Server(config), listener, app.state.tables, front))
        except KeyboardInterrupt:
            print("Stopped. Every game is saved.")


def _greeting(url: str, public: str, folder: Path, key: str, backups: Schedule | None) -> Iterator[str]:
    yield f"hexfront is at {url}/ (Ctrl+C stops it)"
    yield f"Games are kept in {folder}" + (f", and backed up to {backups.folder}" if backups else "")
    if public:
        yield f"Games are shared at {public}/, by the links that you hand out"
    if public.endswith(".trycloudflare.com"):
        yield "That address lasts only until this server stops. For a long game, use --caddy or Tailscale"
    # Output that is not a terminal is someone's log.
    if not sys.stdout.isatty():
        yield f"The home page asks for the host's key, which is in {folder / HOST_KEY_FILE}"
        return
    yield f"Your own link, which lets a browser in as the host: {url}/#{key}"
    if public.startswith("https:"):
        yield f"The same from another machine: {public}/#{key}"


async def _run(
    server: uvicorn.Server, listener: socket.socket, tables: OpenTables, front: Front | None
) -> None:
    """If the `front` stops, so does the server, for whatever started it to start both again."""

    async def attend() -> None:
        while not server.started:
            await asyncio.sleep(_TICK_SECONDS)
        # Not sooner, since they would share the interpreter with the start itself.
        for work in (_warm_up, tables.resume):
            threading.Thread(target=work, daemon=True).start()
        while not server.should_exit and not (front and front.process.poll() is not None):
            await asyncio.sleep(_TICK_SECONDS)
        server.should_exit = True

    asyncio.get_running_loop().set_exception_handler(_unless_hung_up)
    attending = asyncio.create_task(attend())
    await server.serve([listener])
    attending.cancel()
    await asyncio.sleep(0)  # uvicorn raises Ctrl+C again, which also reached the front: that ends it here
    if front and front.process.poll() is not None:
        raise HexfrontError(
            f"{front.name} has stopped, with status {front.process.returncode}. Every game is saved"
        )


def _unless_hung_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows asyncio prints a traceback when a browser drops a connection, as pages often do."""
    if not isinstance(context.get("exception"), ConnectionResetError):
        loop.default_exception_handler(context)


def _allow_many_files() -> None:
    """macOS starts a program with room for 256, and each open page keeps several connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _warm_up() -> None:
    """Numba is loaded in a lull: until a path is searched, it would only hold up the first pages."""
    catalogue()
    _wait_for_a_lull()
    from hexfront.board.paths import warm

    warm()
    gc.freeze()  # or a full collection takes twice as long, walking through Numba's objects
    planner.prepare()


def _wait_for_a_lull() -> None:
    for _ in range(20):
        before = time.process_time()
        time.sleep(_LULL_SECONDS)
        if time.process_time() - before < _LULL_SECONDS / 20:
            return


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        if host in EVERY_ADDRESS and port:
            # Windows and macOS would let this server listen round one that has the port on loopback, and
            # the host's browser would then take its key to that one.
            socket.create_server(("127.0.0.1", port)).close()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, UnicodeError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise HexfrontError(
                f"Port {port} is in use: if hexfront is running already, open {plain_url(host, port)}/; "
                "or choose another with --port"
            ) from None
        cause = str(getattr(error, "strerror", "")).partition(" (")[0] if number > 0 else "no such address"
        # Windows sets ranges of ports aside, and says only that access is forbidden.
        advice = ": choose another with --port" * isinstance(error, PermissionError)
        raise HexfrontError(f"Cannot listen on {host}, port {port}: {cause}{advice}") from None
    # Without it a small reply waits some 40 ms for the acknowledgement of its own headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
