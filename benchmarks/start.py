"""From the command to the home page, and from a fresh set-up to the computer's first move.

The first figure runs from starting `hexfront serve` until `/` answers. It is the median of three starts,
after one that fills the caches. Then, with an empty cache, `python -m hexfront.ai` compiles as the set-up
does, and a new process plays the lesson's first turn with `general` on both sides.
"""

import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection

from benchmarks.rows import Row
from benchmarks.serving import serving

STARTS, PATIENCE = 3, 60


def answers(port: int, key: str) -> bool:
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    try:
        connection.request("GET", "/", headers={"Authorization": f"Bearer {key}"})
        reply = connection.getresponse()
        return reply.status == 200 and bool(reply.read())
    except ConnectionError:
        return False
    finally:
        connection.close()


def seconds_to_serve(key: str, *module: str) -> float:
    """`module` lacks only its last argument, the port."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    start, quiet = time.perf_counter(), subprocess.DEVNULL
    with subprocess.Popen([sys.executable, "-m", *module, str(port)], stdout=quiet, stderr=quiet) as server:
        try:
            while not answers(port, key):
                if server.poll() is not None or time.perf_counter() > start + PATIENCE:
                    raise SystemExit(f"{module[0]} did not serve its home page")
                time.sleep(0.01)
            return time.perf_counter() - start
        finally:
            server.terminate()


def first_move() -> Row:
    """With an empty cache, the set-up's compiling is followed by a new process that plays a whole turn."""
    turn = ("hexfront", "selfplay", "konigsberg-gumbinnen", "--players", "general,general", "--turns", "1")
    seconds = []
    with tempfile.TemporaryDirectory() as cache:
        for module in (("hexfront.ai",), turn):
            start, env = time.perf_counter(), os.environ | {"NUMBA_CACHE_DIR": cache}
            subprocess.run([sys.executable, "-m", *module], env=env, capture_output=True, check=True)
            seconds.append(time.perf_counter() - start)
    return Row(
        "The computer's first turn after set-up", seconds[1], "s", 5, seconds[0], "compiling, in set-up"
    )


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        ours = ("hexfront", "serve", "--no-browser", "--data", folder, "--port")
        plain = ("http.server", "--bind", "127.0.0.1", "--directory", folder)
        with serving(folder) as (_, key):
            pass
        seconds_to_serve(key, *ours)
        figure, baseline = (
            statistics.median(seconds_to_serve(key, *module) for _ in range(STARTS))
            for module in (ours, plain)
        )
    return [
        Row("From `hexfront` to its home page", figure, "s", 2, baseline, "`python -m http.server`"),
        first_move(),
    ]
