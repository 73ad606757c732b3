"""Supply, air, replacements, arrivals, reserves, withdrawals and victory."""

import pytest

from hexfront.errors import HexfrontError
from hexfront.games.ardennes.rules.logistics.air import air_points
from hexfront.scenario.opening import owners_scenario
from tests.games.ardennes.kit import ROAD, allied, german, gun, river, table
from tests.table import along

MEUSE = {
    "hexsides": river("major-river"),
    "settings": 'regions = { far-bank = ["0512"], exits = ["0511"] }\n',
}


@pytest.mark.rule("AH17", "AH22")
def test_supply_runs_three_hexes_to_a_road_that_the_enemy_has_not_cut():
    units = german("near", "0803"), german("far", "0903"), german("raider", "1203", flags="commando")
    t = table(
        *units, german("beyond", "0511"), allied("a", "0507"), hexsides=ROAD, at=("german", "supply"), turn=5
    )
    assert [t.status(unit) for unit in ("near", "far", "raider", "beyond")] == [
        *(set(), {"unsupplied"}, set(), {"unsupplied"})
    ]
    assert "(2 MP)" in t.do("select far").view("german").decision.prompt


@pytest.mark.rule("A8", "A8a", "AH17")
@pytest.mark.parametrize(
    ("turn", "status"), [(1, set()), (4, set()), (5, {"unsupplied", "isolated", "hunger"})]
)
def test_only_the_germans_are_safe_from_isolation_on_the_first_four_turns(turn, status):
    pocket = german("g", "0909"), allied("north", "0908"), allied("south", "0910"), german("usable", "0501")
    t = table(*pocket, hexsides=ROAD, at=("german", "supply"), turn=turn)
    assert t.status("g") == status
    assert t.at("allied", "supply", turn).status("north") == {"unsupplied"}


@pytest.mark.rule("A32", "A32a")
def test_from_turn_51_all_germans_are_unsupplied_and_some_isolated_without_a_roll():
    units = german("home", "0501"), german("g", "0909"), allied("north", "0908"), allied("south", "0910")
    t = table(*units, hexsides=ROAD, at=("german", "supply"), turn=51)
    assert (t.status("home"), t.status("g")) == ({"unsupplied"}, {"unsupplied", "isolated", "hunger"})
    assert (t.kind, t.state.rolls) == ("movement", {})


def divisions(turn, *dice):
    units = [
        german(f"{name}{n}", f"050{row}", name, mobility=mobility)
        for row, (name, mobility) in enumerate(
            [("vg", "foot"), ("panzer", "mech"), ("panzer-lehr", "mech")], 1
        )
        for n in (1, 2)
    ]
    return table(*units, hexsides=ROAD, turn=turn).load_dice(*dice).at("german", "supply")


@pytest.mark.rule("A17")
@pytest.mark.parametrize(("turn", "rolls"), [(8, 0), (9, 1), (36, 1), (37, 2), (44, 2), (45, 3), (50, 3)])
def test_the_number_of_shortage_rolls(turn, rolls):
    assert divisions(turn, 1, 1, 1).state.rolls.get("dice", 0) == rolls


@pytest.mark.rule("A17a")
def test_a_shortage_starves_a_division_until_the_next_supply_phase():
    t = divisions(9, 5, 1)
    assert (t.match.to_act, t.legal) == ("allied", ["short panzer", "short panzer-lehr"])
    t.refused("short vg", "A17a")
    t.do("short panzer")
    assert [unit for unit in t.state.units if "unsupplied" in t.status(unit)] == ["panzer1", "panzer2"]
    assert t.at("german", "supply", 10).status("panzer1") == set()


