"""Time limits, proposals, and standing orders that spare a hand-over."""

import threading
from collections import defaultdict
from itertools import groupby

import pytest

from hexfront.ai.roster import RandomPlayer
from hexfront.engine.match import Match
from hexfront.engine.seat import Seat
from hexfront.record import savefile
from hexfront.record.verify import verify
from hexfront.scenario.opening import find_scenario
from hexfront.session.play import outages, table
from hexfront.session.seats.standing import is_between_turns, is_out_of_turn
from tests.server.friends import PUBLIC, Shared, host_of, move_a_unit, poll
from tests.server.process import running

pytestmark = pytest.mark.usefixtures("later")


class Passive:
    def choose(self, seat):
        return "done" if "done" in seat.legal_actions() else seat.legal_actions()[0]


def refusal(reply):
    assert reply.status_code == 400
    return reply.json()["error"]


def finished(game):
    match = savefile.loads(game.file("spectator"))
    assert verify(match).verified
    return match.state.result.winner, str(match.state.result.reason)


def test_time_runs_from_when_the_move_came_and_the_opponent_may_then_claim_the_win(host, later, monkeypatch):
    monkeypatch.setattr(table.Table, "wake", lambda table: None)
    game = Shared(host, days=3)
    assert game.seat("german").update["awaited"]["due"] == "2031-03-04T12:00:00Z"
    later(days=2, hours=23)
    game.seat("soviet").act("roll")
    for player in ("random", "human"):
        game.deal("soviet", "hand", player=player)
    assert refusal(game.deal("german", "claim", win=True)) == "Your opponent still has time"
    later(hours=1)
    assert "not waiting for your opponent" in refusal(game.deal("soviet", "claim", win=True))
    assert game.deal("german", "claim", win=True).status_code == 200
    assert finished(game) == ("german", "The Soviet player has run out of time.")


@pytest.mark.parametrize(("days", "absent"), [(3, "2031-03-24T12:00:00Z"), (0, "2031-04-04T12:00:00Z")])
def test_the_clock_stands_still_while_the_server_is_down(tmp_path, later, days, absent):
    """From 1 March, with two stops of ten days."""
    with running(tmp_path, PUBLIC) as client:
        game = Shared(host_of(client, tmp_path), days=days)
    for _ in range(2):
        later(days=10)
        with running(tmp_path, PUBLIC) as client:
            for holder in (game.host, *game.holders.values()):
                holder.client = client
            assert refusal(game.deal("german", "claim")) == "Your opponent still has time"
            (listed,), shown = game.host.get("/_api/games").json(), game.seat("german").update
    for awaited in (listed["awaited"], shown["awaited"]):
        assert (awaited["since"], awaited["absent"]) == ("2031-03-01T12:00:00Z", absent)
        assert awaited["due"] == (absent if days else None)


def test_time_that_went_by_while_the_server_ran_is_not_given_back(tmp_path, later, monkeypatch):
    noted, note = threading.Semaphore(0), outages._note
    monkeypatch.setattr(outages, "_NOTE_SECONDS", 0.05)
    with running(tmp_path, PUBLIC) as client:
        Shared(host_of(client, tmp_path), days=3)
        later(days=2)
        monkeypatch.setattr(outages, "_note", lambda sql: (note(sql), noted.release()))
        assert noted.acquire(timeout=60)
    later(days=10)
    with running(tmp_path, PUBLIC) as client:
        (listed,) = host_of(client, tmp_path).get("/_api/games").json()
    assert listed["awaited"]["due"] == "2031-03-14T12:00:00Z"


def test_a_late_player_may_still_move_and_the_clock_then_starts_for_the_other(host, later):
    game = Shared(host, days=1)
    later(days=5)
    german = game.play_until(lambda seat: seat.side == "german")
    assert german.update["awaited"]["due"] == "2031-03-07T12:00:00Z"
    assert refusal(game.deal("soviet", "claim", win=True)) == "Your opponent still has time"


def test_with_no_limit_an_absent_players_seat_goes_to_the_computer_until_they_return(
    host, later, monkeypatch
):
    monkeypatch.setattr(table.Table, "wake", lambda table: None)
    game = Shared(host)
    later(days=10)
    game.seat("soviet").act("roll")
    later(days=13)
    assert refusal(game.deal("german", "claim")) == "Your opponent still has time"
    later(days=1)
    assert "no time limit" in refusal(game.deal("german", "claim", win=True))
    assert game.deal("german", "claim").status_code == 200
    assert game.seat("german").update["computer"]
    assert game.said("soviet")[-1].startswith("german player gave the seat of soviet player")
    game.deal("soviet", "hand", player="human")
    assert game.seat("soviet").choice
    assert refusal(game.deal("german", "claim")) == "Your opponent still has time"


def test_a_limit_is_changed_only_by_agreement_and_starts_the_clock_again(host, later):
    game = Shared(host)
    later(days=9)
    game.deal("german", "limit", days=2)
    asked = game.get("soviet", "talk").json()["proposal"]
    assert asked == "german player proposes a time limit of 2 days a move."
    assert "Only your opponent" in refusal(game.deal("german", "answer", accept=True))
    game.deal("german", "answer", accept=False)
    game.deal("german", "limit", days=1)
    assert "no longer waiting" in refusal(game.deal("soviet", "answer", accept=True, to=asked))
    game.deal("soviet", "answer", accept=True)
    assert game.seat("soviet").update["awaited"]["due"] == "2031-03-11T12:00:00Z"


