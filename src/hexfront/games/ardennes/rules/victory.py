"""Victory points, the three checks and the extension (A23, A24, A29, AH23, AH23d, AH24)."""

from typing import NamedTuple

from hexfront.board.grid import Hex
from hexfront.engine.decisions import Action, Decision
from hexfront.engine.display import Option
from hexfront.engine.play import Play, Position
from hexfront.engine.state import CONTROL, ELIMINATED, Ledger
from hexfront.games.ardennes.aid import campaign
from hexfront.games.ardennes.rules.base import ardennes
from hexfront.games.ardennes.rules.logistics.reserves import MEUSE, MILESTONES
from hexfront.games.ardennes.rules.logistics.supply import COUNTS, not_cut_off
from hexfront.games.ardennes.rules.status import ALLIED, EXITED, GERMAN
from hexfront.mechanics.victory import handicap, in_supply, standings

DELAY: Ledger[int] = Ledger("delay", 0)
"""The points that the Germans have scored for the days on which they held on."""

EXTENDED = "extended"
EXTEND, DECLINE = Action("extend"), Action("decline")


class Points(NamedTuple):
    """The German victory points, by what earned them."""

    places: dict[Hex, int]
    meuse: int
    exits: int
    delay: int
    losses: int
    handicap: int

    @property
    def total(self) -> int:
        return sum(self.places.values()) + self.meuse + self.exits + self.delay + self.losses + self.handicap


def allied_losses(position: Position) -> int:
    return len(position.in_box(ALLIED, ELIMINATED)) + COUNTS.get(position.state, "allied-lost")


def points(position: Position) -> Points:
    rules, state = ardennes(position), position.state
    places = {hex: standing.points for hex, standing in standings(position).items() if standing.points}
    if rules.house.victory.supply_range is None:  # AH23 still asks for a line of some length
        places = {hex: worth for hex, worth in places.items() if hex in not_cut_off(position, "German")}
    return Points(
        places,
        rules.house.meuse_points * bool(MILESTONES.get(state, MEUSE)),
        rules.house.exit_points * len(position.in_box(GERMAN, EXITED)),
        DELAY.get(state, GERMAN),
        campaign.points_for_losses(rules.tables, allied_losses(position)),
        handicap(position),
    )


def score_delay(play: Play) -> None:
    """AH23d, at the end of a turn. A day ends with each even one."""
    places = play.scenario.regions.get("delay", ()) if play.state.turn % 2 == 0 else ()
    for hex in places:
        if CONTROL.get(play.state, hex) == GERMAN and in_supply(play, GERMAN, hex):
            play.write(DELAY, GERMAN, DELAY.get(play.state, GERMAN) + 1)
            reason = play.reason("AH23d", "delay-worth")
            play.note(play.message("held-another-day", hex=hex), "info", GERMAN, [hex], [reason])


def check(play: Play) -> None:
    verdict, reasons = campaign.victory(ardennes(play).tables, play.state.turn, points(play).total)
    if verdict in (GERMAN, ALLIED):
        play.end(
            verdict, reasons[0].rule, "victory-at-check", _grade(play), winner=verdict, why=reasons[0].text
        )
    elif verdict == "continue":
        play.note("game-goes-on", "result", reasons=reasons)
    else:
        play.note("may-be-extended", "result", reasons=reasons)
        play.push(Extension(ALLIED), Extension(GERMAN))


def _grade(position: Position) -> str:
    rules = ardennes(position)
    return campaign.grade(rules.tables, rules.house.victory, position.state.turn, points(position).total)


class Extension(Decision, frozen=True, tag="extension"):
    """Whether to play on to turn 94: `extend` or `decline`."""

    def prompt(self, position: Position) -> str:
        last = position.scenario.timeline.calendar.turns
        return position.say("extension-prompt", score=points(position).total, last=last)

    def actions(self, position: Position) -> list[Action]:
        return [DECLINE, EXTEND]

    def do(self, play: Play, action: Action) -> None:
        play.pop()
        if action == DECLINE:
            play.end(GERMAN, "A29a", "extension-declined", _grade(play), score=points(play).total)
        elif self.side == GERMAN:
            play.write(MILESTONES, EXTENDED, play.state.turn)
            play.note("game-extended", "result", reasons=[play.reason("A29", "both-agree")])

    def refuse(self, position: Position, action: Action) -> None:
        raise position.refusal("A29a", "extend-or-decline")

    def option(self, position: Position, action: Action) -> Option:
        if action == EXTEND:
            return Option("extend", position.say("play-on"))
        return Option("decline", position.say("end-the-game"), warning=position.say("ends-in-german-victory"))
