"""Support in combat: barrage, final protective fire and air (A43, AH12, AH19)."""

from typing import ClassVar

from msgspec.structs import replace

from hexfront.engine.decisions import DONE, Action, Opportunity, each
from hexfront.engine.display import Focus, Option
from hexfront.engine.play import Play, Position
from hexfront.engine.state import Ledger
from hexfront.errors import IllegalAction
from hexfront.games.ardennes.rules.base import ardennes, why_inactive
from hexfront.games.ardennes.rules.combat.odds import air_of
from hexfront.games.ardennes.rules.logistics.air import FLOWN, air_points, no_air
from hexfront.games.ardennes.rules.status import DISPERSED, ISOLATED, MARCHING
from hexfront.mechanics.combat.attack import Attack, focus_on
from hexfront.mechanics.combat.sequence import Resolve, table_combat
from hexfront.mechanics.zones import in_enemy_zone

FIRED: Ledger[bool] = Ledger("fired", False)
"""The guns that have fired in this player turn: barrage in their own, protective fire in the enemy's."""

AIR = Action("air")

_UNFIT = (
    (MARCHING, "is-marching", "AH8a"),
    (DISPERSED, "is-dispersed", "AH16"),
    (ISOLATED, "is-isolated", "AH18"),
)


def why_unfit(position: Position, unit: str) -> IllegalAction | None:
    """Why a unit can neither attack nor fire."""
    status = position.state.units[unit].status
    for entry, what, rule in _UNFIT if status else ():
        if entry.name in status:
            return position.refusal(rule, what, unit=unit)
    return why_inactive(position, unit)


def why_silent(position: Position, attack: Attack, side: str, gun: str) -> IllegalAction | None:
    """Why a unit cannot add its fire to the side's part in a combat."""
    rules = ardennes(position)
    if gun not in rules.guns or position.counters[gun].side != side:
        named = position.message("named-unit", unit=gun) if gun in position.counters else repr(gun)
        return position.refusal("AH12", "not-artillery", unit=named, side=side)
    if refusal := why_unfit(position, gun):
        return refusal
    counter, here = position.counters[gun], position.hex_of(gun)
    troops = attack.attackers if side == attack.side else position.stack(attack.target)
    if (away := position.map.distance(here, attack.target)) > counter.range:
        return position.refusal("AH12", "out-of-range", unit=gun, away=away, range=counter.range)
    if FIRED.get(position.state, gun) or gun in attack.support:
        return position.refusal("AH12", "already-fired", unit=gun)
    if not troops:
        return position.refusal("AH12", "fires-for-attackers", unit=gun)
    if rules.army(troops[0]) != rules.army(gun):
        return position.refusal("A43", "not-for-ally", unit=gun)
    if side != attack.side and (not away or in_enemy_zone(position, side, here)):
        return position.refusal("AH12", "gun-engaged", unit=gun)
    firing = sum(unit in rules.guns and position.counters[unit].side == side for unit in attack.support)
    most = rules.house.barrage_guns if side == attack.side else rules.house.protective_guns
    return position.refusal("AH12", "too-many-guns", unit=gun, most=most) if firing >= most else None


def guns_for(position: Position, attack: Attack, side: str) -> list[str]:
    """The guns that could still join, strongest first."""
    rules, units, counters = ardennes(position), position.state.units, position.counters

    def in_range() -> list[str]:
        found = [
            gun
            for gun in rules.guns
            if (hex := units[gun].hex)
            and counters[gun].side == side
            and position.map.distance(hex, attack.target) <= counters[gun].range
        ]
        return sorted(found, key=lambda gun: (-counters[gun].attack_at(units[gun].steps), gun))

    guns = position.memo(("guns", side, attack.target), in_range, rules.guns)
    fired = FIRED.all(position.state)
    return [
        g
        for g in guns
        if g not in fired and g not in attack.support and not why_silent(position, attack, side, g)
    ]


def why_no_air(position: Position, attack: Attack, side: str) -> IllegalAction | None:
    if air_of(side) in attack.support:
        return position.refusal("AH19", "one-air-point")
    return None if air_points(position, side) else no_air(position, side)


def supported(attack: Attack, side: str, action: Action) -> Attack:
    return replace(attack, support=(*attack.support, air_of(side) if action == AIR else action.target))


def spend(play: Play, attack: Attack, side: str) -> None:
    for helper in attack.support:
        if helper == air_of(side):
            play.add(FLOWN, side)
        elif helper in play.counters and play.counters[helper].side == side:
            play.write(FIRED, helper, True)


def support_option(position: Position, attack: Attack, side: str, action: Action) -> Option:
    preview = ardennes(position).combat.preview(position, supported(attack, side, action))
    if action == AIR:
        label = position.say("air-option", column=preview.column, left=air_points(position, side))
        return Option("air", label, preview=preview)
    label = position.say("fire-option", unit=action.target, column=preview.column)
    # The defender has one gun to pick, and should not have to hunt for it on the map.
    return Option(str(action), label, unit=action.target if side == attack.side else None, preview=preview)


class ProtectiveFire(Opportunity, frozen=True, tag="protective-fire"):
    """What supports the defence: `support UNIT`, `air` or `done`."""

    attack: Attack

    routine: ClassVar[str] = "Defensive fire and air support"
    unit_verb: ClassVar[str] = "support"

    def prompt(self, position: Position) -> str:
        column = table_combat(position).odds(position, self.attack).column
        idle = position.actions() == (DONE,)
        return position.say(
            "no-protective-fire" if idle else "protective-fire-prompt", hex=self.attack.target, column=column
        )

    def actions(self, position: Position) -> list[Action]:
        guns = each("support", guns_for(position, self.attack, self.side))
        return [*guns, DONE] if why_no_air(position, self.attack, self.side) else [*guns, AIR, DONE]

    def do(self, play: Play, action: Action) -> None:
        if action == DONE:
            spend(play, self.attack, self.side)
            play.replace(Resolve(self.attack))
        else:
            play.replace(replace(self, attack=supported(self.attack, self.side, action)))

    def refuse(self, position: Position, action: Action) -> None:
        if action == AIR and (refusal := why_no_air(position, self.attack, self.side)):
            raise refusal
        if action.verb == "support" and (
            refusal := why_silent(position, self.attack, self.side, action.target)
        ):
            raise refusal

    def option(self, position: Position, action: Action) -> Option:
        if action == DONE:
            return Option("done", position.say("let-die-roll"), primary=True)
        return support_option(position, self.attack, self.side, action)

    def focus(self, position: Position) -> Focus:
        return focus_on(position, self.attack)
