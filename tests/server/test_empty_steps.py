"""Under fog of war the rules ask even where there is nothing to decide. The table spares a player that."""

import pytest

from hexfront.session.play.orders import Appoint, Delegate, Hold
from hexfront.session.seats.deputy import computer_for
from hexfront.session.seats.stored import HUMAN, Seating
from tests.games.ardennes import kit as ardennes
from tests.games.konigsberg import kit as konigsberg


def attacked(*guns):
    """The Allied side is asked for its fire."""
    units = ardennes.german("a", "0504", "panzer"), ardennes.allied("x", "0505", "us"), *guns
    game = ardennes.table(*units, turn=3, options=["fog"]).at("german", "combat")
    game.do("attack 0505", "commit")
    assert game.kind == "protective-fire"
    return game.match


def seated(match, opponent, *orders):
    side = match.to_act
    seating = Seating({side: HUMAN, match.scenario.enemy(side): opponent})
    for order in orders:
        _, seating = order.carry_out(side, match, seating)
    return seating


def is_asked(match, opponent, *orders):
    return computer_for(match, seated(match, opponent, *orders)) is None


def test_a_defender_with_no_gun_is_asked_only_if_a_person_could_learn_from_the_silence():
    match = attacked()
    assert not is_asked(match, "general")
    assert is_asked(match, HUMAN)
    assert not is_asked(match, HUMAN, Delegate(("empty-steps",)))


@pytest.mark.parametrize("opponent", ["general", HUMAN])
def test_a_defender_with_a_gun_is_asked_unless_the_staff_has_the_troops(opponent):
    match = attacked(ardennes.gun(ardennes.allied, "gun", "0508", formation="us"))
    assert is_asked(match, opponent, Delegate(("empty-steps",)))
    assert not is_asked(match, opponent, Appoint("staff", "us"), Hold(False))


def test_a_step_that_the_player_has_emptied_waits_so_that_the_last_order_can_be_undone():
    game = konigsberg.draw(
        konigsberg.table(konigsberg.soviet("a", "0905"), konigsberg.german("x", "0305"), options=["fog"]),
        "army",
    )
    assert (game.kind, game.legal, is_asked(game.match, "general")) == ("attach", ["done"], False)
    game.do("done", "select a", "stay", "select hq", "stay")
    assert (game.kind, game.legal, is_asked(game.match, "general")) == ("movement", ["done"], True)
