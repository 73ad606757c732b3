"""Stopping the computer, and changing places with it."""

import threading

import pytest

from hexfront.ai.roster import RandomPlayer
from tests.server.friends import Shared, poll
from tests.server.process import running
from tests.server.seat import Seat, start


@pytest.fixture
def go_ahead(monkeypatch):
    """The computer thinks over its decision until this is set."""
    event, choose = threading.Event(), RandomPlayer.choose
    monkeypatch.setattr(RandomPlayer, "choose", lambda self, seat: event.wait(20) and choose(self, seat))
    yield event
    event.set()


def let_it_finish(go_ahead, game):
    go_ahead.set()
    for thread in threading.enumerate():
        if thread.name == f"computer-{game}":
            thread.join()


def test_a_stopped_computer_takes_no_action_until_it_is_resumed_even_after_a_restart(tmp_path, go_ahead):
    with running(tmp_path) as client:
        game = start(client, "german", "random")
        stopped = Seat(client, game, "german").give("halt", halted=True)
        let_it_finish(go_ahead, game)
    with running(tmp_path) as client:
        german = Seat(client, game, "german")
        let_it_finish(go_ahead, game)
        now = german.get("view")
        assert (now["halted"], now["latest"], now["to_act"]) == (True, stopped["latest"], "soviet")
        german.give("halt", halted=False)
        german.catch_up()
        assert german.choice


def played_ahead(client, go_ahead):
    """The German page, still at the set-up, when the computer has rolled its way to their turn."""
    game = start(client, "german", "random")
    german = Seat(client, game, "german")
    let_it_finish(go_ahead, game)
    return game, german


def test_stopping_takes_back_what_has_not_been_seen_but_never_a_persons_order(client, go_ahead):
    game, german = played_ahead(client, go_ahead)
    assert poll(german)["latest"] > 1
    stopped = german.give("halt", halted=True, seen=1)
    assert (stopped["halted"], stopped["latest"], stopped["to_act"]) == (True, 1, "soviet")

    german = Seat(client, game, "german")
    german.give("halt", halted=False)
    german.catch_up()
    ordered = german.act(german.options()[0]["action"])["number"]
    assert german.give("halt", halted=True, seen=0)["latest"] == ordered


def test_no_roll_is_sent_ahead_of_the_picture_and_none_that_was_sent_is_taken_back(client, go_ahead):
    _, german = played_ahead(client, go_ahead)
    barrage, *later = poll(german)["frames"]
    assert any(line["die"] for line in barrage["log"])
    assert not any(line["die"] for frame in later for line in frame["log"])
    assert german.update["latest"] > german.update["number"]
    assert german.give("halt", halted=True, seen=0)["latest"] == barrage["number"]


@pytest.mark.parametrize("look", ["at the end", "skip", "dice"])
def test_what_any_page_has_shown_is_never_taken_back(client, go_ahead, look):
    game, german = played_ahead(client, go_ahead)
    if look == "skip":
        german.news(number=0, at_once=True)
    else:
        german.get("dice" if look == "dice" else "view")
    reloaded = Seat(client, game, "german", number=0)
    latest = reloaded.update["latest"]
    assert reloaded.give("halt", halted=True, seen=0)["latest"] == latest > 1


def test_the_dice_are_those_of_the_picture(client, go_ahead):
    _, german = played_ahead(client, go_ahead)
    assert german.get("dice", number=0)["rolls"] == []
    barrage = poll(german)["frames"][0]
    dice = [line["die"] for line in barrage["log"] if line["die"] is not None]
    assert [value for *_, value in german.get("dice", number=barrage["number"])["rolls"]] == dice != []


def test_there_is_nothing_to_stop_while_a_person_is_to_act(client):
    assert not Seat(client, start(client, opponent="random"), "soviet").give("halt", halted=True)["halted"]


def test_the_computers_side_is_taken_over_and_handed_back(client, go_ahead):
    game = start(client, "german", "random")
    german = Seat(client, game, "german")
    german.give("halt", halted=True)
    assert not german.give("reseat", side="soviet", player="human")["halted"]
    let_it_finish(go_ahead, game)
    soviet = Seat(client, game, "soviet")
    assert soviet.kind == "barrage-roll"
    soviet.give("reseat", side="soviet", player="random")
    german = Seat(client, game, "german")
    german.catch_up()
    assert german.post("reseat", side="german", player="random").json()["error"] == "One side must stay yours"
    assert "greedy" in german.post("reseat", side="soviet", player="gredy").json()["error"]


def test_under_fog_the_other_side_cannot_be_taken_over(client):
    soviet = Seat(client, start(client, opponent="random", options=["fog"]), "soviet")
    assert "fog of war" in soviet.post("reseat", side="german", player="human").json()["error"]


def test_nobody_stops_the_computer_or_changes_the_seats_of_a_shared_game(host):
    soviet = Shared(host).seat("soviet")
    assert "shared game" in soviet.post("halt", halted=True).json()["error"]
    assert "shared game" in soviet.post("reseat", side="german", player="random").json()["error"]
