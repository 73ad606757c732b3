"""A page's side of the conversation with the server, without the page."""

import uuid

from tests.server.news import ask_once, place

LESSON = "konigsberg-gumbinnen"


def start(client, side="soviet", opponent="human", scenario=LESSON, **more):
    new = {"scenario": scenario, "side": side, "opponent": opponent, "seed": 1} | more
    reply = client.post("/_api/games", json=new)
    assert reply.status_code == 201, reply.text
    return reply.json()["id"]


class Seat:
    """Keeps a scene and a log up to date from the frames that it is sent."""

    def __init__(self, client, game, side, **query):
        self.client, self.side, self.url = client, side, f"/_api/games/{game}/{side}"
        self.scene, self.log = {}, []
        self.receive(self.get("view", **query))

    def get(self, route, **query):
        reply = self.client.get(f"{self.url}/{route}", params=query)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def news(self, **asked):
        """From where it stands, unless another place is given."""
        reply = ask_once(self.client, f"{self.url}/news", **place(self.update) | asked)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def receive(self, update):
        self.update, self.choice = update, update["choice"]
        for frame in update["frames"]:
            stacks = ({} if frame["whole"] else self.scene["stacks"]) | frame["change"].get("stacks", {})
            lists = {
                part: [self.scene[part][item] if isinstance(item, int) else item for item in items]
                for part, items in frame["change"].items()
                if part in ("markers", "panels", "commands")
            }
            self.scene = (
                self.scene | frame["change"] | lists | {"stacks": {h: s for h, s in stacks.items() if s}}
            )
            self.log = [line for line in self.log if line["number"] <= frame["kept"]] + frame["log"]
        return update

    def post(self, order, request=None, **fields):
        sent = {"version": self.update["version"], "request": request or uuid.uuid4().hex}
        return self.client.post(f"{self.url}/orders", json=sent | {"give": {"order": order, **fields}})

    def give(self, order, **fields):
        reply = self.post(order, **fields)
        assert reply.status_code == 200, reply.text
        return self.receive(reply.json())

    def act(self, *actions, **fields):
        return self.give("act", actions=actions, **fields)

    def catch_up(self, at_once=False):
        """Follow the game until it waits for a person, or is over."""
        while self.update["computer"] or self.update["number"] < self.update["latest"]:
            assert not self.receive(self.news(at_once=at_once))["fault"]

    @property
    def kind(self):
        return self.choice and self.choice["decision"]["kind"]

    def options(self, part="action"):
        return [option for option in self.choice["decision"]["options"] if part in option]

    def play_until(self, kind):
        """Take the usual way forward, or else the first option, until a kind of decision comes up."""
        self.catch_up()
        while self.kind != kind:
            self.act((self.options("primary") or self.options())[0]["action"])
            self.catch_up()

    def open_an_attack(self):
        """Play on to the first target that several units can attack, and pick it with all of them."""
        while True:
            self.play_until("combat")
            for target in self.options("hex"):
                self.act(target["action"], cancel=True, join="all")
                if len(self.choice["decision"]["focus"]["units"]) > 1:
                    return
            self.act("done", cancel=True)
