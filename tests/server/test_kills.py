"""A server killed at random moments loses nothing that it acknowledged, and does nothing twice.

Nor does a page that follows the game miss anything, though each kill cuts its WebSocket.
"""

import random
import sys
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx2
from websockets import ConnectionClosed, InvalidMessage

from hexfront.record import savefile
from hexfront.record.verify import verify
from tests.server.friends import PUBLIC, Shared, host_of, poll
from tests.server.news import listening, place
from tests.server.process import ForkedServer, Server

KILLS, KILLS_IN_A_SOAK, GAMES = 3, 50, 3


class Pair:
    """Two players who give random orders as fast as they can, and keep what the server acknowledged."""

    def __init__(self, host, seed):
        self.host, self.chance, self.games = host, random.Random(seed), {}
        self.game = self.unanswered = None
        self.resent = self.heard = 0
        self.watchers = {}

    def play(self, under_way):
        try:
            for _ in range(1000):
                self.act()
                under_way.set()
        except httpx2.TransportError:
            pass
        finally:
            under_way.set()

    def watch(self):
        """As a spectator of the game in hand, until the kill."""
        with suppress(OSError, ConnectionClosed, InvalidMessage):
            if watcher := self.watchers.get(self.game):
                with listening(watcher.client, f"{watcher.url}/news") as listener:
                    while True:
                        listener.ask(**place(watcher.update))
                        self.heard += bool(watcher.receive(listener.hear().json())["frames"])

    def act(self):
        if self.unanswered:
            self.resent += 1
        else:
            side = self.game and self.host.get(self.game.url).json()["to_act"]
            if not side:
                game, side = Shared(self.host), "soviet"
                self.watchers[game] = game.seat("spectator")
                self.game, self.games[game] = game, []
            seat = self.game.seat(side)
            self.unanswered = seat, uuid.uuid4().hex, self.chance.choice(seat.options())["action"]
        seat, request, action = self.unanswered
        reply = seat.post("act", request, actions=[action])
        assert reply.status_code == 200, reply.text
        self.games[self.game].append(action)
        self.unanswered = None


def test_kills_lose_no_acknowledged_action(tmp_path, pytestconfig):
    kills = pytestconfig.getoption("kills") or (KILLS_IN_A_SOAK if pytestconfig.getoption("soak") else KILLS)
    chance = random.Random(1)
    kind = ForkedServer if kills > KILLS and sys.platform == "linux" else Server
    server, printed = kind(tmp_path, "--url", PUBLIC), ""
    try:
        with httpx2.Client(base_url=server.url, timeout=120, trust_env=False) as client:
            pairs = [Pair(host_of(client, tmp_path), seed) for seed in range(GAMES)]
            for pair in pairs:
                pair.act()
            for _ in range(kills):
                under_way = threading.Event()
                with ThreadPoolExecutor(2 * GAMES) as pool:
                    playing = [pool.submit(pair.play, under_way) for pair in pairs]
                    playing += [pool.submit(pair.watch) for pair in pairs]
                    under_way.wait(120)
                    threading.Event().wait(chance.uniform(0, 0.8))
                    printed += server.kill() + server.output
                server.start()
                for each in playing:
                    each.result()
            keys, actions = [pairs[0].host.key], 0
            for pair in pairs:
                pair.act()
                for game, acknowledged in pair.games.items():
                    watcher, afresh = pair.watchers[game], game.seat("spectator")
                    poll(watcher)
                    watcher.catch_up()
                    assert watcher.scene == afresh.scene
                    assert watcher.log[-len(afresh.log) :] == afresh.log
                    game.deal("german", "resign")
                    match = savefile.loads(game.file("spectator"))
                    assert [e.action for e in match.entries(1) if e.kind == "action"] == acknowledged
                    assert verify(match).rerun == match.number
                    keys += [holder.key for holder in game.holders.values()]
                    actions += len(acknowledged)
    finally:
        printed += server.kill() + server.output
    resent, heard = sum(pair.resent for pair in pairs), sum(pair.heard for pair in pairs)
    assert actions > kills
    assert heard
    assert "host.key" in printed
    assert [text for text in ("Traceback", *keys) if text in printed] == []
    print(f"{kills} kills, {actions} actions, {resent} sent again, {heard} pieces of news heard")
