"""Each kind of order and each stance in a small position, with the staff's plan and its notices."""

from functools import cache

import pytest

from hexfront.ai.command import Command, opens_move
from hexfront.ai.concerns import concerned, subject
from hexfront.ai.orders.notices import notices
from hexfront.ai.orders.preview import staff_plan
from hexfront.ai.player import Computer
from hexfront.engine.decisions import DONE
from hexfront.engine.match import Match
from hexfront.engine.seat import Seat
from hexfront.games.wacht.rules.combat.results import Hits
from hexfront.record.commanders import branch
from hexfront.scenario.opening import find_scenario
from hexfront.scenario.orders import NO_ORDERS, read_order
from tests.games.ardennes import kit as ardennes
from tests.games.classic import kit as classic
from tests.games.konigsberg import kit as konigsberg
from tests.games.wacht import table as wacht
from tests.table import Table, broad_sources

TANKS, STANCES = ("a", "b", "c"), ("cautious", "normal", "all-costs")


class Player:
    """Hands over a whole side. The enemy stands still."""

    def __init__(self, table, *texts, side="german"):
        self.table, self.side, self.orders, self.taken = table, side, NO_ORDERS, []
        self.scenario = scenario = table.match.scenario
        self.formations = [id for id, each in scenario.formations.items() if each.side == side]
        for text in texts:
            self.orders = self.orders.giving(
                read_order(scenario, text).given(scenario, side, table.state.turn)
            )

    def change(self, **changes):
        self.orders = self.orders.changing(self.scenario, self.side, self.table.state.turn, **changes)
        return self

    def play(self, turns=1, until=None, level="colonel"):
        match, general, end = self.table.match, Computer(level), self.table.state.turn + turns
        while match.to_act and match.state.turn < end and match.decision.kind() != until:
            legal = match.legal_actions()
            if match.to_act == self.side:
                self.taken.append(general.choose(Command(match, self.formations, self.orders)))
            match.apply(self.taken[-1] if match.to_act == self.side else DONE if DONE in legal else legal[0])
        return self

    def plan(self):
        return staff_plan(self.table.match, self.formations, self.orders)

    def notices(self):
        found = notices(self.table.match, self.side, self.formations, self.orders)
        return [(notice.formation, notice.kind) for notice in found]

    def hexes(self, units=TANKS):
        return [self.table.hex(unit) for unit in units]

    def away(self, hex, units=TANKS):
        return [self.scenario.map.distance(hex, each) for each in self.hexes(units)]

    def did(self, verb):
        return [action.target for action in self.taken if action.verb == verb]


@cache
def _bulge():
    tanks = [ardennes.german(id, "0502", "panzer", attack="9 5", move=4, mobility="mech") for id in "ab"]
    return ardennes.table(
        *tanks,
        ardennes.german("c", "0503", "panzer", attack="9 5", move=4, mobility="mech"),
        ardennes.allied("x", "0506", "us", defence="4 2"),
        *(ardennes.allied(id, hex, "guards") for id, hex in (("y", "1212"), ("z", "1112"))),
        turn=3,
        settings='objectives = { "0509" = 1, "0803" = 3 }\n',
        sources=broad_sources(german="..01", allied="..12"),
        hexsides=ardennes.ROAD
        | ardennes.along("0502 0402 0303 0203 0204 0205 0206 0207 0208 0209 0210", "road"),
    ).match


def bulge(*orders, **hexes):
    """Three panzer regiments on a road that `x` blocks. A richer town, 0803, lies open to the east."""
    table = ardennes.ArdennesTable.__new__(ardennes.ArdennesTable)
    table.match = _bulge().copy()
    with table.editing() as play:
        for unit, hex in hexes.items():
            play.move(unit, [hex])
    return Player(table, *orders)


@pytest.mark.parametrize("level", ["colonel", "general"])
def test_an_attack_clears_its_axis_takes_its_objective_and_then_holds_it(level):
    player = bulge("panzer attack 0503 > 0509").play(4, level=level)
    assert player.did("attack")[0] == "0506"
    assert "0803" not in player.did("move") + player.did("advance")
    assert min(player.away("0509")) == 0
    assert max(player.away("0509")) <= 1
    assert ("panzer", "done") in player.notices()


