"""The public face of a game. Everything here is promised to stay; the layers beneath are not."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, SupportsIndex, cast

from msgspec.structs import replace

from hexfront.api import staff
from hexfront.engine.decisions import Action
from hexfront.engine.match import Match
from hexfront.engine.view import ShownResult, plain, result_of, view_of
from hexfront.errors import HexfrontError, needs_extra
from hexfront.record import savefile
from hexfront.record.savefile import Seats
from hexfront.scenario.opening import find_scenario
from hexfront.scenario.orders import written

_NOBODY = Seats({})


class Game:
    """A game on the board. Get one from `new_game` or `load`."""

    def __init__(self, _match: Match, _seats: Seats | None = None) -> None:
        self._match, self._seats = _match, _seats or _NOBODY

    def __repr__(self) -> str:
        status = f"{self.to_act} to act" if self.to_act else "over"
        return f"<Game {self._match.scenario.id}, turn {self.turn}, {status}>"

    @property
    def to_act(self) -> str | None:
        """The side that must decide, or None when the game is over."""
        return self._match.to_act

    @property
    def turn(self) -> int:
        """The number of the turn."""
        return self._match.state.turn

    @property
    def turn_name(self) -> str:
        """Its date, such as "15–16 January"."""
        return self._match.scenario.timeline.calendar.name(self.turn)

    @property
    def result(self) -> ShownResult | None:
        """None until the game is over; then `winner`, `grade`, `score`, `turn`, `reason` and `rule`.

        The winner is a side, a higher score favours the first side, and the grade may be empty.
        """
        return result_of(self._match.state)

    @property
    def can_undo(self) -> bool:
        """Undo closes on a roll, a reveal, a change of side and a new turn."""
        return self._match.can_undo

    def legal_actions(self) -> Sequence[Action]:
        """Never empty before the end. `str(action)` is its notation: its `verb`, and any `target`."""
        return self._match.position.actions()

    def apply(self, action: Action | str) -> None:
        """Take an action, or its notation; or raise IllegalAction and change nothing."""
        self._match.apply(action)

    def undo(self) -> None:
        """Take back the last action."""
        self._match.undo()

    def view(self, side: str) -> dict[str, Any]:
        """What `side` may see, as plain JSON-ready data. It has more keys than these, which may change.

        - `scenario`, `side` and `to_act` are ids.
        - `turn`, `turns`, `turn_name` and `segment`, such as "command-phase/movement", tell the time.
        - `score`, and `result`, which is None or has the fields of `Game.result`.
        - `units` are those in sight, each stack top first: `{id, side, hex, steps}`.
        - `control` gives by hex the side that holds each settlement, objective and supply source.
        - `decision` is `{kind, prompt, options}` if this side is to act, and otherwise None.
        """
        self._match.scenario.check_side(side)
        return cast("dict[str, Any]", plain(view_of(self._match, side)))

    def order(self, order: str) -> None:
        """Give a formation an order, such as "18-vg attack St Vith", and hand it over to the staff.

        An order is a formation's id, then `attack`, `hold`, `fall back`, `move`, `reserve` or `rest`, and
        then its hexes or places: "106-infantry fall back to 4116 4118, cautious". A boundary is `left` or
        `right`, and then the hexes at its corners. An order may have a first and a last turn, as in "9-ss
        reserve, from turn 2, until turn 3", and it replaces all its formation's orders from that first turn
        on. "18-vg none" cancels an order.
        """
        self._seats = staff.ordered(self._match, self._seats, order)

    def orders(self, side: str) -> list[str]:
        """Those of a side's that stand, or are still to come, as `order` takes them."""
        self._match.scenario.check_side(side)
        standing = (o for o in staff.orders_of(self._seats, side).operations if o.last_turn >= self.turn)
        return [written(self._match.scenario, operation, self.turn) for operation in standing]

    def hand_over(self, name: str) -> None:
        """Leave a formation and all under it, or a whole side, to the staff."""
        self._seats = staff.handing(self._match, self._seats, name, True)

    def take_back(self, name: str) -> None:
        """Play a formation and all under it, or a whole side, yourself again."""
        self._seats = staff.handing(self._match, self._seats, name, False)

    def plan(self, side: str) -> dict[str, Any]:
        """The staff's `notices` and, while the side moves or attacks, the `moves` and `attacks` planned."""
        self._match.scenario.check_side(side)
        return staff.plan_of(self._match, self._seats, side)

    def change_plan(
        self,
        *,
        send: Mapping[str, str] = {},
        spare: Iterable[str] = (),
        keep: Iterable[str] = (),
        restore: Iterable[str] = (),
    ) -> None:
        """For the side to act and this turn: `send` units to hexes, `spare` hexes, `keep` units in hand.

        `restore` takes back the changes to some units and hexes.
        """
        if (side := self.to_act) is None:
            raise HexfrontError("The game is over")
        names = ([each] if isinstance(each, str) else each for each in (spare, keep, restore))
        orders = staff.orders_of(self._seats, side)
        changed = orders.changing(self._match.scenario, side, self.turn, send.items(), *names)
        self._seats = staff.with_orders(self._seats, side, changed)

    def go(self) -> int:
        """Let the staff play until it has a new plan to show, or a decision is yours. The actions it took."""
        return staff.play_on(self._match, self._seats)

    def copy(self) -> "Game":
        """An independent game with the same dice to come. So is a pickled one, within one version."""
        return Game(self._match.copy(), self._seats)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def digest(self) -> str:
        """Equal for equal positions, within one version of hexfront."""
        return self._match.state.digest()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a saved game. The file is replaced whole or not at all."""
        seats = replace(self._seats, finishing=None, halted=False)
        savefile.save(self._match, path, None if seats == _NOBODY else seats)

    def report(self, side: str | None = None, turn: int | None = None) -> dict[str, Any]:
        """What happened in a turn, or in the latest, as `side` or an onlooker saw it.

        - `turn`, `title`, `summary`, `score` and `score_change` sum it up.
        - `headlines` are up to five lines, each `{kind, side, who, text, hexes}`, with its spot first.
        - `formations` are `{id, name, side, lines}`, the most important first. One with an empty `id` holds
          what no known formation did.
        - `tallies` are each side's `{side, attacks, places_taken, steps_lost, units_lost, cut_off}`.
        """
        from hexfront.reports.turn import turn_report

        return cast("dict[str, Any]", plain(turn_report(self._match, side, turn)))

    def save_report(self, path: str | os.PathLike[str], side: str | None = None) -> None:
        """Write the after-action report of the whole game so far, as one HTML file."""
        from hexfront.reports.after_action import save_after_action

        save_after_action(self._match, side, Path(path))


def new_game(
    scenario: str | os.PathLike[str], seed: SupportsIndex | None = None, *, options: Iterable[str] = ()
) -> Game:
    """Start a scenario, given its id, folder or zip. Any integer `seed` makes the dice repeatable, and
    guessable.

    `options` are optional rules, such as "fog", or a handicap of victory points: "handicap=german+3".
    """
    return Game(
        Match.start(find_scenario(scenario), seed, [options] if isinstance(options, str) else options)
    )


def load(path: str | os.PathLike[str]) -> Game:
    """Open a saved game."""
    return Game(*savefile.load_with_seats(path))


def pettingzoo_env(scenario: str | os.PathLike[str], *, options: Iterable[str] = ()) -> Any:
    """A scenario as a PettingZoo AEC environment with action masks.

    The actions are numbered: the hexes in the order of their labels, the units in the order of units.csv,
    `done`, and then 256 numbers for all other actions in the order offered. If there are more than that,
    the last number is `more`, which turns to their next page and changes nothing in the game.
    `info["actions"]` maps each legal number to its notation. Beside `action_mask`, a side observes:

    - `observation`: nine numbers for each hex. They are your attack, defence and steps, the same for the
      enemy in sight, the holder (1 for you, -1 for the enemy), the victory points, and the order in hand (1
      for its units, -1 for its target). A flag for each kind of decision, the turn and the score follow.
    - `terrain`: a row for each hex, with a flag for each of `env.terrain_names`. They cover its terrain,
      supply sources and six hexsides, numbered clockwise from the north.
    - `tracks`: a number for each of `env.track_names`, such as the segment, units due, weather and fuel. An
      enemy's secret reads as not yet entered.
    """
    try:
        from hexfront.lab.environment import Environment
    except ModuleNotFoundError:
        raise needs_extra("The PettingZoo environment", "learning") from None
    return Environment(find_scenario(scenario), (options,) if isinstance(options, str) else tuple(options))
