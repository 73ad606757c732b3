"""What a player can ask of a game. Each order works on a copy, so a refused one changes nothing."""

from collections.abc import Iterator
from typing import Literal

import msgspec
from msgspec.structs import replace

from hexfront.engine.decisions import DONE
from hexfront.engine.match import Match
from hexfront.errors import IllegalAction, unknown
from hexfront.scenario.orders import Draft
from hexfront.session.seats.commanders import (
    EVERY_FORMATION,
    check_own,
    going,
    holding,
    leaving,
    own_branch,
    owner_of,
    with_part,
    with_staff,
    with_the_staff,
)
from hexfront.session.seats.company import Correction, side_for
from hexfront.session.seats.computers import COMPUTERS
from hexfront.session.seats.deputy import computer_for, is_up_to
from hexfront.session.seats.shares import may_cancel, open_to, take, unfinished
from hexfront.session.seats.standing import BETWEEN_TURNS, EMPTY_STEPS, LATER_CHITS, OUT_OF_TURN, routines_of
from hexfront.session.seats.stored import HUMAN, Seating
from hexfront.session.seats.team import may_undo, own_units, part_of, team_of


def undone(seat: str, match: Match, seating: Seating) -> Match | None:
    """The game before the player's last whole order, if undo reaches that far."""
    earlier = match.copy()
    while earlier.can_undo:
        earlier.undo()
        earlier.cancel()
        # Stopping at a decision under standing orders would only have it taken again.
        if not computer_for(earlier, seating):
            return earlier if may_undo(seat, match, seating, earlier.number) else None
    return None


class _Order(msgspec.Struct, frozen=True, tag_field="order", forbid_unknown_fields=True):
    pass


class Act(_Order, frozen=True, tag="act"):
    """Take back a half-given order if `cancel`, take `actions`, then add the units that may `join`.

    With `leave`, the formation in hand is put down before the actions.
    """

    actions: tuple[str, ...] = ()
    cancel: bool = False
    leave: bool = False
    join: tuple[str, ...] | Literal["all"] = ()

    def carry_out(self, seat: str, match: Match, seating: Seating) -> tuple[Match, Seating]:
        match = in_turn(seat, match, seating, self.cancel)
        if self.leave:
            match, seating = _left(seat, match, seating)
            if not is_up_to(seat, match, seating):
                return match, seating  # the staff or a teammate has formations yet to move in this segment
        for position, action in enumerate(self.actions):
            # Otherwise a list that fails after a roll would show the die and leave it to be rolled again.
            if position and not match.can_undo:
                raise IllegalAction("Only the last of several actions may roll, reveal or end a side's go")
            seating = take(seat, match, seating, action)
        while self.join and (joining := self._next_to_join(seat, match, seating)):
            seating = take(seat, match, seating, joining)
        return match, seating

    def _next_to_join(self, seat: str, match: Match, seating: Seating) -> str | None:
        decision = match.decision
        if decision is None or not decision.tentative:
            return None
        actions = [action for action in open_to(seat, match, seating) if action.verb != decision.hex_verb]
        if self.join == "all":
            # Where only so many may join, as in a barrage, the odds on the map were for the strongest.
            actions.sort(key=lambda action: -_strength(match, action.target))
        for action in actions:
            option = decision.option(match.known, action)
            # A unit that has something to lose by joining must be picked by name.
            is_meant = not option.warning if self.join == "all" else option.unit in self.join
            if option.joins and option.unit and is_meant:
                return option.action
        return None


def _strength(match: Match, unit: str) -> int:
    counter = match.scenario.counters.get(unit)
    return counter.attack_at(match.state.units[unit].steps) if counter else 0


class Pick(_Order, frozen=True, tag="pick"):
    """Where orders go by formation: leave the one in hand, and take up a `formation` or that of a `unit`."""

    formation: str = ""
    unit: str = ""
    join: tuple[str, ...] = ()

    def carry_out(self, seat: str, match: Match, seating: Seating) -> tuple[Match, Seating]:
        match, seating = _left(seat, in_turn(seat, match, seating, cancel=True), seating)
        decision, position = match.decision, match.known
        assert decision is not None
        # Each option asks after all of a formation's units, so the likeliest come first.
        likely = {self.formation, *_formations_over(match, self.unit)}
        legal = sorted(match.legal_actions(), key=lambda action: action.target not in likely)
        options = (decision.option(position, action) for action in legal)
        option = next(
            (o for o in options if o.formation and (o.formation == self.formation or self.unit in o.units)),
            None,
        )
        if option:
            seating = take(seat, match, seating, option.action)
        elif not self.unit:
            raise IllegalAction("That formation has no orders to take now")
        actions = (f"{decision.unit_verb} {self.unit}",) if self.unit else ()
        return Act(actions, join=self.join).carry_out(seat, match, seating) if actions else (match, seating)


