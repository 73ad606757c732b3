"""The turn, segment by segment (AH1)."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from hexfront.aid.sequence import Segment
from hexfront.board.grid import Hex
from hexfront.engine.decisions import Task
from hexfront.engine.play import FOG, Play, Position
from hexfront.engine.rules import Display
from hexfront.games.ardennes import GAME
from hexfront.games.ardennes.aid.campaign import LIMITS
from hexfront.games.ardennes.rules import display, status, victory
from hexfront.games.ardennes.rules.base import RETREATED, TRAIL, Counters, ardennes
from hexfront.games.ardennes.rules.bridges import demolition
from hexfront.games.ardennes.rules.bridges.phase import WORKING, BridgeWork, abandon_work
from hexfront.games.ardennes.rules.combat.attacks import ArdennesCombat, AttackersAndGuns, CombatPhase
from hexfront.games.ardennes.rules.combat.support import FIRED, ProtectiveFire
from hexfront.games.ardennes.rules.logistics import air, reserves, supply
from hexfront.games.ardennes.rules.movement.allowances import ARRIVING, ArdennesMovement
from hexfront.games.ardennes.rules.movement.orders import MovementPhase, MoveOrders, begin_movement
from hexfront.games.ardennes.rules.movement.travel import REACHED, Travel
from hexfront.games.ardennes.rules.status import ALLIED, DISPERSED, GERMAN, TIRED
from hexfront.mechanics.combat import sequence
from hexfront.mechanics.combat.attack import ATTACKED, TARGETS
from hexfront.mechanics.ground import ends
from hexfront.mechanics.movement import routes
from hexfront.mechanics.movement.reinforcements import Placement, Reinforcements, due, offer_reinforcements
from hexfront.mechanics.zones import in_enemy_zone
from hexfront.scenario.scenario import Scenario


class EndOfTurn(Task, frozen=True, tag="end-of-turn"):
    """The end of a player turn."""

    side: str

    def run(self, play: Play) -> None:
        self._dig_in(play)
        for unit in play.on_map(self.side):
            for entry in (DISPERSED, TIRED):
                if entry.get(play.state, unit) == play.state.turn:
                    play.unmark(unit, entry)
        abandon_work(play, self.side)
        play.clear(*routes.LEDGERS, ARRIVING, REACHED, ATTACKED, TARGETS, RETREATED, TRAIL, FIRED)
        if self.side == GERMAN:
            reserves.check_meuse(play)
        else:
            play.clear(demolition.TRIED, air.FLOWN)
            victory.score_delay(play)

    def _dig_in(self, play: Play) -> None:
        """AH21. Digging in never hurts, so nobody is asked."""
        rules, state = ardennes(play), play.state
        digging = [
            unit
            for unit in play.on_map(self.side)
            if unit not in rules.guns
            and not state.units[unit].status.keys() - {TIRED.name}
            and routes.SPENT.get(state, unit) <= 0
            and not any(ledger.get(state, unit) for ledger in (ATTACKED, ARRIVING, WORKING))
            and rules.movement.is_candidate(play, self.side, unit)
            and not in_enemy_zone(play, self.side, play.hex_of(unit))
        ]
        for unit in digging:
            play.mark(unit, status.DUG_IN, True)
        if digging:
            reason = play.reason("AH21", "stayed-put")
            play.report(play.message("dug-in", units=digging), "info", digging, reason, fogged="")


class ArdennesRules(Counters):
    revision = 2
    pending = (
        *(air.AirMissions, supply.RollShortages, supply.Shortage, supply.ArdennesReplacements),
        *(reserves.WithdrawInstead, reserves.Paradrop, Reinforcements, Placement),
        *(MovementPhase, MoveOrders, Travel, demolition.Emergency),
        *(CombatPhase, AttackersAndGuns, ProtectiveFire, *sequence.PENDING),
        *(BridgeWork, EndOfTurn, victory.Extension),
    )
    options: ClassVar[Mapping[str, str]] = {
        air.WEATHER_OPTION: GAME.text.say("weather-option"),
        FOG: GAME.text.say("fog-option"),
    }
    fogged_ledgers = (*routes.LEDGERS, ARRIVING, WORKING)
    worn_ledgers = (ATTACKED, FIRED, RETREATED)
    shows = Display(display.badges, display.markers, display.panels, display.overlays, display.concerns)

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.movement, self.combat = ArdennesMovement(self), ArdennesCombat(self)

    def set_up(self, play: Play) -> None:
        self.check_stacks(play)
        super().set_up(play)
        for name, count in self.scenario.settings.tallies.items():
            play.write(supply.COUNTS, name, count)
        for entry in status.SET_BY_FLAG:
            for unit in self.flagged(entry.name):
                if entry == status.DUG_IN or play.counters[unit].side == ALLIED:
                    play.mark(unit, entry, True)
        blown = set(self.scenario.regions.get("blown", ()))
        for hexside in sorted(self.bridges.printed):
            if blown.issuperset(ends(hexside)):
                self.bridges.blow(play, hexside)

    def begin(self, play: Play, segment: Segment) -> None:
        side = segment.side or ""
        match segment.step.id:
            case "weather" if air.WEATHER_OPTION in play.options:
                air.roll_weather(play)
            case "supply":
                supply.supply_phase(play, side)
                air.begin_missions(play, side)
            case "shortages":
                play.push(*[supply.RollShortages()] * play.values["shortage_rolls"])
            case "german-replacement" | "allied-replacement":
                play.offer(supply.ArdennesReplacements(side, 1))
            case "withdrawal":
                reserves.withdraw(play)
            case "reinforcements":
                reserves.release(play, side)
                put_off = reserves.MILESTONES.get(play.state, reserves.PUT_OFF)
                if side == GERMAN and put_off and not play.values["paradrop"]:
                    reserves.begin_drops(play)
                for unit in due(play, side):
                    play.write(ARRIVING, unit, True)
                offer_reinforcements(play, side)
            case "paradrop":
                reserves.begin_drops(play)
            case "movement":
                begin_movement(play, side)
            case "combat":
                play.offer(CombatPhase(side))
            case "bridges":
                play.push(EndOfTurn(side))
                play.offer(BridgeWork(side))
            case "victory":
                victory.check(play)

    def enter(self, play: Play, unit: str, path: Sequence[Hex]) -> None:
        super().enter(play, unit, path)
        if play.counters[unit].side == GERMAN:
            reserves.sound_alarm(play, path)

    def keeper(self, position: Position, ledger: str, key: str) -> str | None:
        if not position.fog:
            return None
        if ledger == supply.COUNTS.name:
            side, _, limit = key.partition("-")
            return side if limit in LIMITS else None
        return super().keeper(position, ledger, key)

    def last_turn(self, position: Position) -> int:
        extended = reserves.MILESTONES.get(position.state, victory.EXTENDED)
        return self.scenario.timeline.calendar.turns if extended else self.scenario.turns

    def score(self, position: Position) -> int:
        return victory.points(position).total

    def season(self, position: Position) -> str:
        return "snow" if position.values["deep_snow"] else "frost" if position.values["freeze"] else ""
