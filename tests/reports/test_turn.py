"""A turn's report: on small tables, whose outcome is worked out from the charts, and in every game."""

from collections import Counter
from itertools import accumulate, pairwise
from pathlib import Path

import pytest

from hexfront.engine.log import replayed
from hexfront.engine.state import CONTROL, ELIMINATED, TALLY
from hexfront.errors import HexfrontError
from hexfront.mechanics.ground import BLOWN, BRIDGES
from hexfront.mechanics.isolation import ISOLATED
from hexfront.mechanics.supply import OUT_OF_SUPPLY
from hexfront.record import savefile
from hexfront.reports.events import read_period
from hexfront.reports.situation import Situation, situation_at
from hexfront.reports.turn import SideTally, report_of, report_since, turn_report, turns_of
from tests.games.konigsberg.kit import attack, fighting, german, hq, moving, soviet
from tests.reports.kit import LAYOUT, happen, table

SAVES = Path(__file__).parents[1] / "saves"
FOG = {"options": ["fog"]}


def watching(game, side=None):
    """Gives the report from here on. The kit's jumps are not in the record, so it starts from the table."""
    start, number = Situation(game.position, side), game.match.number
    return lambda: report_of(read_period(start, game.match.entries(number + 1)), 1, is_over=False)


def told(report):
    return {each.name: [line.text for line in each.lines] for each in report.formations}


def test_an_attack_that_destroys_its_defender():
    game = fighting(soviet("a", "0605", attack="28 3"), german("d", "0505"), **LAYOUT)
    report = watching(game)
    attack(game, "0505", die=6)  # 7-1, D3r2
    assert told(report())["Army"] == ["Is attacking Corps near Goldap"]
    game.do("advance a")
    assert told(report()) == {
        "Corps": ["Lost 2 steps near Goldap, with D eliminated", "Was driven from 1 hex near Goldap"],
        "Army": ["Dislodged Corps near Goldap", "Advanced 1 hex north-west, and is near Goldap"],
    }
    assert report().tallies == [SideTally("soviet", 1, 0, 0, 0, 0), SideTally("german", 0, 0, 2, 1, 0)]
    assert [line.hexes for line in report().headlines] == [("0505",)] * 3
    assert report().summary == "1 combat, German troops lost 2 steps"


def test_an_attack_that_fails():
    game = fighting(soviet("a", "0605", attack="2 1"), german("d", "0505"), **LAYOUT)
    report = watching(game)
    attack(game, "0505", die=1).do("retreat 0705")  # 1-2, A1r
    assert told(report())["Army"][:2] == [
        "Attacked Corps near Goldap, and was held off",
        "Lost 1 step near Goldap",
    ]
    assert told(report())["Corps"] == ["Held against 1 attack near Goldap"]


def test_an_objective_comes_before_all_else_and_is_put_down_to_its_taker():
    game = moving(soviet("a", "0805"), german("d", "0210"), **LAYOUT)
    report = watching(game)
    happen(game, lambda play: play.rules.eliminate(play, "d")).do("select a", "move 0405")
    first, second, *_ = report().headlines
    assert (first.who, first.text, first.hexes) == ("Army", "Took Goldap (3 points)", ("0405",))
    assert second.kind == "eliminated"
    assert [each.name for each in report().formations] == ["Army", "Corps"]
    assert "Advanced 4 hexes west, and is at Goldap" in told(report())["Army"]


def test_a_unit_far_from_its_formation_does_not_speak_for_it():
    rest = [soviet(id, hex) for id, hex in zip("bcd", ("0905", "0906", "0907"), strict=True)]
    game = moving(soviet("a", "0805"), *rest, german("x", "0210"), **LAYOUT)
    report = watching(game)
    game.do("select a", "move 0405")
    assert "Pushed A 4 hexes west, to a position at Goldap" in told(report())["Army"]


def test_supply_lost_and_regained():
    game = table(german("a", "0405"), german("b", "0405"), hq("c", "0405", "corps"), german("d", "0905"))

    def mark(units, status, value):
        number = game.match.number
        happen(game, lambda play: [play.mark(unit, status, value) for unit in units])
        return told(report_since(game.match, "german", number))["Corps"]

    assert mark("abc", ISOLATED, True) == ["3 units cut off at Goldap"]
    assert mark("d", OUT_OF_SUPPLY, True) == ["D out of supply at Filipów"]
    lull = read_period(Situation(game.position, None), [])
    assert told(report_of(lull, 1, is_over=True)) == {"Corps": ["3 units still cut off at Goldap"]}
    assert mark("abc", ISOLATED, False) == ["3 units no longer cut off at Goldap"]
    assert mark("d", OUT_OF_SUPPLY, False) == ["D back in supply at Filipów"]


