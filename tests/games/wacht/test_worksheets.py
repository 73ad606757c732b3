"""The referee's worksheets. Results are read by hand from the tables in charts.toml."""

import msgspec
import pytest

from hexfront.errors import HexfrontError
from hexfront.referee import actions
from hexfront.referee.actions import Strike
from hexfront.referee.log import record
from hexfront.referee.pages import export, view
from tests.referee.table import Table, sent

SHEET, FIRE = "assault-worksheet", "fire-mission"
GRENADIERS = [
    {"name": "I/77", "strength": 6, "steps": 3, "proficiency": 6},
    {"name": "II/77", "strength": 6, "steps": 3},
]
RIFLES = [{"name": "1/110", "strength": 4, "steps": 3, "proficiency": 6}]
USUAL = {"attackers": GRENADIERS, "defenders": RIFLES}
"""3-1, with no modifier."""
GUNS = [{"strength": 6}, {"strength": 5}]


def assaulting(turn="18 am", side="german", **set_up):
    return Table("wacht", turn, **set_up).at("assault", side)


def firing(turn="18 am", side="german", **set_up):
    """In the German player turn, which is the later."""
    return Table("wacht", turn, **set_up).at("barrage", side, nth=-1 if turn == 1 else 1)


def working(table, form=SHEET, **inputs):
    found = sent(table.preview(form, **inputs))
    return found | {"figures": [value for _, value in found["figures"]]}


def asked(table):
    """The question that waits, with the answers that it offers."""
    form = table.view["forms"][0]
    return (form["name"], *form["inputs"][-1]["options"].values()) if form["prompt"] else None


def in_tray(table, tray, name):
    return next(
        u for f in sent(view.tray(table.referee, tray)) for u in f["units"] if u["row"]["name"] == name
    )


@pytest.mark.rule("WH41", "WH23")
def test_the_column_the_modifier_and_the_chances_follow_each_tap():
    table = assaulting()
    assert working(table, attackers=GRENADIERS)["missing"] == "Pick or type the defenders."
    found = working(table, **USUAL)
    assert found["figures"] == ["12 : 4", "3-1", "0", "3-1", "0"]
    defender = [(each["text"], each["ways"]) for each in dict(found["chances"])["Defender"]]
    assert defender == [
        ("*", 10),
        ("1", 15),
        ("1*", 15),
        ("2", 20),
        ("(1)1", 15),
        ("(1)1*", 15),
        ("(1)2", 10),
    ]
    # +1 -2, and entrenched defenders. 2-1 on the town's line lies under 1-2 on the clear one.
    town = {"mode": "prepared-assault", "terrain": ["town"], "fieldworks": 2}
    found = sent(table.preview(SHEET, **USUAL, **town))
    assert found["figures"][2:] == [["Shift", "-1"], ["Column (= clear 1-2)", "2-1"], ["Modifier", "-5"]]
    assert (found["filled"]["line"], found["filled"]["attacker_lead"]) == ("forest", "I/77")
    found = working(table, **USUAL, **town, attacker_lead="II/77", shift=2, modifier=25)
    assert found["figures"][2:] == ["+1", "4-1", "+15"]
    assert table.refused(SHEET, **USUAL, line="city") == "WH23"


@pytest.mark.rule("W61", "W52", "WH41")
def test_what_the_record_knows_is_filled_in_and_can_be_overruled():
    dawn = assaulting(1)
    assert working(dawn, **USUAL)["figures"][2] == "+2"
    fourth = [RIFLES[0] | {"4th_infantry": True}]
    assert working(dawn, attackers=GRENADIERS, defenders=fourth)["figures"][2] == "+1"
    with pytest.raises(HexfrontError, match="unsupplied"):
        dawn.preview(SHEET, attackers=[{"strength": 4, "unsupplied": True}])

    known = {"ground/1944-12-21": "Mud", "adv/us-first-army/1944-12-21": 0, "released/2-panzer": 18}
    night = Table("wacht", "21 night", values=known).at("fuel", "german")
    night.fill("fuel", formation="2-panzer", extended=True)
    night.at("assault", "german")
    panzers = [{"strength": 12, "mech": True, "formation": "2nd Panzer Division"}]
    given = {"attackers": panzers, "defenders": [RIFLES[0] | {"army": "us-first-army"}]}
    found = working(night, **given)
    # Fresh +1, ADV 0 +1; night, mud and the extended path -1 each.
    assert found["figures"][2] == "-1"
    assert found["filled"]["attackers"] == [{"extended": True, "fresh": True, "fuel": "none"}]
    assert working(night, **given, deep_mud=False, night=False)["figures"][2] == "+1"
    won = night.fill(SHEET, **given, shift=9, attacker_roll=99, defender_roll=0)
    assert won.text.startswith("8-1: Defender suffers (3)3")
    assert night.fill("defender-hits", way="retreat-2").text == "Defender is eliminated. No advance."


