"""The set-up, the turn segment by segment, and victory (W6, W33, WH32)."""

import random
from collections.abc import Container, Mapping
from typing import ClassVar

from hexfront.aid.sequence import Segment
from hexfront.board.grid import Hex
from hexfront.engine.display import Command
from hexfront.engine.play import FOG, Play, Position
from hexfront.engine.rules import Display
from hexfront.engine.state import SHOWN
from hexfront.errors import HexfrontError
from hexfront.games.wacht import GAME
from hexfront.games.wacht.aid.command import OPENING_WEATHER
from hexfront.games.wacht.rules import display, secrets
from hexfront.games.wacht.rules.base import WachtBoard
from hexfront.games.wacht.rules.combat import (
    advance,
    assault,
    barrage,
    designation,
    facts,
    gunnery,
    leads,
    results,
)
from hexfront.games.wacht.rules.command import activation, morning, night, staff
from hexfront.games.wacht.rules.engineers import bridges, fieldworks, last_demolition
from hexfront.games.wacht.rules.ledgers import COMPELLED, EXITED, FIELDWORKS, LEADING, WEATHER
from hexfront.games.wacht.rules.logistics import ammo, fuel, supply, transport
from hexfront.games.wacht.rules.movement import arrivals, marching, modes
from hexfront.games.wacht.rules.movement.allowances import EXPLOITED, SEGMENTS, WachtMovement, open_segment
from hexfront.games.wacht.rules.orders import ORDERED
from hexfront.games.wacht.rules.roster import ALLIED, ARTILLERY, BRIGADE_150, CORPS, FORMATION, GERMAN, HQ
from hexfront.games.wacht.rules.status import DISGUISED, HELD, INACTIVE, OUT_OF_BATTERY, PREPARED
from hexfront.mechanics import victory
from hexfront.mechanics.combat.attack import ATTACKED, TARGETS
from hexfront.mechanics.fog import Conceal
from hexfront.scenario.scenario import Scenario

_STAFF = {"reassign": FORMATION, "attach": "", "subordination": CORPS}


