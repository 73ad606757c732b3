"""Two people at one game: talk, take-backs, absences and faults."""

import threading

import pytest

from hexfront.ai.roster import RandomPlayer
from hexfront.session.play import table
from tests.server.friends import PUBLIC, Shared, move_a_unit, poll
from tests.server.news import listening, place
from tests.server.process import running
from tests.server.seat import start


@pytest.fixture
def game(host):
    return Shared(host)


def test_chat_wakes_the_other_side_is_said_once_and_makes_no_order_stale(game):
    soviet, german = game.seat("soviet"), game.seat("german")
    with listening(german.client, f"{german.url}/news") as waiting:
        waiting.ask(**place(german.update, "talk"))
        for _ in range(2):
            game.deal("soviet", "say", "one request", text=" Good\nluck ")
        assert waiting.hear().json()["talk"] == german.update["talk"] + 1
    assert game.said("spectator")[2:] == ["Good luck"]
    assert soviet.act("roll")["number"] == 1


def test_limits_on_messages(game):
    assert game.deal("soviet", "say", text="x" * 1001).status_code == 413
    assert game.deal("soviet", "say", text="x" * 2**20).status_code == 413
    assert "no hex" in game.deal("soviet", "note", hex="9999", text="here").json()["error"]
    # Joining was the first of the thirty.
    assert [game.deal("soviet", "say", text="x").status_code for _ in range(30)] == [200] * 29 + [429]
    assert game.deal("soviet", "resign").status_code == 200


def test_a_take_back_needs_the_opponents_yes(game):
    mover = game.ready_to_move()
    side, enemy = mover.side, next(side for side in game.sides if side != mover.side)
    scene, watcher = mover.scene, game.seat(enemy)
    move_a_unit(mover)
    assert poll(watcher)["frames"][0]["moves"]
    assert game.deal(side, "ask").status_code == 200
    assert "Only your opponent" in game.deal(side, "answer", accept=True).json()["error"]
    game.deal(enemy, "answer", accept=False)
    assert game.seat(side).scene == mover.scene != scene
    game.deal(side, "ask")
    game.deal(enemy, "answer", accept=True)
    poll(mover), poll(watcher)
    assert (mover.scene, watcher.scene["stacks"], mover.kind) == (scene, scene["stacks"], "movement")
    assert "No take-back" in game.deal(enemy, "answer", accept=True).json()["error"]


def test_a_shared_game_cannot_be_corrected(game):
    soviet = game.seat("soviet")
    reply = soviet.post("correct", hex=next(iter(soviet.scene["control"])), holder="soviet")
    assert "cannot be corrected" in reply.json()["error"]


def test_no_take_back_crosses_a_roll(game):
    assert "no order" in game.deal("soviet", "ask").json()["error"]
    game.seat("soviet").act("roll")
    assert "across a roll" in game.deal("soviet", "ask").json()["error"]


def test_a_take_back_lapses_when_play_goes_on(game):
    mover = game.ready_to_move()
    move_a_unit(mover)
    game.deal(mover.side, "ask")
    mover.act("done", cancel=True)
    assert "lapsed" in game.said("spectator")[-1]
    assert game.get(mover.side, "talk").json()["asking"] is None


def test_a_returning_player_starts_from_their_last_order(game):
    game.play_until(lambda seat: seat.side == "german")
    game.play_until(lambda seat: seat.side == "soviet")
    left = game.seat("german").update["number"]
    move_a_unit(game.play_until(lambda seat: seat.kind == "movement" and seat.options("unit")))
    begins = game.holders["german"].get(game.url).json()["begins"]
    assert begins >= left
    assert game.holders["spectator"].get(game.url).json()["begins"] is None
    german = game.seat("german", number=left)
    assert any(frame["moves"] for frame in poll(german)["frames"])
    assert german.scene == game.seat("german").scene


def test_standing_orders_answer_for_an_absent_defender(game):
    game.seat("german").give("delegate", routines=game.host.get(game.url).json()["routines"])
    soviet = game.play_until(lambda seat: seat.side == "soviet" and seat.kind == "combat")
    segment = soviet.scene["segment"]
    for _ in range(3):
        if soviet.kind == "combat" and soviet.options("hex"):
            soviet.act(soviet.options("hex")[0]["action"], join="all")
            soviet.act("commit")
            soviet.catch_up()
        while soviet.kind != "combat" and soviet.scene["segment"] == segment:
            assert soviet.choice, "the game waits for the German"
            soviet.act((soviet.options("primary") or soviet.options())[0]["action"])
            soviet.catch_up()
    record = game.host.client.app.state.tables.get(game.id).stored.match.entries()
    first = next(entry.number for entry in record if entry.action == "commit")
    assert any(entry.side == "german" for entry in record[first:])


