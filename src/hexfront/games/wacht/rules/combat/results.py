"""Taking a result: mandatory losses, then the choice between standing and retreat.

W24, W25, W26, W27, W51, WH25, WH43, WH44.
"""

from typing import ClassVar

from hexfront.aid.rulebook import Reason
from hexfront.board.grid import Hex
from hexfront.engine.decisions import Action, Forced, Pending
from hexfront.engine.display import Focus, Option
from hexfront.engine.play import Play, Position
from hexfront.engine.state import Ledger
from hexfront.errors import IllegalAction
from hexfront.games.wacht.aid import assault
from hexfront.games.wacht.aid.combat import outcome
from hexfront.games.wacht.rules.base import briefly, d10, wacht
from hexfront.games.wacht.rules.combat.facts import fighter
from hexfront.games.wacht.rules.combat.odds import described
from hexfront.games.wacht.rules.engineers import work
from hexfront.games.wacht.rules.ledgers import exert
from hexfront.games.wacht.rules.roster import RECON
from hexfront.games.wacht.rules.status import FATIGUE
from hexfront.mechanics.combat.attack import ATTACKED
from hexfront.mechanics.combat.losses import Losses
from hexfront.mechanics.combat.retreat import Retreat, retreats
from hexfront.mechanics.rules import survivors
from hexfront.mechanics.zones import has_friend

TAKEN: Ledger[int] = Ledger("losses-taken", 0)
"""Each unit's losses in this assault or barrage."""
RETREATED: Ledger[int] = Ledger("retreated", 0)
"""How far each side chose to retreat in it."""
TRAIL: Ledger[tuple[str, ...]] = Ledger("trail", ())
"""Under "hexes", the path of the last retreat."""
FIRST_LOSSES: Ledger[tuple[str, ...]] = Ledger("first-losses", ())
"""Under "german/0" and so on, the units among which each of a side's first losses in this assault falls."""


def suffer(play: Play, who: str, units: tuple[str, ...], origin: Hex, result: assault.Hurt) -> list[Pending]:
    """What the "attacker" or the "defender" must settle."""
    rules, side = wacht(play), play.counters[units[0]].side
    reasons: list[Reason] = []
    if all(rules.profile[unit].kind == RECON for unit in units):
        result, reasons = assault.screened(rules.tables, play.state.turn, who, result)
    result, more = outcome.spread(rules.tables, who, result, len(units))
    if reasons or more:
        text = play.message(
            "recon-result" if reasons else "result-eased", who=who, result=described(play, result)
        )
        play.note(text, "combat", side, [origin], reasons + more)
    losses = [Casualties(side, units, result.mandatory)] * bool(result.mandatory)
    return [*losses, *[Hits(side, units, origin, result.hits, who)] * bool(result.hits)]


class Casualties(Losses, frozen=True, tag="casualties"):
    """Which unit loses the next step: `lose UNIT`."""

    def actions(self, position: Position) -> list[Action]:
        return [Action("lose", unit) for unit in self._due(position)]

    def do(self, play: Play, action: Action) -> None:
        play.add(TAKEN, action.target)
        super().do(play, action)

    def refuse(self, position: Position, action: Action) -> None:
        if action.verb == "lose" and action.target in survivors(position, self.units):
            taken = self._taken(position)
            if action.target in outcome.next_loss(taken):
                raise position.refusal("WH43", "loss-falls-first-on", units=self._due(position))
            raise position.refusal("W27", "losses-spread-evenly")
        super().refuse(position, action)

    def _taken(self, position: Position) -> dict[str, int]:
        return {unit: TAKEN.get(position.state, unit) for unit in survivors(position, self.units)}

    def _due(self, position: Position) -> list[str]:
        order = sorted(FIRST_LOSSES.all(position.state).items())
        first = [units for key, units in order if key.startswith(self.side)]
        return outcome.next_loss(self._taken(position), first)


