"""A shared game, and the people at it, each with nothing but a link."""

import uuid

from fastapi.testclient import TestClient

from hexfront.session.seats.company import side_for
from tests.server.news import SOCKET, ask_once
from tests.server.process import host_key
from tests.server.seat import Seat, start

PUBLIC = "https://games.example"
"""Only ever the beginning of a link: nothing is sent there."""


class Holder:
    """Makes requests with a key."""

    def __init__(self, client, key):
        self.client, self.key = client, key

    def request(self, method, url, headers=None, **more):
        if method == SOCKET:
            return ask_once(self, url, **more.get("params", {"version": 0, "number": 0, "wait": False}))
        headers = {"Authorization": f"Bearer {self.key}"} | (headers or {})
        return self.client.request(method, url, headers=headers, **more)

    def get(self, url, **more):
        return self.request("GET", url, **more)

    def post(self, url, **more):
        return self.request("POST", url, **more)


def host_of(client, data):
    return Holder(client, host_key(data))


def holders(host, page, **wanted):
    """By role, for each link that the host is shown."""
    return _holders_at(host, f"/_api/links/{page}", wanted)


def _holders_at(host, route, wanted):
    reply = host.post(route, json=wanted)
    assert reply.status_code == 200, reply.text
    links = reply.json()["links"]
    return {link["role"]: Holder(host.client, link["url"].partition("#")[2]) for link in links if link["url"]}


class Shared:
    """The host plays the first of `sides`."""

    def __init__(self, host, id=None, sides=("soviet", "german"), join=True, **new):
        self.host, self.sides = host, sides
        self.id = id or start(host, sides[0], "friend", seed=None, **new)
        self.url = f"/_api/games/{self.id}"
        self.holders = holders(host, f"games/{self.id}")
        for side in sides if join else ():
            assert self.join(side).status_code == 200

    def join(self, side):
        return self.deal(side, "join", name=f"{side} player", contribution=side.encode().hex().ljust(32, "0"))

    def invite(self, side, **wanted):
        """As its commander. Gives the seats whose links are shown."""
        found = _holders_at(self.holders[side], f"{self.url}/{side}/team", wanted)
        self.holders |= found
        return list(found)

    def deal(self, seat, do, request=None, **fields):
        sent = {"request": request or uuid.uuid4().hex, "deal": {"do": do, **fields}}
        return self.holders[seat].post(f"{self.url}/{side_for(seat)}/dealings", json=sent)

    def seat(self, viewer, **query):
        return Seat(self.holders[viewer], self.id, side_for(viewer), **query)

    def get(self, viewer, route, **query):
        method = SOCKET if route == "news" else "GET"
        return self.holders[viewer].request(method, f"{self.url}/{side_for(viewer)}/{route}", params=query)

    def said(self, viewer):
        return [message["text"] for message in self.get(viewer, "talk").json()["messages"]]

    def file(self, viewer):
        return self.holders[viewer].get(f"{self.url}/file").content

    def play_until(self, found):
        """Both sides take the usual way forward. Gives the first seat to act that `found` accepts."""
        for _ in range(2000):
            seat = self.seat(self.holders[self.sides[0]].get(self.url).json()["to_act"])
            seat.catch_up()
            if not seat.choice and (teammates := seat.update["commanders"]["waiting_for"]):
                seat = self.seat(teammates[0])
            if not seat.choice:
                continue
            if found(seat):
                return seat
            seat.act((seat.options("primary") or seat.options())[0]["action"])
        raise AssertionError("It never came up")

    def ready_to_move(self):
        return self.play_until(lambda seat: seat.kind == "movement" and seat.options("unit"))


def move_a_unit(seat):
    for unit in seat.options("unit"):
        seat.act(unit["action"], cancel=True)
        if seat.options("hex"):
            return seat.act(seat.options("hex")[0]["action"])
    raise AssertionError("No unit can move")


def poll(seat):
    return seat.receive(seat.news(wait=False))


class Browser:
    """One person's browser, which has nothing but its cookies."""

    def __init__(self, host):
        self.client = TestClient(host.client.app, base_url="http://localhost")

    def sit(self, game, side):
        """As following the seat's link does."""
        holder = Holder(self.client, game.holders[side].key)
        assert holder.post(f"{game.url}/keys", json={"take": True}).status_code == 200
        self.url = "/_api" + holder.post(f"{game.url}/{side_for(side)}/listing").json()["page"]
        return self

    def read(self, part):
        reply = self.client.get(self.url)
        assert reply.status_code == 200, reply.text
        return reply.json()[part]

    def post(self, route, **sent):
        return self.client.post(f"{self.url}/{route}", json=sent)
