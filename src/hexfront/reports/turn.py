"""A turn, or any stretch of a game, as a report: by formation, with the most important first."""

from collections.abc import Iterator, Sequence

import msgspec

from hexfront.board.grid import Hex
from hexfront.engine.log import Entry
from hexfront.engine.match import Match
from hexfront.errors import HexfrontError
from hexfront.reports.events import Period, read_period
from hexfront.reports.lines import Fact, facts_of, grouped
from hexfront.reports.situation import Situation, situation_at

HEADLINES = 5
_TOLD_BY_THE_ATTACKER = ("held", "driven-back")


class ReportLine(msgspec.Struct, frozen=True):
    """`who` is the formation, or failing that the side. The first of the `hexes` is the spot to show."""

    kind: str
    side: str
    who: str
    text: str
    hexes: tuple[Hex, ...]


class FormationReport(msgspec.Struct, frozen=True):
    """One with no `id` holds what cannot be put down to any formation, or with no `side` to either side."""

    id: str
    name: str
    side: str
    lines: list[ReportLine]


class SideTally(msgspec.Struct, frozen=True):
    """`cut_off` counts the units that are so at the end."""

    side: str
    attacks: int
    places_taken: int
    steps_lost: int
    units_lost: int
    cut_off: int


class Report(msgspec.Struct, frozen=True):
    """The `formations` and their lines come weightiest first, and the `headlines` are the chief of them."""

    turn: int
    title: str
    summary: str
    score: int
    score_change: int
    tallies: list[SideTally]
    headlines: list[ReportLine]
    formations: list[FormationReport]


def turn_report(match: Match, side: str | None, turn: int | None = None) -> Report:
    """As a side saw it, or with None an onlooker. With no `turn`, the latest that has anything to tell."""
    scenario, now = match.scenario, match.state.turn
    if side is not None:
        scenario.check_side(side)
    if turn is None:
        report = turn_report(match, side, now)
        return (
            report if report.formations or now == scenario.first_turn else turn_report(match, side, now - 1)
        )
    if not isinstance(turn, int) or not scenario.first_turn <= turn <= now:
        raise HexfrontError(
            match.position.say("report.no-such-turn", turn=turn, first=scenario.first_turn, last=now)
        )
    entries, link = [], match.record
    while link.entry.number and link.entry.turn >= turn and link.previous:
        entries += [link.entry] * (link.entry.turn == turn)
        link = link.previous
    period = read_period(situation_at(match, link.entry.number, side), reversed(entries))
    return report_of(period, turn, is_over=turn < now or bool(match.state.result))


def report_since(match: Match, side: str | None, number: int) -> Report:
    """All that has happened after an entry."""
    period = read_period(situation_at(match, number, side), match.entries(number + 1))
    return report_of(period, match.state.turn, is_over=False)


def turns_of(match: Match, start: Situation) -> Iterator[tuple[int, Period]]:
    """Every turn in which an action has been taken, from the situation after the set-up."""
    by_turn: dict[int, list[Entry]] = grouped(match.entries(1), lambda entry: entry.turn)
    for turn, entries in by_turn.items():
        period = read_period(start, entries)
        start = period.end
        yield turn, period


def report_of(period: Period, turn: int, is_over: bool) -> Report:
    """Those who are still cut off are told of again only when a turn `is_over`, since that is no news."""
    end, facts = period.end, [fact for fact in facts_of(period) if is_over or fact.kind != "still-cut-off"]
    sides, say = end.scenario.game.sides, end.position.say

    def who(fact: Fact) -> str:
        if fact.formation:
            return end.formation_name(fact.formation)
        return say("report.side-troops", side=fact.side) if fact.side else ""

    def line(fact: Fact) -> ReportLine:
        return ReportLine(fact.kind, fact.side, who(fact), str(fact.text), fact.hexes)

    tallies = [_tally(period, side) for side in sides]
    return Report(
        turn=turn,
        title=say("report.turn" if is_over else "report.turn-so-far", turn=turn),
        summary=_summary(period, tallies),
        score=end.score,
        score_change=end.score - period.start.score,
        tallies=tallies,
        headlines=[line(fact) for fact in _headlines(facts)],
        formations=[
            FormationReport(id, who(its[0]), side, [line(fact) for fact in its])
            for (side, id), its in grouped(facts, lambda fact: (fact.side, fact.formation)).items()
        ],
    )


def _headlines(facts: Sequence[Fact]) -> list[Fact]:
    """Each further line of one kind counts for less, so that five pockets do not hide a breakthrough."""
    ranked = [
        (fact.weight * (1 if kind in ("news", "objective") else 0.75**place), fact)
        for kind, its in grouped(facts, lambda fact: fact.kind).items()
        if kind not in _TOLD_BY_THE_ATTACKER
        for place, fact in enumerate(its)
    ]
    return [fact for _, fact in sorted(ranked, key=lambda pair: -pair[0])[:HEADLINES]]


def _tally(period: Period, side: str) -> SideTally:
    start, end, counters = period.start, period.end, period.end.scenario.counters
    taken = {capture.hex for capture in period.captures if capture.side == side}
    return SideTally(
        side,
        attacks=sum(combat.side == side for combat in period.combats),
        places_taken=sum(
            start.control.get(hex) != side == end.control.get(hex)
            for hex in taken & end.scenario.map.places.keys()
        ),
        steps_lost=period.steps_lost(side),
        units_lost=sum(loss.eliminated and counters[loss.unit].side == side for loss in period.losses),
        cut_off=sum(counters[id].side == side for id in end.cut_off),
    )


def _summary(period: Period, tallies: Sequence[SideTally]) -> str:
    message, change = period.end.position.message, period.end.score - period.start.score
    counts = {
        "report.combats": len(period.combats),
        "report.places-taken": sum(tally.places_taken for tally in tallies),
        "report.score-change": change,
    }
    parts = [message(what, count=count) for what, count in counts.items() if count]
    parts += [message("report.steps-lost", side=t.side, count=t.steps_lost) for t in tallies if t.steps_lost]
    return str(message("report.summary", parts=parts) if parts else message("report.quiet"))


def as_text(report: Report, sides: dict[str, str]) -> str:
    """For a terminal or a letter."""
    rows = [f"{report.title}: {report.summary}", *(f"* {headline(line)}" for line in report.headlines)]
    for side, its in sorted(grouped(report.formations, lambda f: f.side).items(), key=lambda p: p[0] == ""):
        rows += ["", sides.get(side, "Elsewhere")]
        for formation in its:
            rows += [f"  {formation.name}"] * bool(formation.name)
            rows += [f"    {line.text}" for line in formation.lines]
    return "\n".join(rows)


def headline(line: ReportLine) -> str:
    return f"{line.who}: {line.text}" if line.who else line.text