@pytest.mark.rule("W24", "W25", "W27", "WH10", "WH25", "WH43", "WH44")
def test_both_players_are_taken_through_the_result_in_the_aids_order():
    table = assaulting()
    rolled = table.fill(SHEET, **USUAL, mode="prepared-assault", attacker_roll=60, defender_roll=60)
    assert rolled.text == "4-1: Defender suffers (1)1*. Attacker suffers 1*."
    assert asked(table) == ("attacker-check",)
    table.fill("attacker-check", die=6)
    assert table.fill("defender-check", die=6).text == "The defender fails the check: one more hit"
    assert asked(table) == (
        "attacker-hits",
        "Stand, lose 2 steps",
        "Stand, take 1 level of fatigue, lose 1 step",
        "Stand, take 2 levels of fatigue",
        "Retreat 1 hex, lose 1 step",
        "Retreat 2 hexes",
    )
    with pytest.raises(HexfrontError, match="Only a retreat"):
        table.fill("attacker-hits", way="stand", toll=1)
    table.fill("attacker-hits", way="fatigue-1")
    # The worse of the two battalions is 5.
    assert "It needs less than 5" in table.view["forms"][0]["prompt"]
    told = [str(reason.text) for reason in table.fill("attacker-stand", die=4).reasons]
    assert told[1:] == ["I/77 loses a step, and has 2 left", "1/110 loses a step, and has 2 left"]
    table.fill("defender-hits", way="stand")
    table.fill("defender-stand", die=6)
    assert asked(table)[:2] == ("defender-retreat", "Retreat 2 hexes")
    assert table.fill("defender-retreat", way="retreat-2", toll=1).text == (
        "Attacker loses 1 step and takes 1 level of fatigue. Defender loses 2 steps and retreats 2 hexes. "
        "Advance up to 2 hexes."
    )
    assert (asked(table), table.view["open_form"]) == (None, SHEET)


@pytest.mark.rule("W27", "W30")
def test_a_loss_is_asked_for_only_when_there_is_a_choice_and_each_kind_has_its_advance():
    table, tanks = assaulting(), {"name": "Pz", "strength": 40, "kind": "armour", "mech": True}
    three = [
        {"name": name, "strength": 1, "proficiency": rating}
        for name, rating in zip("ABC", "655", strict=True)
    ]
    given = {"attackers": [GRENADIERS[0], tanks], "defenders": three, "mode": "prepared-assault"}
    assert "(2)3" in table.fill(SHEET, **given, attacker_roll=60, defender_roll=0).text
    assert asked(table) == ("defender-loss", "B (2 steps)", "C (2 steps)")
    table.fill("defender-loss", unit="C")
    assert table.fill("defender-hits", way="retreat-2").text.startswith(
        "Defender loses 3 steps and retreats 2"
    )
    table.fill(
        SHEET, **given | {"defenders": [{"strength": 1, "steps": 1}]}, attacker_roll=99, defender_roll=0
    )
    assert table.now(len(table.entries)).text.endswith(
        "Defender is eliminated. I/77: advance up to 2 hexes. Pz: advance up to 4 hexes."
    )


@pytest.mark.rule("W48b", "W48a", "WH22", "W32")
def test_a_bridge_blown_in_the_attackers_faces():
    table, sapper = assaulting(), [{"strength": 2, "kind": "engineer"}]
    over = [
        {"strength": 8, "crossing": "bridge"},
        {"name": "Pz", "strength": 8, "mech": True, "crossing": "bridge"},
    ]
    given = {"attackers": over, "defenders": sapper, "blow": "1"}
    assert "blow" not in working(table, attackers=over, defenders=RIFLES)["shown"]
    assert [working(table, **given, bridge_die=die)["figures"][0] for die in (None, 6, 5)] == [
        "8 : 2",
        "8 : 2",
        "4 : 2",
    ]
    assert "called off" in table.fill(SHEET, **given | {"attackers": over[1:]}, bridge_die=0).text
    assert table.fill(SHEET, **given).rolled == ("bridge_die", "attacker_roll", "defender_roll")
    assert "blow" not in working(assaulting("16 pm"), **given)["shown"]
    assert assaulting("17 am").warned(SHEET, **given) == ["W48a"]
    assert table.warned(SHEET, attackers=[over[1] | {"crossing": "river"}], defenders=sapper) == ["WH22"]
    assert table.refused(SHEET, attackers=[over[0], over[1] | {"stack": 2}], defenders=sapper) == "W32"


