"""Replacements and Volkssturm (K5, K6)."""

from bisect import bisect_left
from collections.abc import Iterable
from operator import attrgetter
from typing import ClassVar

from hexfront.board.grid import Hex
from hexfront.engine.decisions import DONE, Action, Decision, each
from hexfront.engine.display import Focus, Option
from hexfront.engine.memory import SEGMENT
from hexfront.engine.play import Play, Position
from hexfront.engine.state import CONTROL, POOL, Ledger
from hexfront.errors import IllegalAction
from hexfront.games.konigsberg.rules.base import VOLKSSTURM, konigsberg
from hexfront.mechanics.replacements import Replacements

POSTS: Ledger[str] = Ledger("volkssturm-posts", "")
"""Where each Volkssturm unit stood last turn."""

REPEAT = Action("repeat")

_SETTLEMENTS = frozenset({CONTROL.name, SEGMENT})


class KonigsbergReplacements(Replacements, frozen=True, tag="replacements"):
    rule: ClassVar[str] = "K5a"


def pool(position: Position, side: str) -> list[str]:
    units, counters = position.state.units, position.counters
    return [u for u in konigsberg(position).volkssturm if units[u].box == POOL and counters[u].side == side]


class Volkssturm(Decision, frozen=True, tag="volkssturm"):
    """Where they deploy: `volkssturm HEX` (or `volksturm`), `repeat` for last turn's places, or `done`."""

    routine: ClassVar[str] = "Deploying Volkssturm"
    hex_verb: ClassVar[str] = VOLKSSTURM
    done_label: ClassVar[str] = "end-deployment"

    def prompt(self, position: Position) -> str:
        if position.actions() == (DONE,):
            return position.say("volkssturm-over")
        waiting = len(pool(position, self.side))
        return position.say("volkssturm-prompt", waiting=waiting)

    def actions(self, position: Position) -> list[Action]:
        waiting = pool(position, self.side)
        if not waiting:
            return [DONE]
        posted = filter(POSTS.all(position.state).__contains__, reversed(waiting))
        repeat = [REPEAT] if any(self._old_post(position, unit) for unit in posted) else []
        return [*self._sites(position, waiting[0]), *repeat, DONE]

    def do(self, play: Play, action: Action) -> None:
        if action == DONE:
            play.pop()
        elif action == REPEAT:
            for unit in pool(play, self.side):
                if hex := self._old_post(play, unit):
                    self._deploy(play, unit, hex)
        else:
            self._deploy(play, pool(play, self.side)[0], action.target)

    def refuse(self, position: Position, action: Action) -> None:
        if action.verb == VOLKSSTURM:
            waiting = pool(position, self.side)
            refusal = self._why_not(position, waiting[0], action.target) if waiting else None
            raise refusal or position.refusal("K6a", "pool-empty")

    def option(self, position: Position, action: Action) -> Option:
        if action == REPEAT:
            return Option("repeat", position.say("as-last-turn"))
        return super().option(position, action)

    def undone(self, position: Position) -> str:
        left = len(pool(position, self.side)) if position.actions() != (DONE,) else 0
        return position.say("volkssturm-unplaced", left=left) if left else ""

    def focus(self, position: Position) -> Focus:
        return Focus(tuple(pool(position, self.side)[:1]))

    def _sites(self, position: Position, unit: str) -> list[Action]:
        """There are hundreds of settlements, so only those in which a unit has changed are asked again."""
        control, stacks = CONTROL.all(position.state), position.state.stacks

        def find() -> list[Action]:
            held = [hex for hex in konigsberg(position).ground.settlements if control[hex] == self.side]
            for hex in stacks.keys() & held:
                if self._why_not(position, unit, hex):
                    del held[bisect_left(held, hex)]
            return each(VOLKSSTURM, held)

        def mend(earlier: list[Action], hexes: Iterable[Hex]) -> list[Action]:
            sites = earlier.copy()
            for hex in hexes:
                site, at = Action(VOLKSSTURM, hex), bisect_left(sites, hex, key=attrgetter("target"))
                listed = site in sites[at : at + 1]
                sites[at : at + listed] = [] if self._why_not(position, unit, hex) else [site]
            return sites

        return position.memo(self, find, _SETTLEMENTS, mend)

    def _old_post(self, position: Position, unit: str) -> Hex | None:
        hex = POSTS.get(position.state, unit)
        return hex if hex and not self._why_not(position, unit, hex) else None

    def _deploy(self, play: Play, unit: str, hex: Hex) -> None:
        rules = konigsberg(play)
        play.note(rules.line("volkssturm-muster", hex=hex), "info", self.side, [hex], fogged="")
        rules.enter(play, unit, [hex])

    def _why_not(self, position: Position, unit: str, hex: Hex) -> IllegalAction | None:
        rules = konigsberg(position)
        if hex not in rules.settlements:
            return position.refusal("K6a", "not-a-settlement", hex=hex)
        if CONTROL.get(position.state, hex) != self.side:
            return position.refusal("K6a", "soviets-hold", hex=hex)
        if VOLKSSTURM in map(rules.kind.get, position.stack(hex)):
            return position.refusal("K6a", "has-volkssturm", hex=hex)
        return None if rules.has_room(position, [unit], hex) else rules.no_room(position, hex)


def stand_down(play: Play, side: str) -> None:
    play.clear(POSTS)
    for unit in konigsberg(play).volkssturm:
        if (hex := play.state.units[unit].hex) and play.counters[unit].side == side:
            play.write(POSTS, unit, hex)
            play.put_in_box(unit, POOL)
