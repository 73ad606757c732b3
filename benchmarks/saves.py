"""Opening a finished Wacht am Rhein campaign and seeking in it, from Python and through the server.

The campaign takes minutes to play, so it is played once and kept in the user's cache folder.

Opening is timed in a new process, with importing hexfront. It leaves the earlier turns undecoded, which the
first look back pays for and no row counts. A seek goes to the end of each turn, the furthest point from a
snapshot, and builds the view. Both are timed again through a restarted server, three seconds after its home
page has answered.
"""

import json
import subprocess
import sys
import tempfile
import time
import zipfile
from http.client import HTTPConnection

import platformdirs

from benchmarks.rows import Row
from benchmarks.serving import serving

CAMPAIGN = platformdirs.user_cache_path("hexfront", appauthor=False) / "benchmark-wacht.hexfront"
SIDE = "german"
SECONDS_AT_HOME = 3
"""How long the player looks at the home page before opening the game."""
# A new process, so that importing hexfront and reading the scenario count too.
OPEN = """import sys, time
start = time.perf_counter()
import hexfront
hexfront.load(sys.argv[1])
print(time.perf_counter() - start)"""


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def campaign():
    if not CAMPAIGN.exists():
        CAMPAIGN.parent.mkdir(parents=True, exist_ok=True)
        play = ["selfplay", "wacht", "--players", "greedy,greedy", "--seed", "1", "--save", CAMPAIGN]
        subprocess.run([sys.executable, "-m", "hexfront", *play], check=True, stdout=subprocess.DEVNULL)
    return CAMPAIGN


def decoding(path):
    """The seconds that the standard library takes to unzip and decode each turn."""
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if name.startswith("turns/")]
        return [timed(lambda name: json.loads(archive.read(name)), name) for name in names]


def in_python(path):
    """The number of actions, the seconds to open, and the seconds of the slowest seek."""
    from hexfront.engine.view import view_of
    from hexfront.record import savefile

    opened = subprocess.run([sys.executable, "-c", OPEN, path], check=True, capture_output=True, text=True)
    match = savefile.load(path)
    # The end of a turn is the furthest from a snapshot.
    ends = {entry.turn: entry.number for entry in match.entries()}.values()
    seeks = [timed(lambda number: view_of(match.at(number), None), number) for number in ends]
    return match.number, float(opened.stdout), max(seeks)


def through_the_server(path):
    """The seconds to a page's first view from a restarted server, and of the slowest seek."""
    with tempfile.TemporaryDirectory() as data:
        with serving(data) as host:
            id = ask(host, f"/_api/uploads?side={SIDE}&opponent=human", path.read_bytes())["id"]
        with serving(data) as host:
            ask(host, "/_api/scenarios")
            time.sleep(SECONDS_AT_HOME)
            seat = f"/_api/games/{id}/{SIDE}"
            opened = timed(ask, host, f"{seat}/view")
            seeks = [
                timed(ask, host, f"{seat}/view?number={number}") for number in ask(host, f"{seat}/turns")
            ]
    return opened, max(seeks)


def ask(host, path, body=None):
    port, key = host
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    try:
        connection.request("GET" if body is None else "POST", path, body, {"Authorization": f"Bearer {key}"})
        reply = connection.getresponse()
        if reply.status >= 300:
            raise SystemExit(f"{path}: {reply.read().decode()}")
        return json.load(reply)
    finally:
        connection.close()


def measure() -> list[Row]:
    path = campaign()
    turns = decoding(path)
    whole, one = (sum(turns), "unzipping it and `json.loads`"), (max(turns), "the same for its longest turn")
    actions, opened, sought = in_python(path)
    served, sought_there = through_the_server(path)
    return [
        Row(f"Opening a finished `wacht` campaign of {actions:,} actions", opened, "s", 2, *whole),
        Row("The slowest seek to one of its turns", sought, "s", 1, *one),
        Row("Opening it from the home page of a restarted server", served, "s", 2, *whole),
        Row("The slowest seek there", sought_there, "s", 1, *one),
    ]
