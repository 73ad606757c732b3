"""classic.toml: every setting, with the words that the manual and the editor's forms give it."""

import re
from functools import lru_cache
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from hexfront.aid import house
from hexfront.aid.bounds import Count, Extra, Factor, Positive, Shift
from hexfront.errors import HexfrontError
from hexfront.files.plain import Files, read_toml, text_of, toml_text

FILE = "classic.toml"

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Activity = Literal["movement", "combat", "reinforcements", "replacements", "supply"]
_WORDS = (
    "does",
    "kinds",
    "control",
    "retreat",
    "table",
    "below_table",
    "terrain",
    "trapped",
    "look",
    "losses",
)


def _is(description: str, names: str = "") -> Meta:
    """`names` says what its words or keys are: sides, kinds, mobilities, terrain, hexsides or hexes."""
    return Meta(description=description, extra_json_schema={"names": names} if names else None)


class _Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Phase(_Table, frozen=True, kw_only=True):
    """One phase of a player turn. Each side plays them in the order written."""

    does: Annotated[Activity, _is("What happens in it.")]
    name: Annotated[str, _is("What the page calls it, if not by what it does.")] = ""
    kinds: Annotated[
        tuple[str, ...], _is("The only kinds of unit that move or attack in it. By default, all.", "kinds")
    ] = ()
    side: Annotated[str, _is("The only side that has this phase.", "sides")] = ""
    allowance: Annotated[Factor, _is("In a movement phase, what movement points are multiplied by.")] = 1

    @property
    def title(self) -> str:
        return self.name or self.does.capitalize()


class Kind(_Table, frozen=True, kw_only=True):
    """What sets one kind of unit apart. A kind is any word in the `kind` column of units.csv."""

    zone: Annotated[bool, _is("Whether it has a zone of control.")] = True
    stacking: Annotated[Count, _is("What it counts for against the stacking limit.")] = 1
    advance: Annotated[
        Annotated[int, Meta(ge=0, le=9)] | None, _is("The hexes that it may advance, if not as others do.")
    ] = None


class Movement(_Table, frozen=True, kw_only=True):
    """Movement. The costs of terrain and roads are in terrain.toml."""

    one_hex: Annotated[bool, _is("Whether a unit may always move one hex, whatever that costs.")] = True


class Rail(_Table, frozen=True, kw_only=True):
    """Movement by rail, in place of a unit's move. It stays clear of the enemy, and cannot then attack."""

    hexes: Annotated[Positive, _is("How far a unit may go.")] = 20
    units: Annotated[
        dict[str, Count], _is("How many units each side may send in a turn. By default, any.", "sides")
    ] = {}
    along: Annotated[str, _is("The hexside feature that is the track.", "hexsides")] = "railway"


class Zones(_Table, frozen=True, kw_only=True):
    """Zones of control: the six hexes round a unit, but for those behind a hexside that nothing crosses."""

    control: Annotated[
        Literal["none", "stop", "locking", "cost"],
        _is("A unit that enters one must `stop`, is also held there if `locking`, or only pays a `cost`."),
    ] = "stop"
    enter: Annotated[Extra, _is("The extra movement points to enter one.")] = 0
    leave: Annotated[Extra, _is("The extra movement points to leave one.")] = 0
    zone_to_zone: Annotated[bool, _is("Whether a unit may move straight from one to another.")] = False
    retreat: Annotated[
        Literal["blocks", "costs-step", "free"],
        _is("What one does to a retreat. It `blocks` only where no friend stands."),
    ] = "blocks"


class Stacking(_Table, frozen=True, kw_only=True):
    """How many units may end a move, a retreat or an advance in one hex."""

    limit: Annotated[Positive, _is("The most in a hex.")] = 2
    terrain: Annotated[
        dict[str, Positive], _is("Another limit in some terrain. The lowest in a hex counts.", "terrain")
    ] = {}


class Combat(_Table, frozen=True, kw_only=True):
    """Combat. The results table is charts/crt.csv, and the effects of terrain are in terrain.toml."""

    mandatory: Annotated[
        bool, _is("Whether every unit next to the enemy must attack, and every such enemy be attacked.")
    ] = False
    several_hexes: Annotated[
        bool, _is("Whether one attack may be on several hexes. In mandatory combat it always may.")
    ] = False
    into_barred: Annotated[
        bool, _is("Whether a unit may attack a hex that terrain would bar it from stepping into.")
    ] = True
    table: Annotated[
        Literal["odds", "differential"], _is("Whether the attack is divided by the defence, or less it.")
    ] = "odds"
    dice: Annotated[int, Meta(ge=1, le=3), _is("How many dice are rolled and added.")] = 1
    faces: Annotated[int, Meta(ge=2, le=20), _is("The faces of each.")] = 6
    lowest: Annotated[int, Meta(ge=0, le=1), _is("The number on the lowest face.")] = 1
    below_table: Annotated[
        Literal["first-column", "forbidden"], _is("What becomes of an attack too weak for the table.")
    ] = "first-column"
    terrain: Annotated[
        Literal["best", "cumulative"],
        _is("Whether the defender has only the best shift, multiplier and die modifier, or all of them."),
    ] = "best"
    results: Annotated[
        dict[str, str], _is("The table's own codes, each with what it means in the notation of results.")
    ] = {}
    trapped: Annotated[
        Literal["eliminated", "loses-step"], _is("What befalls a stack that has no path of retreat.")
    ] = "eliminated"
    advance: Annotated[
        int, Meta(ge=0, le=9), _is("The hexes that an attacker may advance, the defender's included.")
    ] = 1


