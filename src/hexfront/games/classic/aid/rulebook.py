"""A game's rulebook, written out from its settings, so that it says what is enforced."""

from collections.abc import Iterable, Mapping

from hexfront.aid.rulebook import Rule
from hexfront.games.classic.aid.settings import Classic, Conditions, SuddenDeath
from hexfront.games.classic.aid.special import installed
from hexfront.text.words import counted, listed


def rules_of(settings: Classic) -> list[Rule]:
    chapters = {
        "Sequence of play": {"C1": _sequence},
        "Movement": {"C2": _movement, "C3": _rail, "C4": _zones, "C5": _stacking},
        "Combat": {
            "C6": _attacks,
            "C7": _table,
            "C8": _terrain,
            "C9": _losses,
            "C10": _retreats,
            "C11": _advance,
            "C12": _disruption,
            "C13": _artillery,
        },
        "Supply and new units": {"C14": _supply, "C15": _reinforcements, "C16": _replacements},
        "Weather and night": {"C17": _weather, "C18": _night},
        "Victory": {"C19": _victory, "C20": _exits, "C21": _sudden_death},
    }
    special = [installed()[name] for name in settings.special if name in installed()]
    return [
        *(
            Rule(id, settings.source, write(settings), topic)
            for topic, rules in chapters.items()
            for id, write in rules.items()
        ),
        Rule("C22", "house", _FOG, "Optional rules"),
        Rule("C23", "house", _handicap(settings), "Optional rules"),
        *(Rule(rule.id, settings.source, rule.text, "Special rules") for rule in special),
    ]


_FOG = (
    "Under fog of war you see only the top unit of each enemy stack, and a preview counts only that one. "
    "The stack is shown once the attack is committed. One that then proves too weak is called off."
)
EXCHANGE = (
    " In an exchange the defenders are eliminated, and the attackers next to them lose at least as much "
    "printed attack as the defenders had printed defence."
)


def _sentences(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part)


def _side(settings: Classic, side: str) -> str:
    return f"{settings.sides.get(side, side)} side"


def _only(kinds: Iterable[str]) -> str:
    return f", for {listed([*kinds])} only" if kinds else ""


def _scaled(factors: Mapping[str, float]) -> str:
    words = {0: "no {}", 0.5: "half its {}", 2: "twice its {}"}
    parts = [words.get(by, f"{by:g} times its {{}}").format(what) for what, by in factors.items() if by != 1]
    return f"has {listed(parts)}" if parts else "suffers no penalty"


def _sequence(s: Classic) -> str:
    phases = []
    for phase in s.phase:
        notes = [
            *([f"{_side(s, phase.side)} only"] if phase.side else []),
            *([f"{listed([*phase.kinds])} only"] if phase.kinds else []),
            *([f"movement points × {phase.allowance:g}"] if phase.allowance != 1 else []),
        ]
        phases.append(phase.title + (f" ({'; '.join(notes)})" if notes else ""))
    return f"The {_side(s, s.order[0])} goes first. Each side's turn has these phases: {listed(phases)}."


def _movement(s: Classic) -> str:
    return _sentences(
        "A unit pays for the dearest terrain in each hex that it enters, or the rate of the road that it "
        "follows, and for the hexside that it crosses. It may not enter a hex that the enemy holds.",
        s.movement.one_hex and "It may always move one hex, except between enemy zones of control.",
    )


def _rail(s: Classic) -> str:
    if not s.rail:
        return "There is no movement by rail."
    limits = [f"the {_side(s, side)} {counted(count, 'unit')}" for side, count in s.rail.units.items()]
    return _sentences(
        f"In place of its move, a supplied unit on a railway may go {counted(s.rail.hexes, 'hex')} along it.",
        "It may not start in or enter an enemy zone of control, and does nothing else in that turn.",
        limits and f"A turn's trains take for {listed(limits)}.",
    )


def _zones(s: Classic) -> str:
    zones = s.zones
    if zones.control == "none":
        return "There are no zones of control."
    without = [kind for kind, terms in s.kind.items() if not terms.zone]
    return _sentences(
        "A unit's zone of control is the six hexes round it, but for those behind an impassable hexside.",
        without and f"There is none for {listed(without)}.",
        zones.control != "cost" and "A unit must stop when it enters an enemy zone.",
        zones.control == "locking" and "It may leave only by a retreat or an advance after combat.",
        zones.enter and f"Entering an enemy zone costs {zones.enter:g} more.",
        zones.leave and f"Leaving one costs {zones.leave:g} more.",
        zones.control != "locking"
        and f"A unit may {'' if zones.zone_to_zone else 'not '}move straight from one to another.",
    )