class ChosenRetreat(Retreat, frozen=True, tag="withdrawal"):
    """The next hex of a retreat: `retreat HEX`.

    A retreat by choice: exactly as far as was chosen, and with no zones of control to pay for.

    WH25: one that follows an assault `pays` a step for open ground beside the enemy. Any other avoids it.
    """

    pays: bool = False

    def actions(self, position: Position) -> list[Action]:
        """The cheapest ways first."""
        return sorted(
            super().actions(position), key=lambda step: self._cost(position, step.target, self.hexes)
        )

    def is_open(self, position: Position) -> bool:
        """Whether it has any `actions`."""
        units = survivors(position, self.units)
        here = position.hex_of(units[0])
        around = position.map.neighbours[here]
        return not all(self._why_not(position, units, here, hex, self.hexes) for hex in around)

    def least_cost(self, position: Position) -> int:
        """In steps."""
        return self._cost(position, self.actions(position)[0].target, self.hexes)

    def settle(self, play: Play) -> bool:
        units = survivors(play, self.units)
        if self.hexes < 1 or not units:
            play.pop()
        elif play.actions():
            return super().settle(play)
        else:
            # Another stack of the same side has taken the room that this one needed.
            play.replace(Casualties(self.side, units, self.hexes))
        return True

    def do(self, play: Play, action: Action) -> None:
        play.write(TRAIL, "hexes", (*TRAIL.get(play.state, "hexes"), action.target))
        for unit in self.units:
            play.write(ATTACKED, unit, False)
        super().do(play, action)

    def loss(self, units: tuple[str, ...]) -> Losses:
        return Casualties(self.side, units, 1)

    def _toll(self, position: Position, hex: Hex) -> tuple[Reason, ...]:
        exposed = self.pays and wacht(position).is_exposed(position, self.side, hex)
        return (position.reason("WH25", "open-ground-costs-step"),) if exposed else ()

    def _cost(self, position: Position, hex: Hex, hexes: int) -> int:
        """The fewest steps that the rest of the retreat costs, if it goes by this hex."""
        if not self.pays:
            return 0
        units, ahead = survivors(position, self.units), position.map.neighbours[hex] if hexes > 1 else ()
        ways = [other for other in ahead if not self._why_not(position, units, hex, other, hexes - 1)]
        rest = min((self._cost(position, other, hexes - 1) for other in ways), default=0)
        return len(self._toll(position, hex)) + rest

    def _why_shut(self, position: Position, units: tuple[str, ...], a: Hex, b: Hex) -> IllegalAction | None:
        if refusal := super()._why_shut(position, units, a, b):
            return refusal
        if self.pays or has_friend(position, self.side, b):
            return None
        exposed = wacht(position).is_exposed(position, self.side, b)
        return position.refusal("WH25", "open-beside-enemy", hex=b) if exposed else None

    def _why_not(
        self, position: Position, units: tuple[str, ...], a: Hex, b: Hex, hexes: int
    ) -> IllegalAction | None:
        rules = wacht(position)
        if hexes == 1 and not rules.has_room(position, units, b):
            return self._why_shut(position, units, a, b) or rules.no_room(position, b)
        return super()._why_not(position, units, a, b, hexes)


