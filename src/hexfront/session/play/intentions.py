"""What the computer's formations were trying to do in its latest moves, as far as a viewer can see them."""

import msgspec

from hexfront.ai.roster import Intention
from hexfront.board.grid import Hex
from hexfront.engine.match import Match
from hexfront.session.play.sight import Count, side_of
from hexfront.session.seats.stored import StoredGame

_NEAR = 3
"""The hexes within which a place lends its name to a hex."""


class IntentionLine(msgspec.Struct, frozen=True):
    """A `formation`, the one that it is `under`, and the `hexes` in which the viewer sees it.

    `posture` is the word under which a summary counts it.
    """

    formation: str
    under: str
    text: str
    posture: str
    hexes: list[Hex]


class Intentions(msgspec.Struct, frozen=True):
    """One side's, with the latest move first."""

    title: str
    lines: list[IntentionLine]


def intentions_for(stored: StoredGame, viewer: str, number: int) -> list[Intentions]:
    """As they stood after an entry: each side's of this turn, or failing that of the last."""
    match = stored.at(Count(stored, viewer).true(max(0, number)))
    formations, reports = match.scenario.formations, []
    for side in match.scenario.sides:
        moves = [
            move
            for move in reversed(stored.moves)
            if move.number <= match.number and move.side == side and move.turn >= match.state.turn - 1
        ]
        latest: dict[str, Intention] = {}
        for move in moves:
            for each in move.intentions if move.turn == moves[0].turn else ():
                latest.setdefault(each.formation, each)
        is_fogged = match.position.fog and not match.state.result and side_of(viewer) != side
        lines = [
            IntentionLine(
                match.position.say("independent-troops", formation=id)
                if each.independent
                else formations[id].name,
                formations[id if each.independent else formations[id].parent or id].name,
                _in_words(match, each, hexes if is_fogged else None),
                match.position.say(f"posture.{each.doing}"),
                hexes,
            )
            for id, each in latest.items()
            if (hexes := _seen_in(match, each.units, side_of(viewer)))
        ]
        if lines:
            reports.append(Intentions(match.position.say("intentions", side=side, turn=moves[0].turn), lines))
    return reports


def _in_words(match: Match, intention: Intention, seen_in: list[Hex] | None) -> str:
    """Of a formation that is only `seen_in` some hexes through fog, the goal is not told."""
    say, board = match.position.say, match.scenario.map
    if seen_in is None:
        return say(f"doing.{intention.doing}", **_names(match, intention.place))
    middle = min(seen_in, key=lambda hex: sum(board.distance(hex, other) for other in seen_in))
    return say("doing-in-fog", posture=say(f"posture.{intention.doing}"), near=_names(match, middle)["near"])


def _seen_in(match: Match, units: tuple[str, ...], side: str | None) -> list[Hex]:
    hexes = {unit: hex for unit in units if (hex := match.state.units[unit].hex)}
    return sorted({hex for unit, hex in hexes.items() if unit in match.rules.seen(match.position, hex, side)})


def _names(match: Match, hex: Hex) -> dict[str, str]:
    """The hex's own, and that of a place that it is `near`."""
    board = match.scenario.map
    name = board.places.get(hex) or match.position.say("unnamed-hex", hex=hex)
    near = [place for place in board.places if board.distance(hex, place) <= _NEAR]
    nearest = min(near, key=lambda place: board.distance(hex, place), default=None)
    return {"place": name, "near": board.places[nearest] if nearest else name}
