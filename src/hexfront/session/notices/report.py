"""What a notice says and shows: all since the player's last order, from their own side's view alone."""

from collections import Counter

from hexfront.board.grid import Hex
from hexfront.engine.view import LogLine, log_of, moves_of, stack_view
from hexfront.scenario.pictures import for_others
from hexfront.session.notices.occasions import Kind
from hexfront.session.play.shared import proposal_of
from hexfront.session.seats.company import side_for
from hexfront.session.seats.standing import answers
from hexfront.session.seats.stored import StoredGame
from hexfront.session.seats.waiting import awaited
from hexfront.text.words import counted, listed

MOST_LINES, LINE_LETTERS = 6, 160
_TITLES: dict[Kind, str] = {
    "move": "Your move",
    "reminder": "Still your move",
    "proposal": "A proposal for you",
    "seat": "The computer has your seat",
    "over": "Game over",
}


def in_words(stored: StoredGame, seat: str, kind: Kind) -> tuple[str, str]:
    """A title and a body."""
    match, company, side = stored.match, stored.company, side_for(seat)
    scenario, turn = match.scenario, match.state.turn
    opponent, date = company.names[scenario.enemy(side)], scenario.timeline.calendar.named(turn)
    parts = [f"Turn {turn}{date}: you play {scenario.game.sides[side]} against {opponent}."]
    if match.state.result:
        parts.append(str(match.state.result.reason))
    if company.asked and company.asked.side != side == seat:
        parts.append(str(proposal_of(stored, company.asked)))
    if (wait := awaited(stored)) and wait.came_to(seat) and match.decision:
        parts.append(match.decision.prompt(match.known))
        parts += [f"Your time runs out on {wait.due.day} {wait.due:%B at %H:%M} UTC."] if wait.due else []
    if kind == "seat":
        parts.append("Open the game to take it back.")
    left = company.left.get(seat, 0)
    if about := Counter(answer.about.lower() for answer in answers(stored, seat, left)):
        parts.append(f"Your standing orders answered: {listed([f'{k} ({n})' for k, n in about.items()])}.")
    return f"{_TITLES[kind]}: {stored.title}", "\n".join(parts + _recap(_lines(stored, seat)))


def _lines(stored: StoredGame, seat: str) -> list[LogLine]:
    entries = stored.match.entries(stored.company.left.get(seat, 0) + 1)
    return [line for entry in entries for line in log_of(entry, side_for(seat))]


def _fights(lines: list[LogLine]) -> dict[int, Hex]:
    """By entry, since one combat may take several dice."""
    return {n.number: n.hexes[0] for n in lines if n.topic == "combat" and n.die is not None and n.hexes}


def _recap(lines: list[LogLine]) -> list[str]:
    topics = Counter(line.topic for line in lines)
    tally = [
        counted(count, *words)
        for count, *words in (
            (topics["move"], "move"),
            (len(_fights(lines)), "combat"),
            (topics["capture"], "place taken", "places taken"),
        )
        if count
    ]
    told = [line.text for line in lines if line.topic in ("loss", "capture")]
    more = [f"- and {len(told) - MOST_LINES} more"] if len(told) > MOST_LINES else []
    items = [f"- {text[:LINE_LETTERS]}" for text in told[:MOST_LINES]]
    return ["", f"Since your last order: {listed(tally)}.", *items, *more] if tally else []


def as_picture(stored: StoredGame, seat: str) -> bytes | None:
    from hexfront.art.sketch import sketch_png  # brings in the drawing of maps

    match, left, side = stored.match, stored.company.left.get(seat, 0), side_for(seat)
    before, now = (
        {hex: stack_view(game.position, hex, side) for hex in game.state.stacks}
        for game in (stored.at(left), match)
    )
    starts = {unit.id: [hex] for hex, stack in before.items() for unit in stack}
    paths: dict[str, list[Hex]] = {}
    for entry in match.entries(left + 1):
        for move in moves_of(entry, side):
            paths.setdefault(move.unit, starts.get(move.unit, [])).extend(move.path)
    stacks = {hex: [(unit.id, unit.steps) for unit in reversed(stack)] for hex, stack in now.items() if stack}
    fights = list(_fights(_lines(stored, seat)).values())
    return sketch_png(
        for_others(match.scenario), stacks, {u: path for u, path in paths.items() if len(path) > 1}, fights
    )
