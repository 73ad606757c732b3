"""The Command Segment: drawing a chit, and the activation that it gives (K7, KH1, KH2, KH3)."""

from itertools import filterfalse
from typing import ClassVar

from msgspec.structs import replace

from hexfront.aid.rulebook import Reason
from hexfront.board.grid import Hex
from hexfront.board.paths import Costs, Crossing, Reach, Toll, Tolls, search
from hexfront.engine.decisions import DONE, Action, Decision, Forced, each
from hexfront.engine.display import Focus, Option
from hexfront.engine.play import Play, Position
from hexfront.engine.state import Ledger
from hexfront.errors import IllegalAction
from hexfront.games.konigsberg.rules.base import COMBAT, STRATEGIC, VOLKSSTURM, konigsberg
from hexfront.games.konigsberg.rules.command import cup
from hexfront.mechanics.combat.attack import ATTACKED, TARGETS
from hexfront.mechanics.ground import Ground
from hexfront.mechanics.movement import routes
from hexfront.mechanics.supply import OUT_OF_SUPPLY
from hexfront.mechanics.zones import ENEMY, ENEMY_ZONE, flags_of

ACTIVE: Ledger[str] = Ledger("active", "")
"""The "chit" in play and the "formation" that it activates."""
ACTIVATED: Ledger[bool] = Ledger("activated", False)
USED: Ledger[bool] = Ledger("used", False)
"""The independent units that have moved or attacked this turn."""

_AROUND_ENEMIES = Tolls(lambda flags: None if flags & ENEMY else Toll())


def draw(play: Play) -> None:
    rules = konigsberg(play)
    waiting = cup.undrawn(play) if cup.can_draw(play) else []
    while waiting:  # setting a chit aside takes nothing from the force that may still play
        chit = play.draw(waiting)
        waiting.remove(chit)
        side, force = play.scenario.formations[chit].side, play.scenario.force(chit)
        used, limit = cup.played(play, force), cup.allowance(play, force)
        if used >= limit:
            play.write(cup.DRAWN, chit, cup.SET_ASIDE)
            reason = rules.reason("KH1", "allowance-spent", formation=force, limit=limit)
            play.note(rules.line("chit-set-aside", formation=chit), side=side, reasons=[reason])
            continue
        play.write(cup.DRAWN, chit, cup.PLAYED)
        play.write(ACTIVE, "chit", chit)
        reason = rules.reason("KH1", "chit-count", number=used + 1, limit=limit, formation=force)
        seat = [] if chit == force or play.fog else [play.hex_of(rules.hq[chit])]
        play.note(rules.line("chit-drawn", formation=chit), "chit", side, seat, [reason])
        if chit == force:
            play.push(FrontChit(side, force))
        else:
            _activate(play, chit)
        return


def stand_down(play: Play) -> None:
    """Close the last activation."""
    spent, attacked = routes.SPENT.all(play.state), ATTACKED.all(play.state)
    for unit in ACTIVATED.all(play.state):
        if (spent.get(unit) or unit in attacked) and is_independent(play, unit):
            play.write(USED, unit, True)
    play.clear(ACTIVE, ACTIVATED, ATTACKED, TARGETS, *routes.LEDGERS)


def active_formation(position: Position) -> str:
    return ACTIVE.get(position.state, "formation")


def is_independent(position: Position, unit: str) -> bool:
    rules = konigsberg(position)
    return rules.kind[unit] == COMBAT and position.counters[unit].formation == rules.force[unit]


def command_range(position: Position, formation: str, hex: Hex | None = None) -> dict[Hex, int]:
    """The hexes that a formation's HQ commands from where it stands, or from `hex`."""
    return _commanded(position, formation, hex).costs


def _commanded(position: Position, formation: str, hex: Hex | None = None) -> Reach:
    rules = konigsberg(position)

    def trace() -> Reach:
        hq = position.counters[rules.hq[formation]]
        start, flags = hex or position.hex_of(hq.id), flags_of(position, hq.side)
        return search(_command_steps(rules.ground), [start], hq.range, flags, _AROUND_ENEMIES)

    return position.memo(("command", formation, hex), trace, rules.every_unit)


def _command_steps(ground: Ground) -> Costs:
    def price(a: Hex, b: Hex) -> Crossing | None:
        water = any(feature.bars_attack for feature in ground.between(a, b))
        return None if water or any(terrain.barred for terrain in ground.in_hex(b)) else Crossing(1)

    return ground.table("command", price, by_kind=True)


def why_inactive(position: Position, unit: str) -> IllegalAction:
    counter, rules = position.counters[unit], konigsberg(position)
    active = active_formation(position)
    if rules.kind[unit] == VOLKSSTURM:
        return position.refusal("K6a", "volkssturm-only-defend")
    if not position.state.units[unit].hex:
        return position.refusal("KH2", "not-on-map", unit=unit)
    if counter.formation == active:
        hexes = position.counters[rules.hq[active]].range
        return position.refusal("KH2", "out-of-range", unit=unit, formation=active, hexes=hexes)
    if is_independent(position, unit):
        return position.refusal("KH2", "not-attached", unit=unit, formation=active)
    return position.refusal("KH2", "other-formation", unit=unit, own=counter.formation, active=active)


