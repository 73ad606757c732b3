"""Checking a game's record: its dice, its snapshots and, where they have not changed, the rules."""

import msgspec

from hexfront.engine.events import Roll
from hexfront.engine.match import Match, opening_state
from hexfront.engine.record import Entry, Record, damage_reported
from hexfront.engine.resignation import RESIGNATION, resigned
from hexfront.errors import HexfrontError, IllegalAction


class Verdict(msgspec.Struct, frozen=True):
    """`rerun` of the `actions` were run through the rules again; the rest were only replayed."""

    actions: int
    rerun: int
    rolls: int


def verify(match: Match) -> Verdict:
    """Raises HexfrontError at the first thing that is wrong."""
    if not match.dice.is_sealed():
        raise HexfrontError("The dice secret is not the one that the game committed to")
    state = opening_state(match.scenario)
    rolls = rerun = 0
    again: Match | None = None
    with damage_reported():
        for link in match.record.since(0):
            entry = link.entry
            if link.before is not None and link.before.digest() != state.digest():
                raise HexfrontError(f"The snapshot of turn {entry.turn} is not where the log leads")
            for event in entry.events:
                if isinstance(event, Roll):
                    _check_roll(match, entry, event, state.rolls.get(event.stream, 0) + 1)
                    rolls += 1
                event.apply(state)
            if match.dice.contributions and match.dice.earlier is None:
                _check_shared(link)
            if entry.kind not in ("action", RESIGNATION) or entry.revision != match.rules.revision:
                again = None
                continue
            if link.previous is None:
                again = Match.start(match.scenario, options=match.options, dice=match.dice)
            else:
                again = again or Match.resume(match.scenario, match.options, match.dice, link.previous)
                try:
                    if entry.kind == RESIGNATION:
                        again = resigned(again, entry.side or "")
                    else:
                        again.apply(entry.action)
                except IllegalAction as error:
                    raise HexfrontError(f"{_name(entry)} is illegal: {error}") from None
                rerun += 1
            if _canonical(again.record.entry) != _canonical(entry):
                raise HexfrontError(f"{_name(entry)} does not have the effects that the log gives it")
    return Verdict(match.number, rerun, rolls)


def _check_shared(link: Record) -> None:
    """Entries that the rules are not run on again are where a host could hide a change."""
    entry = link.entry
    if entry.kind not in ("action", RESIGNATION):
        raise HexfrontError(f"{_name(entry)} was not made by the rules, which a shared game never allows")
    if link.previous and entry.revision < link.previous.entry.revision:
        raise HexfrontError(f"{_name(entry)} claims an older revision of the rules than the one before it")


def _check_roll(match: Match, entry: Entry, roll: Roll, due: int) -> None:
    if roll.number != due:
        raise HexfrontError(f"{_name(entry)} uses roll {roll.number} of the {roll.stream} where {due} is due")
    true = roll.lowest + match.dice.roll(roll.stream, roll.number, max(1, roll.faces))
    if roll.value != true:
        raise HexfrontError(f"{_name(entry)} gives roll {roll.number} as {roll.value}, but it was {true}")


def _name(entry: Entry) -> str:
    return f"Action {entry.number} ({entry.action!r}, turn {entry.turn})"


def _canonical(entry: Entry) -> bytes:
    return msgspec.json.encode(entry, order="sorted")