@pytest.mark.parametrize(("boundary", "takes"), [("1001 > 1012", True), ("0601 > 0612", False)])
def test_an_attack_takes_a_town_off_its_axis_only_within_its_boundaries(boundary, takes):
    player = bulge(f"panzer attack 0503 > 0509 left {boundary} right 0201 > 0212").play(3, level="general")
    assert ("0803" in player.did("move")) == takes


def test_an_attack_does_not_turn_aside_for_an_easier_target():
    player = bulge("panzer attack 0509", a="0505", b="0505", c="0605", x="0806")
    assert not player.plan().attacks
    assert all(hex[2:] > "05" for hex in player.play().hexes())


def test_a_line_is_held_along_its_length_and_nothing_in_front_of_it_is_attacked():
    player = bulge("panzer hold 0305 0505 0705").play(2)
    columns = sorted(int(hex[:2]) for hex in player.hexes())
    assert all(hex in ("0305", "0404", "0405", "0505", "0604", "0605", "0705") for hex in player.hexes())
    assert columns[0] < 5 < columns[2]
    assert not player.did("attack")
    assert not player.notices()


@pytest.mark.parametrize(("stance", "attacks"), [("normal", ["0505"]), ("cautious", [])])
def test_a_line_that_is_broken_into_is_restored_unless_the_order_is_cautious(stance, attacks):
    player = bulge(f"panzer hold 0305 0505 0705 {stance}", a="0404", b="0604", c="0504", x="0505")
    assert [attack.target for attack in player.plan().attacks] == attacks


def test_falling_back_breaks_contact_and_ends_on_the_line():
    player = bulge("panzer fall back to 0303 0703", a="0505", b="0405", c="0605")
    assert not player.notices()
    player.play(2)
    assert {hex[2:] for hex in player.hexes()} <= {"02", "03"}
    assert not player.did("attack")
    assert player.notices() == [("panzer", "done")]


def test_a_move_goes_by_road_in_march_mode_and_keeps_clear_of_the_enemy():
    player = bulge("panzer move 0203 > 0209").play(3)
    assert player.did("march")
    assert not player.did("attack") + player.did("forced")
    assert all(player.scenario.map.distance(hex, "0506") > 1 for hex in player.did("move"))
    assert max(player.away("0209")) <= 1
    assert ("panzer", "done") in player.notices()


def test_a_reserve_stands_back_from_the_enemy_or_goes_where_it_is_told():
    player = bulge("panzer reserve", a="0505").play()
    assert min(player.away("0506")) >= 3
    assert player.hexes("bc") == ["0502", "0503"]
    assert max(bulge("panzer reserve 0802").play(2).away("0802")) <= 1


@pytest.mark.parametrize(
    ("defenders", "second", "stances"),
    [("x", "0409", STANCES), ("xy", "0409", STANCES[1:]), ("xy", "0102", STANCES[2:])],
    ids=["4-1", "2-1", "1-1"],
)
def test_the_bolder_the_stance_the_poorer_the_odds_that_it_accepts(defenders, second, stances):
    def attacks(stance):
        player = bulge(f"panzer attack 0510 {stance}", **dict.fromkeys(defenders, "0510"), a="0509", b=second)
        player.table.do("done")
        return player.plan().attacks

    assert tuple(filter(attacks, STANCES)) == stances


def test_the_plan_is_what_the_staff_then_does_and_showing_it_rolls_no_die():
    player = bulge("panzer attack 0503 > 0509")
    match, before = player.table.match, player.table.state.digest()
    plan, general = player.plan(), Computer()
    assert match.state.digest() == before
    while (action := general.choose(Command(match, player.formations, player.orders))).verb != "commit":
        match.apply(action)
    assert {move.unit: move.destination for move in plan.moves} == dict(
        zip(TANKS, player.hexes(), strict=True)
    )
    assert all(move.path[0] in ("0502", "0503") for move in plan.moves)
    (attack,) = plan.attacks
    assert (attack.target, attack.attackers) == ("0506", match.decision.attack.attackers)
    assert attack.odds == player.table.preview.column


