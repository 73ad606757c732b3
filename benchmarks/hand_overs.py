"""How often a game turn passes from one person to the other: `python -m benchmarks.hand_overs`.

Both have the two standing orders that spare a hand-over. The baseline is the same game with none.
Königsberg's sides alternate by chit, so it is also measured with the order for later chits, and with every
formation handed to the staff.

`greedy` chooses for both sides. A hand-over is a decision that no standing order answers, and that is not
for whoever made the last such one. Given a scenario, the command says what they were for.
"""

import argparse
import time
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from msgspec.structs import replace

from benchmarks.rows import Row
from hexfront.ai.roster import new_player
from hexfront.engine.match import Match
from hexfront.engine.seat import Seat
from hexfront.scenario.opening import find_scenario
from hexfront.session.database import Database
from hexfront.session.play.orders import Appoint, Go
from hexfront.session.play.store import GameStore
from hexfront.session.play.table import OpenTables
from hexfront.session.seats.commanders import awaits_go
from hexfront.session.seats.company import Company
from hexfront.session.seats.deputy import waited_for
from hexfront.session.seats.standing import (
    BETWEEN_TURNS,
    LATER_CHITS,
    OUT_OF_TURN,
    after_order,
    is_activation,
    is_delegated,
)
from hexfront.session.seats.stored import HUMAN, Seating

TARGET = 2
USUAL = (OUT_OF_TURN, BETWEEN_TURNS)
TURNS = {"konigsberg": 4, "ardennes": 4, "wacht-st-vith": 6}


def hand_overs(scenario, turns, routines, seed=1):
    """The kind of decision that each hand-over was for, the turns, and which chits were played by hand."""
    match, player = Match.start(find_scenario(scenario), seed), new_player("greedy")
    sides, first = match.scenario.sides, match.state.turn
    seating = Seating(dict.fromkeys(sides, HUMAN), dict.fromkeys(sides, routines), company=Company(sides[0]))
    called, at_table, chits = [], match.to_act, defaultdict(list)
    while (side := match.to_act) and match.state.turn < first + turns:
        before, in_person = match.copy(), not is_delegated(match, seating)
        match.apply(player.choose(Seat(match, stands_in=not in_person)))
        if (
            is_activation(before.position)
            and before.position.segment.step.id == "movement"
            and match.record.entry.action == "done"
        ):
            chits[side].append(in_person)
        if in_person:
            called += [before.decision.kind()] * (side != at_table)
            at_table = side
            seating = replace(seating, company=after_order(seating.company, side, before, match))
    return called, min(turns, match.state.turn - first + 1), chits


def a_turn(scenario, turns, routines):
    called, played, _ = hand_overs(scenario, turns, routines)
    return len(called) / played


def a_turn_by_orders(scenario, turns):
    """At the server's own table, where each person says go when called and does nothing else."""
    with TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        match = Match.start(find_scenario(scenario), 1)
        sides, first = match.scenario.sides, match.state.turn
        company = Company(sides[0], names={side: side for side in sides})
        table = OpenTables(GameStore(database)).add(
            match, Seating(dict.fromkeys(sides, HUMAN), company=company)
        )

        def give(side, order):
            table.answer(side, table.stored.version_for(side), uuid4().hex, order)

        for side in sides:
            give(side, Appoint("staff"))
        count, at_table = 0, match.to_act
        while (side := (now := table.stored).match.to_act) and now.match.state.turn < first + turns:
            assert not table.fault, table.fault
            if waited_for(now.match, now.seating):
                assert awaits_go(side, now.match, now.seating), "A person is asked for more than their word"
                count, at_table = count + (side != at_table), side
                give(side, Go())
            else:
                time.sleep(0.1)
        table.close()
        return count / min(turns, now.match.state.turn - first + 1)


def measure() -> list[Row]:
    by_hand = {
        scenario: Row(
            f"Hand-overs in a game turn of `{scenario}`",
            a_turn(scenario, turns, USUAL),
            "a turn",
            TARGET,
            a_turn(scenario, turns, ()),
            "with no standing orders",
        )
        for scenario, turns in TURNS.items()
    }
    by_orders = Row(
        "Hand-overs in a game turn of `konigsberg`, with the staff playing every activation",
        a_turn_by_orders("konigsberg", TURNS["konigsberg"]),
        "a turn",
        TARGET,
        by_hand["konigsberg"].value,
        "by hand",
    )
    in_part = Row(
        "Hand-overs in a game turn of `konigsberg`, with the staff playing a player's later chits",
        a_turn("konigsberg", TURNS["konigsberg"], (*USUAL, LATER_CHITS)),
        "a turn",
        TARGET,
        by_hand["konigsberg"].value,
        "all by hand",
    )
    return [by_hand.pop("konigsberg"), in_part, by_orders, *by_hand.values()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario")
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--staff", action="store_true", help="also with every formation handed over")
    wanted = parser.parse_args()
    for routines in ((), (OUT_OF_TURN,), USUAL, (*USUAL, LATER_CHITS)):
        called, played, chits = hand_overs(wanted.scenario, wanted.turns, routines, wanted.seed)
        given = " and ".join(routines) or "no standing orders"
        print(f"{given}: {len(called) / played:.1f} a turn, for {dict(Counter(called))}")
        for side, in_person in sorted(chits.items()) if LATER_CHITS in routines else ():
            print(f"    {side} played {sum(in_person)} of {len(in_person)} chits by hand")
    if wanted.staff:
        print(f"all handed to the staff: {a_turn_by_orders(wanted.scenario, wanted.turns):.2f} a turn")
