"""The model, held to the rules on generated positions.

It is exact for where a unit in supply can go in Königsberg, and in the Ardennes short of a march; for the
supply area in both, on a map with no friendly edge; and for a plain attack, with no support, works or special
shift. It is not exact for the rest, nor for Wacht, whose contact, modes and HQ supply it only imitates. Even
so, the move in hand has the rules' own hexes and odds: only the moves after it are rough.
"""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexfront.ai.fitted import file_for
from hexfront.ai.loading.forces import Forces
from hexfront.ai.loading.running import load, run
from hexfront.ai.loading.tables import expectations
from hexfront.ai.model.layout import NEVER
from hexfront.ai.plan import Plan, Prices
from hexfront.ai.player import desk_for
from hexfront.board.grid import Grid
from hexfront.engine.match import Match, position_of
from hexfront.engine.seat import Seat
from hexfront.engine.state import State
from hexfront.mechanics.combat.attack import Attack
from hexfront.mechanics.ground import NORMAL
from hexfront.mechanics.supply import trace
from hexfront.scenario.opening import find_scenario
from tests.games.ardennes import kit as ardennes
from tests.games.konigsberg import kit as konigsberg
from tests.table import along

HEXES = [hex for hex in Grid(12, 12).labels() if hex not in ("0101", "1212")]
COUNTRY = {
    "konigsberg": (
        ("woods", "swamp", "town", "defence-line"),
        ("road", "minor-river", "major-river", "road major-river"),
    ),
    "ardennes": (
        ("woods", "forest", "rough", "town"),
        ("road", "minor-river", "major-river", "road minor-river"),
    ),
}


@st.composite
def positions(draw, game, beside=False):
    """The first side is to move. Its units are a, b and c; with `beside`, a touches x."""
    terrains, features = COUNTRY[game]
    chance = draw(st.randoms(use_true_random=True))
    terrain = {hex: chance.choice(terrains) for hex in chance.sample(HEXES, 70)}
    hexsides = along(" ".join(f"{x:02}05" for x in range(1, 13)), "road") | ardennes.ROAD
    for hex in chance.sample([hex for hex in HEXES if hex[2:] != "12"], 40):
        hexsides[hex, f"{int(hex) + 1:04}"] = chance.choice(features)
    hexes = chance.sample([h for h in HEXES if "03" <= h[:2] <= "09" and "03" <= h[2:] <= "09"], 6)
    if beside:
        hexes = [hexes[0], "1102", "1103", f"{int(hexes[0]) + 1:04}", "0111", "0112"]
    kit = konigsberg if game == "konigsberg" else ardennes
    sides = (kit.soviet, kit.german) if game == "konigsberg" else (kit.german, kit.allied)
    units = [
        sides[id in "xyz"](
            id,
            hex,
            attack=f"{chance.randint(4, 30)} 1",
            defence=f"{chance.randint(2, 8)} 1",
            move=chance.randint(1, 8),
            mobility=chance.choice(("foot", "mech")),
        )
        for id, hex in zip("abcxyz", hexes, strict=True)
    ]
    return (kit.moving if game == "konigsberg" else kit.table)(
        *units, terrain=terrain, hexsides=hexsides
    ).position


def planned(position):
    """The model once it has planned the move by itself, with every unit of the side called up."""
    desk = desk_for(position.rules, "colonel")
    forces = Forces(desk.terrain, position, position.scenario.sides[0])
    everyone = {"chance": np.ones(len(forces.groups)), "span": np.full(len(forces.groups), 99)}
    run(model := load(forces, everyone), desk.fitted.weights, 0)
    return desk.staff, forces, model


@pytest.mark.parametrize("game", COUNTRY)
@settings(max_examples=12)
@given(data=st.data())
def test_its_reach_and_its_supply_area_are_those_of_the_rules(game, data):
    position = data.draw(positions(game))
    (staff, forces, model), hexes = planned(position), position.map.hexes
    area = trace(position, forces.side, staff.rules.house.supply_range).area
    assert [hexes[at] for at in np.flatnonzero(model["supply"][: len(hexes)] < NEVER)] == sorted(area.hexes())
    for unit in "abc":
        number = forces.number[unit]
        posts = {
            hexes[at] for at in model["post_hex"][model["posts_from"][number] : model["posts_to"][number]]
        }
        normal, anyhow = (
            {
                position.hex_of(unit),
                *(h for mode in modes for h in staff.rules.movement.within(position, unit, mode)),
            }
            for modes in ([NORMAL], [way.mode for way in staff.ways(position, unit)])
        )
        if not model["cut_off"][number]:
            assert posts == anyhow if game == "konigsberg" else normal <= posts <= anyhow


