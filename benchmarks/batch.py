"""Whole games of `greedy`: the campaigns beside release 0.1.0's, and `simulate` on two cores beside one.

`hexfront selfplay` plays `ardennes` and `wacht`, first from this source and then from release 0.1.0, which
is taken from the clone's history. The rules differ, so the rows give each game's length. `simulate` then
plays 200 games of `konigsberg` with one worker and with two. All are timed by the clock, with the start of
the process.
"""

import io
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from typing import Any

from benchmarks.rows import Row

RELEASE = "88dcce9"
ROOT = Path(__file__).parent.parent
CAMPAIGNS = ("ardennes", "wacht")
SIMULATION = "simulate konigsberg --games 200"


def timed(source: Path, command: str) -> tuple[float, dict[str, Any]]:
    """The seconds that a command takes in a new process, and what it prints."""
    words, start = [sys.executable, "-m", "hexfront", *command.split(), "--json"], time.perf_counter()
    run = subprocess.run(
        words, stdout=subprocess.PIPE, check=True, env=os.environ | {"PYTHONPATH": str(source)}
    )
    return time.perf_counter() - start, json.loads(run.stdout)


def unpack_release(folder: Path) -> Path:
    archive = subprocess.run(
        ["git", "archive", "--format=zip", RELEASE, "src"], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        raise SystemExit(f"This part needs a clone with commit {RELEASE} in its history")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    # It finds its games by entry points, which today's installation does not declare.
    (installed := folder / "src" / "release-0.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: release\nVersion: 0\n", "ascii")
    games = "".join(f"{game} = hexfront.games.{game}:GAME\n" for game in CAMPAIGNS)
    (installed / "entry_points.txt").write_text(f"[hexfront.games]\n{games}", "ascii")
    return folder / "src"


def campaign(scenario: str, release: Path) -> Row:
    command, runs = f"selfplay {scenario} --players greedy,greedy --seed 1", []
    for source in (ROOT / "src", release):
        timed(source, f"{command} --turns 1")  # compiles what is then cached
        runs.append(timed(source, command))
    (now, game), (then, old_game) = runs
    name = f"A `greedy` campaign of `{scenario}`, {game['decisions']:,} decisions"
    return Row(name, now, "s", then / 3, then, f"release 0.1.0, {old_game['decisions']:,} decisions")


def two_cores() -> Row:
    one, two = (timed(ROOT / "src", f"{SIMULATION} --workers {workers}")[0] for workers in (1, 2))
    return Row("`simulate` on two cores", two, "s", one / 1.8, one, "on one")


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        release = unpack_release(Path(folder))
        return [*(campaign(scenario, release) for scenario in CAMPAIGNS), two_cores()]
