"""A page's end of the WebSocket, at a server in this process or at a real one."""

import json
from contextlib import contextmanager

import httpx2
from fastapi.testclient import TestClient
from websockets.sync.client import connect

SOCKET = "WEBSOCKET"
"""In place of a method."""


class Listener:
    def __init__(self, send, receive, key):
        self.send, self.receive, self.key, self.serial = send, receive, key, 0

    def ask(self, **asked):
        self.serial += 1
        self.send(json.dumps({"serial": self.serial, "key": self.key} | asked))

    def hear(self):
        """As the reply to a request, so that it can be checked like any other."""
        reply = json.loads(self.receive())
        if "error" in reply:
            return httpx2.Response(reply["status"], json=reply)
        assert reply["serial"] == self.serial
        return httpx2.Response(200, json=reply["answer"])


def place(update, *more):
    return {part: update[part] for part in ("version", "number", *more)}


@contextmanager
def listening(client, path, headers=None, **options):
    """`client` may be a Holder of a key. The `options` are for a real connection."""
    key, client = getattr(client, "key", ""), getattr(client, "client", client)
    url = str(client.base_url).replace("http", "ws", 1).rstrip("/") + path
    if isinstance(client, TestClient):
        with client.websocket_connect(url, headers=dict(headers or {})) as socket:
            yield Listener(socket.send_text, socket.receive_text, key)
        return
    key = key or client.headers.get("authorization", "").removeprefix("Bearer ")
    with connect(url, additional_headers=headers, proxy=None, open_timeout=120, **options) as socket:
        yield Listener(socket.send, lambda: socket.recv(120), key)


def ask_once(client, path, **asked):
    with listening(client, path) as listener:
        listener.ask(**asked)
        return listener.hear()
