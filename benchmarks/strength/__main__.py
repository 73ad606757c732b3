"""Play the matches that show how strong the computer is, and print each beside its target.

Finished games are kept, so a run that is stopped goes on when it is given again.
"""

import argparse
import contextlib
import hashlib
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from platformdirs import user_cache_path

import hexfront
from benchmarks.strength import tables
from benchmarks.strength.bouts import MATCHES, Bout, bouts, usual_games
from benchmarks.strength.games import Job, play, recruit
from benchmarks.strength.tricks import TRICKS
from hexfront.cli.output import stoppable
from hexfront.errors import HexfrontError, unknown
from hexfront.files.plain import write_bytes
from hexfront.lab.batch import Journal, source_of
from hexfront.lab.trial import Played
from hexfront.lab.workers import RESUME, as_finished
from hexfront.scenario.opening import built_in, find_scenario

FIRST_SEED = 1001


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of at least 1")
    return int(text)


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python run.py strength", description=__doc__)
    add = parser.add_argument
    add("scenarios", nargs="*", metavar="SCENARIO", help="built-in ids; all if none is named")
    add("--match", metavar="A,B", help=f"of {', '.join(MATCHES)}, or tricks for all seven; all by default")
    add("--general", default="general", metavar="PLAYER", help="the player on trial, in the general's place")
    add("--players", metavar="A,B", help="pairs between any two players, in place of the matches")
    add("--target", type=float, default=0, metavar="SHARE", help="for --players, such as 0.75")
    add("--games", type=_positive, help="seeds for each row; 20 for a campaign and else 40 by default")
    add("--seed", type=int, default=FIRST_SEED, help="the first seed")
    add("--workers", type=_positive, help="processes; one for each core by default")
    add("--keep", type=Path, metavar="FOLDER", help="keep the games here, whatever changes in the code")
    add("--report", action="store_true", help="play nothing: print the tables from the games that are kept")
    return parser


def _chosen(asked: argparse.Namespace) -> list[Bout]:
    for id in set(asked.scenarios).difference(built_in()):
        raise unknown("scenario", id, built_in())
    scenarios = [find_scenario(id) for id in dict.fromkeys(asked.scenarios or built_in())]
    if asked.players:
        players = tuple(asked.players.split(","))
        if asked.match or len(players) != 2 or players[0] == players[1] or not 0 <= asked.target <= 1:
            raise HexfrontError("--players takes two different players, no --match, and a --target of 0 to 1")
        return [
            Bout(scenario, players, None, asked.target, 1, asked.games or usual_games(scenario))
            for scenario in scenarios
        ]
    named = asked.match.replace("tricks", ",".join(TRICKS)).split(",") if asked.match else MATCHES
    for match in set(named).difference(MATCHES):
        raise unknown("match", match, MATCHES)
    return [
        b
        for scenario in scenarios
        for b in bouts(scenario, [*dict.fromkeys(named)], asked.general, asked.games)
    ]


def _usual_folder(players: Sequence[str]) -> Path:
    """Named for all the code and data that decide the games, so that a change starts afresh."""
    digest = hashlib.sha256(b"".join(source_of(recruit(name)) for name in players if ":" in name))
    files = [*Path(hexfront.__file__).parent.rglob("*"), *Path(__file__).parent.glob("trick*.py")]
    files.append(Path(__file__).with_name("ordered.py"))
    for path in sorted(path for path in files if path.suffix in (".py", ".toml", ".csv", ".json")):
        digest.update(path.read_bytes())
    return user_cache_path("hexfront") / "strength" / digest.hexdigest()[:16]


def _play(chosen: Sequence[Bout], journals: Mapping[str, Journal], seed: int, workers: int | None) -> int:
    """Seed by seed, so that all rows fill together, and the long games of each first. How many failed."""
    kept = {Job(id, game.trial) for id, journal in journals.items() for game in journal.read()}
    largest = sorted(chosen, key=lambda bout: -len(bout.scenario.counters) * bout.scenario.turns)
    wanted = (Job(b.scenario.id, trial) for b in largest for each in b.trials(seed) for trial in each)
    jobs = sorted((job for job in dict.fromkeys(wanted) if job not in kept), key=lambda job: job.trial.seed)
    failures = 0
    with stoppable(), contextlib.closing(as_finished(play, jobs, workers)) as outcomes:
        for number, (id, game) in enumerate(outcomes, 1):
            players, game_seed = " against ".join(game.trial.players), game.trial.seed
            name = f"{number} of {len(jobs)}: {id}, {players}, seed {game_seed}"
            if isinstance(game, Played):
                journals[id].add(game)
                print(f"{name}: {game.summary.score} points, {game.summary.seconds:.0f} s", file=sys.stderr)
                continue
            failures += 1
            save = journals[id].path.with_name(f"failed-{id}-{game_seed}-{number}.hexfront")
            save.parent.mkdir(parents=True, exist_ok=True)
            write_bytes(save, game.save)
            print(f"{name} FAILED on {game.error} (saved as {save})", file=sys.stderr)
            if game.stuck:
                break
    return failures


def _print(chosen: Sequence[Bout], journals: Mapping[str, Journal], seed: int, general: str) -> bool:
    """Whether every game has been played and every target met."""
    played = {id: {game.trial: game for game in journal.read()} for id, journal in journals.items()}
    finished = {bout: bout.finished(seed, played[bout.scenario.id]) for bout in chosen}
    met = all(len(seeds) == bout.games for bout, seeds in finished.items())
    for headings, *rows in (
        tables.matches(finished),
        tables.comparisons(finished),
        tables.longest_turns(finished, general),
        tables.scores(finished),
    ):
        if rows:
            print(tables.markdown(headings, rows), end="\n\n")
        met = met and not any(row[-1].startswith("MISSED") for row in rows)
    return met


def main(line: Sequence[str] | None = None) -> int:
    asked = parser().parse_args(line)
    chosen = _chosen(asked)
    if not chosen:
        raise HexfrontError("The lesson has no match but marshal and greedy")
    players = sorted({name for bout in chosen for name in bout.players})
    for name in players:
        recruit(name)  # a wrong name is refused before any game
    folder = asked.keep or _usual_folder(players)
    journals = {bout.scenario.id: Journal(folder / f"{bout.scenario.id}.jsonl") for bout in chosen}
    print(f"The games are kept in {folder}", file=sys.stderr)
    try:
        if not asked.report and (failures := _play(chosen, journals, asked.seed, asked.workers)):
            print(f"Failed games, which count for nothing: {failures}", file=sys.stderr)
    except (KeyboardInterrupt, SystemExit):
        print(f"Stopped. {RESUME}", file=sys.stderr)
    return 0 if _print(chosen, journals, asked.seed, asked.general) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except HexfrontError as error:
        sys.exit(str(error))
