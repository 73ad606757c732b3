"""Standing orders: which of a person's decisions they answer, and the report of what they have answered."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from hexfront.engine.actions import Action
from hexfront.engine.decisions import DONE, Decision, Forced, Opportunity
from hexfront.engine.events import Clock, Push
from hexfront.engine.knowledge import known_to
from hexfront.engine.match import Match, position_of
from hexfront.engine.play import Position
from hexfront.session.seats.company import Company, side_for
from hexfront.session.seats.stored import HUMAN, Seating, StoredGame

OUT_OF_TURN, BETWEEN_TURNS = "out-of-turn", "between-turns"
"""Two standing orders that go by when a decision comes up, so that they cover those of any game."""
EMPTY_STEPS = "empty-steps"
"""One for the steps that fog of war keeps from passing by themselves."""
LATER_CHITS = "later-chits"
"""One for the rest of a turn, once the player has played a chit in person and then the opponent has."""
MOST_REPORTED = 200


def routines_of(match: Match) -> list[str]:
    """The standing orders that go by the kind of decision."""
    names = (kind.routine for kind in match.rules.pending if issubclass(kind, Decision))
    return list(dict.fromkeys(filter(None, names)))


def is_out_of_turn(position: Position) -> bool:
    """Whether the decision in hand is one side's, in the other's turn.

    Where the sequence of play does not say whose turn it is, as after a chit, it is that of the side whose
    decision the others have interrupted.
    """
    decisions = [entry for entry in position.state.pending if isinstance(entry, Decision)]
    if not decisions:
        return False
    # Decisions of one kind, such as the two sides' bids, only queue.
    top = decisions[-1]
    first = next((each for each in decisions if type(each) is not type(top)), top)
    return top.side != (position.segment.phasing or first.side)


def is_between_turns(position: Position) -> bool:
    """Whether it is neither a player turn nor an activation."""
    return not any(phase.sides or phase.repeats for phase in position.segment.path[:-1])


def is_empty_step(match: Match) -> bool:
    """Whether there is nothing to decide, and the side is asked only so that the enemy cannot tell.

    A step that the player's own orders have emptied is not one, since they may wish to undo the last.
    """
    if not match.position.fog or len(legal := match.legal_actions()) != 1:
        return False
    if isinstance(match.decision, Forced | Opportunity):
        return True
    return legal[0] == DONE and any(
        isinstance(event, Clock) or (isinstance(event, Push) and event.pending == match.decision)
        for event in match.record.entry.events
    )


def is_activation(position: Position) -> bool:
    """Whether the side to act is playing a chit of its own."""
    return any(phase.repeats for phase in position.segment.path) and not is_out_of_turn(position)


def has_chits(match: Match) -> bool:
    return any(phase.repeats for each in match.rules.segments(match.state.turn) for phase in each.path)


def after_order(company: Company, seat: str, before: Match, after: Match) -> Company:
    """Once a player has given an order in person."""
    company = replace(company, left=company.left | {seat: after.number})
    if before.to_act == side_for(seat) and is_activation(before.position):
        return replace(company, sat=company.sat | {seat: before.state.turn}, sitting=side_for(seat))
    return company


def is_delegated(match: Match, seating: Seating, seat: str | None = None) -> bool:
    """Whether a standing order of a player of the side to act, or of its commander, answers the decision."""
    decision, position = match.decision, match.position
    if decision is None:
        return False
    given = seating.routines.get(seat or decision.side, ())
    # The computer draws no conclusion from a quick answer, but a person might.
    is_unwatched = seating.players[match.scenario.enemy(decision.side)] != HUMAN
    if (is_unwatched or EMPTY_STEPS in given) and is_empty_step(match):
        return True
    if not given:
        return False
    if decision.routine in given:
        return True
    if is_out_of_turn(position):
        return OUT_OF_TURN in given
    if LATER_CHITS in given and (company := seating.company) and is_activation(position):
        return company.sitting != decision.side and company.sat.get(seat or decision.side) == match.state.turn
    # Whoever gave the last order is still at the table, and need not be called back for a chore.
    left = seating.company.left if seating.company else {}
    is_away = max(left.values(), default=0) > left.get(seat or decision.side, 0)
    return BETWEEN_TURNS in given and bool(decision.routine) and is_away and is_between_turns(position)


class Answer(msgspec.Struct, frozen=True):
    """What a side was `asked`, and what its standing orders `said`. `about` is the kind of decision."""

    about: str
    asked: str
    said: str


def answers(stored: StoredGame, side: str, after: int) -> Iterator[Answer]:
    """Those given for a side after an entry, as its own page would have put them."""
    match, company = stored.match, stored.seating.company
    numbers = [n for n in (company.answered.get(side, ()) if company else ()) if n > after][-MOST_REPORTED:]
    if not numbers:
        return
    state = stored.at(numbers[0] - 1).state.copy()
    for entry in match.entries(numbers[0])[: numbers[-1] - numbers[0] + 1]:
        if entry.number in numbers:
            position = position_of(match.rules, match.options, state)
            decision = position.decision
            assert isinstance(decision, Decision)
            position = known_to(position, side)
            said = decision.option(position, Action(*entry.action.split())).label
            yield Answer(decision.routine or position.segment.step.name, decision.prompt(position), said)
        for event in entry.events:
            event.apply(state)
