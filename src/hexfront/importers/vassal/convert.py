"""The files of a scenario, made from a module."""

import re
from collections import Counter
from dataclasses import dataclass

import msgspec

from hexfront.board.grid import Hex
from hexfront.board.map import Scan
from hexfront.board.mapfile import OFF_MAP
from hexfront.engine import folder
from hexfront.engine.registry import GameBox
from hexfront.engine.scenario import Settings
from hexfront.engine.units import COLUMNS, MAX_UNITS, Formation
from hexfront.errors import HexfrontError
from hexfront.files import read_folder, read_toml, toml_text
from hexfront.importers.export import game_tables, records_of
from hexfront.importers.vassal.boards import Layout, lay_out
from hexfront.importers.vassal.forces import Placed, module_pieces, saved_pieces
from hexfront.importers.vassal.images import Images, Names, slug
from hexfront.importers.vassal.lattice import Lattice
from hexfront.importers.vassal.module import Module
from hexfront.importers.vassal.pieces import Looks
from hexfront.importers.vassal.saves import Save
from hexfront.sheets import csv_text, records_text

_FACTORS = re.compile(r"(?<![\d.])(?<!\d-)(\d\d?)-(\d\d?)(?:-(\d\d?))?(?!-?\d)")
_SYMBOLS = {
    "hq": "hq|headquarters?",
    "air": "air|aircraft",
    "armour": "armou?r(ed)?|tank|panzer|pz",
    "cavalry": "cav(alry)?",
    "artillery": "art(y|illery)?|cannon",
    "infantry": "inf(antry)?|rifle",
}
_SIDES = {
    "soviet": "russian?|ru|su",
    "german": "germany|axis|ger?",
    "allied": "allies|us|american|british|uk",
}


class BoardHex(msgspec.Struct, frozen=True):
    """A hex's centre, in the pixels of its board's image."""

    label: Hex
    x: float
    y: float
    board: str


class Piece(msgspec.Struct, frozen=True):
    id: str
    name: str
    hex: Hex | None
    images: list[str]


@dataclass(frozen=True)
class Imported:
    files: dict[str, str]
    hexes: list[BoardHex]
    pieces: list[Piece]
    warnings: list[str]


def convert(module: Module, game: GameBox, saved: tuple[bytes, str] | None = None) -> Imported:
    """`saved` is a saved game and its name. Its pieces stand in for the module's own set-up."""
    images, looks = Images(module), Looks(module)
    save = Save(*saved) if saved else _own_save(module)
    layout = lay_out(module, images, save.layouts if save else {})
    lattice = Lattice(module, layout)
    slots = list(module_pieces(module, looks, layout, lattice))
    pieces = list(saved_pieces(module, save, looks, layout, lattice)) if save else slots
    if len(pieces) + len(slots) > 2 * MAX_UNITS:
        raise HexfrontError(f"{module.name} has more than the limit of {MAX_UNITS} pieces")
    # A saved piece has lost its prototypes and its place in the palette, which tell whose it is.
    hints = {(slot.look.name, slot.look.faces[:1]): slot for slot in slots}
    in_play = {piece.look.name for piece in pieces}
    spare = [Placed(slot.look, None, slot.groups) for key, slot in hints.items() if key[0] not in in_play]
    (formations, kinds), ids = _models(game), Names()
    rows = [
        _row(piece, hints.get((piece.look.name, piece.look.faces[:1]), piece), formations, kinds, ids, images)
        for piece in pieces + spare
    ]
    units = [row for row in rows if row["hex"]]
    settings = {
        "id": slug(module.name) or "imported",
        "game": game.id,
        "title": module.name,
        "credits": [f"The map and counters are from the VASSAL module {module.name}."],
        "formation": [{k: v for k, v in msgspec.structs.asdict(f).items() if v} for f in formations],
    }
    files = game_tables(game) | _map_files(module, layout, lattice, images, {row["hex"] for row in units})
    files["scenario.toml"] = toml_text(settings)
    files["units.csv"] = records_text(units, COLUMNS)
    files["pieces.csv"] = records_text([row for row in rows if not row["hex"]], COLUMNS)
    files |= images.files
    if sum(map(len, files.values())) * 3 / 4 > 0.9 * folder.MAX_BYTES:
        raise HexfrontError(f"The images of {module.name} pass the limit of {folder.MAX_BYTES // 2**20} MB")
    _advise(module, images, pieces, rows)
    return Imported(
        files,
        [
            BoardHex(hex, round(found.spot.centre[0], 1), round(found.spot.centre[1], 1), found.board.name)
            for hex, found in lattice.hexes.items()
        ],
        [Piece(r["id"], r["name"], r["hex"] or None, r["image"].split()) for r in rows[: len(pieces)]],
        module.warnings,
    )


def _own_save(module: Module) -> Save | None:
    """Many modules have no pieces at start, and carry their scenarios as saved games."""
    setups = {e.get("file", ""): e.get("name", "") for e in module.all("PredefinedSetup")}
    names = [name for name in setups if name in module.archive.members]
    has_start = any(len(stack) > 0 for stack in module.all("SetupStack"))
    save = None
    if names and not has_start:
        first = names.pop(0)
        try:
            save = Save(module.archive.read(first), first)
            module.warn(f"The positions are those of the module's set-up {setups[first]!r}.")
        except HexfrontError as error:
            module.warn(f"The module's first set-up cannot be used: {error}.")
    module.warn("To use another set-up, start it in VASSAL, save it and import that too", names)
    return save


