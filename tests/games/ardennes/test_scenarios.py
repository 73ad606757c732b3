"""The three scenarios' orders of battle, set-ups and objectives."""

from collections import Counter, defaultdict

import pytest

from hexfront.scenario.opening import find_scenario

HIGH_WATER_MARK = (
    *("Büllingen", "St Vith", "Vielsalm", "Baraque de Fraiture", "Manhay", "Houffalize", "La Roche"),
    *("Clervaux", "Wiltz", "Diekirch", "Echternach", "St Hubert", "Rochefort", "Celles"),
)


@pytest.fixture(scope="module", params=["ardennes", "ardennes-january", "ardennes-st-vith"])
def scenario(request):
    return find_scenario(request.param)


@pytest.fixture(scope="module")
def campaign():
    return find_scenario("ardennes")


def flags(counter):
    return counter.traits.get("flags", "").split()


def members(scenario, formation):
    return [c for c in scenario.counters.values() if c.formation == formation]


def regiments(counters):
    return [c for c in counters if c.kind == "combat" and c.size != "battalion"]


def worth(scenario, places):
    return sum(scenario.objectives.get(scenario.map.find(place), 0) for place in places)


def behind_the_line(scenario, side):
    """All that a side reaches from its sources without meeting an enemy or its zone of control."""
    board = scenario.map
    enemies = {c.hex for c in scenario.counters.values() if c.hex and c.side != side}
    closed = enemies.union(*(board.neighbours[hex] for hex in enemies))
    found = fringe = set(scenario.sources[side]) - closed
    while fringe := {to for hex in fringe for to in board.neighbours[hex]} - closed - found:
        found = found | fringe
    return found


def test_the_set_up_keeps_the_stacking_limit(scenario):
    stacks = defaultdict(list)
    for counter in scenario.counters.values():
        if counter.hex:
            stacks[counter.hex].append(counter)
    for hex, stack in stacks.items():
        assert len({(c.side, "british" in flags(c)) for c in stack}) == 1, hex
        assert len(stack) <= 3, hex
        assert sum(c.size != "battalion" and c.kind != "artillery" for c in stack) <= 2, hex


def test_the_front_is_continuous(scenario):
    for side in scenario.sides:
        rear = behind_the_line(scenario, side)
        assert rear
        assert rear.isdisjoint(scenario.sources[scenario.enemy(side)]), side


def test_the_germans_hold_the_places_behind_their_line(scenario):
    assert behind_the_line(scenario, "german") & set(scenario.map.places) <= set(scenario.held)
    assert not behind_the_line(scenario, "allied") & set(scenario.held)


def test_sources_are_roads_on_the_edge(scenario):
    board = scenario.map
    for hex in (*scenario.sources["german"], *scenario.sources["allied"], *scenario.regions.get("exits", ())):
        assert len(board.neighbours[hex]) < 6, hex
        assert any("road" in board.between(hex, to) for to in board.neighbours[hex]), hex


def test_every_unit_has_one_way_into_play(scenario):
    last = 94 if scenario.turns == 36 else scenario.turns
    for c in scenario.counters.values():
        released = c.side == "german" and "reserve" in flags(c)
        assert [bool(c.hex), bool(c.turn), released, "paradrop" in flags(c)].count(True) == 1, c.id
        if c.turn or released:
            assert scenario.entries[c.entry].side == c.side, c.id
            assert released or scenario.first_turn < c.turn <= last, c.id


def test_no_two_divisions_look_alike(scenario):
    parents = {formation.parent for formation in scenario.formations.values()}
    looks = Counter((f.colour, f.band) for f in scenario.formations.values() if f.id not in parents)
    assert max(looks.values()) == 1


def test_the_campaign_has_250_units_each_with_its_own_name(campaign):
    names = [(counter.side, counter.name) for counter in campaign.counters.values()]
    assert len(set(names)) == len(names) >= 250


def test_the_units_that_the_aid_names(campaign):
    counters = campaign.counters
    assert (counters["jdpz"].turn, counters["jdpz"].entry) == (3, "d1027")
    assert "paradrop" in flags(counters["vdh"])
    assert "infiltrator" in flags(counters["150pzb"])
    for formation in ("82-airborne", "101-airborne", "panzer-lehr"):
        assert len(regiments(members(campaign, formation))) == 4
    for formation in ("4-armored", "9-armored", "28-infantry"):
        assert len(regiments(members(campaign, formation))) == 3
    assert len(members(campaign, "10-armored")) == 3
    assert sorted(c.turn or 1 for c in members(campaign, "560-vg")) == [1, 1, 13]


def test_the_allied_strategic_reserve(campaign):
    engineers = [campaign.counters[f"{number}eng"] for number in (342, 354, 366, 392, 1308, 1313)]
    others = [c for id in ("11-armored", "17-airborne", "french") for c in members(campaign, id)]
    reserve = {c.id for c in campaign.counters.values() if c.side == "allied" and "reserve" in flags(c)}
    assert reserve == {c.id for c in engineers + others}


@pytest.mark.rule("A10", "A10a")
@pytest.mark.parametrize(("id", "column"), [("ardennes", "58"), ("ardennes-st-vith", "51")])
def test_the_east_entry_is_every_road_of_the_east_edge(id, column):
    scenario = find_scenario(id)
    roads = {hex for side, features in scenario.map.hexsides.items() if "road" in features for hex in side}
    assert set(scenario.entries["east"].hexes) == {hex for hex in roads if hex.startswith(column)}
    assert set(scenario.entries["east"].hexes) <= set(scenario.sources["german"])


def test_every_victory_check_of_the_campaign_can_go_either_way(campaign):
    assert worth(campaign, campaign.held) == 0
    assert worth(campaign, HIGH_WATER_MARK) <= 20
    meuse = ("Sedan", "Givet", "Dinant", "Namur", "Andenne", "Huy", "Liège")
    everything = sum(campaign.objectives.values())
    assert 12 < everything - worth(campaign, meuse) <= 20  # enough to play on at turn 20, and not to win
    assert everything + 5 >= 34  # AH23: the crossing


def test_january_opens_on_the_bulge_with_worn_units(campaign):
    january = find_scenario("ardennes-january")
    held = {january.map.places[hex] for hex in january.held}
    assert (january.first_turn, january.turns) == (37, 94)
    assert held >= {"St Vith", "Houffalize", "La Roche", "St Hubert", "Wiltz"}
    assert held.isdisjoint({"Bastogne", "Marche", "Rochefort", "Manhay", "Malmédy", "Echternach"})
    assert worth(january, held) > 20
    assert not members(january, "10-armored")
    germans = regiments(c for c in january.counters.values() if c.side == "german")
    assert sum(c.steps < c.full_steps for c in germans) > len(germans) / 2
    assert all(c.attack == campaign.counters[id].attack for id, c in january.counters.items())


def test_st_vith_fits_an_evening_and_asks_for_more_than_history():
    evening = find_scenario("ardennes-st-vith")
    assert 40 <= len(evening.counters) <= 60
    assert 8 <= evening.turns <= 12
    history = worth(evening, ("Schönberg", "Recht", "St Vith", "Houffalize"))
    assert history < evening.settings.points_to_win < sum(evening.objectives.values())
