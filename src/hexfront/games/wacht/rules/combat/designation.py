"""Attack designation: who may attack what, and with whom (W14, W32, W36, WH22)."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, NamedTuple, cast

from msgspec.structs import replace

from hexfront.board.grid import Hex
from hexfront.engine.decisions import DONE, Action, each
from hexfront.engine.display import Option, Preview
from hexfront.engine.memory import SEGMENT
from hexfront.engine.play import Play, Position
from hexfront.engine.state import Ledger
from hexfront.errors import IllegalAction
from hexfront.games.wacht.rules.base import WachtBoard, wacht, why_absent, why_no_orders
from hexfront.games.wacht.rules.combat import odds
from hexfront.games.wacht.rules.combat.facts import assault_facts
from hexfront.games.wacht.rules.combat.leads import Leads
from hexfront.games.wacht.rules.engineers import work
from hexfront.games.wacht.rules.ledgers import COMPELLED
from hexfront.games.wacht.rules.roster import FIGHTING, MECH
from hexfront.games.wacht.rules.status import FATIGUE, MODE, PREPARED, TACTICAL
from hexfront.mechanics.combat.attack import ATTACKED, COMMIT, TARGETS, Attack, Attackers, Combat, CombatRules
from hexfront.mechanics.fog import reveal_stacks
from hexfront.mechanics.ground import BRIDGES
from hexfront.mechanics.zones import ENEMY_ZONE, flags_of, ground_of

ATTACKS: Ledger[tuple[str, ...]] = Ledger("attacks", ())
"""The attackers of each designated hex."""
ALL, LEADS = Action("all"), Action("leads")
_SAME_GROUND = frozenset({SEGMENT, BRIDGES.name})


class _Fronts(NamedTuple):
    """With the units and the hexes that had been designated by then."""

    units: dict[Hex, tuple[str, ...]]
    attacked: frozenset[str]
    targets: frozenset[Hex]


class WachtCombat(CombatRules):
    rules: WachtBoard

    def candidates(self, position: Position, side: str) -> Sequence[str]:
        flags, index, units = flags_of(position, side), position.map.index, position.state.units
        return [
            unit
            for unit in self.rules.units_of[side]
            if (hex := units[unit].hex)
            and flags[index[hex]] & ENEMY_ZONE
            and not (why_no_orders(position, unit) or self.why_unable(position, unit))
        ]

    def fronts(self, position: Position, side: str) -> dict[Hex, tuple[str, ...]]:
        """A designation moves nobody, so it only takes from the fronts that there were."""

        def mend(earlier: _Fronts, hexes: set[Hex]) -> _Fronts:
            attacked, targets = ATTACKED.all(position.state), TARGETS.all(position.state)
            if hexes or not (earlier.attacked <= attacked.keys() and earlier.targets <= targets.keys()):
                return find()
            gone = attacked.keys() - earlier.attacked
            left = {
                hex: units if gone.isdisjoint(units) else tuple(unit for unit in units if unit not in gone)
                for hex, units in earlier.units.items()
                if hex not in targets and not gone.issuperset(units)
            }
            return _Fronts(left, frozenset(attacked), frozenset(targets))

        def find() -> _Fronts:
            attacked, targets = ATTACKED.all(position.state), TARGETS.all(position.state)
            return _Fronts(CombatRules.fronts(self, position, side), frozenset(attacked), frozenset(targets))

        return position.memo((_Fronts, side), find, _SAME_GROUND, mend).units

    def why_unable(self, position: Position, unit: str) -> IllegalAction | None:
        counter, mode = position.counters[unit], MODE.get(position.state, unit)
        strength = counter.attack_at(position.state.units[unit].steps)
        if self.rules.profile[unit].kind not in FIGHTING or not strength:
            return position.refusal("WH22", "cannot-assault", unit=unit)
        if mode not in (TACTICAL, PREPARED):
            return position.refusal("WH22", "mode-bars-attack", unit=unit, mode=mode)
        if FATIGUE.get(position.state, unit) >= self.rules.house.most_fatigue:
            return position.refusal("WH30", "too-fatigued-to-attack", unit=unit)
        return None

    def why_idle(self, position: Position, unit: str) -> IllegalAction:
        refusal = (
            why_absent(position, unit) or why_no_orders(position, unit) or self.why_unable(position, unit)
        )
        return refusal or position.refusal("WH22", "not-beside-enemy", unit=unit)

    def obstacle(self, position: Position, unit: str, target: Hex) -> IllegalAction | None:
        if self.rules.profile[unit].mech and ground_of(position).barrier(position.hex_of(unit), target, MECH):
            return position.refusal("WH22", "mech-at-river", unit=unit)
        return super().obstacle(position, unit, target)

    def refusal(self, position: Position, attack: Attack) -> IllegalAction | None:
        return None

    def why_apart(self, position: Position, attackers: tuple[str, ...]) -> IllegalAction | None:
        hexes = {position.hex_of(unit) for unit in attackers}
        if len(hexes) > 1 and not odds.is_prepared(position, attackers):
            return position.refusal("W32", "attackers-from-one-hex")
        return None

    def together(self, position: Position, units: Iterable[str]) -> tuple[str, ...]:
        """The first of these units, and the others that may attack with it."""
        party: tuple[str, ...] = ()
        for unit in units:
            if not self.why_apart(position, (*party, unit)):
                party = (*party, unit)
        return party

    def strongest(
        self, position: Position, attack: Attack, spares: Callable[[Position, str], bool] = work.is_working
    ) -> Attack:
        """With all who can join, but for any that it `spares`: those of one hex, or of prepared assault."""
        front = self.fronts(position, attack.side)[attack.target]
        free = [unit for unit in front if unit not in attack.attackers and not spares(position, unit)]
        groups = [[unit for unit in free if MODE.get(position.state, unit) == PREPARED]]
        for hex in position.map.neighbours[attack.target]:
            groups.append([unit for unit in free if unit in position.stack(hex)])
        parties = [(*attack.attackers, *group) for group in groups]
        units = position.state.units
        best = max(
            (party for party in (*parties, attack.attackers) if not self.why_apart(position, party)),
            key=lambda party: sum(position.counters[u].attack_at(units[u].steps) for u in party),
        )
        return replace(attack, attackers=best)

    def preview(self, position: Position, attack: Attack) -> Preview:
        return odds.preview(position, assault_facts(position, attack))

    def declare(self, play: Play, attack: Attack) -> None:
        later = _cornered(play, attack.side, attack.target)
        reveal_stacks(play, (attack.target, *map(play.hex_of, (*attack.attackers, *later))))
        play.write(ATTACKS, attack.target, (*attack.attackers, *later))
        text = play.message("assault-designated", units=attack.attackers, hex=attack.target)
        play.note(text, "combat", attack.side, [attack.target])
        for unit in later:
            play.write(ATTACKED, unit, True)
            reason = play.reason("W36b", "no-other-target")
            text = play.message("must-assault-too", unit=unit, hex=attack.target)
            play.note(text, "combat", attack.side, [attack.target], [reason])
        for unit in (*attack.attackers, *later):
            work.abandon(play, unit)


def combat_of(position: Position) -> WachtCombat:
    return cast(WachtCombat, wacht(position).combat)


def _compelled(position: Position, side: str) -> list[str]:
    """W36: those that must attack, have not been told to, and still have a target."""
    compelled = COMPELLED.all(position.state)
    fronts = combat_of(position).fronts(position, side).values() if compelled else ()
    return [unit for units in fronts for unit in units if unit in compelled]


def _cornered(position: Position, side: str, target: Hex) -> list[str]:
    """Those that must attack, have not been told to, and can attack no hex but this one."""
    combat, compelled = combat_of(position), COMPELLED.all(position.state)
    if not compelled:
        return []
    elsewhere = {u for hex, units in combat.fronts(position, side).items() if hex != target for u in units}
    return [u for u in combat.front(position, side, target) if u in compelled and u not in elsewhere]


class Designation(Combat, frozen=True, tag="designation"):
    """Which hex to assault: `attack HEX`; or `done`, unless a unit is still compelled to attack."""

    def prompt(self, position: Position) -> str:
        if self.actions(position) == [DONE]:
            return position.say("designation-over")
        if compelled := list(dict.fromkeys(_compelled(position, self.side))):
            return position.say("compelled-prompt", units=compelled)
        return position.say("designation-prompt")

    def actions(self, position: Position) -> list[Action]:
        fronts = combat_of(position).fronts(position, self.side)
        if compelled := set(_compelled(position, self.side)):
            return [Action("attack", hex) for hex, units in fronts.items() if not compelled.isdisjoint(units)]
        return [*each("attack", fronts), DONE]

    def do(self, play: Play, action: Action) -> None:
        if action == DONE:
            play.pop()
            return
        play.push(self._party(play, action.target))

    def settle(self, play: Play) -> bool:
        """A compelled attack is made unasked if there is no choice of target, or of who joins it."""
        if play.fog or not COMPELLED.all(play.state):
            return False
        if len(actions := play.actions()) > 1 or actions == (DONE,):
            return False
        party = self._party(play, actions[0].target)
        if party.actions(play)[0] != COMMIT:
            return False
        play.push(party)
        party.do(play, COMMIT)
        return True

    def refuse(self, position: Position, action: Action) -> None:
        if compelled := _compelled(position, self.side):
            raise position.refusal("W36", "compelled-attack-first", units=compelled[:1])
        super().refuse(position, action)

    def option(self, position: Position, action: Action) -> Option:
        if action == DONE:
            targets = len(combat_of(position).fronts(position, self.side))
            warning = position.say("targets-left", count=targets) if targets else ""
            return Option("done", position.say("end-designation"), primary=True, warning=warning)
        combat, hex = combat_of(position), action.target
        attack = combat.strongest(position, self._party(position, hex).attack)
        if not attack.attackers:
            attack = combat.strongest(position, attack, spares=lambda position, unit: False)
        preview = combat.preview(position, attack)
        return Option(str(action), position.map.name(hex), hex=hex, note=preview.column, preview=preview)

    def _party(self, position: Position, target: Hex) -> "AssaultForce":
        """With those that are in the attack whatever the player picks."""
        combat = combat_of(position)
        units = combat.fronts(position, self.side)[target]
        compelled = [unit for unit in units if COMPELLED.get(position.state, unit)]
        first = units if len(units) == 1 else _cornered(position, self.side, target) or compelled[:1]
        return AssaultForce(self.side, Attack(self.side, target, combat.together(position, first)))


class AssaultForce(Attackers, frozen=True, tag="party"):
    """Who assaults it: `with UNIT` or `all`, `leads` to change the lead units, and then `commit`.

    It is `led` once the player has looked at its lead units.
    """

    led: bool = False

    tentative: ClassVar[bool] = True

    def actions(self, position: Position) -> list[Action]:
        combat, attackers = combat_of(position), self.attack.attackers
        joiners = [
            Action("with", unit)
            for unit in combat.fronts(position, self.side)[self.attack.target]
            if unit not in attackers and not combat.why_apart(position, (*attackers, unit))
        ]
        several = len(joiners) > 1 and not all(work.is_working(position, a.target) for a in joiners)
        choice = len(attackers) > 1 and not self.led
        return [*joiners, *[ALL] * several, *[COMMIT] * bool(attackers), *[LEADS] * choice]

    def do(self, play: Play, action: Action) -> None:
        if action == COMMIT:
            super().do(play, action)
        elif action == LEADS:
            play.replace(Leads(self.side, self.attack), replace(self, led=True))
        elif action == ALL:
            play.replace(replace(self, attack=combat_of(play).strongest(play, self.attack)))
        else:
            attackers = (*self.attack.attackers, action.target)
            play.replace(replace(self, attack=replace(self.attack, attackers=attackers)))

    def refuse(self, position: Position, action: Action) -> None:
        super().refuse(position, action)
        if action == LEADS:
            raise position.refusal("WH24", "nothing-to-change", hex=self.attack.target)
        attackers = (*self.attack.attackers, action.target)
        if action.verb == "with" and (refusal := combat_of(position).why_apart(position, attackers)):
            raise refusal

    def option(self, position: Position, action: Action) -> Option:
        if action == COMMIT:
            warning = work.warning(position, self.attack.attackers)
            return Option("commit", position.say("designate-attack"), primary=True, warning=warning)
        if action == ALL:
            return Option("all", position.say("add-all-attackers"), key="a")
        if action == LEADS:
            return Option("leads", position.say("change-leads"))
        return replace(super().option(position, action), warning=work.warning(position, [action.target]))
