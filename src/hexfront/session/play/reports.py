"""What a seat's page asks about its game, besides the updates that keep its picture up to date."""

import msgspec
from msgspec.structs import replace

from hexfront.board.grid import Hex
from hexfront.engine.display import Overlay
from hexfront.engine.handicap import option_words
from hexfront.engine.match import Match
from hexfront.engine.seat import Seat
from hexfront.engine.state import CONTROL
from hexfront.engine.view import LogLine
from hexfront.errors import IllegalAction
from hexfront.record.luck import Luck, luck_of, rolls_seen
from hexfront.session.links import SPECTATOR
from hexfront.session.play import planner
from hexfront.session.play.orders import in_turn
from hexfront.session.play.shared import proposal_of
from hexfront.session.play.sight import Count, side_of
from hexfront.session.seats.company import Remark, side_for
from hexfront.session.seats.computers import COMPUTERS
from hexfront.session.seats.shares import check_open
from hexfront.session.seats.standing import Answer, answers, has_chits, routines_of
from hexfront.session.seats.stored import HUMAN, StoredGame
from hexfront.session.seats.team import has_team, part_of
from hexfront.session.views.frames import log_until
from hexfront.session.views.operations import operations_overlay


class SharedFacts(msgspec.Struct, frozen=True):
    seat: str
    is_host: bool
    waiting: bool
    sides: dict[str, str]
    options: list[str]
    names: dict[str, str]
    commitment: str
    contributions: dict[str, str]
    days: int
    has_chits: bool


class GameFacts(msgspec.Struct, frozen=True):
    """What a page knows before it sits down. It plays out all since the entry at which it `begins`."""

    seats: list[str]
    to_act: str | None
    begins: int | None
    computers: list[str]
    fog: bool
    routines: list[str]
    first_control: dict[Hex, str]
    shared: SharedFacts | None = None


def facts(stored: StoredGame, own_seat: str | None, is_host: bool) -> GameFacts:
    match, seating = stored.match, stored.seating
    found = GameFacts(
        seats=[side for side, player in seating.players.items() if player == HUMAN],
        to_act=match.to_act,
        # Until someone gives an order, that is the start or the upload.
        begins=None if seating.requests else stored.written.count(0) - 1,
        computers=list(COMPUTERS),
        fog=match.position.fog,
        routines=routines_of(match),
        first_control=dict(CONTROL.all(match.at(0).state)),
    )
    if (company := seating.company) is None:
        return found
    assert own_seat is not None
    shared = SharedFacts(
        seat=own_seat,
        is_host=is_host,
        waiting=seating.is_waiting,
        sides=match.scenario.game.sides,
        options=[
            option_words(match.scenario.game, match.rules.options, option) for option in sorted(match.options)
        ],
        names=company.names,
        commitment=match.dice.commitment,
        contributions=match.dice.contributions,
        days=company.days,
        has_chits=has_chits(match),
    )
    # On a device that has not shown the game before, a player is shown all since their last order.
    left = Count(stored, own_seat).counted(company.left.get(own_seat, 0))
    return replace(
        found, seats=[side_for(own_seat)], begins=None if own_seat == SPECTATOR else left, shared=shared
    )


class Talk(msgspec.Struct, frozen=True):
    """`asking` is the side whose `proposal` waits for an answer, and `days` the time limit."""

    messages: list[Remark]
    players: dict[str, str]
    asking: str | None
    proposal: str
    is_draw: bool
    days: int
    names: dict[str, str]
    away: tuple[str, ...]


def talk(stored: StoredGame, viewer: str, after: int) -> Talk:
    company = stored.seating.company
    asked = company.asked if company else None
    remarks = [replace(each, request="") for each in stored.talk_for(viewer)[after:]]
    proposal = str(proposal_of(stored, asked)) if asked else ""
    asking, is_draw = (asked.side, asked.what == "draw") if asked else (None, False)
    days, names, away = (company.days, company.names, company.away) if company else (0, {}, ())
    return Talk(remarks, stored.seating.players, asking, proposal, is_draw, days, names, away)


class DiceReport(msgspec.Struct, frozen=True):
    """Each of the `rolls` is a number, a side and a value. The `secret` is told once the game is over."""

    commitment: str
    contributions: dict[str, str]
    secret: str | None
    luck: list[Luck]
    rolls: list[tuple[int, str | None, int]]


def dice(match: Match, viewer: str) -> DiceReport:
    rolls, secret = rolls_seen(match, side_of(viewer)), match.dice.secret if match.state.result else None
    listed = [(roll.number, roll.side, roll.value) for roll in rolls]
    return DiceReport(match.dice.commitment, match.dice.contributions, secret, luck_of(rolls), listed)


class WhyNot(msgspec.Struct, frozen=True):
    text: str
    rule: str | None


def why_not(stored: StoredGame, seat: str, action: str, cancel: bool) -> WhyNot | None:
    """Why an action is refused, now or once a half-given order is taken back."""
    match = in_turn(seat, stored.match, stored.seating, cancel)
    try:
        check_open(seat, match, stored.seating, action)
    except IllegalAction as refusal:
        return WhyNot(refusal.message, refusal.rule)
    return None


def advice(stored: StoredGame, seat: str) -> msgspec.Struct:
    """The general's `Hint`."""
    from hexfront.ai.command import Command  # brings in Numba
    from hexfront.ai.telling.hints import hint

    match = in_turn(seat, stored.match, stored.seating)
    part = part_of(seat, match, stored.seating)

    def with_own_part(game: Match) -> Seat:
        if (command := Command(game, part)).legal_actions():
            return command
        if game.decision and game.decision.tentative:
            return Seat(game)
        raise IllegalAction("The general would do no more with your formations here")

    planner.prepare()
    return hint(Seat(match), with_own_part if has_team(side_for(seat), stored.seating) else Seat)


def answered(stored: StoredGame, viewer: str, after: int) -> list[Answer]:
    return list(answers(stored, viewer, Count(stored, viewer).true(after)))


def overlays(stored: StoredGame, viewer: str, number: int) -> list[Overlay]:
    match = stored.at(Count(stored, viewer).true(max(0, number)))
    if viewer == SPECTATOR:
        return []
    orders = operations_overlay(match.scenario, viewer, match.state.turn)
    return [*match.rules.overlays(match.position, viewer), *orders]


def earlier_log(stored: StoredGame, viewer: str, before: int) -> list[LogLine]:
    count = Count(stored, viewer)
    return count.lines(log_until(stored.match, side_of(viewer), count.true(before - 1) + 1))


def turn_starts(stored: StoredGame, viewer: str) -> list[int]:
    """The entry after which each turn begins."""
    starts: dict[int, int] = {}
    for entry in stored.match.entries():
        starts.setdefault(entry.turn, max(0, entry.number - 1))
    return list(map(Count(stored, viewer).counted, starts.values()))