@pytest.mark.rule("A13", "A13a", "A13b")
def test_air_points_follow_the_schedule_and_are_never_saved():
    t = table(german("g", "0501"), turn=2)
    allied_air = {4: 1, 6: 1} | dict.fromkeys(range(15, 25), 4) | dict.fromkeys(range(29, 95), 1)
    for turn in range(2, 95):
        t.at("german", "movement", turn)
        points = air_points(t.position, "allied"), air_points(t.position, "german")
        assert points == (allied_air.get(turn, 0), turn == 30)
    t = table(german("g", "0501"), allied("a", "0512"), hexsides=ROAD, at=("allied", "supply"), turn=15)
    t.do("interdict 0502").load_dice(1).end_turn("allied")
    assert (t.state.turn, air_points(t.position, "allied")) == (16, 4)


@pytest.mark.rule("A16", "A16a")
@pytest.mark.parametrize(("options", "turn", "air"), [((), 7, 0), (["weather"], 6, 1), (["weather"], 7, 4)])
def test_random_weather_replaces_the_schedule_from_turn_7_if_chosen(options, turn, air):
    t = table(german("g", "0501"), options=options, turn=2).load_dice(6).end_turn("allied", turn - 1)
    assert (t.state.turn, air_points(t.position, "allied")) == (turn, air)


@pytest.mark.rule("AH19a")
def test_interdiction_costs_the_enemy_three_for_one_turn():
    t = table(
        german("g", "0501", move=5), allied("a", "0512"), hexsides=ROAD, at=("allied", "supply"), turn=4
    )
    t.refused("interdict 0506", "AH19a")
    t.refused("interdict 0602", "AH19a")
    t.do("interdict 0502").refused("interdict 0503", "A13")
    option = t.at("german", "movement", 5).do("select g").option("move 0502")
    assert (option.note, option.reasons[1].rule) == ("4", "AH19a")
    assert t.at("allied", "supply").view("german").markers == []


@pytest.mark.rule("AH19b")
def test_an_air_point_supplies_a_cut_off_stack():
    units = (
        allied("a", "0909"),
        allied("b", "0909"),
        allied("home", "0512"),
        german("n", "0908"),
        german("s", "0910"),
    )
    t = table(*units, hexsides=ROAD, at=("allied", "supply"), turn=4)
    assert "isolated" in t.status("b")
    t.refused("supply home", "AH19b")
    assert t.do("supply a").status("b") == set()


@pytest.mark.rule("A14", "A14a", "A14b")
def test_the_allies_take_one_step_a_turn_from_turn_7():
    units = [
        allied(id, hex, steps=1)
        for id, hex in (("a", "0512"), ("b", "0511"), ("engaged", "0508"), ("cut", "1205"))
    ]
    t = table(
        *units, allied("full", "0512"), german("g", "0507"), hexsides=ROAD, at=("allied", "supply"), turn=5
    )
    assert t.kind == "movement"
    t.at("allied", "supply", 7).do("done").at("allied", "supply", 8)
    for unit in ("engaged", "cut", "full"):
        t.refused(f"replace {unit}", "A14a")
    assert (t.do("replace a").steps("a"), t.kind) == (2, "movement")
    ledger = next(panel for panel in t.view("allied").panels if panel.id == "replacements")
    assert ("Allied, in all", "1 of 30") in [(row.label, row.value) for row in ledger.rows]


def depot(side, tallies, turn=7):
    make, hex = (german, "050") if side == "german" else (allied, "051")
    units = (
        make("foot", f"{hex}1", steps=1, flags="ss"),
        make("mech", f"{hex}1", steps=1, mobility="mech"),
        make("ss", f"{hex}2", steps=1, mobility="mech", flags="ss" * (side == "german")),
    )
    return table(
        *units, hexsides=ROAD, settings=f"tallies = {{ {tallies} }}\n", at=(side, "supply"), turn=turn
    )