def _models(game: GameBox) -> tuple[tuple[Formation, ...], list[str]]:
    """The campaign's formations, which the timeline may know by id, and its kinds, the commonest first."""
    folders = map(read_folder, game.scenario_folders().values())
    if not (files := max(folders, key=lambda files: len(files["units.csv"]), default=None)):
        return tuple(Formation(side, name, side=side) for side, name in game.sides.items()), ["combat"]
    kinds = Counter(row["kind"] for row in records_of(files, "units.csv"))
    return read_toml(files, "scenario.toml", Settings).formation, [kind for kind, _ in kinds.most_common()]


def _map_files(
    module: Module, layout: Layout, lattice: Lattice, images: Images, held: set[Hex]
) -> dict[str, str]:
    scans = []
    for board in layout.boards:
        if board.image and (file := images.keep([(board.image, 0, 0)])):
            x, y, width, height = (round(n, 2) for n in lattice.box(board))
            scans.append(Scan(file, x, y, width, height, board.upside_down))
    digits = min((len(hex) for hex in lattice.cells if hex.isdecimal()), default=0)
    grid = msgspec.structs.replace(lattice.grid, own_labels=True, label_digits=min(digits, 12))
    halves = lattice.half_hexes() - held
    module.warn("Hexes that the edge of the map cuts in half are marked off-map", sorted(halves))
    hexes = [[hex, OFF_MAP if hex in halves else "clear", "", *cell] for hex, cell in lattice.cells.items()]
    return {
        "map.toml": toml_text(msgspec.to_builtins({"name": module.name, "grid": grid, "image": scans})),
        "hexes.csv": csv_text([["hex", "terrain", "place", "column", "row"], *hexes]),
        "hexsides.csv": csv_text([["hex", "neighbour", "features"]]),
    }


def _row(
    piece: Placed,
    slot: Placed,
    formations: tuple[Formation, ...],
    kinds: list[str],
    ids: Names,
    images: Images,
) -> dict[str, str]:
    """What the names give away. It is only a start for the owner."""
    look, name = piece.look, piece.look.name or "Unnamed"
    groups = list(dict.fromkeys([*slot.groups, *piece.groups]))
    words = slug(name).split("-")
    clues = [*words, *(word for text in (*groups, *slot.look.words) for word in slug(text).split("-"))]

    def first(patterns: dict[str, str], among: list[str]) -> str:
        return next((k for k, p in patterns.items() if any(re.fullmatch(p, word) for word in among)), "")

    tops = {f.side: f.id for f in reversed(formations) if not f.parent}
    sides = [s for s in tops if first({s: f"{re.escape(s)}s?|{_SIDES.get(s, '-')}"}, clues)]
    symbol = first(_SYMBOLS, words)
    faces = [file for face in look.faces if (file := images.keep(face))]
    printed = [_FACTORS.search(face[-1][0]) for face in look.faces]
    if len(printed) < 2 and not any(printed):
        printed = [_FACTORS.search(name)]
    factors = [[n for n in found.groups() if n] for found in printed if found] if all(printed) else []
    return {
        "id": ids.fresh(f"u{slug(name)}" if not re.match("[a-z]", slug(name)) else slug(name)),
        "name": name,
        "formation": tops[sides[0]] if len(sides) == 1 else "",
        "kind": symbol if symbol in kinds else kinds[0],
        "symbol": symbol,
        "attack": " ".join(numbers[0] for numbers in factors),
        "defence": " ".join(numbers[-2] for numbers in factors),
        "move": factors[0][-1] if factors else "",
        "steps": str(len(look.faces) - look.showing) if look.showing else "",
        "hex": piece.hex or "",
        "image": " ".join(faces),
        "group": " / ".join(groups),
    }


def _advise(module: Module, images: Images, pieces: list[Placed], rows: list[dict[str, str]]) -> None:
    module.warn("These images are not in the module", images.missing)
    module.warn("These images are left out", images.refused)
    lettered = [piece.look.name for piece in pieces if piece.look.lettered]
    module.warn("Text that the module writes on these pieces is not in their art", lettered)
    module.warn("Cards are not used", [card.get("entryName", "") for card in module.all("CardSlot")])
    if any(name.endswith(".class") for name in module.archive.members):
        module.warn("The module's own Java classes are not run or used.")
    units = [row for row in rows if row["hex"]]
    if spare := len(rows) - len(units):
        module.warn(f"Pieces that are not on the hex map ({spare}) are kept as spares, in pieces.csv.")
    if guessed := sum(bool(row["attack"]) for row in rows):
        module.warn(f"Ratings are guessed from the names of some pieces ({guessed}): check them.")
    module.warn("You must enter the terrain, rivers, roads and place names: every hex is clear.")
    if not units:
        module.warn(
            "You must place the units: none starts on the map. A saved game can give their positions."
        )
    for column, what in (("formation", "a formation"), ("attack", "attack, defence and movement")):
        module.warn(f"You must enter {what} for", [row["name"] for row in units if not row[column]])
    module.warn(
        "You must enter the objectives, supply sources and reinforcements, check each unit's kind and"
        " formation, and remove any markers from the units."
    )
