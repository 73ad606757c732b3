"""The line that the defender chooses, and the rivers and bridges that he reckons with."""

import numpy as np
import pytest

from hexfront.ai.loading.forces import Forces
from hexfront.ai.loading.running import load, run, weights_for
from hexfront.ai.model.layout import LINE, NET
from hexfront.ai.model.weights import Weights
from hexfront.ai.player import terrain_for
from tests.games.ardennes.kit import allied, engineer, german, river, table
from tests.table import broad_sources

BROAD = broad_sources(german="..01", allied="..12")
DEFAULTS = Weights()
BLOWN = 'regions = { blown = ["0506", "0507"] }'


def position(*units, row=2, **more):
    """The Germans stand along a row, and the Allies are to move."""
    attackers = [german(f"g{n}", f"{n:02}{row:02}", attack="12 6", defence="8 4") for n in range(1, 13, 2)]
    return table(*attackers, *units, sources=BROAD, **more).at("allied", "movement", 5).position


def forces(position):
    return Forces(terrain_for(position.rules), position, "allied")


def played(position, weights=DEFAULTS, moves=0, seed=0):
    run(model := load(forces(position), {"seed": seed}), weights_for(weights, weights), moves)
    return model


def front(position, weights=DEFAULTS):
    model = played(position, weights)
    return {position.map.hexes[at] for at in model["front"][: model["frontage"]]}


def test_the_line_runs_from_edge_to_edge_between_the_enemy_and_home():
    board = (at := position(allied("x", "0608"), settings="objectives = { 0609 = 3 }")).map
    line, reached = front(at), {"0101"}
    for _ in board.hexes:
        reached |= {near for hex in reached for near in board.neighbours[hex]} - line
    assert {f"{column:02}02" for column in range(1, 13, 2)} <= reached
    assert not {"0608", "0609", "0112", "1212"} & reached


def test_a_weak_side_takes_the_near_bank_of_a_river():
    at = position(allied("x", "0608"), hexsides=river(), settings="objectives = { 0609 = 3 }")
    assert front(at) == {f"{column:02}07" for column in range(1, 13)}


def test_the_line_does_not_bend_for_a_raider():
    raider = german("raider", "0209", attack="1", defence="1")
    at = position(allied("x", "0608"), raider, hexsides=river(), settings="objectives = { 0609 = 3 }")
    assert front(at) == {f"{column:02}07" for column in range(1, 13)}


def test_the_attacker_has_no_line():
    at = position(allied("x", "0608"))
    run(model := load(Forces(terrain_for(at.rules), at, "german")), weights_for(DEFAULTS, DEFAULTS), 0)
    assert model["frontage"] == 0


def test_two_divisions_in_one_corner_share_the_line_out():
    units = [allied(f"{id}{n}", f"0{n}10", id) for id in ("us", "guards") for n in (1, 2)]
    at = position(*units, hexsides=river())
    model, groups = played(at, Weights(front=9)), forces(at).groups
    own = [number for number, group in enumerate(groups) if group.formation != "corps"]
    assert model["order"][own].tolist() == [LINE, LINE]
    assert at.map.distance(*(at.map.hexes[hex] for hex in model["stretch"][own])) >= 4


def test_it_knows_that_an_attack_across_a_river_is_halved():
    """Slow enough that he can get no further than his own bank."""
    at = table(
        german("g", "0905", attack="20 10", move=1), allied("x", "0907"), hexsides=river(), sources=BROAD
    ).at("allied", "movement", 5)
    model, index = played(at.position), at.position.map.index
    assert model["unhindered"][index["0907"]] == pytest.approx(0.5)
    assert model["unhindered"][index["0904"]] == 1


def is_open(model, board):
    bank = board.index["0506"]
    return model["step"][NET, bank, model["around"][bank].tolist().index(board.index["0507"])] >= 0


def test_a_bridge_that_the_defender_stands_by_is_blown_in_about_half_the_games_played_forward():
    at = position(allied("x", "0507", defence="99 50", move=0), row=5, hexsides=river())
    blown = [not is_open(played(at, moves=2, seed=seed), at.map) for seed in range(60)]
    assert 18 <= sum(blown) <= 42
    assert is_open(played(at), at.map), "the next game starts from the position's own bridges"


def test_only_an_engineer_mends_one():
    def mended(*units):
        at = position(allied("x", "1212", move=0), *units, hexsides=river(), settings=BLOWN)
        return np.mean([is_open(played(at, moves=6, seed=seed), at.map) for seed in range(20)])

    assert mended() == 0
    assert mended(engineer(german, "e", "0506", move=0)) > 0.5