@pytest.mark.rule("A14", "A15", "A15a")
def test_replacements_stop_at_their_limits():
    assert depot("allied", "allied-all = 29, allied-mech = 9").targets("replace") == {"foot", "mech", "ss"}
    depot("allied", "allied-mech = 10").refused("replace mech", "A14")
    assert depot("allied", "allied-all = 30").kind == "movement"
    t = depot("german", "german-mech = 4, german-ss-mech = 3")
    t.refused("replace ss", "A15")
    assert t.targets("replace") == {"foot", "mech"}
    assert depot("german", "german-mech = 4").do("replace ss").at("german", "supply").targets("replace") == {
        "foot"
    }
    assert depot("german", "german-all = 15").kind == depot("german", "", turn=8).kind == "movement"


@pytest.mark.rule("A10", "A10a", "AH25")
def test_germans_enter_by_the_east_roads_and_starred_ones_in_combat_mode():
    units = (
        german("starred", "", turn=5, entry="east", flags="star"),
        german("free", "", turn=5, entry="east"),
    )
    t = table(*units, hexsides=ROAD, at=("german", "reinforcements"), turn=5)
    t.refused("place 0502", "A10")
    t.do("place 0501", "place 0501", "done", "select starred").refused("march", "A10")
    t.do("stay", "select free", "march", "move 0509").end_turn("german")
    assert "march" in t.do("select starred").legal


@pytest.mark.rule("A11", "A11a")
def test_the_jagdpanzer_brigade_waits_while_d1027_is_blocked():
    units = german("jdpz", "", turn=3, entry="d1027"), german("next", "", turn=4, entry="east")
    t = table(*units, allied("a", "1202"), at=("german", "supply"), turn=3)
    assert t.box("jdpz") == "due"
    t.do("select a", "move 1204").at("german", "reinforcements", 4)
    t.refused("place 0501", "A11")
    assert t.do("place 1202").hex("jdpz") == "1202"


@pytest.mark.rule("A12", "A12a")
def test_von_der_heydte_drops_on_turn_3_and_stays_put():
    units = german("heydte", "", flags="paradrop commando"), german("g", "0501"), allied("a", "0607")
    zone = 'regions = { drop-zone = ["0606"] }\n'
    assert table(*units, settings=zone, at=("german", "supply"), turn=2).box("heydte") == "pool"
    t = table(*units, settings=zone, at=("german", "supply"), turn=3)
    assert len(t.legal) == 1 + 6 + 12 + 18 - 1
    t.refused("drop 0610", "A12")
    t.refused("drop 0607", "A12a")
    t.do("drop 0609").refused("select heydte", "A12a")
    assert "heydte" in t.at("german", "movement", 4).targets("select")


def crossing(hex="0507", **more):
    reserves = [
        german(f"{name}{n}", "", f"{name}-reserve", entry="east", flags="reserve")
        for name in ("first", "second")
        for n in (1, 2)
    ]
    return table(
        german("g", hex, **more), *reserves, allied("asleep", "1212", flags="reserve"), turn=5, **MEUSE
    )


@pytest.mark.rule("A21", "A21a", "A22a", "AH23")
def test_crossing_the_meuse_releases_both_reserves():
    t = crossing().end_turn("german")
    assert (t.box("first1"), t.status("asleep") - {"unsupplied"}, t.score) == ("pool", set(), 5)
    t.kill("g").end_turn("allied")
    assert [t.box(unit) for unit in ("first1", "first2", "second1")] == ["due", "due", "pool"]
    assert t.at("german", "reinforcements", 7).box("second1") == "due"


@pytest.mark.rule("A21a")
def test_what_is_not_a_crossing():
    for t in (crossing("0506"), crossing(flags="commando"), crossing("1007")):
        assert (t.end_turn("german").score, t.box("first1")) == (0, "pool")


@pytest.mark.rule("AH24")
def test_supplied_armour_leaves_by_an_exit_for_two_points():
    t = table(german("tanks", "0510", mobility="mech"), german("foot", "0511"), **MEUSE)
    t.do("select foot").refused("exit", "AH24")
    t.do("stay", "select tanks").refused("exit", "AH24")
    t.do("move 0511", "select tanks", "exit")
    assert (t.box("tanks"), t.score) == ("exited", 2)


