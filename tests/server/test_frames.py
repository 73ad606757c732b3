"""Following a game, and replaying it, show a seat exactly its own view."""

import json
import random

import pytest
from msgspec.structs import asdict

import hexfront
from hexfront.engine.match import Match, rules_for
from hexfront.engine.view import view_of
from hexfront.scenario.opening import find_scenario
from hexfront.session.play import table
from hexfront.session.views.scenes import Scenes
from tests.server.seat import Seat, start


def units_seen(scene):
    return [unit for _, stack in sorted(scene["stacks"].items()) for unit in stack]


@pytest.mark.parametrize("options", [[], ["fog"]])
def test_frames_add_up_to_the_engines_own_view(client, tmp_path, options):
    game = start(client, "german", "greedy", options=options)
    german = Seat(client, game, "german", number=0)
    german.play_until("movement")
    (path := tmp_path / "saved").write_bytes(client.get(f"/_api/games/{game}/file").content)
    view = hexfront.load(path).view("german")
    assert units_seen(german.scene) == view["units"]
    assert (german.scene["panels"], german.choice["decision"]) == (view["panels"], view["decision"])

    for at_once in (False, True):
        replay = Seat(client, game, "german", number=0)
        assert replay.choice is None
        replay.catch_up(at_once)
        assert (replay.scene, replay.log) == (german.scene, german.log)


def test_fog_keeps_a_buried_unit_and_its_moves_from_the_enemy(client):
    game = start(client, opponent="random", options=["fog"])
    soviet = Seat(client, game, "soviet")
    soviet.play_until("movement")
    number = soviet.update["number"]
    soviet.act(soviet.options("unit")[0]["action"])
    assert soviet.act(soviet.options("hex")[0]["action"])["frames"][0]["moves"]
    saved = client.get(f"/_api/games/{game}/file").content
    copy = client.post("/_api/uploads?side=german&opponent=human", content=saved).json()["id"]
    german = Seat(client, copy, "german", number=number)
    news = german.receive(german.news(version=0, number=number))
    assert news["frames"]
    assert not any(frame["moves"] for frame in news["frames"])
    buried = [
        unit["id"]
        for stack in soviet.scene["stacks"].values()
        for unit in stack[1:]
        if unit["side"] == "soviet"
    ]
    assert buried
    assert not [unit for unit in buried if f'"{unit}"' in json.dumps(german.scene["stacks"])]


def test_a_page_that_holds_an_undone_move_is_sent_everything_again(client):
    game = start(client, opponent="random")
    soviet = Seat(client, game, "soviet")
    soviet.play_until("movement")
    first, second = soviet.options("unit")[:2]
    held = soviet.act(first["action"])
    soviet.act(second["action"], cancel=True)
    (frame,) = soviet.news(version=held["version"], number=held["number"])["frames"]
    assert frame["whole"]


def test_a_computer_that_fails_says_so_and_can_be_woken(client, monkeypatch):
    class Confused:
        def choose(self, seat):
            return "dither" if broken else seat.legal_actions()[0]

    broken = True
    monkeypatch.setattr(table, "new_computer", lambda name: Confused())
    game = start(client, "german", "random")
    german = Seat(client, game, "german")
    assert "The computer has stopped" in german.news(version=0, number=0)["fault"]
    broken = False
    german = Seat(client, game, "german")
    german.catch_up()
    assert german.choice


def test_the_terrain_chart_says_what_the_aid_does(client):
    chart = client.get(f"/_api/games/{start(client)}/components").json()["terrain_chart"]
    lines = {line["name"]: (line["movement"], line["combat"]) for part in chart.values() for line in part}
    assert lines["Woods"] == ("foot 1, mech 2", "1 column left")
    assert lines["Town"] == ("1", "negates 1 lost step; negates 1 hex of retreat")
    assert lines["Major river"] == ("no crossing unless bridged", "attack halved unless bridged")


@pytest.mark.parametrize("scenario", ["konigsberg", "ardennes-st-vith", "wacht-st-vith"])
def test_a_scene_made_from_the_last_is_the_scene_made_afresh(scenario):
    scenario, chance, scenes = find_scenario(scenario), random.Random(1), Scenes()
    match = Match.start(scenario, 1, rules_for(scenario).options)
    for step in range(240):
        if match.can_undo and chance.random() < 0.1:
            match.undo()
        else:
            match.apply(chance.choice(match.legal_actions()))
        for side in (*scenario.sides, None):
            seen = units_seen(asdict(scenes.of(match.position, side))) if step % 2 else None
            assert step % 6 != 1 or seen == view_of(match, side).units
