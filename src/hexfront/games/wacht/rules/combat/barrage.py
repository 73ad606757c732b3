"""Air strikes and fire missions, and the hits that they leave (W2a, W14, WH8, WH18, WH20, WH48)."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from hexfront.aid.rulebook import Reason, refusal_for
from hexfront.board.grid import Hex
from hexfront.engine.decisions import DONE, Action, Decision, Task, each
from hexfront.engine.display import Focus, Option, Outcome, Preview
from hexfront.engine.play import Play, Position
from hexfront.engine.state import Ledger
from hexfront.errors import IllegalAction
from hexfront.games.wacht.aid.combat import fire
from hexfront.games.wacht.aid.combat.facts import Line, total
from hexfront.games.wacht.aid.combat.figures import figures
from hexfront.games.wacht.rules.base import d10, wacht, why_absent
from hexfront.games.wacht.rules.combat import gunnery
from hexfront.games.wacht.rules.combat.designation import ALL, ATTACKS
from hexfront.games.wacht.rules.combat.facts import SHIFTS
from hexfront.games.wacht.rules.combat.gunnery import FIRED, Fire, fields_of_fire, why_cannot_fire
from hexfront.games.wacht.rules.combat.results import FIRST_LOSSES, TAKEN, Hits
from hexfront.games.wacht.rules.command.morning import AIR
from hexfront.games.wacht.rules.contact import threat_to
from hexfront.games.wacht.rules.ledgers import exert
from hexfront.games.wacht.rules.logistics import ammo
from hexfront.mechanics.combat.attack import COMMIT
from hexfront.mechanics.fog import caveat, reveal_stacks
from hexfront.mechanics.zones import has_enemy
from hexfront.text.message import Message

SHELLED: Ledger[bool] = Ledger("shelled", False)
STRUCK: Ledger[bool] = Ledger("struck", False)
"""The hexes that artillery, and aircraft, have attacked in this segment."""
BARRAGE_HITS: Ledger[int] = Ledger("barrage-hits", 0)
"""The hits on each hex that wait for Retreat Placement."""
INTENSIVE = Action("intensive")
_MANY_HITS = 8
"""A preview lists this many hits or more as one outcome."""


def _effect(position: Position, hits: int, shifts: int) -> Message:
    if hits:
        return position.message("hits-and-shifts" if shifts else "hits-only", hits=hits, shifts=shifts)
    return position.message("shifts-only" if shifts else "barrage-misses", shifts=shifts)


def _preview(
    position: Position,
    strength: int,
    volleys: tuple[int, ...],
    lines: list[Line],
    more: Sequence[Reason] = (),
) -> Preview:
    """Several volleys have too many results to list, so their hits and their shifts are listed apart."""
    tables, modifier = wacht(position).tables, total(lines)
    ways, hits, shifts = fire.chances(tables, volleys, modifier), Counter[int](), Counter[int]()
    for (scored, earned), count in ways.items():
        hits[min(scored, _MANY_HITS)] += count
        shifts[earned] += count

    def outcome(effect: Message, count: int, tells: object) -> Outcome:
        text, favours = position.say("barrage-outcome", effect=effect), "attacker" if tells else "defender"
        return Outcome(text, count, hits.total(), result=str(effect), favours=favours)

    rows, further = [outcome(_effect(position, *both), n, any(both)) for both, n in ways.items()], []
    if len(volleys) > 1:
        rows = [
            outcome(position.message("many-hits" if n == _MANY_HITS else "some-hits", hits=n), count, n)
            for n, count in hits.items()
        ]
        further = [outcome(position.message("some-shifts", shifts=n), shifts[n], n) for n in sorted(shifts)]
    fired = position.reason("WH8", "volleys", volleys=len(volleys), strengths=volleys or 0)
    reasons = (fired, *(line.as_modifier(tables) for line in lines), *more, *caveat(position))
    column = f"{strength} ({modifier:+})" if modifier else str(strength)
    return Preview(strength, 0, column, reasons, tuple(rows), further=tuple(further))


def _fire(
    play: Play,
    side: str,
    target: Hex,
    volleys: tuple[int, ...],
    lines: list[Line],
    what: str,
    source: Message,
) -> None:
    tables = wacht(play).tables
    reasons, most = [line.as_modifier(tables) for line in lines], figures(tables).shift["most-barrage"]
    for volley in volleys:
        die = d10(play, side)
        hits, shifts = fire.volley(tables, volley, total(lines), die)
        play.add(BARRAGE_HITS, target, hits)
        play.write(SHIFTS, target, min(most, SHIFTS.get(play.state, target) + shifts))
        why = play.reason("WH8", "volley-from", strength=volley, source=source)
        text = play.message(what, hex=target, effect=_effect(play, hits, shifts))
        play.note(text, "combat", side, [target], [why, *reasons], die)


class Barrage(Decision, frozen=True, tag="fire-plan"):
    """Which hex to shell, or to strike from the air: `fire HEX`, `strike HEX` or `done`."""

    routine: ClassVar[str] = "Barrages"
    hex_verb: ClassVar[str] = "fire"

    def prompt(self, position: Position) -> str:
        if self.actions(position) == [DONE]:
            return position.say("barrages-over")
        points = self._air(position)
        return position.say("barrage-or-strike-prompt" if points else "barrage-prompt", points=points)

    def actions(self, position: Position) -> list[Action]:
        state, enemy = position.state, threat_to(position, self.side).hexes
        attackers = self._attackers(position)
        targets = enemy if attackers is None else [hex for hex in enemy if hex in attackers]
        if not targets:
            return [DONE]
        fields, air = fields_of_fire(position, self.side).values(), self._air(position)
        in_range = frozenset().union(*fields) - SHELLED.all(state).keys()
        posts = {state.units[unit].hex for unit in wacht(position).troops_of[self.side]} if air else set()
        struck, neighbours = STRUCK.all(state), position.map.neighbours
        seen = [h for h in targets if h not in struck and not posts.isdisjoint(neighbours[h])] if air else []
        return [*each("strike", seen), *each("fire", [hex for hex in targets if hex in in_range]), DONE]

    def do(self, play: Play, action: Action) -> None:
        if action == DONE:
            play.pop()
            play.clear(SHELLED, STRUCK)
        elif action.verb == "fire":
            play.push(Mission(self.side, action.target))
        else:
            reveal_stacks(play, [action.target])
            points, (_, volleys, lines) = self._strike_points(play), self._strike(play, action.target)
            play.add(AIR, self.side, -points)
            play.write(STRUCK, action.target, True)
            source = play.message("air-points", points=points)
            _fire(play, self.side, action.target, volleys, lines, "air-strike", source)

    def refuse(self, position: Position, action: Action) -> None:
        hex, attackers = action.target, self._attackers(position)
        if action.verb not in ("fire", "strike") or hex not in position.map.index:
            return
        if not has_enemy(position, self.side, hex):
            raise position.refusal("WH20", "nothing-to-barrage", hex=hex)
        if attackers is not None and hex not in attackers:
            raise position.refusal("WH20", "fire-only-at-attackers")
        if action.verb == "strike":
            if SHELLED.all(position.state):
                raise position.refusal("W2a", "air-before-artillery")
            raise position.refusal("WH18", "strike-needs")
        if SHELLED.get(position.state, hex):
            raise position.refusal("WH20", "already-barraged", hex=hex)
        raise position.refusal("WH20", "no-gun-in-range", hex=hex)

    def option(self, position: Position, action: Action) -> Option:
        if action == DONE:
            targets = len({other.target for other in self.actions(position) if other != DONE})
            warning = position.say("barrage-targets-left", hexes=targets) if targets else ""
            return Option("done", position.say("end-barrages"), primary=True, warning=warning)
        hex = action.target
        if action.verb == "strike":
            preview = _preview(position, *self._strike(position, hex))
            label, note = position.say("strike-option", hex=hex), position.say("strike-note")
        else:
            preview = Mission(self.side, hex).fullest(position).preview(position)
            label, note = position.say("barrage-option", hex=hex), preview.column
        return Option(str(action), label, hex=hex, note=note, preview=preview)

    def _attackers(self, position: Position) -> set[Hex | None] | None:
        """The only hexes that may be fired at in the enemy's turn; None in the side's own."""
        if position.segment.phasing == self.side:
            return None
        state = position.state
        return {state.units[unit].hex for units in ATTACKS.all(state).values() for unit in units}

    def _air(self, position: Position) -> int:
        grounded = position.values["night"] or SHELLED.all(position.state)
        return 0 if grounded else AIR.get(position.state, self.side)

    def _strike_points(self, position: Position) -> int:
        return min(self._air(position), wacht(position).house.strike_points)

    def _strike(self, position: Position, target: Hex) -> tuple[int, tuple[int, ...], list[Line]]:
        """Its strength, its volleys and its modifiers."""
        rules = wacht(position)
        strength = self._strike_points(position) * rules.house.strike_strength
        lines = gunnery.modifiers(position, self.side, target, None)
        return strength, fire.volleys(rules.tables, strength), lines


class Mission(Decision, frozen=True, tag="mission"):
    """Which guns fire: `with UNIT` or `all`, perhaps `intensive`, and then `commit`."""

    target: Hex
    guns: tuple[str, ...] = ()
    intensive: bool = False

    tentative: ClassVar[bool] = True
    routine: ClassVar[str] = Barrage.routine
    unit_verb: ClassVar[str] = "with"

    @property
    def fire(self) -> Fire:
        return Fire(self.side, self.target, self.guns, self.intensive)

    def prompt(self, position: Position) -> str:
        return position.say("mission-prompt", hex=self.target, guns=self.fire.limit(position)[0])

    def actions(self, position: Position) -> list[Action]:
        mission = self.fire
        free = mission.joiners(position)
        fills = len(free) > 1 and mission.fullest(position) != mission
        buys = not self._why_no_ammo(position)
        return [*each("with", free), *[ALL] * fills, *[COMMIT] * bool(self.guns), *[INTENSIVE] * buys]

    def fullest(self, position: Position) -> "Mission":
        return replace(self, guns=self.fire.fullest(position).guns)

    def preview(self, position: Position) -> Preview:
        mission = self.fire
        volleys, more = mission.volleys(position), [mission.limit(position)[1]]
        more += [position.reason("WH48", "ammo-point-buys")] * self.intensive
        more += ammo.risk(position, self.side, self.guns, len(volleys))
        return _preview(position, mission.strength(position), volleys, mission.modifiers(position), more)

    def do(self, play: Play, action: Action) -> None:
        if action == COMMIT:
            self._commit(play)
        elif action == INTENSIVE:
            play.replace(replace(self, intensive=True))
        else:
            more = self.fullest(play) if action == ALL else replace(self, guns=(*self.guns, action.target))
            play.replace(more)

    def refuse(self, position: Position, action: Action) -> None:
        if action == COMMIT:
            raise position.refusal("WH20", "no-guns-picked")
        if action == INTENSIVE and (refusal := self._why_no_ammo(position)):
            raise refusal
        if action.verb == "with":
            gun = action.target
            if refusal := why_absent(position, gun) or why_cannot_fire(position, gun):
                raise refusal
            if gun in self.fire.in_range(position):
                raise refusal_for(self.fire.joined_by(gun).limit(position)[1])
            raise position.refusal(
                "WH20", "gun-in-mission" if gun in self.guns else "gun-out-of-range", unit=gun
            )

    def option(self, position: Position, action: Action) -> Option:
        if action == COMMIT:
            return Option("commit", position.say("fire-mission"), primary=True)
        if action == ALL:
            return Option("all", position.say("add-best-guns"), key="a")
        if action == INTENSIVE:
            stock = ammo.AMMO_POINTS.get(position.state, self._army(position))
            label = position.say("spend-ammo-point", volleys=self._bought(position), stock=stock)
            return Option("intensive", label)
        return replace(super().option(position, action), joins=True)

    def focus(self, position: Position) -> Focus:
        return Focus(self.guns, self.target, preview=self.preview(position) if self.guns else None)

    def _commit(self, play: Play) -> None:
        reveal_stacks(play, (self.target, *map(play.hex_of, self.guns)))
        volleys, lines = self.fire.volleys(play), self.fire.modifiers(play)
        play.pop()
        play.write(SHELLED, self.target, True)
        if self.intensive:
            army = self._army(play)
            play.add(ammo.AMMO_POINTS, army, -1)
            text = play.message("spends-ammo", formation=army)
            reason = play.reason("WH48", "ammo-point-buys")
            play.note(text, "supply", self.side, [self.target], [reason], fogged="")
        source = play.message("units-named", units=self.guns)
        _fire(play, self.side, self.target, volleys, lines, "barrage", source)
        for gun in self.guns:
            play.write(FIRED, gun, True)
            exert(play, gun)
        ammo.deplete(play, self.side, self.guns, len(volleys), self.intensive)

    def _army(self, position: Position) -> str:
        """The first of the guns' armies that has an ammunition point, or ""."""
        armies = (wacht(position).army_of(position, gun) for gun in self.guns)
        return next((army for army in armies if ammo.AMMO_POINTS.get(position.state, army)), "")

    def _bought(self, position: Position) -> int:
        return len(self.fire._replace(intensive=True).volleys(position)) - len(self.fire.volleys(position))

    def _why_no_ammo(self, position: Position) -> IllegalAction | None:
        if not self._bought(position):
            return position.refusal("WH48", "ammo-point-spent" if self.intensive else "no-full-volley")
        return None if self._army(position) else position.refusal("WH48", "no-ammo-point")


class PlaceRetreats(Task, frozen=True, tag="place-retreats"):
    """W14a. A barrage falls on those who were in the hex, and not on any who retreat into it."""

    hex: Hex
    units: tuple[str, ...]

    def run(self, play: Play) -> None:
        hits = BARRAGE_HITS.get(play.state, self.hex)
        play.write(BARRAGE_HITS, self.hex, 0)
        play.clear(TAKEN, FIRST_LOSSES)
        play.push(Hits(play.counters[self.units[0]].side, self.units, self.hex, hits))


def place_retreats(play: Play) -> None:
    hexes = sorted(BARRAGE_HITS.all(play.state))
    play.push(*(PlaceRetreats(hex, wacht(play).troops(play, hex)) for hex in hexes))
