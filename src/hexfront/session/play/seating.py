"""Who sits where: at a new game, in a saved one, and at a saved one that is opened again."""

from msgspec import UNSET
from msgspec.structs import replace

from hexfront.engine.match import Match
from hexfront.errors import HexfrontError, unknown
from hexfront.files.plain import located
from hexfront.record.commanders import left_to_staff
from hexfront.record.savefile import Seats, Teammate
from hexfront.session.play.orders import Delegate
from hexfront.session.play.shared import FRIEND, awaiting_players
from hexfront.session.seats.commanders import check_own, holding, leaving
from hexfront.session.seats.computers import COMPUTERS
from hexfront.session.seats.stored import HUMAN, Seating
from hexfront.session.seats.team import has_team, part_of, team_of


def seats_of(match: Match, seating: Seating) -> Seats:
    """What a saved game keeps. A shared one is saved only when it is over, as a game between two people."""
    if company := seating.company:
        teams = {
            side: tuple(
                Teammate(company.names[seat], tuple(sorted(part_of(seat, match, seating))))
                for seat in team_of(side, seating)
            )
            for side in seating.players
            if has_team(side, seating)
        }
        return Seats(dict.fromkeys(seating.players, HUMAN), teams=teams or UNSET)
    return Seats(
        seating.players,
        seating.routines,
        seating.formations,
        seating.finishing,
        seating.halted,
        seating.kept,
        seating.orders,
    )


def as_saved(match: Match, saved: Seats | None) -> tuple[str, str] | None:
    """The side and the opponent that a saved game names, if this hexfront can seat them."""
    sides = match.scenario.sides
    if saved is None or saved.players.keys() != set(sides):
        return None
    side, other = sorted(sides, key=lambda side: saved.players[side] != HUMAN)
    if saved.players[side] != HUMAN or saved.players[other] not in (HUMAN, *COMPUTERS):
        return None
    return side, saved.players[other]


def seated_at(
    match: Match, side: str, opponent: str, saved: Seats | None = None, days: int = 0
) -> tuple[Match, Seating]:
    """`opponent` is a computer player, HUMAN or FRIEND."""
    match.scenario.check_side(side)
    if opponent == FRIEND:
        match, seating = awaiting_players(match, side, days)
    elif opponent == HUMAN or opponent in COMPUTERS:
        seating = Seating({each: HUMAN if each == side else opponent for each in match.scenario.sides})
    else:
        raise unknown("opponent", opponent, [*COMPUTERS, HUMAN, FRIEND])
    if saved is None:
        return match, seating
    # A friend has not asked for the standing orders that someone else gave their side.
    for each in (side,) if opponent == FRIEND else match.scenario.sides:
        with located("The saved game's standing orders"):
            if each in saved.routines:
                _, seating = Delegate(saved.routines[each]).carry_out(each, match, seating)
            if each in saved.formations:
                seating = _handed_over(each, match, seating, saved.formations[each], saved.kept.get(each, ()))
        if each in saved.orders:
            seating = replace(seating, orders=seating.orders | {each: saved.orders[each]})
    if opponent != FRIEND and seating.players == saved.players:
        finishing = saved.finishing if saved.finishing in saved.players else None
        seating = replace(seating, finishing=finishing, halted=saved.halted and match.to_act is not None)
    return match, seating


def _handed_over(
    side: str, match: Match, seating: Seating, handed: tuple[str, ...], kept: tuple[str, ...]
) -> Seating:
    for formation in (*handed, *kept):
        check_own(side, match, seating, formation)
    return holding(side, leaving(side, match, seating, left_to_staff(match.position, handed, kept)))


def chosen(match: Match, saved: Seats | None, side: str, opponent: str) -> tuple[str, str]:
    """What was asked for, or else what the saved game names. Nothing is guessed."""
    was = as_saved(match, saved) or ("", "")
    side, opponent = side or was[0], opponent or was[1]
    if opponent == HUMAN:
        side = side or match.scenario.sides[0]
    if not (side and opponent):
        raise HexfrontError("This saved game does not say who sat where: choose your side and your opponent")
    return side, opponent