def _stacking(s: Classic) -> str:
    others = [f"{limit} in {word}" for word, limit in s.stacking.terrain.items()]
    sizes = [f"{kind} counts as {terms.stacking}" for kind, terms in s.kind.items() if terms.stacking != 1]
    return _sentences(
        f"A hex holds {counted(s.stacking.limit, 'unit')}{', but ' + listed(others) if others else ''}.",
        sizes and f"For this, {listed(sizes)}.",
        "Units may pass through a full hex.",
    )


def _attacks(s: Classic) -> str:
    return _sentences(
        "Every unit that can attack an enemy next to it must do so, and every such enemy must be attacked."
        " None need attack across an impassable hexside."
        if s.combat.mandatory
        else "Attacking is voluntary.",
        "In a phase, each unit attacks once and each hex is attacked once. A hex's units defend together.",
        not s.combat.into_barred and "A unit cannot attack a hex that it could not step into.",
        (s.combat.mandatory or s.combat.several_hexes)
        and "One attack may be on several hexes, if every attacker can reach each of them.",
    )


def _table(s: Classic) -> str:
    combat = s.combat
    dice = "a die" if combat.dice == 1 else f"{combat.dice} dice"
    return _sentences(
        "Divide the attack by the defence."
        if combat.table == "odds"
        else "Take the defence from the attack.",
        "Fractions go to the defender, and the attack takes the highest column that it reaches.",
        "After any shifts, an attack below the table",
        "is not allowed." if combat.below_table == "forbidden" else "uses the first column.",
        f"Roll {dice} numbered {combat.lowest} to {combat.lowest + combat.faces - 1}, and add any modifiers.",
    )


def _terrain(s: Classic) -> str:
    return _sentences(
        "The defender has the effects of its terrain, and those of a hexside if all who attack from next "
        "to it are across one.",
        "Only the best multiplier, addition, shift and die modifier count."
        if s.combat.terrain == "best"
        else "They all count together.",
    )


def _losses(s: Classic) -> str:
    return f"The owner chooses who loses each step.{EXCHANGE}"


def _retreats(s: Classic) -> str:
    zones = {
        "blocks": "It may not enter an enemy zone of control, unless a friend stands there.",
        "costs-step": "Each hex in an enemy zone of control costs it a step.",
        "free": "",
    }
    return _sentences(
        "The owner retreats each stack away from the combat, and further if it finds no room.",
        s.zones.control != "none" and zones[s.zones.retreat],
        f"A stack with no path {'is eliminated' if s.combat.trapped == 'eliminated' else 'loses a step'}.",
    )


def _advance(s: Classic) -> str:
    others = [f"{kind} {terms.advance}" for kind, terms in s.kind.items() if terms.advance is not None]
    return _sentences(
        f"Attackers next to an emptied hex may advance {counted(s.combat.advance, 'hex')}"
        f"{f' ({listed(others)})' if others else ''}, beginning with that one and ignoring zones of control."
        if s.combat.advance or others
        else "There is no advance after combat."
    )


def _disruption(s: Classic) -> str:
    d = s.disruption
    return _sentences(
        f"A disrupted unit {_scaled({'attack': d.attack, 'defence': d.defence, 'movement': d.movement})}.",
        not d.zone and "It has no zone of control.",
        "It recovers at the end of its side's next player turn.",
    )


def _artillery(s: Classic) -> str:
    guns = s.artillery
    return _sentences(
        "A unit with a range of 2 or more may attack from afar, unless an enemy is next to it.",
        "It then suffers no result, and does not advance.",
        not guns.alone and "It may only join an attack by a unit next to the defender.",
        guns.blocked_by and f"It cannot fire over {listed([*guns.blocked_by], 'or')}.",
        guns.defends and "Once in each enemy combat phase, it may add its attack to a defence in range.",
    )


def _supply(s: Classic) -> str:
    if not (supply := s.supply):
        return "Units are always in supply."
    factors = {"attack": supply.attack, "defence": supply.defence, "movement": supply.movement}
    return _sentences(
        f"In its supply phase a unit traces up to {counted(supply.range, 'hex')} to a source that its side",
        "holds, or to a road that leads to one. The line may not enter an enemy's hex, nor an enemy zone of",
        f"control where no friend stands. An unsupplied unit {_scaled(factors)}.",
        supply.attrition and f"It loses a step after {counted(supply.attrition, 'such phase')}.",
    )


