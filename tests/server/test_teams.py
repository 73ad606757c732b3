"""Several players on a side, each with a link and formations of their own."""

import pytest

from hexfront.record import savefile
from hexfront.record.verify import verify
from hexfront.scenario.opening import find_scenario
from hexfront.session.play.table import Table
from tests.server.friends import PUBLIC, Browser, Holder, Shared, holders, move_a_unit, poll
from tests.server.process import running

pytestmark = pytest.mark.usefixtures("later")
SCENARIO, ANNA = "ardennes-st-vith", "german.2"


@pytest.fixture
def game(host):
    """Anna has the 18th Volksgrenadier Division, and the Germans are to move."""
    game = Shared(host, sides=("german", "allied"), scenario=SCENARIO)
    game.play_until(lambda seat: (seat.side, seat.kind) == ("german", "movement"))
    game.invite("german")
    assert game.deal(ANNA, "join", name="Anna", contribution="0" * 32).status_code == 200
    game.seat("german").give("appoint", formation="18-vg", to=ANNA)
    return game


@pytest.fixture
def idle(monkeypatch):
    monkeypatch.setattr(Table, "wake", lambda table: None)


def formations(seat):
    counters = find_scenario(SCENARIO).counters
    return {counters[option["unit"]].formation for option in seat.options("unit")}


def refusal(reply):
    assert reply.status_code in (400, 403), reply.text
    return reply.json()["error"]


def test_each_is_offered_and_allowed_only_their_own_units(game):
    chief, anna = game.seat("german"), game.seat(ANNA)
    assert formations(anna) == {"18-vg"}
    assert "62-vg" in formations(chief)
    assert "18-vg" not in formations(chief)
    hers, his = anna.options("unit")[0], chief.options("unit")[0]
    assert refusal(chief.post("act", actions=[hers["action"]])) == "That is for Anna to order"
    assert chief.get("why", action=hers["action"])["text"] == "That is for Anna to order"
    assert refusal(anna.post("pick", unit=his["unit"])) == "That is for german player to order"
    for order in ({"to": "me"}, {"to": "staff"}, {"to": ANNA}):
        assert anna.post("appoint", formation="62-vg", **order).status_code == 400
    assert anna.post("operations", give=[{"formation": "62-vg", "order": "rest"}]).status_code == 400
    assert anna.post("change-plan", keep=[his["unit"]]).status_code == 400


def test_the_finished_games_file_says_who_had_which_formations(game):
    game.deal("allied", "resign")
    file = game.file("spectator")
    ((side, (chief, anna)),) = savefile.loads_with_seats(file)[1].teams.items()
    assert (side, chief.name, anna.name, anna.formations) == ("german", "german player", "Anna", ("18-vg",))
    assert ("62-vg" in chief.formations, "18-vg" in chief.formations) == (True, False)
    assert game.host.post("/_api/uploads", content=file).status_code == 201


def test_a_half_given_order_keeps_the_others_waiting_and_nobody_undoes_a_teammates(game):
    chief, anna = game.seat("german"), game.seat(ANNA)
    anna.act(anna.options("unit")[0]["action"])
    assert not poll(chief)["your_move"]
    assert chief.post("act", cancel=True).status_code == 400
    anna.act(anna.options("hex")[0]["action"])
    assert anna.choice["can_undo"]
    assert not poll(chief)["choice"]["can_undo"]
    assert chief.post("undo").status_code == 400
    move_a_unit(chief)
    assert not poll(anna)["choice"]["can_undo"]
    chief.give("undo")
    assert poll(anna)["choice"]["can_undo"]


def test_a_step_ends_when_all_have_finished_even_across_a_restart(game, tmp_path):
    anna = game.seat(ANNA)
    segment = anna.scene["segment"]
    assert anna.options("primary")[0]["label"] == "I have finished"
    anna.act("done")
    assert (anna.choice, anna.update["commanders"]["waiting_for"]) == (None, ["german"])
    assert anna.give("resume")["choice"]
    anna.act("done")
    with running(tmp_path, PUBLIC) as client:
        game.holders = {seat: Holder(client, holder.key) for seat, holder in game.holders.items()}
        chief, anna = game.seat("german"), game.seat(ANNA)
        assert (anna.choice, anna.scene["segment"]) == (None, segment)
        chief.act("done")
        assert chief.scene["segment"] != segment
        assert not poll(anna)["commanders"]["finished"]


def test_four_players_each_move_their_own_part_and_the_step_waits_for_the_last(game):
    parts = {ANNA: "18-vg", "german.3": "62-vg", "german.4": "3-fj"}
    for name in ("german.3", "german.4"):
        game.join(name)
        game.seat("german").give("appoint", formation=parts[name], to=name)
    assert {name: formations(game.seat(name)) for name in parts} == {name: {parts[name]} for name in parts}
    segment = game.seat("german").scene["segment"]
    for name in ("german", *parts):
        seat = game.seat(name)
        assert seat.scene["segment"] == segment
        seat.act("done")
    assert game.seat("german").scene["segment"] != segment