def test_a_seat_is_handed_to_the_computer_and_taken_back(game):
    soviet = game.seat("soviet")
    assert "Unknown player" in game.deal("soviet", "hand", player="genius").json()["error"]
    game.deal("soviet", "hand", player="random")
    poll(soviet)
    soviet.catch_up()
    assert soviet.update["to_act"] == "german"
    game.deal("soviet", "hand", player="human")
    assert game.play_until(lambda seat: seat.side == "soviet").choice


def test_a_stale_or_resent_order_applies_at_most_once(game):
    soviet, other_tab = game.seat("soviet"), game.seat("soviet")
    first, again = (soviet.post("act", "one request", actions=["roll"]).json() for _ in range(2))
    assert first["number"] == again["number"] == 1
    assert other_tab.post("act", actions=["roll"]).status_code == 409
    assert game.seat("soviet").update["number"] == 1


def test_all_of_it_outlives_a_restart_and_being_dropped_from_memory(game, tmp_path, monkeypatch):
    mover = game.ready_to_move()
    move_a_unit(mover)
    game.deal("german", "note", hex=next(iter(mover.scene["stacks"])), text="Mine")
    game.deal(mover.side, "ask")

    def everything():
        return [
            game.get(viewer, route).json() for viewer in game.holders for route in ("view", "talk", "dice")
        ]

    before, tables = everything(), game.host.client.app.state.tables
    with monkeypatch.context() as idle:
        idle.setattr(table, "IDLE_SECONDS", -1)
        start(game.host)
    assert tables.if_open(game.id) is None
    assert everything() == before
    with running(tmp_path, PUBLIC) as restarted:
        for holder in game.holders.values():
            holder.client = restarted
        assert everything() == before


def test_the_computer_resumes_unasked(tmp_path, monkeypatch):
    with monkeypatch.context() as asleep, running(tmp_path) as client:
        asleep.setattr(table.Table, "wake", lambda table: None)
        game, hot_seat = start(client, "german", "random"), start(client)
    with running(tmp_path) as client:
        tables = client.app.state.tables
        tables.resume()
        assert tables.if_open(game)
        assert not tables.if_open(hot_seat)


def test_a_computer_deep_in_thought_stalls_no_other_game(game, monkeypatch):
    thinking, done = threading.Event(), threading.Event()

    def choose(player, seat):
        thinking.set()
        assert done.wait(60)
        return seat.legal_actions()[0]

    monkeypatch.setattr(RandomPlayer, "choose", choose)
    stuck = Shared(game.host)
    stuck.deal("soviet", "hand", player="random")
    try:
        assert thinking.wait(60)
        assert game.seat("soviet").act("roll")["number"] == 1
        assert stuck.deal("soviet", "hand", player="human").status_code == 200
    finally:
        done.set()


def test_a_full_disk_is_an_error_and_leaves_nothing_half_written(game, tmp_path):
    database = game.host.client.app.state.tables.store._database
    # SQLite then fails just as it does when the disk has no room.
    database.query("PRAGMA max_page_count = 1")
    replies = [game.deal("german", "say", text="x" * 1000) for _ in range(12)]
    assert replies[-1].status_code == 503
    assert replies[-1].json()["error"] == "The host's disk is full or failing, so nothing was changed"
    new = {"scenario": "konigsberg", "side": "soviet", "opponent": "friend"}
    assert "disk is full" in game.host.post("/_api/games", json=new).json()["error"]
    assert len(game.host.get("/_api/games").json()) == 1
    kept = 2 + sum(reply.status_code == 200 for reply in replies)
    assert len(game.said("german")) == len(game.host.client.app.state.tables.store.load(game.id).talk) == kept
    database.query("PRAGMA max_page_count = 100000")
    assert game.deal("german", "say", text="x" * 1000).status_code == 200


def test_no_take_back_crosses_the_opening_of_secret_commitments(game, monkeypatch):
    mover = game.ready_to_move()
    before = game.host.client.app.state.tables.get(game.id).stored.match
    move_a_unit(mover)
    # As if the move had opened sealed bids.
    monkeypatch.setattr(type(before.rules), "has_secrets", lambda _, at: at.state.units == before.state.units)
    assert "a reveal" in game.deal(mover.side, "ask").json()["error"]


def test_no_limit_on_messages_keeps_a_seat_from_its_owner(game, monkeypatch):
    mover = game.ready_to_move()
    move_a_unit(mover)
    (other,) = set(game.sides) - {mover.side}
    game.deal(mover.side, "ask")
    monkeypatch.setattr("hexfront.session.sharing.dealings.MESSAGES_A_MINUTE", 1)
    assert game.deal(other, "say", text="Wait").status_code == 429
    assert game.deal(other, "answer", accept=False).status_code == 200
    monkeypatch.setattr("hexfront.session.sharing.dealings.MESSAGES_A_MINUTE", 3)
    assert game.deal(other, "hand", player="random").status_code == 200
    for _ in range(3):
        assert game.deal(other, "hand", player="human").status_code == 200
    assert game.get(other, "talk").json()["players"][other] == "human"
    assert game.said(other).count(f"{other} player took the seat back.") == 1