class Hits(Forced, frozen=True, tag="hits"):
    """How much retreat or fatigue to take in place of losses: `retreat N` or `fatigue N`. `retreat 0` stands.

    Discretionary hits on `who`, the "attacker" or the "defender", or with no `who` those of a barrage.

    "retreat 0" takes them all as losses, and "fatigue N" some as fatigue. In an assault both need a check.
    """

    units: tuple[str, ...]
    origin: Hex
    hits: int
    who: str = ""

    routine: ClassVar[str] = Retreat.routine

    def prompt(self, position: Position) -> str:
        units, rating = survivors(position, self.units), self._rating(position)
        if not self.who:
            return position.say("hits-prompt", hits=self.hits, units=units)
        told = position.say("assault-hits-prompt", hits=self.hits, units=briefly(position, units))
        if rating is None:
            return told
        what = "hits-check-prompt" if _taking(self.actions(position)[-1])[0] else "hits-cornered-prompt"
        return position.say(what, hits=told, chance=rating / 10)

    def actions(self, position: Position) -> list[Action]:
        state, units = position.state, survivors(position, self.units)
        tired = max(FATIGUE.get(state, unit) for unit in units)
        return [
            Action("fatigue", str(way.fatigue)) if way.fatigue else Action("retreat", str(way.retreat))
            for way in outcome.choices(wacht(position).tables, self.hits, self._mech(position), tired)
            if (self.who or not way.fatigue)
            and all(retreat.is_open(position) for retreat in self._retreats(position, way.retreat))
        ]

    def settle(self, play: Play) -> bool:
        if survivors(play, self.units):
            return super().settle(play)
        play.pop()
        return True

    def do(self, play: Play, action: Action) -> None:
        (hexes, levels), longest = _taking(action), _taking(play.actions()[-1])[0]
        # With no retreat to be had and no fatigue asked for, a check would change nothing.
        if not hexes and (longest or levels) and not self._stands(play):
            hexes, levels = longest, 0
        if levels:
            self._tire(play, levels)
        steps = self.hits - hexes - levels
        play.write(RETREATED, self.side, hexes)
        play.replace(*self._retreats(play, hexes), *[Casualties(self.side, self.units, steps)] * bool(steps))

    def refuse(self, position: Position, action: Action) -> None:
        if action.verb == "fatigue":
            raise position.refusal("WH44", "no-such-fatigue" if self.who else "fatigue-only-in-assault")
        if action.verb == "retreat" and action.target.isascii() and action.target.isdigit():
            hexes = int(action.target)
            assault.losses(wacht(position).tables, assault.Hurt(0, self.hits), hexes, self._mech(position))
            if hexes > self.hits:
                raise position.refusal("W26a", "too-few-hits", hits=self.hits)
            raise position.refusal("WH25", "no-retreat-path", hexes=hexes)

    def option(self, position: Position, action: Action) -> Option:
        hexes, levels = _taking(action)
        toll = sum(retreat.least_cost(position) for retreat in self._retreats(position, hexes))
        steps = self.hits - hexes - levels + toll
        if levels:
            what = "tire-and-lose" if steps else "tire-only"
        else:
            what = "stand" if not hexes else "retreat-and-lose" if steps else "retreat-only"
        label = position.say(what, hexes=hexes, steps=steps, levels=levels)
        reasons = (position.reason("WH25", "open-ground-costs-step"),) * bool(toll)
        leaving = survivors(position, self.units) if hexes else ()
        return Option(str(action), label, reasons=reasons, warning=work.warning(position, leaving))

    def focus(self, position: Position) -> Focus:
        return Focus(survivors(position, self.units), self.origin)

    def _rating(self, position: Position) -> int | None:
        """What the check to stand must be below, if there is one."""
        rules, units = wacht(position), survivors(position, self.units)
        dug_in = all(rules.is_entrenched(position.state, self.side, position.hex_of(unit)) for unit in units)
        fighters = [fighter(position, unit, self.who == "attacker") for unit in units]
        return outcome.stand_rating(fighters, dug_in) if self.who else None

    def _stands(self, play: Play) -> bool:
        if not self.who:
            return True
        if (rating := self._rating(play)) is None:
            die, passed, reason = None, True, play.reason("WH44", "entrenched-stand")
        else:
            passed = assault.passes_check(die := d10(play, self.side), rating)
            reason = play.reason("WH44", "stand-needs", rating=rating)
        text = play.message("stands" if passed else "fails-to-stand", who=self.who)
        play.note(text, "combat", self.side, [self.origin], [reason], die)
        return passed

    def _tire(self, play: Play, levels: int) -> None:
        units = survivors(play, self.units)
        for unit in units:
            play.mark(unit, FATIGUE, FATIGUE.get(play.state, unit) + levels)
            exert(play, unit)
        text = play.message("takes-fatigue", units=units, levels=levels)
        play.note(text, "combat", self.side, [self.origin], [play.reason("WH44", "fatigue-for-hits")])

    def _mech(self, position: Position) -> bool:
        return all(wacht(position).profile[unit].mech for unit in survivors(position, self.units))

    def _retreats(self, position: Position, hexes: int) -> list[ChosenRetreat]:
        stacks = retreats(position, self.units, self.origin, hexes)
        return [ChosenRetreat(self.side, each.units, each.origin, hexes, bool(self.who)) for each in stacks]


def _taking(action: Action) -> tuple[int, int]:
    """The hexes of retreat and the levels of fatigue."""
    return (0, int(action.target)) if action.verb == "fatigue" else (int(action.target), 0)