class Disruption(_Table, frozen=True, kw_only=True):
    """A disrupted unit recovers at the end of its side's next player turn."""

    attack: Annotated[Factor, _is("What its attack is multiplied by. At 0 it cannot attack.")] = 0
    defence: Annotated[Factor, _is("What its defence is multiplied by.")] = 1
    movement: Annotated[Factor, _is("What its movement points are multiplied by.")] = 0.5
    zone: Annotated[bool, _is("Whether it keeps its zone of control.")] = True


class Artillery(_Table, frozen=True, kw_only=True):
    """A unit with a `range` of 2 or more attacks from afar, unharmed, unless an enemy is next to it."""

    alone: Annotated[bool, _is("Whether guns may attack a hex that no unit attacks from beside it.")] = True
    defends: Annotated[
        bool, _is("Whether a gun may add its attack to one defence in range, in each enemy combat phase.")
    ] = False
    blocked_by: Annotated[tuple[str, ...], _is("The terrain that guns cannot fire over.", "terrain")] = ()


class Supply(_Table, frozen=True, kw_only=True):
    """A line runs from a side's source along roads and then across country, clear of the enemy's zones."""

    range: Annotated[Count, _is("The hexes that it may run across country.")] = 5
    attack: Annotated[Factor, _is("What an unsupplied unit's attack is multiplied by.")] = 0.5
    defence: Annotated[Factor, _is("What its defence is multiplied by.")] = 1
    movement: Annotated[Factor, _is("What its movement points are multiplied by.")] = 0.5
    attrition: Annotated[
        Count, _is("A unit loses a step after so many supply phases without supply. At 0 it never does.")
    ] = 0


class Replacements(_Table, frozen=True, kw_only=True):
    """A point gives a step back to a supplied unit outside enemy zones. Points are not saved up."""

    points: Annotated[
        dict[str, tuple[Count, ...]],
        _is("Each side's points on turns 1, 2, 3 and so on. The last number holds from then on.", "sides"),
    ]
    kinds: Annotated[tuple[str, ...], _is("The only kinds that take them. By default, all.", "kinds")] = ()
    rebuild: Annotated[
        bool, _is("Whether a point may bring an eliminated unit back, with one step, at a supply source.")
    ] = False


class Conditions(_Table, frozen=True, kw_only=True):
    """What weather or darkness does to both sides for a turn."""

    turns: Annotated[tuple[Positive, ...], _is("The turns on which it comes.")] = ()
    movement: Annotated[
        dict[str, Factor], _is("What movement points are multiplied by, for each mobility.", "mobilities")
    ] = {}
    roads: Annotated[bool, _is("Whether roads still give their rate.")] = True
    enter_zones: Annotated[bool, _is("Whether units may move into enemy zones of control.")] = True
    combat: Annotated[bool, _is("Whether there is any combat.")] = True
    artillery: Annotated[bool, _is("Whether guns fire from afar.")] = True
    attack: Annotated[Factor, _is("What every attack strength is multiplied by.")] = 1
    shift: Annotated[Shift, _is("The columns by which every attack shifts; negative is left.")] = 0
    modifier: Annotated[Shift, _is("What is added to every combat roll.")] = 0
    supply_range: Annotated[Count | None, _is("The range of supply, if it is another.")] = None


class Weather(Conditions, frozen=True, kw_only=True):
    """One kind of weather. The first that fits the turn holds, and with none the weather is fair."""

    name: Annotated[Name, _is("What it is called.")]
    rolls: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=6)], ...],
        _is("If given, it comes only on these rolls of a die: on its `turns` or, with none, on any."),
    ] = ()
    look: Annotated[Literal["", "frost", "snow"], _is("How the map is drawn.")] = ""


class Victory(_Table, frozen=True, kw_only=True):
    """The first side must end with scenario.toml's `points_to_win`, once the second's are taken off."""

    losses: Annotated[
        Literal["units", "steps", "strength"],
        _is("How eliminated units are counted: one each, or by their full steps or attack strength."),
    ] = "units"
    points_for_losses: Annotated[
        dict[str, Count], _is("What each side scores for each of the enemy's losses.", "sides")
    ] = {}
    needs_supply: Annotated[bool, _is("Whether an objective scores only while it is in supply.")] = False
    substantial: Annotated[
        house.Margin | None, _is("The margin of a substantial win, as a share of the points to win.")
    ] = None
    decisive: Annotated[
        house.Margin | None, _is("That of a decisive one. With neither, a win has no grade.")
    ] = None
    handicaps: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=99)], ...],
        _is("The points that the new-game form offers to give a side."),
    ] = (2, 4, 8)


