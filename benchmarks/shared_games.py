"""How fast a server answers many shared games at once: `python -m benchmarks.shared_games`.

In each game the side to act gives one random order a second, while both sides' pages wait for news on their
WebSockets. The baselines, from the same run and server, are one game alone and a request that does no work.

By default 50 games of Königsberg run for 30 s. An order is timed from when it was due, so a server that
falls behind cannot hide it.
"""

import argparse
import asyncio
import itertools
import json
import os
import random
import re
import secrets
import statistics
import sys
import tempfile
import time

from websockets.asyncio.client import connect

from benchmarks.rows import Row
from benchmarks.serving import serving
from hexfront.scenario.opening import find_scenario
from tests.server.news import place

TARGET_MS = 100


class Line:
    """One connection that is kept open. A full client library would take more time than the server does."""

    def __init__(self, port, key):
        self.port, self.key, self.streams = port, key, None

    async def ask(self, path, body=None):
        if self.streams is None or self.streams[0].at_eof():
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        data = b"" if body is None else json.dumps(body).encode()
        head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: localhost\r\n"
        writer.write(
            f"{head}Authorization: Bearer {self.key}\r\nContent-Length: {len(data)}\r\n\r\n".encode() + data
        )
        self.head = head = (await reader.readuntil(b"\r\n\r\n")).decode()
        reply = await reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
        if not head.startswith("HTTP/1.1 2"):
            raise SystemExit(f"{path}: {reply.decode()}")
        return json.loads(reply)


class Page:
    def __init__(self, port, key, url):
        self.port, self.key, self.url, self.update = port, key, url, None
        self.line = Line(port, key)

    async def follow(self):
        heard = await Line(self.port, self.key).ask(f"{self.url}/view")
        address = f"ws://127.0.0.1:{self.port}{self.url}/news"
        async with connect(address, proxy=None, max_size=None, open_timeout=None) as socket:
            for serial in itertools.count():
                if self.update is None or heard["version"] >= self.update["version"]:
                    self.update = heard
                await socket.send(json.dumps({"serial": serial, "key": self.key} | place(heard)))
                if "error" in (reply := json.loads(await socket.recv())):
                    raise SystemExit(f"{address}: {reply['error']}")
                heard = reply["answer"]


async def new_game(host, scenario):
    sides = list(find_scenario(scenario).sides)
    id = (await host.ask("/_api/games", {"scenario": scenario, "side": sides[0], "opponent": "friend"}))["id"]
    links = (await host.ask(f"/_api/links/games/{id}", {}))["links"]
    keys = {link["role"]: link["url"].partition("#")[2] for link in links}
    pages = [Page(host.port, keys[side], f"/_api/games/{id}/{side}") for side in sides]
    for page in pages:
        join = {"do": "join", "name": "", "contribution": secrets.token_hex(16)}
        await page.line.ask(f"{page.url}/dealings", {"request": "join", "deal": join})
    return pages


async def play(pages, beats, seed, period=1.0):
    """Each order is timed from when it was due, so a server that falls behind cannot hide it."""
    chance, times = random.Random(seed), []
    start = time.perf_counter() + chance.random() * period
    for beat in range(beats):
        await asyncio.sleep(start + beat * period - time.perf_counter())
        while not (page := next((p for p in pages if p.update and p.update["choice"]), None)):
            if any(p.update and p.update["to_act"] is None for p in pages):
                return times
            await asyncio.sleep(0.002)
        action = chance.choice(page.update["choice"]["decision"]["options"])["action"]
        sent = {"version": page.update["version"], "request": secrets.token_hex(8)}
        page.update = await page.line.ask(
            f"{page.url}/orders", sent | {"give": {"order": "act", "actions": [action]}}
        )
        times.append(time.perf_counter() - start - beat * period)
    return times


async def idle_requests(line, seconds):
    times = []
    for _ in range(5 * seconds):
        await asyncio.sleep(0.2)
        start = time.perf_counter()
        await line.ask("/_api/keys", {})
        times.append(time.perf_counter() - start)
    return times


async def timings(port, key, wanted):
    """The milliseconds of each request, sorted, under the name of what was timed."""
    host = Line(port, key)
    games = [await new_game(host, wanted.scenario) for _ in range(wanted.games + 1)]
    following = [asyncio.create_task(page.follow()) for pages in games for page in pages]
    alone = games.pop()
    await play(alone, 40, 0, period=0)  # loads the path search
    found = {"A request that does no work": await idle_requests(Line(port, key), 5)}
    found["1 game"] = await play(alone, 50, 1, period=0.2)
    for _ in range(wanted.computers):
        for page in await new_game(Line(port, key), wanted.scenario):
            await page.line.ask(
                f"{page.url}/dealings", {"request": "hand", "deal": {"do": "hand", "player": "general"}}
            )
    played = await asyncio.gather(*(play(pages, wanted.seconds, seed) for seed, pages in enumerate(games)))
    name = f"{wanted.games} games" + (f", {wanted.computers} of the computer's" if wanted.computers else "")
    found[name] = [each for times in played for each in times]
    for task in following:
        task.cancel()
    return {name: sorted(1000 * each for each in times) for name, times in found.items()}


def run(arguments):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--scenario", default="konigsberg")
    parser.add_argument(
        "--computers", type=int, default=0, help="more games, which `general` plays meanwhile"
    )
    wanted = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory() as data, serving(data, "--url", "http://localhost") as (port, key):
        return asyncio.run(asyncio.wait_for(timings(port, key, wanted), 300 + 5 * wanted.seconds))


def percentile_95(ms):
    return ms[int(0.95 * len(ms))]


def measure() -> list[Row]:
    _, alone, together = map(percentile_95, run([]).values())
    name = "Answering an order in 50 shared games at once, 95th percentile"
    return [Row(name, together, "ms", TARGET_MS, alone, "one game alone")]


def main():
    found = run(sys.argv[1:])
    print(f"{os.cpu_count()} cores; times in ms")
    print(f"{'':34}{'count':>7}{'median':>9}{'95%':>9}{'worst':>9}{f'<= {TARGET_MS} ms':>11}")
    for name, ms in found.items():
        within = sum(each <= TARGET_MS for each in ms) / len(ms)
        figures = f"{statistics.median(ms):9.1f}{percentile_95(ms):9.1f}{ms[-1]:9.1f}{within:11.1%}"
        print(f"{name:34}{len(ms):7}{figures}")
    print(f"95% of actions within {TARGET_MS} ms: {'met' if within >= 0.95 else 'MISSED'}")
    return within >= 0.95


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
