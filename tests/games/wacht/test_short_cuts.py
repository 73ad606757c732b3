"""What is kept up or told at a glance, for speed, is what the rules say when each is asked."""

import random
from collections import Counter

import pytest

from hexfront.engine.actions import Action
from hexfront.engine.match import Match
from hexfront.games.wacht.rules.chain import LENT, PARENT
from hexfront.games.wacht.rules.combat.designation import Designation
from hexfront.games.wacht.rules.contact import threat_to
from hexfront.games.wacht.rules.movement import modes
from hexfront.games.wacht.rules.movement.clearway import clearway
from hexfront.games.wacht.rules.movement.marching import FormationMoves
from hexfront.games.wacht.rules.status import MODES
from hexfront.mechanics.combat.attack import CombatRules
from hexfront.mechanics.ground import NORMAL
from hexfront.scenario.opening import find_scenario

ORDERS = (*(Action("mode", mode) for mode in MODES), Action("battery", "in"), Action("battery", "out"))


@pytest.fixture(scope="module")
def positions():
    """Each of a random game's, with its decision."""
    match, chance, found = Match.start(find_scenario("wacht-st-vith"), 5), random.Random(5), []
    while match.to_act:
        found.append((match.position, match.decision))
        match.apply(chance.choice(match.legal_actions()))
    return found


def some(positions, kind, every):
    return [(position, each.side) for position, each in positions if isinstance(each, kind)][::every]


def test_a_unit_on_the_clearway_may_move_and_has_somewhere_to_go(positions):
    admitted = Counter()
    for position, side in some(positions, FormationMoves, 5):
        movement = position.rules.movement
        for unit in position.on_map(side):
            if clearway(position, side).admits(position, unit):
                assert not movement.why_cannot_move(position, unit)
                assert movement.destinations(position, [unit], NORMAL)
                admitted[position.segment.step.id] += 1
    assert len(admitted) > 4


def test_units_that_share_their_open_orders_are_each_allowed_just_those(positions):
    for position, side in some(positions, modes.Modes, 15):
        for unit in position.on_map(side):
            orders = () if modes.why_fixed(position, unit) else ORDERS
            allowed = tuple(order for order in orders if not modes.why_refused(position, unit, order))
            assert modes.open_orders(position, side)(position, unit) == allowed


def test_a_chain_that_is_made_from_the_last_one_follows_from_the_ledgers(positions):
    """In no order, as when a server holds several games."""
    for position, _ in random.Random(1).sample(positions, 40):
        rules, parents, lent = position.rules, PARENT.all(position.state), LENT.all(position.state)
        chain, members = rules._new_chain(parents.items(), lent.items()), {id: [] for id in rules.roster.hq}
        for unit, counter in position.counters.items():
            line = [lent.get(unit, counter.formation)]
            while parent := parents.get(line[-1], position.scenario.formations[line[-1]].parent):
                line.append(parent)
            hqs = [formation for formation in line if formation in members]
            assert (chain.above(unit), chain.hqs[line[0]], chain.command[unit]) == (tuple(line), hqs, hqs[0])
            members[hqs[0]].append(unit)
        assert chain.members == members
    assert PARENT.all(positions[-1][0].state)
    assert LENT.all(positions[-1][0].state)


def test_the_fronts_that_are_left_after_a_designation_are_those_of_the_board(positions):
    for position, side in some(positions, Designation, 1):
        combat = position.rules.combat
        assert [*combat.fronts(position, side).items()] == [
            *CombatRules._fronts(combat, position, side).items()
        ]


@pytest.mark.parametrize("reach", [-1, 0, 1, 4, 999])
def test_what_is_near_the_enemy_goes_by_the_distance(positions, reach):
    position, _ = positions[len(positions) // 2]
    board, threat = position.map, threat_to(position, "allied")
    hexes = board.hexes[::7]
    near = [{other for other in threat.hexes if board.distance(hex, other) <= reach} for hex in hexes]
    assert threat.within([(hex, reach) for hex in hexes]) == near
    assert [*threat.near(reach)[::7]] == [bool(each) for each in near]
