"""The turn, segment by segment, and victory (K1, K3, K9, KH14)."""

from collections.abc import Mapping
from typing import ClassVar

from hexfront.aid.sequence import Segment, Step
from hexfront.engine.play import FOG, Play, Position
from hexfront.engine.rules import Display
from hexfront.games.konigsberg import GAME
from hexfront.games.konigsberg.aid.ledgers import AIR_CYCLE, READY
from hexfront.games.konigsberg.rules import display
from hexfront.games.konigsberg.rules.base import GERMAN, SOVIET, SPELLINGS, Counters
from hexfront.games.konigsberg.rules.combat.attacks import DefensiveAir, KonigsbergCombat
from hexfront.games.konigsberg.rules.combat.barrage import Barrage, BarrageRoll
from hexfront.games.konigsberg.rules.command import activation, cup
from hexfront.games.konigsberg.rules.logistics import reserves
from hexfront.games.konigsberg.rules.logistics.supply import supply_phase
from hexfront.games.konigsberg.rules.movement import KonigsbergMovement
from hexfront.mechanics import victory
from hexfront.mechanics.combat import sequence
from hexfront.mechanics.combat.attack import ATTACKED, Attackers, Combat
from hexfront.mechanics.movement import routes
from hexfront.mechanics.movement.reinforcements import Placement, Reinforcements, offer_reinforcements
from hexfront.mechanics.movement.segment import Destination, Movement
from hexfront.scenario.scenario import Scenario


class KonigsbergRules(Counters):
    revision = 2
    pending = (
        *(BarrageRoll, Barrage, Reinforcements, Placement),
        *(reserves.KonigsbergReplacements, reserves.Volkssturm),
        *(activation.FrontChit, activation.Attach, Movement, Destination, Combat, Attackers, DefensiveAir),
        *sequence.PENDING,
    )
    options: ClassVar[Mapping[str, str]] = {FOG: GAME.text.say("fog-option")}
    spellings = SPELLINGS
    fogged_ledgers = (activation.ACTIVATED, activation.USED, reserves.POSTS, ATTACKED, *routes.LEDGERS)
    shows = Display(display.badges, panels=display.panels, overlays=display.overlays)

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.movement, self.combat = KonigsbergMovement(self), KonigsbergCombat(self)

    def set_up(self, play: Play) -> None:
        self.check_stacks(play)
        super().set_up(play)
        for unit in self.aircraft:
            play.put_in_box(unit, READY)

    def begin(self, play: Play, segment: Segment) -> None:
        side = segment.side or ""
        match segment.step.id:
            case "command":
                activation.stand_down(play)
                activation.draw(play)
            case "movement" | "combat" as id:
                if active := activation.active_formation(play):
                    decision = Movement if id == "movement" else Combat
                    play.offer(decision(self.scenario.formations[active].side))
            case "barrage":
                fronts = dict.fromkeys(self.force[unit] for unit in play.on_map(SOVIET))
                play.push(*(BarrageRoll(SOVIET, front) for front in fronts))
            case "air-return" | "air-refit" as id:
                self._turn_air_round(play, *AIR_CYCLE[id])
            case "reinforcements":
                offer_reinforcements(play, side)
            case "replacements":
                if points := play.values["replacements"].get(side):
                    play.offer(reserves.KonigsbergReplacements(side, points))
            case "volkssturm":
                if reserves.pool(play, side):
                    play.offer(reserves.Volkssturm(side))
            case "supply":
                activation.stand_down(play)
                supply_phase(play)
            case "volkssturm-return":
                reserves.stand_down(play, GERMAN)
            case "sudden-death":
                victory.sudden_death(play, "K9a")
            case "turn-advance":
                play.clear(cup.DRAWN, activation.USED)

    def repeats(self, position: Position, phase: Step) -> bool:
        return cup.can_draw(position)

    def _turn_air_round(self, play: Play, old: str, new: str) -> None:
        waiting = [unit for unit in self.aircraft if play.state.units[unit].box == old]
        for side in self.scenario.sides:
            if units := [unit for unit in waiting if play.counters[unit].side == side]:
                for unit in units:
                    play.put_in_box(unit, new)
                reason = play.reason("K3a", "air-sits-out")
                play.note(play.message(f"air-now.{new}", units=units), side=side, reasons=[reason])