def _activate(play: Play, id: str) -> None:
    side, in_range = play.scenario.formations[id].side, _commanded(play, id).marks
    rules, units, index = konigsberg(play), play.state.units, play.map.index
    play.write(ACTIVE, "formation", id)
    beyond = []
    for unit in rules.members[id]:
        if (hex := units[unit].hex) and in_range[index[hex]]:
            play.write(ACTIVATED, unit, True)
        elif hex:
            beyond.append(unit)
    if beyond:
        reason = rules.reason("KH2", "commands-within-range", formation=id)
        text = play.message("out-of-command", units=beyond)
        play.note(text, "info", side, map(play.hex_of, beyond), [reason], fogged="")
    attach = Attach(side, rules.house.independents[side])
    actions = attach.actions(play)
    if play.fog or len(actions) - 1 > attach.left:
        play.ask(attach, actions)
    else:
        for action in actions[:-1]:
            attach.join(play, action.target)


class FrontChit(Forced, frozen=True, tag="front-chit"):
    """Which formation acts on a Front's own chit: `activate HQ`."""

    force: str

    unit_verb: ClassVar[str] = "activate"

    def prompt(self, position: Position) -> str:
        return position.say("front-chit-prompt", force=self.force)

    def actions(self, position: Position) -> list[Action]:
        return [Action("activate", konigsberg(position).hq[id]) for id in cup.commands(position, self.force)]

    def evident(self, position: Position) -> bool:
        """Both sides see which chits are in play."""
        return True

    def do(self, play: Play, action: Action) -> None:
        formation = play.counters[action.target].formation
        play.pop()
        play.note(play.message("front-activates", force=self.force, formation=formation), "chit", self.side)
        _activate(play, formation)

    def refuse(self, position: Position, action: Action) -> None:
        if action.verb == "activate":
            raise position.refusal("KH3", "pick-an-hq", force=self.force)


class Attach(Decision, frozen=True, tag="attach"):
    """Which independent units join the activation: `attach UNIT` or `done`."""

    left: int

    routine: ClassVar[str] = "Attaching independent units"
    unit_verb: ClassVar[str] = "attach"

    def prompt(self, position: Position) -> str:
        formation = active_formation(position)
        if self.actions(position) == [DONE]:
            return position.say("attaching-over", formation=formation)
        return position.say("attach-prompt", formation=formation, count=self.left)

    def actions(self, position: Position) -> list[Action]:
        """The force's independent units that are in command range, or can come from afar."""
        rules, state, formation = konigsberg(position), position.state, active_formation(position)
        force, activated = rules.force[rules.hq[formation]], ACTIVATED.all(state)
        used = () if ACTIVE.get(state, "chit") == force else USED.all(state)
        units, index, in_range = state.units, position.map.index, _commanded(position, formation).marks
        flags = flags_of(position, self.side) if self.side in rules.house.attach_from_afar else None
        near = [
            unit
            for unit in filterfalse(used.__contains__, rules.independents[force])
            if (hex := units[unit].hex)
            and (in_range[index[hex]] or (flags and _can_come(position, unit, flags[index[hex]])))
            and unit not in activated
        ]
        return [*each("attach", near), DONE]

    def do(self, play: Play, action: Action) -> None:
        others = [*play.actions()]  # to attach one unit changes nothing for the rest
        others.remove(action)
        play.pop()
        if action != DONE:
            self.join(play, action.target)
            if self.left > 1 and (play.fog or len(others) > 1):
                play.ask(Attach(self.side, self.left - 1), others)

    def join(self, play: Play, unit: str) -> None:
        rules = konigsberg(play)
        reasons = self._from_afar(play, unit) if self.side in rules.house.attach_from_afar else ()
        play.write(ACTIVATED, unit, True)
        if reasons:
            play.write(routes.MODE, unit, STRATEGIC)
        text = rules.line("attached", unit=unit, formation=active_formation(play))
        play.note(text, "info", self.side, [play.hex_of(unit)], reasons, fogged="")

    def refuse(self, position: Position, action: Action) -> None:
        if action.verb == "attach" and (refusal := self._why_not(position, action.target)):
            raise refusal

    def option(self, position: Position, action: Action) -> Option:
        if action == DONE:
            return Option("done", position.say("go-on-to-movement"), primary=True)
        return replace(super().option(position, action), reasons=self._from_afar(position, action.target))

    def focus(self, position: Position) -> Focus:
        area = tuple(command_range(position, active_formation(position)))
        return Focus(tuple(ACTIVATED.all(position.state)), area=area)

    def _from_afar(self, position: Position, unit: str) -> tuple[Reason, ...]:
        if position.hex_of(unit) in _commanded(position, active_formation(position)):
            return ()
        return (konigsberg(position).reason("KH2b", "attached-from-afar"),)

    def _why_not(self, position: Position, unit: str) -> IllegalAction | None:
        state, force = position.state, position.scenario.force(active_formation(position))
        if ACTIVATED.get(state, unit):
            return position.refusal("KH2", "already-activated", unit=unit)
        if not is_independent(position, unit) or position.counters[unit].formation != force:
            return position.refusal("KH2", "not-independent", unit=unit, formation=force)
        if not state.units[unit].hex:
            return position.refusal("KH2", "not-on-map", unit=unit)
        if USED.get(state, unit) and ACTIVE.get(state, "chit") != force:
            return position.refusal("KH2a", "already-used", unit=unit)
        if not self._from_afar(position, unit):
            return None
        if self.side not in konigsberg(position).house.attach_from_afar:
            return position.refusal("KH2", "too-far-to-attach", unit=unit)
        flags = flags_of(position, self.side)[position.map.index[position.hex_of(unit)]]
        if _can_come(position, unit, flags):
            return None
        return position.refusal("KH2b", "too-far-to-come", unit=unit)


def _can_come(position: Position, unit: str, flags: int) -> bool:
    """KH2b: from a hex with these flags beyond command range, by strategic movement (KH7)."""
    if flags & ENEMY_ZONE or OUT_OF_SUPPLY.name in position.state.units[unit].status:
        return False
    return position.counters[unit].move > 0