@pytest.mark.rule("A22", "A22a", "A30a", "A30b")
@pytest.mark.parametrize(("flag", "rule"), [("reserve", "A22"), ("restricted", "A30")])
def test_a_frozen_division_wakes_when_germans_come_within_three_hexes(flag, rule):
    units = allied("near", "0510", "us", flags=flag), allied("far", "1212", "us", flags=flag)
    t = table(*units, allied("other", "0112", flags=flag), allied("awake", "1201"), german("g", "0505"))
    t.do("select g", "move 0506").at("allied", "movement").refused("select near", rule)
    t.at("german", "movement").do("select g", "move 0507").at("allied", "movement")
    assert t.targets("select") == {"near", "far", "awake"}


@pytest.mark.rule("A28", "A30")
@pytest.mark.parametrize(("turn", "free"), [(32, set()), (33, {"17"}), (36, set()), (37, {"tommy"})])
def test_the_17th_airborne_and_the_restricted_units_have_their_turns(turn, free):
    units = (
        allied("17", "0511", "17-airborne", flags="reserve"),
        allied("tommy", "0510", flags="restricted british"),
    )
    t = table(*units, allied("a", "0512"), at=("allied", "reinforcements"), turn=turn)
    assert t.targets("select") == {"a", *free}


@pytest.mark.rule("A25", "A25a", "A26")
@pytest.mark.parametrize("lost", [(), ("ten0",)])
def test_the_11th_armored_activates_only_if_all_of_the_10th_left(lost):
    tenth = [allied(f"ten{n}", f"051{n}", "10-armored", steps=1) for n in range(3)]
    t = table(
        *tenth,
        allied("eleven", "0112", "11-armored", flags="reserve"),
        allied("a", "0612"),
        german("g", "0501"),
    )
    t.kill(*lost).at("allied", "withdrawal", 26)
    assert (t.box("ten1"), t.box("ten2"), t.targets("select")) == ("withdrawn", "withdrawn", {"a"})
    assert ("eleven" in t.at("allied", "reinforcements", 27).targets("select")) == (not lost)


@pytest.mark.rule("A33", "A33a")
def test_the_4th_armored_leaves_or_else_as_many_mechanized_steps():
    fourth = [allied(f"four{n}", "0512", "4-armored", mobility="mech") for n in range(2)]
    others = [allied(f"tanks{n}", f"0{n}10", mobility="mech", steps=min(n, 2)) for n in range(1, 5)]
    units = (
        *fourth,
        *others,
        allied("foot", "0712"),
        allied("tommy", "0812", mobility="mech", flags="british"),
    )
    t = table(*units, at=("allied", "movement")).kill("four0").at("allied", "withdrawal", 52)
    assert (t.box("four1"), t.kind) == ("withdrawn", "movement")
    t = table(*units, at=("allied", "movement")).kill("four0", "four1").at("allied", "withdrawal", 52)
    t.refused("withdraw foot", "A33a")
    t.refused("withdraw tommy", "A33a")
    assert t.do("withdraw tanks1", "withdraw tanks2").kind == "withdrawal"
    assert (t.do("withdraw tanks3").kind, t.hex("tanks4")) == ("movement", "0410")


@pytest.mark.rule("A34", "A34a", "A23", "A23a")
def test_the_56th_allied_loss_gives_five_points_and_withdrawals_none():
    units = (
        allied("a", "0512"),
        allied("b", "0511"),
        allied("c", "0510"),
        gun(allied, "tommy", "0509", flags="british"),
    )
    t = table(*units, german("g", "0501"), settings="tallies = { allied-lost = 54 }\n").kill("a")
    assert (t.at("allied", "withdrawal", 56).box("tommy"), t.score) == ("withdrawn", 0)
    assert t.kill("b").score == t.kill("c").score == 5


