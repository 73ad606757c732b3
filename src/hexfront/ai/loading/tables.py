"""A game's combat results as the model has them: by table, kind of terrain and odds."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from hexfront.ai.model.layout import DEEPEST, EMPTIED, FACES, ODDS, OPEN
from hexfront.ai.staff import Numbers, Result, Staff, Terms
from hexfront.board.grid import Hex
from hexfront.engine.play import Position
from hexfront.engine.state import Snapshot, State, Value
from hexfront.mechanics.ground import BLOWN, BRIDGES

Arrays = dict[str, Any]
"""Parts of the model, by their names in `layout.Model`."""

_NO_ATTACK = Result(attacker_steps=1)
_FINER = 3
"""What to expect is worked out on so many times the model's faces, which is exact for a die of six too."""


def empty_board(staff: Staff, turn: int, blown: Sequence[str] = ()) -> Position:
    """The printed map on a turn, with no unit on it, and perhaps some bridges `blown`."""
    ledgers: dict[str, dict[str, Value]] = {BRIDGES.name: dict.fromkeys(blown, BLOWN)} if blown else {}
    return Position(staff.rules, frozenset(), State(Snapshot(turn, "", {}, ledgers)))


def combat_tables(staff: Staff, examples: Sequence[Hex]) -> Arrays:
    """`examples` has a hex of each kind of terrain."""
    scenario, numbers, results = staff.scenario, dict[object, int](), []
    columns: dict[tuple[Result, ...], int] = {}  # many odds and kinds of terrain come to the same results

    def column(board: Position, side: str, hex: Hex, odds: tuple[int, int]) -> int:
        return columns.setdefault(tuple(staff.results(board, side, hex, *odds)), len(columns))

    table = np.zeros((scenario.timeline.calendar.turns + 2, 2), int)
    for turn in range(scenario.first_turn, scenario.timeline.calendar.turns + 1):
        for number, side in enumerate(scenario.sides):
            if (key := staff.table(turn, side)) not in numbers:
                numbers[key], board = len(numbers), empty_board(staff, turn)
                results.append([[column(board, side, hex, odds) for odds in ODDS] for hex in examples])
            table[turn, number] = numbers[key]
    faces = np.array([*map(_faces, columns)], float)
    result, expected = faces[np.array(results)], expectations(faces, staff.terms)[np.array(results)]
    # Cover is the columns by which a terrain is harder to take than the easiest.
    emptied = expected[table[scenario.first_turn, ::-1], :, 3:10, OPEN, 2, EMPTIED].sum(axis=2)
    ratios = [12 * attack / defence for attack, defence in ODDS[1:]]
    return {
        "table": table,
        "result": result[..., _FINER // 2 :: _FINER, :],
        "expected": expected,
        "cover": (emptied.max(axis=1, keepdims=True) - emptied).clip(0, 3),
        "column": np.searchsorted(ratios, np.arange(160), "right"),
    }


def _faces(results: Sequence[Result]) -> list[Result]:
    faces = _FINER * FACES
    return [
        results[(2 * face + 1) * len(results) // (2 * faces)] if results else _NO_ATTACK
        for face in range(faces)
    ]


def expectations(results: Numbers, terms: Terms) -> Numbers:
    """For results along the last axis but one: what to expect, by way of retreat and the stack's steps."""
    dealt, hexes, suffered, repulsed = (results[..., part, None, None] for part in range(4))
    steps, trapped = np.arange(DEEPEST + 1), np.array([False, terms.zone_loss < 0, True])[:, None]
    zoned = np.array([0, max(0, terms.zone_loss), 0])[:, None] * np.minimum(hexes, 1.3)
    lost = np.minimum(steps, dealt + np.where(trapped, terms.trapped_loss * (hexes > 0), zoned))
    emptied = (hexes > 0) & ~trapped | (lost >= steps)
    hurt = ~emptied if terms.victors_spared else np.ones(emptied.shape)
    parts = np.stack([lost, emptied, suffered * hurt, (repulsed > 0) * hurt], axis=-1)
    return np.asarray(parts.mean(axis=-4))
