"""Work in progress: what a unit is building, when that will be ready, and giving it up (WH26, WH27)."""

from collections.abc import Iterable
from itertools import takewhile

from hexfront.engine.display import Marker
from hexfront.engine.play import Play, Position
from hexfront.games.wacht.rules.roster import GERMAN
from hexfront.games.wacht.rules.status import BRIDGING, DIGGING, FINISH
from hexfront.mechanics.ground import ends
from hexfront.text.message import Message

WORKING = frozenset({BRIDGING.name, DIGGING.name})


def is_bridging(position: Position, unit: str) -> bool:
    return BRIDGING.name in position.state.units[unit].status


def is_working(position: Position, unit: str) -> bool:
    return not WORKING.isdisjoint(position.state.units[unit].status)


def job(position: Position, unit: str) -> Message:
    """As in "the bridge at 7146-7245"."""
    if hexside := BRIDGING.get(position.state, unit):
        return position.message("bridge-job", hexside=hexside)
    return position.message("fieldworks-job", hex=position.hex_of(unit))


def warning(position: Position, units: Iterable[str]) -> str:
    """What to ask before an order that takes these units from their work. Empty if none has any."""
    workers = [unit for unit in units if is_working(position, unit)]
    workers.sort(key=lambda unit: not is_bridging(position, unit))
    sentences = [
        position.say("will-abandon", unit=unit, job=job(position, unit), due=_due(position, unit))
        for unit in workers[:3]
    ]
    if len(workers) > 3:
        sentences.append(position.say("more-will-abandon", units=len(workers) - 3))
    return " ".join(sentences)


def stop(play: Play, unit: str) -> None:
    for entry in (DIGGING, BRIDGING, FINISH):
        play.unmark(unit, entry)


def abandon(play: Play, unit: str) -> None:
    """For a unit that is about to move or attack."""
    if is_working(play, unit):
        reason = play.reason("WH27" if is_bridging(play, unit) else "WH26", "work-given-up")
        text = play.message("work-abandoned", unit=unit, job=job(play, unit))
        play.report(text, "info", [unit], reason, fogged="")
        stop(play, unit)


def markers(position: Position) -> list[Marker]:
    """One for each site, dated by whoever will finish it first."""
    workers = [
        u for side in position.scenario.sides for u in position.on_map(side) if is_working(position, u)
    ]
    sites: dict[tuple[str, ...], Marker] = {}
    for unit in sorted(workers, key=lambda unit: _finish(position, unit)):
        bridge, due = BRIDGING.get(position.state, unit), _due(position, unit)
        what = "building-on-a-roll" if bridge and _needs_roll(position, unit) else "building"
        title = position.say(what, unit=unit, job=job(position, unit), due=due)
        text = position.say("bridge-marker" if bridge else "dig-marker")
        hexes = tuple(ends(bridge)) if bridge else (position.hex_of(unit),)
        sites.setdefault(hexes, Marker(text, title, hexes, due=str(due)))
    return list(sites.values())


def _finish(position: Position, unit: str) -> int:
    """The turn of the first Construction Phase that can complete a unit's work."""
    turn, side = position.state.turn, position.counters[unit].side
    step = "complete-bridges" if is_bridging(position, unit) else "complete-fieldworks"

    def is_past() -> bool:
        backwards = reversed(position.rules.segments(turn))
        ahead = takewhile(lambda each: each.key != position.state.segment, backwards)
        return not any(segment.step.id == step and segment.side == side for segment in ahead)

    return max(turn + position.memo(("past", step, side), is_past), FINISH.get(position.state, unit))


def _due(position: Position, unit: str) -> Message:
    calendar, turn = position.scenario.timeline.calendar, _finish(position, unit)
    return position.message("due-on", day=calendar.date(turn).day, part=calendar.part(turn))


def _needs_roll(position: Position, unit: str) -> bool:
    """W53"""
    timeline = position.scenario.timeline
    values = timeline.values_on(min(_finish(position, unit), timeline.calendar.turns))
    return position.counters[unit].side == GERMAN and values["german_bridging"] == "roll"
