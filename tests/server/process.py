"""Servers for tests: the application in this process, or a real `hexfront serve` on a free loopback port."""

import multiprocessing
import os
import re
import signal
import subprocess
import sys
import tempfile

import httpx2
from fastapi.routing import iter_route_contexts
from fastapi.testclient import TestClient
from starlette.routing import WebSocketRoute

from hexfront.server.app import create_app
from hexfront.session.links import HOST_KEY_FILE
from tests.server.news import SOCKET


def host_key(data):
    return (data / HOST_KEY_FILE).read_text().strip()


def running(data, url="", **more):
    """The host's client or, at a server that shares its games at `url`, a stranger's."""
    app = create_app(data, url=url, **more)
    headers = {} if url else {"Authorization": f"Bearer {host_key(data)}"}
    return TestClient(app, base_url="http://localhost", headers=headers)


def routes_of(app):
    """Every method and path, with those that its OpenAPI schema leaves out."""
    routes = iter_route_contexts(app.routes)
    return [
        (method, route.path) for route in routes for method in sorted(route.methods or ()) if method != "HEAD"
    ] + [(SOCKET, route.path) for route in app.routes if isinstance(route, WebSocketRoute)]


def let_in(context, url, data):
    """Make a browser context the host's, as opening the host's link once does."""
    headers = {"Authorization": f"Bearer {host_key(data)}"}
    assert context.request.post(f"{url}/_api/keys", data={}, headers=headers, timeout=120_000).ok
    return context


# A shared game takes no seed, so this server's secret is fixed instead, and no test hangs on luck.
SERVE = """import types, hexfront.engine.dice, hexfront.cli.main
hexfront.engine.dice.secrets = types.SimpleNamespace(token_hex=lambda size: "5e" * size)
hexfront.cli.main.main()"""


class Server:
    def __init__(self, data, *arguments):
        self.data, self.arguments, self.port = data, arguments, 0
        self.start()

    def start(self):
        """A restart keeps the port, so that an open page finds the server again."""
        command = [sys.executable, "-c", SERVE, "serve", "--no-browser", "--data", str(self.data)]
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115 (closed in kill)
        self._process = subprocess.Popen(
            [*command, *self.arguments, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
        )
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self._process.stdout.readline())
        assert found, self.kill()
        self.url, self.port = found[0], int(found[1])

    def client(self):
        """The host's."""
        headers = {"Authorization": f"Bearer {host_key(self.data)}"}
        return httpx2.Client(base_url=self.url, headers=headers, timeout=120, trust_env=False)

    def interrupt(self):
        """As Ctrl+C does. Returns its exit status."""
        self._process.send_signal(signal.SIGINT)
        return self.wait()

    def wait(self):
        return self._process.wait(60)

    def stop(self):
        """As a service manager would, so that it stops what it has started. Returns its stderr."""
        self._process.terminate()
        self.wait()
        return self.kill()

    def kill(self):
        """Without warning, as a power cut would. Returns its stderr, and keeps its `output`."""
        self._process.kill()
        with self._process:
            self.output = self._process.stdout.read()
        with self._errors as errors:
            errors.seek(0)
            return errors.read()


class ForkedServer:
    """For killing a thousand times. Each is a new process, which knows only what is in the database."""

    def __init__(self, data, *arguments):
        self.data, self.arguments, self.port = data, arguments, 0
        self._forks = multiprocessing.get_context("forkserver")
        self._forks.set_forkserver_preload(["tests.server.preloaded"])
        self.start()

    def start(self):
        command = ["serve", "--no-browser", "--data", str(self.data), *self.arguments]
        self._printed, end = self._forks.Pipe(duplex=False)
        self._process = self._forks.Process(target=_serve, args=([*command, "--port", str(self.port)], end))
        with end:
            self._process.start()
        self._lines = open(self._printed.fileno(), closefd=False)  # noqa: SIM115 (closed in kill)
        found = re.search(r"http://127\.0\.0\.1:(\d+)", first := self._lines.readline())
        assert found, first + self._lines.read()
        self.url, self.port, self.output = found[0], int(found[1]), ""

    def kill(self):
        """Returns all that it printed."""
        self._process.kill()
        self._process.join()
        with self._printed, self._lines:
            return self._lines.read()


def _serve(command, printed):
    sys.stdout = sys.stderr = os.fdopen(printed.fileno(), "w", buffering=1)
    sys.argv = ["hexfront", *command]
    exec(SERVE)
