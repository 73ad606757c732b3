import json
import re
import shutil

import pytest

import hexfront
from hexfront.lab import workers
from hexfront.lab.findings import share
from hexfront.scenario.opening import built_in

LESSON = "konigsberg-gumbinnen"


def timeless(output):
    return json.loads(re.sub(r'"seconds": [\d.]+', '"seconds": 0', output))


def test_each_game_is_the_one_that_selfplay_gives_for_its_seed(command):
    code, out, _ = command(f"simulate {LESSON} --players random,greedy --games 2 --seed 5 --workers 1 --json")
    results = timeless(out)
    assert (code, results["seeds"], results["failed"]) == (0, [5, 6], [])
    assert results["games"][1] == timeless(
        command(f"selfplay {LESSON} --players random,greedy --seed 6 --json")[1]
    )
    assert sum(wins["count"] for wins in results["wins"].values()) == 2


def test_workers_and_a_cluster_give_the_same_results(command, desk):
    from distributed import LocalCluster

    shutil.copytree(built_in()[LESSON], desk / "mine")
    line = "simulate mine --players random,random --games 4 --json"
    alone = timeless(command(f"{line} --workers 1")[1])
    assert len({game["digest"] for game in alone["games"]}) == 4
    assert timeless(command(f"{line} --workers 2")[1]) == alone
    with LocalCluster(
        n_workers=2,
        processes=False,
        protocol="tcp",
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
    ) as cluster:
        assert timeless(command(f"{line} --scheduler {cluster.scheduler_address}")[1]) == alone
        assert sum(prefix.state_counts["memory"] for prefix in cluster.scheduler.task_prefixes.values()) == 4


def test_a_scheduler_that_does_not_answer_is_one_line(command, monkeypatch):
    import socket

    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        code, _, err = command(f"simulate {LESSON} --scheduler tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert code == 1
    assert err.startswith("hexfront: Cannot reach a Dask scheduler")


def test_an_interrupted_run_plays_only_what_is_left(command, desk):
    line = f"simulate {LESSON} --players mybots:Interrupted,random --games 4 --workers 1 --json"
    code, out, err = command(line)
    assert (code, out) == (130, "")
    assert "same command" in err
    (journal,) = desk.glob("cache/batches/*")
    journal.write_bytes(journal.read_bytes() + b'\n{"type":"played","tri')
    code, resumed, err = command(line)
    assert "2 of 4 games are already played" in err
    assert len((desk / "begun").read_text()) == 3 + 2
    assert not journal.exists()
    assert timeless(resumed) == timeless(command(line)[1])


def test_an_edited_bot_starts_afresh(command, desk):
    line = f"simulate {LESSON} --players mybots:Interrupted,random --games 3 --workers 1"
    command(line)
    (desk / "mybots.py").write_text((desk / "mybots.py").read_text() + "# improved\n")
    assert "Resuming" not in command(line)[2]


def test_a_failed_game_is_reported_with_its_seed_and_save(command, desk):
    line = f"simulate {LESSON} --players mybots:Clumsy,random --games 1 --seed 9 --workers 1"
    code, out, err = command(f"{line} --json --report r.html")
    (failure,) = json.loads(out)["failed"]
    assert (code, failure["seed"]) == (1, 9)
    assert "Seed 9 failed on turn 2" in err
    assert "mybots:Clumsy" in failure["error"]
    game = hexfront.load(failure["save"])
    assert (game.turn, game.to_act) == (2, "soviet")
    assert "move &lt;b&gt;" in (desk / "r.html").read_text()


def test_a_worker_that_dies_is_one_line(command):
    code, _, err = command(f"simulate {LESSON} --players mybots:Fatal,random --games 2 --workers 2")
    assert code == 1
    assert err.startswith("hexfront: A worker process was killed")


def test_swapped_pairs_and_the_report(command, desk):
    line = f"simulate {LESSON} --players greedy,mybots:Idle --games 2 --swap --workers 1"
    results = json.loads(command(f"{line} --json --report r.html")[1])
    # The side that never moves takes only what it is driven into.
    idle = [f"selfplay {LESSON} --players mybots:Idle,greedy --seed {seed} --json" for seed in (1, 2)]
    scores = [json.loads(command(each)[1])["score"] for each in idle]
    assert [game["score"] for game in results["swapped"]] == scores
    assert results["pairs"]["better"]["count"] == 2
    page = (desk / "r.html").read_text()
    for words in ("2 of 2, 100% (95% interval 34% to 100%)", "Steps lost", "median front", "Gumbinnen"):
        assert words in page
    # The target's key stands above the graph, which begins at 0, so that no curve can run through it.
    assert re.search(r'y="-\d+">Needed to win<', page)
    assert not re.search(r"""(src|href)=(?!"#)""", page)
    assert "Pairs in which greedy does better: 2 of 2" in command(line)[1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--players greedy", "Name 2 players"),
        ("--players greedy,genius", "Unknown player 'genius'"),
        ("--players nobots:Bot,greedy", "No module named 'nobots'"),
        ("--players mybots:Absent,greedy", "no attribute 'Absent'"),
        ("--players mybots:Mute,greedy", "has no method choose(seat)"),
        ("--players random,random --swap", "two different players"),
        ("--option mist", "Unknown option"),
        ("--report nowhere/r.html", "there is no folder nowhere"),
    ],
)
def test_bad_input_is_refused_before_any_game(command, arguments, words):
    code, out, err = command(f"simulate {LESSON} {arguments}")
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert words in err


@pytest.mark.parametrize(("count", "of", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611)])
def test_wilson_intervals(count, of, low, high):
    """The textbook cases of Newcombe (1998)."""
    assert (share(count, of).low, share(count, of).high) == (low, high)
