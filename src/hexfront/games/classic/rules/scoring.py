"""Points for losses and exits, and sudden death (C19, C20, C21)."""

from hexfront.board.grid import Hex
from hexfront.engine.play import Play, Position
from hexfront.engine.state import CONTROL, ELIMINATED
from hexfront.games.classic.aid.settings import SuddenDeath
from hexfront.games.classic.rules.base import EXITED, SCORED, classic
from hexfront.scenario.units import Counter


def worth(counter: Counter, measure: str) -> int:
    return {"units": 1, "steps": counter.full_steps, "strength": counter.attack[0]}[measure]


def losses(position: Position, side: str) -> int:
    """What a side has in the dead pile, which both sides can see and a correction keeps right."""
    measure = classic(position).settings.victory.losses
    return sum(worth(position.counters[unit], measure) for unit in position.in_box(side, ELIMINATED))


def for_losses(position: Position, side: str) -> int:
    each = classic(position).settings.victory.points_for_losses.get(side, 0)
    return each and each * losses(position, position.scenario.enemy(side))


def beyond_objectives(position: Position) -> int:
    """The first side's points, less the second's."""
    first, second = (for_losses(position, s) + SCORED.get(position.state, s) for s in position.scenario.sides)
    return first - second


def is_met(position: Position, terms: SuddenDeath, hexes: tuple[Hex, ...]) -> bool:
    return (
        all(CONTROL.get(position.state, hex) == terms.side for hex in hexes)
        and losses(position, position.scenario.enemy(terms.side)) >= terms.losses
        and len(position.in_box(terms.side, EXITED)) >= terms.exits
    )


def sudden_death(play: Play) -> None:
    """If both sides could win at once, the one whose terms are written first does."""
    rules = classic(play)
    for terms, hexes in rules.sudden:
        side, lost = terms.side, losses(play, play.scenario.enemy(terms.side))
        gone = len(play.in_box(side, EXITED))
        if is_met(play, terms, hexes):
            measure = rules.settings.victory.losses
            feats = [
                *([play.message("feat-holds", hexes=hexes)] if hexes else []),
                *([play.message(f"feat-losses.{measure}", count=lost)] if terms.losses else []),
                *([play.message("feat-exits", count=gone)] if terms.exits else []),
            ]
            play.end(side, "C21", "sudden-victory", rules.house.victory.outright, winner=side, feats=feats)
            return