@pytest.mark.rule("AH23d")
@pytest.mark.parametrize(("turn", "points"), [(1, 0), (2, 1), (3, 1), (4, 2)])
def test_a_place_of_delay_scores_for_good_at_the_end_of_each_day(turn, points):
    settings = 'objectives = { 0501 = 5, 0512 = 5 }\nregions = { delay = ["0501", "0512"] }\n'
    t = table(german("g", "0501"), allied("a", "0512"), settings=settings)
    for each in range(1, turn + 1):
        t.end_turn("allied", each)
    assert t.score == 5 + points


@pytest.mark.rule("AH23d")
def test_a_place_of_delay_scores_nothing_out_of_supply():
    settings = 'objectives = { 1207 = 5 }\nregions = { delay = ["1207"] }\n'
    t = table(german("g", "1207"), allied("a", "0512"), hexsides=ROAD, settings=settings, turn=6)
    assert t.end_turn("allied", 6).score == 0


def holding(points, turn, last=36):
    settings = f"turns = {last}\npoints_to_win = 3\nobjectives = {{ 0501 = {points} }}\n"
    t = table(german("g", "0501"), allied("a", "0512"), settings=settings, turn=2)
    return t.load_dice(1, 1).end_turn("allied", turn)


@pytest.mark.rule("A24", "A24a", "A29", "A29a", "AH23")
@pytest.mark.parametrize(
    ("points", "turn", "last", "winner"),
    [
        *((12, 20, 36, "allied"), (13, 20, 36, None), (33, 20, 36, None), (34, 20, 36, "german")),
        *((20, 36, 36, "allied"), (20, 94, 94, "allied"), (21, 94, 94, "german")),
        *((2, 8, 8, "allied"), (3, 8, 8, "german"), (0, 19, 36, None)),
    ],
)
def test_the_victory_checks(points, turn, last, winner):
    result = holding(points, turn, last).state.result
    assert (result and result.winner) == winner


@pytest.mark.rule("A29", "A29a")
def test_the_game_is_extended_only_if_both_sides_agree():
    assert holding(21, 36).do("decline").state.result.winner == "german"
    assert holding(21, 36).do("extend", "decline").state.result.winner == "german"
    view = holding(21, 36).do("extend", "extend").view("german")
    assert (view.turn, view.turns, view.result) == (37, 94, None)


@pytest.mark.rule("AH23")
def test_an_objective_scores_only_while_it_is_not_cut_off():
    units = german("g", "0507"), allied("across", "0504"), allied("gate", "0604")
    bypass = along("0512 0612 0712 0711 0710 0709 0708 0707 0706 0705", "road")
    t = table(*units, settings="objectives = { 0507 = 4 }\n", hexsides=ROAD | bypass)
    assert t.score == 0
    assert t.kill("across", "gate").score == 4


@pytest.mark.parametrize(
    ("unit", "settings", "message"),
    [
        (german("g", "0501", flags="elite"), "", "unit g: Unknown flag 'elite'"),
        (german("g", "0501", kind="hq"), "", "Unknown kind 'hq'"),
        (german("g", ""), "", "needs a hex, or a turn and an entry point"),
        (german("g", "", flags="paradrop"), "", "drop-zone"),
        (german("g", "0501", flags="reserve"), "", "a German reserve needs an entry point"),
        (german("g", "0501"), 'regions = { far-bank = ["0512"] }', "no unbroken major river"),
    ],
)
def test_a_faulty_scenario_is_refused_with_its_cause(unit, settings, message):
    with pytest.raises(HexfrontError, match=message):
        table(unit, settings=settings)


def test_an_owners_unknown_tally_is_refused():
    files = table(german("g", "0501"), settings="tallies = { lost = 3 }").match.scenario.files
    with pytest.raises(HexfrontError, match="Unknown tally 'lost'"):
        owners_scenario(files)