@pytest.mark.parametrize("game", COUNTRY)
@settings(max_examples=12)
@given(data=st.data())
def test_what_it_expects_of_an_attack_is_what_the_rules_show(game, data):
    position = data.draw(positions(game, beside=True))
    staff, forces, model = planned(position)
    here, there = staff.at([position.hex_of("a"), position.hex_of("x")])
    part = model["part"][int(staff.is_mech("a")), here, model["around"][here].tolist().index(there)]
    odds = position.counters["a"].attack[0] * part / position.counters["x"].defence[0]
    column = model["column"][int(min(odds, 13) * 12 + 1e-3)]
    expected = model["expected"][model["table"][position.state.turn, 0], model["kind"][there], column]
    if results := staff.outcomes(position, Attack(forces.side, position.hex_of("x"), ("a",))):
        assert expected == pytest.approx(expectations(np.array(results, float), staff.terms), abs=1e-6)


@pytest.mark.parametrize(
    ("id", "options"),
    [
        ("konigsberg-gumbinnen", ()),
        ("konigsberg-gumbinnen", ("fog",)),
        ("ardennes-st-vith", ()),
        ("wacht-skyline", ("fog",)),
    ],
)
def test_prices_and_forces_that_are_kept_up_to_date_are_those_of_a_fresh_plan(id, options):
    match, chance = Match.start(find_scenario(id), 4, options), random.Random(4)
    _, terrain, fitted, _ = desk_for(match.rules, "colonel")
    while match.to_act and match.number < 400:
        if chance.random() < 0.15:
            position, side = Seat(match).position, match.to_act
            kept, prices = Forces(terrain, position, side), Prices.of(terrain, fitted, position, side)
            terrain.muster = None
            anew = position_of(match.rules, match.options, State(position.state.snapshot()))
            plan = Plan(Forces(terrain, anew, side), fitted, {})
            assert prices == (plan.weights, plan.future)
            assert kept.units == plan.forces.units
            np.testing.assert_equal(kept.arrays, plan.forces.arrays)
        match.apply(chance.choice(match.legal_actions()))


def played_forward(table, moves, seed):
    """Where each unit then stands in the model, or None, and its steps."""
    desk, position = desk_for(table.position.rules, "colonel"), table.position
    forces = Forces(desk.terrain, position, "german")
    run(model := load(forces, {"seed": seed}), desk.fitted.weights, moves)
    hexes = [*position.map.hexes, None]
    return {unit: (hexes[model["at"][at]], model["steps"][at]) for unit, at in forces.number.items()}


@pytest.mark.parametrize(("turn", "deepest"), [(26, 3), (27, 1)])
def test_its_advance_stays_behind_the_retreat_and_stops_short_in_deep_snow(turn, deepest):
    """The tanks cannot move but by advancing: their way is one hex wide."""
    edges = {hex: "off-map" for hex in HEXES if hex[:2] in ("04", "06")}
    tanks = ardennes.german("tanks", "0504", attack="60 30", mobility="mech", move=1)
    line = ardennes.allied("line", "0505", defence="1 1 1 1 1 1", attack="1 1 1 1 1 1")
    settings = "turns = 36\nobjectives = { 0507 = 9 }\n"
    table = ardennes.table(tanks, line, terrain=edges, hexsides=ardennes.ROAD, settings=settings, turn=turn)
    rows = [
        [int(hex[2:]) for hex, _ in map(played_forward(table, 1, seed).get, ("tanks", "line"))]
        for seed in range(20)
    ]
    assert all(advanced < retreated for advanced, retreated in rows)
    assert max(rows)[0] - 4 == deepest


@pytest.mark.parametrize(("ring", "wears"), [((), False), (("1106", "1108"), True)])
def test_it_wears_away_a_unit_that_is_isolated_and_not_one_that_is_only_far_from_a_road(ring, wears):
    units = [ardennes.allied(f"a{hex}", hex, move=0) for hex in ("0512", *ring)]
    stray = ardennes.german("stray", "1107", move=0)
    settings = "turns = 36\nobjectives = { 0511 = 9 }\n"
    table = ardennes.table(stray, *units, hexsides=ardennes.ROAD, settings=settings, turn=5)
    assert any(played_forward(table, 12, seed)["stray"][1] < 2 for seed in range(5)) == wears


def test_a_scenario_is_played_by_weights_of_its_own_only_if_it_has_them():
    names = [file_for(find_scenario(id)).name for id in ("ardennes", "ardennes-january")]
    assert names == ["weights.toml", "ardennes-january.toml"]