def test_what_no_formation_did():
    def change(play):
        play.write(BRIDGES, "0405-0406", BLOWN)
        play.rules.capture(play, "soviet", "0905")

    game = happen(table(german("d", "0210"), hexsides={("0405", "0406"): "minor-river road"}), change)
    assert told(turn_report(game.match, None)) == {
        "Soviet troops": ["Took Filipów"],
        "": ["1 bridge blown near Goldap"],
    }


def test_fog_keeps_from_a_report_all_that_happens_under_a_stack():
    def reports(change):
        game = table(german("g", "0505"), german("h", "0708"), german("z", "0505"), **FOG)
        happen(game, change)
        return [turn_report(game.match, side) for side in ("soviet", None, "german")]

    def slip_away(play):
        play.move("z", ["0506", "0507", "0608", "0708"])
        play.set_steps("z", 1)
        play.mark("z", ISOLATED, True)

    *outsiders, owner = reports(slip_away)
    assert outsiders == reports(lambda play: None)[:2]
    assert {"Z cut off near Goldap", "Lost 1 step near Goldap"} <= {*told(owner)["Corps"]}


def test_under_fog_a_hidden_unit_takes_a_place_and_dies_unnamed_and_uncounted():
    def change(play):
        play.rules.occupy(play, "z", ["0905", "0805"])
        play.rules.eliminate(play, "y")

    units = soviet("a", "0805"), soviet("z", "1005", "other"), german("g", "0210"), german("y", "0210")
    game = happen(table(*units, **FOG), change)
    assert told(turn_report(game.match, "german"))["Soviet troops"] == ["Took Filipów"]
    # The dead pile shows who, but not where, nor how strong it was.
    assert told(turn_report(game.match, "soviet"))["Corps"] == ["Lost 1 step, with Y eliminated"]
    happen(game, lambda play: play.end("soviet", "K1", "Over"))
    after = told(turn_report(game.match, "german"))
    assert "Took Filipów" in after["Other Army"]
    assert told(turn_report(game.match, "soviet"))["Corps"] == [
        "Lost 2 steps around hex 0210, with Y eliminated"
    ]


def test_a_combat_under_fog_shows_what_the_whole_stack_loses():
    game = fighting(
        soviet("a", "0605", attack="56 3"), german("g", "0505"), german("z", "0505"), **LAYOUT, **FOG
    )
    report = watching(game, "soviet")
    attack(game, "0505", die=1).do("lose z")  # 7-1, D1r
    assert "Lost 1 step near Goldap" in told(report())["Corps"]


@pytest.mark.parametrize("save", ["1/konigsberg.placement", "1/ardennes.withdrawal", "1/wacht.onward"])
def test_the_turns_of_any_game_add_up_to_its_record(save):
    match = savefile.load(SAVES / f"format-{save}.hexfront")
    turns = dict(turns_of(match, situation_at(match, 0, None)))
    combats = [combat for period in turns.values() for combat in period.combats]
    assert len(combats) == TALLY.get(match.state, "combats") > 0
    assert all(combat.attackers and combat.defenders for combat in combats)
    dead = {loss.unit for period in turns.values() for loss in period.losses if loss.eliminated}
    assert dead >= {id for id, unit in match.state.units.items() if unit.box == ELIMINATED}
    lost = Counter()
    for before, after in pairwise(accumulate(match.entries(1), replayed, initial=match.at(0).state)):
        lost.update({id: max(0, unit.steps - after.units[id].steps) for id, unit in before.units.items()})
    assert sum(loss.steps for period in turns.values() for loss in period.losses) == lost.total()
    holders = dict(CONTROL.all(match.at(0).state))
    holders |= {capture.hex: capture.side for period in turns.values() for capture in period.captures}
    assert holders == CONTROL.all(match.state)
    for turn, period in turns.items():
        assert turn_report(match, None, turn).formations == report_of(period, turn, True).formations


def test_a_turn_or_a_side_that_the_game_lacks_is_named():
    match = table(german("d", "0505")).match
    with pytest.raises(HexfrontError, match="no report of turn 2: this game has turns 1 to 1"):
        turn_report(match, None, 2)
    with pytest.raises(HexfrontError, match="Unknown side 'swiss'"):
        turn_report(match, "swiss")
