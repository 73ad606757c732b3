"""Nobody is given more than they may see, and the dice of a shared game can be audited."""

import hashlib
import hmac
import io
import json
import re
import zipfile

import pytest

from hexfront.ai.roster import RandomPlayer
from hexfront.engine.dice import Dice
from hexfront.engine.events import Roll
from hexfront.errors import HexfrontError
from hexfront.record import savefile
from hexfront.record.luck import luck_of
from hexfront.record.verify import verify
from tests.server.friends import Shared, move_a_unit, poll
from tests.server.seat import LESSON, Seat, start

SECRET = "5e" * 32


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def all_told(game, viewer):
    """Every answer that a viewer can get, errors included."""
    holder, latest = game.holders[viewer], game.seat(viewer).update
    asked = [(route, {}) for route in ("view", "turns", "dice")] + [("why", {"action": "done"})]
    for number in range(-1, latest["latest"] + 3):
        asked += [("view", {"number": number}), ("overlays", {"number": number}), ("log", {"before": number})]
        asked += [("news", {"version": latest["version"], "number": number, "wait": False})]
    told = [game.get(viewer, route, **query).text for route, query in asked]
    return [*told, holder.get(game.url).text, str(game.said(viewer)), str(members(game.file(viewer)))]


def test_hidden_actions_change_nothing_that_the_others_are_told(host, later):
    plain, busy = (Shared(host, options=["fog"]) for _ in range(2))
    quiet, fidget = plain.ready_to_move(), busy.ready_to_move()
    for unit in fidget.options("unit")[:3]:
        fidget.act(unit["action"], cancel=True)
    fidget.act(cancel=True)
    busy.deal(fidget.side, "note", hex=next(iter(fidget.scene["stacks"])), text="Feint here")
    for seat in (quiet, fidget):
        move_a_unit(seat)
    later(minutes=5)
    fidget.act(fidget.options("unit")[-1]["action"], cancel=True)
    assert "Feint here" in busy.said(fidget.side)
    for viewer in set(plain.holders) - {fidget.side}:
        told = all_told(busy, viewer)
        assert told == all_told(plain, viewer)
        assert SECRET not in "".join(told)


def test_a_seat_is_never_sent_a_unit_that_fog_hides(host):
    game = Shared(host, options=["fog"])
    own = game.seat("soviet").scene["stacks"]
    hidden = [unit["id"] for stack in own.values() for unit in stack[1:] if unit["side"] == "soviet"]
    assert hidden
    for viewer in ("german", "spectator"):
        told = "".join(all_told(game, viewer))
        # The printed order of battle lists every unit, but not as a counter with a place.
        placed = set(re.findall(r'"(?:id|unit)": ?"([^"]+)"', told))
        assert placed & set(hidden) == set()
        assert {stack[0]["id"] for stack in own.values()} <= placed


def test_frames_keep_a_watcher_in_step_through_a_fogged_game(host):
    game = Shared(host, options=["fog"])
    watchers = [game.seat(viewer) for viewer in game.holders]
    game.deal("soviet", "hand", player="random")
    for watcher in watchers:
        poll(watcher)
        watcher.catch_up()
        afresh = game.seat(watcher.side)
        assert (watcher.scene, watcher.log, watcher.choice) == (afresh.scene, afresh.log, afresh.choice)


def test_a_computer_players_failure_is_not_told_to_the_other_side(host, monkeypatch):
    monkeypatch.setattr(RandomPlayer, "choose", lambda player, seat: "pick hidden-division")
    game = Shared(host)
    german = game.seat("german")
    game.deal("soviet", "hand", player="random")
    for _ in range(5):
        if german.receive(german.news(number=0))["fault"]:
            break
    assert german.update["fault"] == "The computer has stopped: the host's terminal says why"


def test_an_unfinished_game_downloads_as_a_seats_copy_even_for_the_host(host):
    game = Shared(host)
    game.seat("soviet").act("roll")
    copy = host.get(f"{game.url}/file").content
    assert set(members(copy)) == {"manifest.json", "view.json", "rolls.json", "log.json"}
    assert SECRET.encode() not in b"".join(members(copy).values())
    with pytest.raises(HexfrontError, match="one seat's copy"):
        savefile.loads(copy)


def test_a_shared_game_has_no_seed(host):
    new = {"scenario": LESSON, "side": "soviet", "opponent": "friend", "seed": 1}
    assert "cannot have a seed" in host.post("/_api/games", json=new).json()["error"]


