"""How fast a server answers live games among many slow ones: `python -m benchmarks.slow_games`.

The slow games are played to a hand-over, with the next player to be told by ntfy, and the server is started
afresh. While the live games are played, it sends the notices that are due, with their pictures, to a
receiver on loopback, and a player comes back to one slow game after another.

By default there are 200 slow games, and the run lasts 60 s. Every 2 s a player opens one and gives five
orders.
"""

import argparse
import asyncio
import os
import random
import re
import secrets
import statistics
import sys
import tempfile
import time

from benchmarks.rows import Row
from benchmarks.serving import serving
from benchmarks.shared_games import Line, new_game, percentile_95, play
from hexfront.session.notices.occasions import GRACE
from tests.server.receivers import web_service

TARGET_MS = 50
SECONDS_BETWEEN_RETURNS, ORDERS_AT_A_RETURN = 2, 5


async def give_an_order(page, chance):
    action = chance.choice(page.update["choice"]["decision"]["options"])["action"]
    sent = {"version": page.update["version"], "request": secrets.token_hex(8)}
    page.update = await page.line.ask(
        f"{page.url}/orders", sent | {"give": {"order": "act", "actions": [action]}}
    )


async def new_slow_games(port, key, wanted):
    """The second player of each, who is to be told, has a list of games with a topic."""
    host = Line(port, key)
    games = []
    for number in range(wanted.slow):
        first, page = await new_game(host, wanted.scenario)
        listed = await page.line.ask(f"{page.url}/listing", {})
        page.line.key = re.search(r"hexfront-player-\w+=(\w+)", page.line.head)[1]
        await page.line.ask(
            f"/_api{listed['page']}/channels", {"service": "ntfy", "address": f"game{number}"}
        )
        first.line = page.line = None
        games.append((first, page))
    return games


async def hand_over(port, games):
    for seed, (page, _) in enumerate(games):
        page.line, chance = Line(port, page.key), random.Random(seed)
        page.update = await page.line.ask(f"{page.url}/view")
        while page.update["choice"]:
            await give_an_order(page, chance)
        page.line = None


async def come_back(page, port, delay):
    """The seconds that the game took to open, and those of each order."""
    await asyncio.sleep(delay)
    page.line, start, times = Line(port, page.key), time.perf_counter(), []
    page.update = await page.line.ask(f"{page.url}/view")
    opening, chance = time.perf_counter() - start, random.Random(delay)
    while page.update["choice"] and len(times) < ORDERS_AT_A_RETURN:
        await asyncio.sleep(1)
        start = time.perf_counter()
        await give_an_order(page, chance)
        times.append(time.perf_counter() - start)
    return opening, times


async def timings(port, key, wanted, slow, receiver):
    """Milliseconds, sorted, under the name of what was timed; and the notices sent meanwhile."""
    host = Line(port, key)
    alone, *games = [await new_game(host, wanted.scenario) for _ in range(wanted.live + 1)]
    following = [asyncio.create_task(page.follow()) for pages in (alone, *games) for page in pages]
    await play(alone, 40, 0, period=0)  # loads the path search
    found = {"Orders, one game alone": await play(alone, 50, 1, period=0.2)}
    receiver.heard.clear()
    delays = range(0, wanted.seconds - ORDERS_AT_A_RETURN, SECONDS_BETWEEN_RETURNS)
    returns = asyncio.gather(
        *(come_back(page, port, delay) for page, delay in zip(slow[::-1], delays, strict=False))
    )
    played = await asyncio.gather(*(play(pages, wanted.seconds, seed) for seed, pages in enumerate(games)))
    openings, orders = zip(*await returns, strict=True)
    found["Orders, all games"] = [each for times in (*played, *orders) for each in times]
    found["Opening a slow game"] = openings
    for task in following:
        task.cancel()
    return {name: sorted(1000 * each for each in times) for name, times in found.items()}, len(receiver.heard)


def run(arguments):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slow", type=int, default=200)
    parser.add_argument("--live", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=60, help="at least 6")
    parser.add_argument("--scenario", default="konigsberg")
    wanted = parser.parse_args(arguments)
    os.environ["no_proxy"] = "127.0.0.1"
    with tempfile.TemporaryDirectory() as data, web_service() as receiver:
        shared, notifying = ("--url", "http://localhost"), ("--notify", f"ntfy://{receiver.address}")
        with serving(data, *shared, *notifying) as (port, key):
            games = asyncio.run(new_slow_games(port, key, wanted))
            deadline = time.monotonic() + 60
            while len(receiver.heard) < wanted.slow and time.monotonic() < deadline:
                time.sleep(0.2)  # for each new topic's first message
        # Without the service, so that every notice is still to be sent.
        with serving(data, *shared) as (port, _):
            asyncio.run(hand_over(port, games))
        time.sleep(GRACE.total_seconds())
        with serving(data, *shared, *notifying) as (port, key):
            timing = timings(port, key, wanted, [page for _, page in games], receiver)
            return asyncio.run(asyncio.wait_for(timing, 600 + 5 * wanted.seconds))


def measure() -> list[Row]:
    found, _ = run([])
    alone, together, _ = map(percentile_95, found.values())
    name = "Answering an order among 200 slow games and 50 live ones, 95th percentile"
    return [Row(name, together, "ms", TARGET_MS, alone, "one game alone")]


def main():
    found, notices = run(sys.argv[1:])
    print(f"{os.cpu_count()} cores; times in ms; {notices} notices were sent meanwhile")
    print(f"{'':26}{'count':>7}{'median':>9}{'95%':>9}{'worst':>9}")
    for name, ms in found.items():
        print(f"{name:26}{len(ms):7}{statistics.median(ms):9.1f}{percentile_95(ms):9.1f}{ms[-1]:9.1f}")
    is_met = percentile_95(found["Orders, all games"]) <= TARGET_MS
    print(f"95% of orders within {TARGET_MS} ms: {'met' if is_met else 'MISSED'}")
    return is_met


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