class WachtRules(WachtBoard):
    revision = 2
    pending = (
        morning.AirPlan,
        *(transport.Transport, transport.Motorize, fuel.Refuel, fuel.FuelRoll, fuel.Ration, ammo.Resupply),
        *(fieldworks.Dig, fieldworks.QuickFieldworks, bridges.StartBridges, bridges.BridgeSite),
        *(bridges.Demolitions, bridges.Demolition, last_demolition.LastDemolition),
        *(activation.Activate, activation.MandatoryCombat, activation.ReportAtStVith),
        *(modes.Modes, modes.ModeChoice),
        *(marching.FormationMoves, marching.March, marching.UnitMove, marching.Disengage),
        *(designation.Designation, designation.AssaultForce, leads.Leads, leads.Defences),
        *(barrage.Barrage, barrage.Mission, barrage.PlaceRetreats),
        *(assault.Assaults, assault.GroundAssault, assault.DefenderSuffers, assault.OfferAdvance),
        *(advance.FirstAdvance, advance.FurtherAdvance),
        *(results.Casualties, results.Hits, results.ChosenRetreat),
        *(staff.WachtReplacements, staff.Reassignment, staff.NewCommand),
        *(night.Bid, night.OpenBids, night.NightOrder, night.Commit),
        Conceal,
    )
    options: ClassVar[Mapping[str, str]] = {
        modes.EARLY_RELEASE: GAME.text.say("early-release-option"),
        FOG: GAME.text.say("fog-option"),
    }
    fogged_ledgers, worn_ledgers, secret_steps = secrets.FOGGED, secrets.WORN, secrets.STEPS
    shows = Display(
        display.badges,
        display.markers,
        display.all_panels,
        display.overlays,
        display.concerns,
        display.formation_badges,
    )

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.movement, self.combat = WachtMovement(self), designation.WachtCombat(self)
        self.sealed = frozenset({night.BIDS.name})

    def set_up(self, play: Play) -> None:
        for hex, stack in play.state.stacks.items():
            if len({play.counters[unit].side for unit in stack}) > 1:
                raise HexfrontError(f"{self.scenario.unit_sheet}: both sides start in {play.map.name(hex)}")
        super().set_up(play)
        morning.set_weather(play, *OPENING_WEATHER)
        self._stock(play, self.scenario.formations)
        for side in self.scenario.sides:
            for unit in play.on_map(side):
                self._set_up_unit(play, side, unit)
        for unit in self.roster.tagged(BRIGADE_150):
            play.mark(unit, DISGUISED, True)
            play.mark(unit, HELD, play.values["predawn"])
        if play.values["predawn"]:
            bridges.destroy_front_line_bridges(play)

    def begin(self, play: Play, segment: Segment) -> None:
        side, step = segment.side or "", segment.step.id
        order = segment.path[1].provided if len(segment.path) > 2 else ""
        if order and order != f"{night.NIGHT.get(play.state, 'first')}_first":
            return
        play.clear(ORDERED, modes.SWITCHED)
        if play.fog and step not in secrets.FIGHTING:
            play.clear(SHOWN)
        if segment is self.segments(play.state.turn)[0]:
            self._new_turn(play)
        if step in SEGMENTS:
            first = step in ("strategic-movement", "exploit-road", "night-movement") or play.values["predawn"]
            if step == "exploit-road":
                self._end_combat(play)
            open_segment(play, first)
            last = step in ("assault-movement", "exploit-tactical", "night-movement")
            if last and side == ALLIED and activation.bound_for_st_vith(play):
                play.push(activation.ReportAtStVith())
            play.offer(marching.FormationMoves(side))
        elif step in _STAFF:
            if self.house.staff_orders:
                play.offer(staff.Reassignment(side, self.house.staff_orders, _STAFF[step]))
        else:
            self._begin_step(play, step, side)

    def _begin_step(self, play: Play, step: str, side: str) -> None:
        match step:
            case "weather":
                play.clear(LEADING)
                morning.roll_weather(play)
            case "air":
                morning.allocate_air(play, side)
            case "transport":
                transport.allocate(play, side)
            case "leaders":
                morning.activate_leaders(play, side)
            case "surrender":
                supply.surrender(play, side)
            case "complete-fieldworks":
                fieldworks.complete_fieldworks(play, side)
            case "start-fieldworks":
                play.offer(fieldworks.Dig(side))
            case "complete-bridges":
                bridges.complete_bridges(play, side)
            case "start-bridges":
                play.offer(bridges.StartBridges(side))
            case "activation":
                activation.begin(play)
            case "modes":
                (arrivals.special_units if side == GERMAN else arrivals.misdirect)(play)
                arrivals.reinforce(play, side)
                modes.lapse(play, side)
                play.offer(modes.Modes(side))
            case "demolition":
                play.offer(bridges.Demolitions(side))
            case "fuel":
                fuel.allocate(play)
            case "quick-fieldworks":
                open_segment(play, False)
                play.offer(fieldworks.QuickFieldworks(side))
            case "resting":
                night.rest(play, side)
            case "designation":
                open_segment(play, True)
                play.offer(designation.Designation(side))
            case "barrage":
                play.clear(COMPELLED)
                play.offer(barrage.Barrage(side))
            case "retreat-placement":
                barrage.place_retreats(play)
            case "assault":
                assault.begin_assaults(play, side)
            case "supply":
                supply.supply_status(play, side)
                victory.secure(play)
            case "ammo":
                self._end_combat(play)
                open_segment(play, True)
                ammo.replenish(play)
            case "replacements":
                if points := self.share(self.house.replacements.get(side, 0)):
                    play.offer(staff.WachtReplacements(side, points))
            case "night-bid":
                play.clear(EXPLOITED, gunnery.FIRED)
                play.push(night.Bid(ALLIED), night.Bid(GERMAN), night.OpenBids())
            case "fatigue":
                night.tire(play)

    def supplies_garrison(self, position: Position, side: str, hex: Hex) -> bool:
        return supply.supplies_garrison(position, side, hex)

    def score(self, position: Position) -> int:
        return super().score(position) + self.house.exit_points * len(position.in_box(GERMAN, EXITED))

    def last_turn(self, position: Position) -> int:
        return (
            self.scenario.settings.turns or self.scenario.timeline.calendar.usual_end or self.scenario.turns
        )

    def keeper(self, position: Position, ledger: str, key: str) -> str | None:
        if ledger == night.BIDS.name:
            return key
        return (secrets.OWNERS.get(ledger) or super().keeper(position, ledger, key)) if position.fog else None

    def has_secrets(self, position: Position) -> bool:
        return bool(night.BIDS.all(position.state))

    def imagine(self, play: Play, side: str, chance: random.Random) -> None:
        if play.fog:
            super().imagine(play, side, chance)
            self._stock(play, self.roster.armies[self.scenario.enemy(side)])
        night.imagine_bid(play, chance)

    def season(self, position: Position) -> str:
        return "frost" if WEATHER.get(position.state, "ground") == "frozen" else ""

    def chain_of_command(self, position: Position) -> list[Command]:
        return self.chain(position).tree

    def _stock(self, play: Play, armies: Container[str]) -> None:
        """With the fuel and ammunition that they begin with."""
        for stock, ledger in ((self.setup.fuel, fuel.FUEL_POINTS), (self.setup.ammo, ammo.AMMO_POINTS)):
            for army, points in stock.items():
                if army in armies:
                    play.write(ledger, army, points)

    def _set_up_unit(self, play: Play, side: str, unit: str) -> None:
        profile, hex = self.profile[unit], play.hex_of(unit)
        mode = profile.mode
        moves_at_dawn = side == GERMAN and profile.kind not in (ARTILLERY, HQ) and "reserve" not in mode
        if play.values["predawn"] and moves_at_dawn:
            mode = PREPARED
        modes.set_mode(play, unit, mode)
        play.mark(unit, OUT_OF_BATTERY, profile.out_of_battery)
        asleep = side == ALLIED and play.values["us_inactive"] and not 0 < profile.active <= play.state.turn
        play.mark(unit, INACTIVE, asleep)
        play.write(FIELDWORKS[side], hex, max(profile.fieldworks, FIELDWORKS[side].get(play.state, hex)))

    def _new_turn(self, play: Play) -> None:
        play.clear(gunnery.FIRED, facts.HELPED, EXPLOITED)
        if not play.values["us_inactive"]:
            activation.activate(play, activation.inactive(play), play.reason("W46", "all-us-active"))

    def _end_combat(self, play: Play) -> None:
        play.clear(ATTACKED, TARGETS, facts.SHIFTS, facts.PICKED)
        play.clear(results.TAKEN, results.RETREATED, results.TRAIL, results.FIRST_LOSSES)