def test_a_draw_stands_until_the_opponent_answers_or_plays_on(host):
    game = Shared(host)
    game.deal("german", "draw")
    game.seat("soviet").act("roll")
    assert game.said("german")[-1] == "The offer of a draw has lapsed: play went on."
    game.deal("soviet", "draw")
    game.play_until(lambda seat: seat.side == "german")
    assert game.deal("german", "answer", accept=True).status_code == 200
    assert finished(game) == (None, "The players agree to a draw.")


def test_a_correction_is_made_when_both_agree_and_verify_names_it(host):
    game = Shared(host)
    mover = game.ready_to_move()
    (other,) = set(game.sides) - {mover.side}
    hex, holder = next(iter(mover.scene["control"].items()))
    wanted = {"hex": hex, "holder": ({*game.sides} - {holder}).pop()}
    assert refusal(game.deal(other, "correct", correction=wanted)) == "It is not your turn"
    assert "9999" in refusal(game.deal(mover.side, "correct", correction=wanted | {"hex": "9999"}))
    game.deal(mover.side, "correct", correction=wanted)
    move_a_unit(mover)
    assert game.said(other)[-1] == "The correction has lapsed: play went on."
    game.deal(mover.side, "correct", correction=wanted)
    assert game.seat(other).scene["control"][hex] == holder
    assert game.deal(other, "answer", accept=True).status_code == 200
    poll(mover)
    assert mover.scene["control"][hex] == game.seat(other).scene["control"][hex] == wanted["holder"]
    game.deal(other, "resign")
    match = savefile.loads(game.file(other))
    assert verify(match).corrections == [match.number - 1]


def test_standing_orders_answer_all_that_a_defender_is_asked_and_say_what(host, monkeypatch, later):
    monkeypatch.setattr(table.planner, "prepare", lambda: None)
    monkeypatch.setattr(table, "new_computer", lambda name: RandomPlayer())
    game = Shared(host, options=["fog"], days=3)
    game.seat("german").give("delegate", routines=["out-of-turn"])

    def has_been_answered_for(seat):
        assert not (seat.side == "german" and seat.update["out_of_turn"])
        while seat.side == "soviet" and seat.kind in ("barrage", "combat") and seat.options("hex"):
            began = seat.update["awaited"]
            later(minutes=1)
            seat.act(seat.options("hex")[0]["action"], join="all")
            if seat.choice and seat.choice["taken"]:
                seat.act(seat.options("primary")[0]["action"])
            seat.catch_up()
            if seat.update["to_act"] == "soviet" and game.seat("german").update["answered"]:
                assert seat.update["awaited"] == began
                return True
        seat.catch_up()
        return False

    while not has_been_answered_for(seat := game.play_until(lambda seat: True)):
        if seat.choice:
            seat.act((seat.options("primary") or seat.options())[0]["action"])
    answers = game.get("german", "answered", after=0).json()
    assert {answer["about"] for answer in answers} <= {"Retreats", "Step losses", "Defensive air support"}
    assert len(answers) == game.seat("german").update["answered"] > 0
    assert all(answer["asked"] and answer["said"] for answer in answers)
    assert game.get("soviet", "answered", after=0).json() == []
    assert game.get("spectator", "answered", after=0).json() == []


def test_with_later_chits_left_to_the_staff_each_player_sits_once_a_turn(host, monkeypatch):
    monkeypatch.setattr(table.planner, "prepare", lambda: None)
    monkeypatch.setattr(table, "new_computer", lambda name: Passive())
    game, moves = Shared(host), defaultdict(list)
    for side in game.sides:
        game.seat(side).give("delegate", routines=["out-of-turn", "between-turns", "later-chits"])

    def is_in_turn_3(seat):
        turn = host.client.app.state.tables.get(game.id).stored.match.state.turn
        moves[turn] += [seat.side] * (seat.kind == "movement")
        return turn == 3

    game.play_until(is_in_turn_3)
    assert [sorted(side for side, _ in groupby(moves[turn])) for turn in (1, 2)] == [["german", "soviet"]] * 2
    answers = [answer for side in game.sides for answer in game.get(side, "answered", after=0).json()]
    assert any("Movement" in answer["about"] for answer in answers)


@pytest.mark.parametrize("scenario", ["ardennes-st-vith", "wacht-skyline"])
def test_a_player_turn_has_no_decision_of_the_others_that_is_not_out_of_turn(scenario):
    match, asked = Match.start(find_scenario(scenario), 1), set()
    first = match.state.turn
    while match.to_act and (match.state.turn == first or len(asked) < 2):
        position = match.position
        if not is_between_turns(position):
            is_others = f":{match.to_act}" not in position.segment.key.partition("/")[0]
            assert is_out_of_turn(position) == is_others
            asked.add(is_others)
        match.apply(RandomPlayer().choose(Seat(match)))
    assert asked == {True, False}