@pytest.mark.rule("W48b")
def test_each_engineer_may_try_another_bridge():
    """Two panzer battalions count 4 each over a bridge. Two steps need 0-5 and go first; one needs 0-3."""
    table, sappers = assaulting(), [{"strength": 1, "kind": "engineer", "steps": n} for n in (1, 2, 1)]
    over = [{"strength": 8, "mech": True, "crossing": "bridge", "stack": stack} for stack in (1, 2)]
    given = {"mode": "prepared-assault", "attackers": over, "defenders": sappers, "blow": "2"}
    assert [id for id, _ in working(table, **given)["options"]["blow_2"]] == ["1"]
    assert "blow_2" not in working(table, **given | {"defenders": sappers[:1]})["shown"]
    assert working(table, **given, bridge_die=9, blow_2="2", bridge_die_2=0)["figures"][0] == "8 : 3"
    given |= {"blow_2": "1"}
    assert "blow_3" not in working(table, **given)["shown"]
    found = [working(table, **given, bridge_die=a, bridge_die_2=b) for a, b in ((6, 4), (5, 4), (6, 3))]
    assert [each["figures"][0] for each in found] == ["8 : 3", "4 : 3", "4 : 3"]
    assert "called off" in table.fill(SHEET, **given, bridge_die=5, bridge_die_2=3).text
    told = table.fill(SHEET, **given, bridge_die=6, bridge_die_2=3).text
    assert told.startswith("Stack 1's bridge is blown. 2-1: ")
    assert table.fill(SHEET, **given).rolled[:2] == ("bridge_die", "bridge_die_2")


@pytest.mark.rule("WH7", "WH46", "WH47", "WH48")
def test_a_fire_mission_books_its_ammunition_its_depletion_and_its_shifts():
    table = firing(values={"ammo/6-panzer-army": 1})
    target = [{"name": "1/110", "steps": 3}, {"name": "707", "steps": 2, "armour": 3, "kind": "armour"}]
    given = {"guns": GUNS, "target": target, "terrain": ["village"], "ammo_point": True}
    found = working(table, FIRE, **given)
    # Village -2, armour with other troops -2, five steps +1. The point doubles the volley of 8.
    assert found["figures"] == ["11", "3", "-3", "3"]
    assert found["shown"][:4] == ["volley_1", "volley_2", "volley_3", "depletion_die"]
    # 8 is a shift, 12 a hit and a shift, and 0 nothing. The 1 and two more volleys do not pass ADV 3.
    dice = {"volley_1": 3, "volley_2": 7, "volley_3": 0, "depletion_die": 1}
    assert table.fill(FIRE, **given, **dice).text == "1 hit and 2 shifts; 1 gun depleted."
    assert [table.line("6th Panzer Army", line) for line in ("Ammo points", "Guns depleted")] == [0, 1]
    assert asked(table) == ("target-hits", "Stand, lose 1 step", "Retreat 1 hex")
    table.fill("target-hits", way="stand")
    assert table.fill("target-loss", unit="707").text == "Target loses 1 step."
    assert table.warned(FIRE, **given) == ["WH7"]
    assert table.warned(FIRE, guns=GUNS, steps=3, observer="company") == ["WH46"]
    assert working(table.at("assault", "german"), **USUAL)["figures"][2] == "+2"
    assert working(table.at("assault", "german", "18 pm"), **USUAL)["figures"][2] == "0"
    table.at("ammo").fill("recovery", army="6-panzer-army", die=3)
    assert table.line("6th Panzer Army", "Guns depleted") == 0


@pytest.mark.rule("W49", "W49a", "W59", "W60")
def test_fire_before_dawn():
    german, us = firing(1), firing(1, "allied")
    found = working(german, FIRE, guns=GUNS, steps=3)
    assert (found["figures"], "depletion_die" in found["shown"]) == (["11", "2", "-4"], False)
    assert german.refused(FIRE, guns=GUNS * 2, steps=3) == "W59"
    assert us.warned(FIRE, guns=GUNS, steps=3) == ["W49a"]
    assert us.refused(FIRE, guns=GUNS * 2, steps=3, observer_fieldworks=1) == "W49"
    assert us.fill(FIRE, guns=GUNS, steps=3, observer_fieldworks=1).rolled == ("volley_1", "volley_2")


