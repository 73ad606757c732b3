"""Rates every unit of the built-in scenarios: `python -m tools.ratings` rewrites their units.csv.

`ratings/GAME.csv` says what each unit is made of, and `ratings/GAME.toml` what each element is worth.
`ratings/sources.csv` says what has been compared with a history.
"""

import csv
import io
import math
from decimal import Decimal
from pathlib import Path

import msgspec

ROOT = Path(__file__).parent.parent
GAMES = sorted(path.stem for path in (ROOT / "ratings").glob("*.toml"))


class Element(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A body of troops of one kind and equipment. One with no `move` keeps up with the rest of its unit."""

    attack: Decimal = Decimal(0)
    defence: Decimal = Decimal(0)
    steps: Decimal = Decimal(0)
    move: int | None = None
    range: int | None = None
    armour: int = 0
    anti_tank: int = 0


class Quality(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`tag` is a word for the unit's `tags`, beside those that its scenario gives it."""

    factor: Decimal
    proficiency: str = ""
    tag: str = ""


class Formula(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One game's constants. `ratings` are the columns of units.csv that it fills."""

    ratings: tuple[str, ...]
    most_steps: int
    quality: dict[str, Quality]
    element: dict[str, Element]


class Makeup(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`elements` reads "3 rifle + 1 weapons", and `strength` is the percentage of them that is present."""

    id: str
    elements: str
    strength: int
    quality: str

    def counts(self) -> dict[str, int]:
        return {name: int(count) for count, name in map(str.split, self.elements.split("+"))}


def rate(unit: Makeup, formula: Formula) -> dict[str, str]:
    """A unit's ratings come from its elements, the share of them that is present, and its quality.

    - Attack and defence are the sum over the elements, times that share, times the quality's factor.
    - Steps are the sum over the elements, times that share, up to the game's most.
    - A reduced step has the full rating, times the share of the steps that are left.
    - Movement and range are the lowest among the elements, and armour and anti-tank the highest.
    - Halves round up, and whatever is worth anything is worth at least 1.
    """
    elements = [formula.element[name] for name, count in unit.counts().items() for _ in range(count)]
    present, quality = Decimal(unit.strength) / 100, formula.quality[unit.quality]
    steps = min(formula.most_steps, _whole(sum(each.steps for each in elements) * present) or 1)
    worth = present * quality.factor
    cells = {
        "attack": _by_step(sum(each.attack for each in elements) * worth, steps),
        "defence": _by_step(sum(each.defence for each in elements) * worth, steps),
        "move": min((each.move for each in elements if each.move is not None), default=0),
        "range": min((each.range for each in elements if each.range is not None), default=""),
        "armour": max(each.armour for each in elements) or "",
        "anti_tank": max(each.anti_tank for each in elements) or "",
        "proficiency": quality.proficiency if any(each.defence for each in elements) else "",
    }
    return {column: str(cells[column]) for column in formula.ratings}


def _whole(value: Decimal) -> int:
    """Halves round up, and whatever is worth anything is worth 1."""
    return max(1, math.floor(value + Decimal("0.5"))) if value else 0


def _by_step(value: Decimal, steps: int) -> str:
    full = Decimal(_whole(value))
    return " ".join(str(_whole(full * left / steps)) for left in range(steps, 0, -1))


def read_formula(game: str) -> Formula:
    return msgspec.toml.decode((ROOT / f"ratings/{game}.toml").read_bytes(), type=Formula)


def read_makeups(game: str) -> dict[str, Makeup]:
    units = msgspec.convert(read_rows(ROOT / f"ratings/{game}.csv"), list[Makeup], strict=False)
    return {unit.id: unit for unit in units}


def read_rows(sheet: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(sheet.read_text("utf-8"))))


def sheets(game: str) -> list[Path]:
    return sorted((ROOT / "src/hexfront/games" / game).glob("scenarios/*/units.csv"))


def rated_rows(game: str, sheet: Path) -> list[dict[str, str]]:
    formula, makeups, rows = read_formula(game), read_makeups(game), read_rows(sheet)
    if missing := [row["id"] for row in rows if row["id"] not in makeups]:
        raise SystemExit(f"ratings/{game}.csv has no row for {', '.join(missing)} of {sheet.parent.name}")
    earned = {quality.tag for quality in formula.quality.values()}
    for row in rows:
        unit = makeups[row["id"]]
        row |= rate(unit, formula)
        if "tags" in row:
            given = [tag for tag in row["tags"].split() if tag not in earned]
            row["tags"] = " ".join([*given, formula.quality[unit.quality].tag]).strip()
    return rows


def main() -> None:
    for game in GAMES:
        for sheet in sheets(game):
            rows = rated_rows(game, sheet)
            with sheet.open("w", encoding="utf-8", newline="") as file:
                writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
                writer.writeheader()
                writer.writerows(rows)


if __name__ == "__main__":
    main()