def _reinforcements(s: Classic) -> str:
    return "A reinforcement is placed at its entry point, and waits while that is full or held by the enemy."


def _replacements(s: Classic) -> str:
    if not s.replacements:
        return "There are no replacements."
    return _sentences(
        "A replacement point gives a step back to a supplied unit outside enemy zones of control"
        f"{_only(s.replacements.kinds)}.",
        s.replacements.rebuild
        and "It may instead bring back an eliminated unit, with one step, at an open supply source.",
        "Points that are not used are lost.",
    )


def effects(c: Conditions) -> str:
    parts = [
        *(f"{mobility} movement × {by:g}" for mobility, by in c.movement.items()),
        not c.roads and "roads give no benefit",
        not c.enter_zones and "no unit may enter an enemy zone of control",
        not c.combat and "no combat",
        not c.artillery and "no fire from afar",
        c.attack != 1 and f"attacks × {c.attack:g}",
        c.shift and f"attacks shift {abs(c.shift)} {'left' if c.shift < 0 else 'right'}",
        c.modifier and f"{c.modifier:+} to combat rolls",
        c.supply_range is not None and f"supply range {c.supply_range}",
    ]
    return "; ".join(str(part) for part in parts if part) or "no effect"


def _turns(turns: Iterable[int]) -> str:
    numbers = [*map(str, turns)]
    return f"turn{'s' * (len(numbers) > 1)} {listed(numbers)}" if numbers else "any turn"


def _weather(s: Classic) -> str:
    lines = [
        f"{w.name}, on {_turns(w.turns)}"
        f"{' with a roll of ' + listed([*map(str, w.rolls)], 'or') if w.rolls else ''}: {effects(w)}."
        for w in s.weather
    ]
    return _sentences(*lines) or "The weather is always fair."


def _night(s: Classic) -> str:
    return f"It is night on {_turns(s.night.turns)}: {effects(s.night)}." if s.night else "There is no night."


_LOSSES = {"units": "unit", "steps": "step", "strength": "attack point"}


def _victory(s: Classic) -> str:
    (first, second), victory = s.sides, s.victory
    margins = {"substantial": victory.substantial, "decisive": victory.decisive}
    grades = [f"{grade} by a margin of {100 * share:g}%" for grade, share in margins.items() if share]
    return _sentences(
        f"The {_side(s, first)} scores each objective that it was the last to enter"
        f"{', and can supply' if victory.needs_supply else ''}.",
        *(
            f"The {_side(s, side)} scores {points} for each enemy {_LOSSES[victory.losses]} in the dead pile."
            for side, points in victory.points_for_losses.items()
        ),
        (second in victory.points_for_losses or any(exit.side == second for exit in s.exit))
        and f"The {_side(s, second)}'s points are taken off.",
        f"After the last turn the {_side(s, first)} wins if it has the points to win, and otherwise loses.",
        grades and f"A win is {listed(grades)} of the points to win, and otherwise marginal.",
        grades and s.sudden_death and "One before the last turn is decisive.",
    )


def _handicap(s: Classic) -> str:
    return (
        "Before play, either side may be given a handicap of victory points. "
        f"They are added to the {_side(s, next(iter(s.sides)))}'s score, or taken from it."
    )


def _exits(s: Classic) -> str:
    lines = [
        f"The {_side(s, exit.side)} scores {exit.points} for each unit that leaves the map from "
        f"{listed([*exit.hexes], 'or')}{_only(exit.kinds)}."
        for exit in s.exit
    ]
    how = "A unit leaves in its movement phase, with points left to spend, and does not return."
    return _sentences(*lines, how) if lines else "No unit may leave the map."


def sudden_terms(s: Classic, terms: SuddenDeath) -> str:
    parts = [
        terms.holds and f"it holds {listed([*terms.holds])}",
        terms.losses and f"the enemy has lost {counted(terms.losses, _LOSSES[s.victory.losses])}",
        terms.exits and f"it has taken {counted(terms.exits, 'unit')} off the map",
    ]
    return listed([str(part) for part in parts if part])


def _sudden_death(s: Classic) -> str:
    lines = [
        f"The {_side(s, terms.side)} wins at the end of any player turn if {sudden_terms(s, terms)}."
        for terms in s.sudden_death
    ]
    return _sentences(*lines) or "The game always runs to its last turn."