class Exit(_Table, frozen=True, kw_only=True):
    """A way off the map, for a unit that stands there with movement points left. It does not return."""

    side: Annotated[str, _is("Whose it is.", "sides")]
    hexes: Annotated[tuple[str, ...], Meta(min_length=1), _is("Its hexes or places.", "hexes")]
    points: Annotated[Count, _is("What the side scores for each unit that leaves.")] = 1
    kinds: Annotated[tuple[str, ...], _is("The only kinds that may leave. By default, all.", "kinds")] = ()


class SuddenDeath(_Table, frozen=True, kw_only=True):
    """A side wins at the end of any player turn in which all that is given here is true."""

    side: Annotated[str, _is("The side that wins.", "sides")]
    holds: Annotated[tuple[str, ...], _is("It holds all of these hexes or places.", "hexes")] = ()
    losses: Annotated[Count, _is("The enemy's losses have come to so many.")] = 0
    exits: Annotated[Count, _is("So many of its units have left by an exit.")] = 0


class Classic(_Table, frozen=True, kw_only=True):
    """The rules of one game. Only `sides` is required."""

    sides: Annotated[
        dict[str, Name],
        Meta(min_length=2, max_length=2),
        _is("The id and name of each side. The score is the first one's."),
    ]
    moves_first: Annotated[str, _is("The side that begins each turn, if not the first.", "sides")] = ""
    source: Annotated[
        Literal["owner", "house"],
        _is("How the rules are marked: as taken from your copy of a game, or as a design of its own."),
    ] = "owner"
    special: Annotated[
        tuple[str, ...], _is("The special rules, of those that are installed, to play by.")
    ] = ()
    phase: Annotated[tuple[Phase, ...], Meta(min_length=1, max_length=20)] = (
        Phase(does="reinforcements"),
        Phase(does="movement"),
        Phase(does="combat"),
    )
    kind: Annotated[dict[str, Kind], Meta(extra_json_schema={"names": "kinds"})] = {}
    movement: Movement = Movement()
    rail: Rail | None = None
    zones: Zones = Zones()
    stacking: Stacking = Stacking()
    combat: Combat = Combat()
    disruption: Disruption = Disruption()
    artillery: Artillery = Artillery()
    supply: Supply | None = None
    replacements: Replacements | None = None
    weather: tuple[Weather, ...] = ()
    night: Conditions | None = None
    victory: Victory = Victory()
    exit: tuple[Exit, ...] = ()
    sudden_death: tuple[SuddenDeath, ...] = ()

    @property
    def order(self) -> tuple[str, ...]:
        """The sides, as they take their turns."""
        return tuple(sorted(self.sides, key=lambda side: side != self.moves_first))

    @property
    def phases(self) -> dict[str, Phase]:
        """By the id of its step in the sequence of play: "movement", "movement-2"."""
        found: dict[str, Phase] = {}
        for phase in self.phase:
            earlier = sum(other.does == phase.does for other in found.values())
            found[f"{phase.does}-{earlier + 1}" if earlier else phase.does] = phase
        return found

    def weather_on(self, turn: int, roll: int | None) -> int | None:
        """Its place in `weather`. With no roll, only the weather that is certain."""
        fitting = (
            number
            for number, weather in enumerate(self.weather)
            if (turn in weather.turns or not weather.turns) and (roll in weather.rolls or not weather.rolls)
        )
        return next(fitting, None)

    def is_night(self, turn: int) -> bool:
        return self.night is not None and turn in self.night.turns

    def rolls_weather(self, turn: int) -> bool:
        return len({self.weather_on(turn, roll) for roll in (None, *range(1, 7))}) > 1


def read_settings(files: Files) -> Classic:
    return _read(text_of(files, FILE))


def read_victory(files: Files) -> house.Victory:
    """What other games keep in house.toml."""
    settings = read_settings(files)
    terms, supply = settings.victory, settings.supply
    range = supply.range if supply and terms.needs_supply else None
    return house.Victory(range, 0, terms.substantial, terms.decisive, terms.handicaps)


def _in_lower_case(value: Any, key: str = "") -> Any:
    """The words that are chosen from a list, and the kinds of unit, may be in any letter case."""
    if isinstance(value, dict):
        if key in ("sides", "results"):
            return value
        return {k.lower() if key == "kind" else k: _in_lower_case(v, k) for k, v in value.items()}
    if isinstance(value, list):
        return [_in_lower_case(item, key) for item in value]
    return value.lower() if isinstance(value, str) and key in _WORDS else value


@lru_cache(maxsize=32)
def _read(text: str) -> Classic:
    settings = read_toml(
        {FILE: toml_text(_in_lower_case(read_toml({FILE: text}, FILE, dict)))}, FILE, Classic
    )
    for side in settings.sides:
        if not re.fullmatch(r"[a-z][a-z0-9-]{0,29}", side):
            raise HexfrontError(f"{FILE}, sides: the id {side[:40]!r} must be one lower-case word")
    return settings