def _formations_over(match: Match, unit: str) -> Iterator[str]:
    """In the order of battle, whoever commands it now."""
    counter = match.scenario.counters.get(unit)
    formation = counter.formation if counter else None
    while formation:
        yield formation
        formation = match.scenario.formations[formation].parent


def _formation_in_hand(match: Match) -> str:
    return match.decision.focus(match.position).formation if match.decision else ""


def _left(seat: str, match: Match, seating: Seating) -> tuple[Match, Seating]:
    """With no formation in hand. One that has only been picked is put back, to be picked again."""
    if not _formation_in_hand(match):
        return match, seating
    if match.can_undo and may_undo(seat, match, seating, match.number - 1):
        earlier = match.copy()
        earlier.undo()
        if (
            earlier.decision
            and not _formation_in_hand(earlier)
            and type(earlier.decision) is type(match.decision)
        ):
            return earlier, seating
    return match, take(seat, match, seating, DONE)


class UndoOrder(_Order, frozen=True, tag="undo"):
    def carry_out(self, seat: str, match: Match, seating: Seating) -> tuple[Match, Seating]:
        if (earlier := undone(seat, in_turn(seat, match, seating), seating)) is None:
            raise IllegalAction("Nothing can be undone: undo closes on a roll, a reveal or a change of side")
        return earlier, seating


class Finish(_Order, frozen=True, tag="finish"):
    """The computer plays the rest of this segment for the player."""

    def carry_out(self, seat: str, match: Match, seating: Seating) -> tuple[Match, Seating]:
        return in_turn(seat, match, seating, cancel=True), replace(seating, finishing=seat)


class Delegate(_Order, frozen=True, tag="delegate"):
    """Standing orders: from now on the computer answers these routines."""

    routines: tuple[str, ...]

    def carry_out(self, seat: str, match: Match, seating: Seating) -> tuple[Match, Seating]:
        known = [*routines_of(match), OUT_OF_TURN, BETWEEN_TURNS, EMPTY_STEPS, LATER_CHITS]
        for name in self.routines:
            if name not in known:
                raise unknown("standing order", name, known)
        return match, replace(seating, routines=seating.routines | {seat: tuple(sorted({*self.routines}))})


class Appoint(_Order, frozen=True, tag="appoint"):
    """Give a branch, or with no `formation` all of the player's, `to` "staff", "me" or a teammate's seat.

    "only" keeps it and hands over all the rest. A side's commander may also dispose of a teammate's branch.
    """

    to: str
    formation: str = EVERY_FORMATION

    def carry_out(self, seat: str, match: Match, seating: Seating) -> tuple[Match, Seating]:
        side, formation = side_for(seat), self.formation
        if self.to not in (known := ("staff", "me", "only", *team_of(side, seating))):
            raise unknown("commander", self.to, known)
        owner = owner_of(seat, match, seating, formation) if formation and seat == side else seat
        moved = own_branch(owner, match, seating, formation)
        if (player := self.to if self.to in team_of(side, seating) else seat) != owner:
            match, seating = with_part(player, match, seating, moved)
        if player != seat:
            return match, seating
        left = with_the_staff(seat, match, seating)
        if self.to == "only":
            left = part_of(seat, match, seating)
        seating = leaving(seat, match, seating, left | moved if self.to == "staff" else left - moved)
        return match, holding(seat, seating) if self.to in ("staff", "only") else seating


class Go(_Order, frozen=True, tag="go"):
    """Put down what is in hand, and let the staff start on the formations that it has been handed.

    It goes on for the rest of the turn or, with `one_move`, until it has its next plan to show.
    """

    one_move: bool = False

    def carry_out(self, seat: str, match: Match, seating: Seating) -> tuple[Match, Seating]:
        match, seating = _left(seat, in_turn(seat, match, seating, cancel=True), seating)
        return match, going(seat, match, seating, self.one_move)


class Hold(_Order, frozen=True, tag="hold"):
    """Have the staff wait, or let it go on, whoever is to act."""

    held: bool

    def carry_out(self, seat: str, match: Match, seating: Seating) -> tuple[Match, Seating]:
        return match, holding(seat, seating) if self.held else going(seat, match, seating)


class Resume(_Order, frozen=True, tag="resume"):
    """A teammate has not finished the step after all."""

    def carry_out(self, seat: str, match: Match, seating: Seating) -> tuple[Match, Seating]:
        return match, unfinished(seat, seating)