def test_the_enemy_learns_nothing_of_the_parts_or_of_the_sides_own_talk(game):
    before = [game.get(viewer, "view").content for viewer in ("allied", "spectator")]
    game.seat("german").give("appoint", formation="62-vg", to=ANNA)
    game.seat(ANNA).act("done")
    game.deal(ANNA, "say", text="Round by Schönberg", private=True)
    assert [game.get(viewer, "view").content for viewer in ("allied", "spectator")] == before
    assert [("Round by Schönberg" in game.said(v)) for v in ("german", "allied", "spectator")] == [1, 0, 0]
    assert "Anna joined the German side." in game.said("allied")
    assert game.holders[ANNA].get(f"{game.url}/allied/view").status_code == 403


def test_only_a_commander_invites_and_a_link_shows_nothing_until_it_is_joined(game):
    assert game.invite("allied") == ["allied.2", "allied.3", "allied.4"]
    assert not {"allied.2", "german.3"} & holders(game.host, f"games/{game.id}").keys()
    for holder, side in ((game.host, "allied"), (game.holders[ANNA], "german")):
        assert holder.post(f"{game.url}/{side}/team", json={}).status_code == 403
    for route in ("allied/view", "allied/talk", "file"):
        assert game.holders["allied.2"].get(f"{game.url}/{route}").status_code == 403
    assert game.seat("german").post("appoint", formation="62-vg", to="german.3").status_code == 400
    holders(game.host, f"games/{game.id}", reissue="allied")
    assert game.join("allied.2").status_code == 403
    old = game.holders[ANNA]
    game.invite("german", reissue=ANNA)
    assert old.get(f"{game.url}/german/view").status_code == 403
    assert formations(game.seat(ANNA)) == {"18-vg"}


def test_a_teammate_gives_up_only_their_part_and_the_commander_speaks_for_the_side(game):
    assert refusal(game.deal(ANNA, "draw")) == "That is for german player, who commands your side"
    game.deal("allied", "draw")
    assert game.deal(ANNA, "answer", accept=True).status_code == 400
    assert game.deal(ANNA, "resign").status_code == 200
    chief = game.seat("german")
    assert {"18-vg", "62-vg"} <= formations(chief)
    assert (chief.scene["result"], game.seat(ANNA).choice) == (None, None)


@pytest.mark.usefixtures("idle")
def test_my_games_and_the_clock_go_by_who_is_still_to_finish(game, later):
    lists = [Browser(game.host).sit(game, seat) for seat in ("german", ANNA)]
    game.seat("german").act("done")
    assert [each.read("games")[0]["status"] for each in lists] == ["Waiting for Anna", "Your move"]
    assert refusal(game.deal("allied", "claim")) == "Your opponent still has time"
    later(days=14)
    assert game.deal("german", "claim").status_code == 400
    assert game.deal("allied", "claim").status_code == 200
    talk = game.get(ANNA, "talk").json()
    assert (talk["away"], talk["players"]["german"]) == ([ANNA], "human")
    assert game.seat(ANNA).update["computer"]
    game.deal(ANNA, "hand", player="human")
    assert formations(game.seat(ANNA)) == {"18-vg"}


def test_a_teammates_staff_moves_only_their_formations_and_the_step_then_ends(game):
    chief, anna = game.seat("german"), game.seat(ANNA)
    segment, counters = anna.scene["segment"], find_scenario(SCENARIO).counters
    chief.act("done")
    poll(anna)
    anna.give("appoint", to="staff")
    assert [anna.update["awaits_go"], poll(chief)["awaits_go"]] == [True, False]
    anna.give("go")
    anna.catch_up()
    assert anna.scene["segment"] != segment
    entries = game.host.client.app.state.tables.get(game.id).stored.match.entries(chief.update["number"] + 1)
    picked = [entry.action.split()[1] for entry in entries if entry.action.startswith("select")]
    assert {counters[unit].formation for unit in picked} == {"18-vg"}


def test_a_game_with_teams_on_both_sides_is_played_to_its_end(host):
    game, asked = Shared(host), set()
    for side, army in (("soviet", "28th-army"), ("german", "xxvi-corps")):
        game.invite(side)
        game.join(f"{side}.2")
        game.seat(side).give("appoint", formation=army, to=f"{side}.2")
    seats = {name: game.seat(name) for name in ("soviet", "soviet.2", "german", "german.2")}
    while not seats["soviet"].scene["result"]:
        name, seat = next((name, seat) for name, seat in seats.items() if seat.choice)
        asked.add((name, seat.choice["decision"]["prompt"].partition(":")[0]))
        seat.act((seat.options("primary") or seat.options())[0]["action"])
        for each in seats.values():
            poll(each)
            each.catch_up(at_once=True)
    assert {("soviet.2", "28th Army"), ("soviet", "5th Army"), ("german.2", "XXVI Corps")} <= asked
    assert not {("soviet", "28th Army"), ("soviet.2", "5th Army")} & asked
    assert verify(savefile.loads(game.file("soviet.2"))).verified


@pytest.mark.usefixtures("idle")
def test_the_host_may_give_the_other_side_to_the_computer_only_while_it_is_free(host):
    game = Shared(host, join=False)
    assert game.deal("soviet", "seat-computer", player="random").status_code == 400
    game.join("soviet")
    assert game.deal("german", "seat-computer", player="random").status_code == 400
    assert game.deal("soviet", "seat-computer", player="random").status_code == 200
    assert game.get("soviet", "talk").json()["players"] == {"soviet": "human", "german": "random"}
    assert game.seat("soviet").choice
    assert game.deal("soviet", "seat-computer", player="general").status_code == 400