def test_correcting_a_worksheet_keeps_the_answers_that_still_fit_and_asks_the_rest():
    table, rolls = assaulting(), {"attacker_roll": 40, "defender_roll": 10}
    assert table.fill(SHEET, **USUAL, **rolls, shift=2).text.startswith("5-1: Defender suffers (1)1*.")
    die = table.fill("defender-check").inputs["die"]
    table.fill("defender-hits", way="retreat-1")
    # At 6-1 it is (1)2, with no check.
    table.fill(SHEET, corrects=2, **USUAL, **rolls, shift=3)
    assert "no longer counts" in table.to_check()[3]
    assert table.now(4).text == "Defender loses 2 steps and retreats 1 hex. Advance up to 1 hex."
    # At 4-1 it is (1)1, and the attacker must check.
    table.fill(SHEET, corrects=6, **USUAL, **rolls, shift=1)
    assert asked(table) == ("attacker-check",)
    table.fill(SHEET, corrects=8, **USUAL, **rolls, shift=2)
    assert (asked(table), table.now(3).lapsed, table.now(3).inputs["die"]) == (None, "", die)
    table.do(Strike(4))
    assert asked(table)[0] == "defender-hits"
    table.fill("skip-result")
    assert asked(table) is None


def test_an_assault_follows_a_corrected_or_struck_fire_mission():
    table, given = firing(), {"guns": GUNS[:1], "steps": 3, "hex": "Marnach", "depletion_die": 5}
    table.fill(FIRE, **given, volley_1=2)
    table.at("assault", "german").fill(SHEET, **USUAL, hex="marnach", attacker_roll=0, defender_roll=0)
    assert table.now(3).text.startswith("marnach: 4-1: ")
    table.do(Strike(2))
    assert table.now(3).text.startswith("marnach: 3-1: ")
    assert table.line("6th Panzer Army", "Guns depleted") == 0


def test_the_tray_has_the_order_of_battle_as_the_players_last_had_it():
    table, name = assaulting(), "I Battalion, 2nd Panzergrenadier Regiment"
    ours = in_tray(table, "german attackers", name)
    assert (ours["row"]["formation"], ours["row"]["army"]) == ("2nd Panzer Division", "5-panzer-army")
    assert {u["row"]["army"] for u in sent(view.tray(table.referee, "allied guns"))[0]["units"]} == {
        "us-first-army"
    }
    printed = {"name": name, "strength": 11, "steps": 3, "proficiency": 8}
    typed = {"name": "<b>Task force</b>", "strength": 4, "proficiency": 8}
    table.fill(SHEET, attackers=[printed], defenders=[typed], attacker_roll=0, defender_roll=40)
    now = in_tray(table, "german attackers", name)
    assert (now["row"]["steps"], now["row"]["proficiency"]) == (2, 8)
    assert (now["row"]["strength"], now["strengths"][2]) == (ours["strengths"][1], 11)
    assert in_tray(table, "allied defenders", typed["name"])["row"]["strength"] == 4
    assert in_tray(table, "allied attackers", typed["name"])["row"]["strength"] is None


@pytest.mark.parametrize(
    ("attackers", "why"),
    [
        ([], "Pick or type the attackers"),
        ([{"strength": 4}, {}], "Attackers, unit 2: Attack is needed"),
        ([{"strength": 4, "proficiency": 10}], "Proficiency must be a whole number from 0 to 9"),
        ([GRENADIERS[0]] * 2, "I/77 is there twice"),
        ([{"strength": 1}] * 25, "at most 24 units"),
        ("I/77", "a list of at most"),
    ],
)
def test_bad_units_are_named(attackers, why):
    with pytest.raises(HexfrontError, match=why):
        assaulting().fill(SHEET, attackers=attackers, defenders=RIFLES)


def test_a_result_waits_through_a_download_and_a_damaged_one_is_passed_over():
    table = assaulting()
    table.fill(SHEET, **USUAL, attacker_roll=40, defender_roll=10)
    assert "Attackers: I/77 (6), II/77 (6)" in export.as_text(table.referee)
    stored = msgspec.json.decode(record.to_bytes(table.referee.record))
    table.referee = actions.reopen(record.from_bytes(msgspec.json.encode(stored)))
    assert asked(table)[0] == "attacker-hits"
    for damage in (
        {"result": {"side": "german", "turn": 9, "stacks": {}}},
        {"result": 3},
        {"inputs": {"attackers": [1]}},
    ):
        entries = [stored["entries"][0], stored["entries"][1] | damage]
        table.referee = actions.reopen(record.from_bytes(msgspec.json.encode(stored | {"entries": entries})))
        assert SHEET in table.forms()
        assert view.tray(table.referee, "german attackers")