class GiveOrders(_Order, frozen=True, tag="operations"):
    """`lift` some formations' own orders and `give` others. An order hands its formation to the staff."""

    give: tuple[Draft, ...] = ()
    lift: tuple[str, ...] = ()

    def carry_out(self, seat: str, match: Match, seating: Seating) -> tuple[Match, Seating]:
        if match.to_act is None:
            raise IllegalAction("The game is over")
        side = side_for(seat)
        orders, turn = seating.orders_of(side), match.state.turn
        for formation in (*self.lift, *(draft.formation for draft in self.give)):
            check_own(seat, match, seating, formation)
        for formation in self.lift:
            orders = orders.lifting(formation, turn)
        for draft in sorted(self.give, key=lambda draft: draft.first_turn or 0):
            orders = orders.giving(draft.given(match.scenario, side, turn))
            # What the player has kept out of a formation that is with the staff stays theirs.
            if draft.formation not in with_the_staff(seat, match, seating):
                seating = with_staff(seat, match, seating, draft.formation, True)
        return match, holding(seat, replace(seating, orders=seating.orders | {side: orders}))


class ChangePlan(_Order, frozen=True, tag="change-plan"):
    """For this turn: `send` units to hexes, `spare` hexes, `keep` units in hand, or `restore` any of them."""

    send: dict[str, str] = {}
    spare: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    restore: tuple[str, ...] = ()

    def carry_out(self, seat: str, match: Match, seating: Seating) -> tuple[Match, Seating]:
        side, own = side_for(seat), own_units(seat, match, seating)
        for unit in (*self.send, *self.keep, *self.restore):
            if unit in match.rules.units_of[side] and unit not in own:
                raise IllegalAction(f"{match.scenario.counters[unit].name} is under a teammate's command")
        changes = self.send.items(), self.spare, self.keep, self.restore
        orders = seating.orders_of(side).changing(match.scenario, side, match.state.turn, *changes)
        return match, replace(seating, orders=seating.orders | {side: orders})


class CorrectByHand(_Order, frozen=True, tag="correct"):
    """As a `Correction`."""

    hex: str
    unit: str = ""
    steps: int = 0
    holder: str = ""

    def carry_out(self, seat: str, match: Match, seating: Seating) -> tuple[Match, Seating]:
        match = in_turn(seat, match, seating)
        if seating.company:
            raise IllegalAction("A shared game cannot be corrected by one side alone: ask your opponent")
        return corrected(match, seat, Correction(self.hex, self.unit, self.steps, self.holder)), seating


def corrected(match: Match, side: str, wanted: Correction) -> Match:
    from hexfront.mechanics.correction import correct_control, correct_unit  # brings in NumPy

    if wanted.unit:
        return correct_unit(match, side, wanted.unit, wanted.hex, wanted.steps)
    return correct_control(match, side, wanted.hex, wanted.holder)


class Halt(_Order, frozen=True, tag="halt"):
    """Stop the computer before its next action, or let it go on.

    It plays ahead of the picture, so the table takes back what it has played after the entry last `seen`.
    """

    halted: bool
    seen: int | None = None

    def carry_out(self, seat: str, match: Match, seating: Seating) -> tuple[Match, Seating]:
        if seating.company:
            raise IllegalAction("The computer cannot be stopped in a shared game: take your seat back")
        return match, replace(seating, halted=self.halted)


class Reseat(_Order, frozen=True, tag="reseat"):
    """Give a `side` to a computer `player`, or with HUMAN take it over from the computer."""

    side: str
    player: str

    def carry_out(self, seat: str, match: Match, seating: Seating) -> tuple[Match, Seating]:
        if seating.company:
            raise IllegalAction("In a shared game only your own seat can be handed over")
        match.scenario.check_side(self.side)
        if self.player != HUMAN and self.player not in COMPUTERS:
            raise unknown("player", self.player, [*COMPUTERS, HUMAN])
        if self.side != seat and match.position.fog:
            raise IllegalAction("Under fog of war the other side cannot be taken over")
        players = seating.players | {self.side: self.player}
        if HUMAN not in players.values():
            raise IllegalAction("One side must stay yours")
        match = match.copy()
        if match.to_act == self.side:
            match.cancel()
        return match, replace(seating, players=players, finishing=None)


Order = (
    Act
    | Pick
    | UndoOrder
    | Finish
    | Delegate
    | Appoint
    | Go
    | Hold
    | Resume
    | GiveOrders
    | ChangePlan
    | CorrectByHand
    | Halt
    | Reseat
)
Timeless = Delegate | Appoint | Hold | Resume | GiveOrders | Halt | Reseat
"""Orders that mean the same whatever has happened since they were given."""


def in_turn(seat: str, match: Match, seating: Seating, cancel: bool = False) -> Match:
    """A copy for the player to act on, with any half-given order taken back if `cancel`."""
    if match.to_act is None:
        raise IllegalAction("The game is over")
    if not is_up_to(seat, match, seating):
        raise IllegalAction("It is not your turn")
    match = match.copy()
    if cancel and not may_cancel(seat, match, seating):
        raise IllegalAction("A teammate is giving this order")
    if cancel:
        match.cancel()
    return match