def test_any_part_of_the_plan_can_be_changed_and_the_staff_does_the_rest():
    player = bulge("panzer attack 0503 > 0509").change(posts=[("a", "0303")], keep=["b"])
    ends = {move.unit: move.destination for move in player.plan().moves}
    assert (ends["a"], ends.keys()) == ("0303", {"a", "c"})
    match, general = player.table.match, Computer()
    while (seat := Command(match, player.formations, player.orders)).legal_actions():
        match.apply(general.choose(seat))
    assert player.hexes() == ["0303", "0502", ends["c"]]
    assert "select b" in player.table.legal
    assert not bulge("panzer attack 0503 > 0509").change(spare=["0506"]).play().did("attack")


def test_a_unit_that_the_player_has_moved_stays_there():
    player = bulge("panzer attack 0503 > 0509")
    player.table.do("select c", "move 0504")
    assert player.play(until="combat").hexes("c") == ["0504"]


@pytest.mark.parametrize(
    ("order", "hexes", "kind"),
    [
        ("panzer move 0506", {}, "impossible"),
        ("panzer attack 1211, until turn 3", {"a": "0101", "b": "0101", "c": "0201"}, "impossible"),
        ("panzer hold 0805 1205", {"x": "0905", "y": "1105"}, "impossible"),
        ("panzer hold 0109", {"a": "0109", "b": "0109", "c": "0110", "x": "0307", "y": "0310"}, "endangered"),
        ("panzer hold 0111", {"a": "0111", "b": "0111", "c": "0112", "x": "0109", "y": "0311"}, "cut-off"),
    ],
)
def test_the_staff_comes_back_with_bad_news(order, hexes, kind):
    assert bulge(order, **hexes).notices() == [("panzer", kind)]


@cache
def _skirmish():
    infantry = [wacht.unit("g1", "0605", formation="g-reg"), wacht.unit("g2", "0609", formation="g-reg2")]
    hqs = {"g-div": "0910", "g-corps": "1011", "g-army": "1111"}
    return wacht.Wacht(*infantry, wacht.gun("g3", "0708"), wacht.unit("u1", "0604"), hqs=hqs)


def test_a_rest_takes_a_unit_out_of_contact_and_ends_its_fatigue():
    table = _skirmish().copy().set("g1", fatigue=1).at("modes")
    player = Player(table, "g-div rest").play(6)
    assert min(player.away("0604", ["g1"])) > 1
    assert not player.did("attack") + player.did("fire") + player.did("all")
    assert "fatigue" not in table.state.units["g1"].status
    assert ("g-div", "done") in player.notices()


def test_a_wacht_line_in_contact_digs_in_and_makes_no_assault():
    player = Player(_skirmish().copy().at("designation"), "g-div hold 0605 0609").play(2)
    assert player.hexes(["g1"]) == ["0605"]
    assert player.did("all") + player.did("select")
    assert not player.did("attack")


def test_a_lower_order_comes_before_a_higher():
    player = Player(_skirmish().copy().at("modes"), "g-corps move 1005", "g-reg2 move 0309").play(2)
    assert max(player.away("1005", ["g1"]) + player.away("0309", ["g2"])) <= 1


@pytest.mark.parametrize(("stance", "verb"), [("cautious", "retreat 1"), ("all-costs", "retreat 0")])
def test_the_stance_decides_between_ground_and_losses(stance, verb):
    player = Player(_skirmish().copy().at("modes"), f"g-reg hold 0605 {stance}")
    with player.table.editing() as play:
        play.push(Hits("german", ("g1",), "0604", 1))
    assert str(Computer().choose(Command(player.table.match, player.formations, player.orders))) == verb


def test_an_attack_closes_up_before_dawn_when_every_battalion_is_in_prepared_assault():
    table = Table(find_scenario("wacht-skyline"))
    player, start = Player(table, "26-vg attack Hosingen"), table.state.units
    player.play()
    battalions, away = ("ii-77-gr", "i-78-gr", "ii-78-gr"), table.match.scenario.map.distance
    assert all(away(table.hex(unit), "6946") < away(start[unit].hex, "6946") for unit in battalions)