def test_nothing_is_rolled_until_both_have_contributed_not_even_in_the_set_up(host, monkeypatch):
    game = Shared(host, join=False)
    rules = type(host.client.app.state.tables.get(game.id).stored.match.rules)
    set_up, roll, contributors = rules.set_up, Dice.roll, []
    monkeypatch.setattr(rules, "set_up", lambda rules, play: (set_up(rules, play), play.roll(None)))
    monkeypatch.setattr(
        Dice, "roll", lambda dice, *at: contributors.append(len(dice.contributions)) or roll(dice, *at)
    )
    assert "host joins first" in game.join("german").json()["error"]
    game.join("soviet")
    assert "joined already" in game.join("soviet").json()["error"]
    for reply in (game.get("soviet", "view"), game.deal("soviet", "resign"), host.get(f"{game.url}/file")):
        assert "both players have joined" in reply.json()["error"]
    assert contributors == []
    game.join("german")
    assert set(contributors) == {2}
    key = " ".join([SECRET, *(side.encode().hex().ljust(32, "0") for side in ("german", "soviet"))])
    first = 1 + int(hmac.new(key.encode(), b"dice 1", "sha256").hexdigest(), 16) % 6
    dice = game.get("spectator", "dice").json()
    assert dice["rolls"] == [[1, None, first]]
    assert (dice["commitment"], dice["secret"]) == (hashlib.sha256(SECRET.encode()).hexdigest(), None)


def test_a_saved_game_is_shared_with_new_dice_and_still_verifies(host):
    alone = start(host)
    Seat(host, alone, "soviet").act("roll")
    saved = host.get(f"/_api/games/{alone}/file").content
    game = Shared(host, host.post("/_api/uploads?side=soviet&opponent=friend", content=saved).json()["id"])
    game.ready_to_move()
    game.deal("german", "resign")
    match = savefile.loads(game.file("spectator"))
    assert (match.dice.seed, match.dice.secret, match.dice.earlier.seed) == (None, SECRET, 1)
    assert verify(match).rolls > 1


@pytest.fixture
def finished(host):
    game = Shared(host)
    game.ready_to_move()
    game.deal("german", "resign")
    assert game.seat("soviet").scene["result"]["winner"] == "soviet"
    assert game.get("german", "dice").json()["secret"] == SECRET
    return game.file("german")


def test_a_resigned_game_verifies_and_any_tampering_is_caught(finished):
    verdict = verify(savefile.loads(finished))
    assert verdict.rerun == verdict.actions > 1

    def tampered(change):
        parts = members(finished)
        manifest, turn = (json.loads(parts[name]) for name in ("manifest.json", "turns/001.json"))
        events = turn["log"][1]["events"]
        change(manifest["dice"], turn["log"], events, next(e for e in events if e["event"] == "roll"))
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w") as archive:
            for name, data in (
                parts | {"manifest.json": json.dumps(manifest), "turns/001.json": json.dumps(turn)}
            ).items():
                archive.writestr(name, data)
        return savefile.loads(out.getvalue())

    for change, message in [
        (lambda dice, log, events, roll: roll.update(value=roll["value"] % 6 + 1), "but it was"),
        (lambda dice, log, events, roll: events.remove(roll), "does not have the effects"),
        (lambda dice, log, events, roll: events.append(roll), "is due"),
        (lambda dice, log, events, roll: dice.update(secret="00"), "committed to"),
        (lambda dice, log, events, roll: dice["contributions"].update(german="00"), "but it was"),
        (lambda dice, log, events, roll: log[1].update(kind="correction"), "not made by the rules"),
        (lambda dice, log, events, roll: log[1].update(revision=0), "older revision"),
        (lambda dice, log, events, roll: log[-1].update(side="soviet"), "does not have the effects"),
    ]:
        with pytest.raises(HexfrontError, match=message):
            verify(tampered(change))


def test_luck_is_counted_for_each_side():
    rolls = [Roll("dice", n, 6, 1, value, "german") for n, value in enumerate([6] * 6 + [3] * 6)]
    german, soviet = luck_of([*rolls, Roll("dice", 13, 10, 0, 4, "soviet")])
    assert (german.counts, german.mean, german.expected) == ([0, 0, 6, 0, 0, 6], 4.5, 3.5)
    # 54 against 42, with a variance of 12 × 35/12: z = 11.5 / 5.916 = 1.944.
    assert german.chance == pytest.approx(0.052, abs=0.001)
    assert (soviet.expected, soviet.chance) == (4.5, 1)