def test_corps_guns_wait_for_their_date_and_say_so_and_then_go_by_truck():
    table = Table(find_scenario("wacht-skyline"))
    player = Player(table, "15-vwb move Neuerburg", "xlvii-corps reserve", "lxxxv-corps reserve")
    found = notices(table.match, "german", player.formations, player.orders)
    (notice,) = (each for each in found if each.formation == "15-vwb")
    assert notice.kind == "held"
    assert notice.text.endswith("may not come out of it until 17 AM [W57].")
    assert ("15-vwb", "done") in player.play(7).notices()


@pytest.mark.parametrize(("taker", "attached"), [("army", ["t"]), ("other", [])])
def test_an_independent_unit_in_an_objective_is_not_attached_to_another_formation(taker, attached):
    spare = [konigsberg.soviet(id, "0909", "3rd-front", attack="1 1") for id in "uv"]
    spare += [konigsberg.soviet(id, "0910", "3rd-front", attack="1 1") for id in "wx"]
    troops = (
        konigsberg.soviet("a", "0605"),
        konigsberg.soviet("b", "0907", "other"),
        konigsberg.hq("c", "1007", "other"),
    )
    table = konigsberg.table(
        konigsberg.soviet("t", "0505", "3rd-front"), *troops, *spare, konigsberg.german("d", "0102")
    )
    konigsberg.draw(table, "army")
    player = Player(table, f"{taker} attack 0505", side="soviet").play(until="movement")
    assert player.did("attach")
    assert [unit for unit in player.did("attach") if unit == "t"] == attached


def test_rules_that_are_only_data_take_orders_too():
    units = classic.red("a", "0305", attack="12 6"), classic.blue("x", "0505", defence="1 1")
    assert Player(classic.table(*units), "red attack 0305 > 0805", side="red").play().did("attack") == [
        "0505"
    ]
    assert not Player(classic.table(*units), "red hold 0405", side="red").play().did("attack")


@pytest.mark.parametrize("kept", ["18-vg", "293-gr"])
def test_with_one_wacht_formation_by_hand_only_its_decisions_are_asked(kept):
    """For the night attack and the morning after it. The player takes the first action that is theirs."""
    match, general, enemy = (
        Match.start(find_scenario("wacht-st-vith"), 1),
        Computer("colonel"),
        Computer("greedy"),
    )
    handed = match.scenario.formations.keys() - branch(match.position, kept)
    asked, answered, acted = set(), set(), None
    while match.state.turn < 3:
        decision, position = match.decision, match.position
        if match.to_act != "german":
            match.apply(enemy.choose(Seat(match)))
        elif (seat := Command(match, handed)).legal_actions():
            action = general.choose(seat)
            assert action.target not in seat.withheld or decision.kind() == "drafts"
            answered.add(decision.kind())
            match.apply(action)
        else:
            own = [a for a in match.legal_actions() if seat.withheld & {*concerned(position, decision, a)}]
            # Whoever gives the last order of a step also ends it, so that it can still be undone.
            assert own or seat.withheld & {*subject(position, decision)} or acted == match.state.segment
            asked.add(decision.kind())
            acted = match.state.segment
            match.apply(
                own[0] if own else DONE if DONE in match.legal_actions() else match.legal_actions()[0]
            )
    assert asked >= {"modes", "moves", "going"}
    assert answered >= {"modes", "moves", "designation", "fire-plan", "mission", "assaults"}


def test_a_move_opens_where_its_modes_are_set():
    assert opens_move(_skirmish().copy().at("modes").match)
    assert not opens_move(_skirmish().copy().at("tactical-movement").match)


@pytest.mark.parametrize("hex", ["1110", "0604"], ids=["out of touch", "ahead of its troops"])
def test_an_hq_goes_where_it_is_sent(hex):
    troops = [konigsberg.soviet(f"s{n}", f"080{n}", move=1, attack="9 5") for n in range(2, 6)]
    table = konigsberg.moving(
        *troops, konigsberg.hq("hq", "0904", "army", range=3) | {"move": 9}, konigsberg.german("x", "0204")
    )
    player = Player(table, side="soviet").change(posts=[("hq", hex)])
    assert [move.destination for move in player.plan().moves if move.unit == "hq"] == [hex]
