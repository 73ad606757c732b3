"""The files of a scenario, made from a module."""

from collections import Counter
from dataclasses import dataclass, replace

import msgspec

from hexfront.board.grid import Hex
from hexfront.board.map import Scan
from hexfront.board.mapfile import OFF_MAP
from hexfront.errors import HexfrontError
from hexfront.files.plain import toml_text
from hexfront.files.sheets import csv_text, records_text
from hexfront.importers.vassal.forces import Placed, module_pieces, saved_pieces
from hexfront.importers.vassal.game import Models, classic_tables, tables
from hexfront.importers.vassal.guesses import row_of
from hexfront.importers.vassal.images import Images, Layer, Names, slug
from hexfront.importers.vassal.maps.boards import BoardLayout, lay_out
from hexfront.importers.vassal.maps.lattice import Lattice
from hexfront.importers.vassal.module import Module
from hexfront.importers.vassal.pieces import Looks
from hexfront.importers.vassal.saves import VassalSave
from hexfront.importers.vassal.sides import sides_of
from hexfront.scenario import folder
from hexfront.scenario.registry import GameBox
from hexfront.scenario.units import COLUMNS, MAX_UNITS, Formation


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
    save = VassalSave(*saved) if saved else _own_save(module)
    if saved and save and save.module not in ("", module.name):
        module.warn(f"{saved[1]} was saved with the module {save.module[:80]!r}: check the positions.")
    images, looks = Images(module), Looks(module, save.properties if save else {})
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
    if game.configured_by:
        game = replace(game, sides=sides_of(module, slots) or game.sides)
    models, ids = Models(game), Names()
    rows = [
        row_of(piece, hints.get((piece.look.name, piece.look.faces[:1]), piece), models, ids, images)
        for piece in pieces + spare
    ]
    units = [row for row in rows if row["hex"]]
    if game.configured_by:
        models.formations = [_coloured(formation, rows, images) for formation in models.formations]
    settings = {
        "id": slug(module.name) or "imported",
        "game": game.id,
        "title": module.name,
        "credits": [f"The map and counters are from the VASSAL module {module.name}."],
        "as_printed": _whole_pictures(layout, slots),
        "formation": [{k: v for k, v in msgspec.structs.asdict(f).items() if v} for f in models.formations],
    }
    files, house_rules = (classic_tables(game, rows), []) if game.configured_by else tables(game)
    files |= _map_files(module, layout, lattice, images, {row["hex"] for row in units})
    files["scenario.toml"] = toml_text(settings)
    files["units.csv"] = records_text(units, COLUMNS)
    files["pieces.csv"] = records_text([row for row in rows if not row["hex"]], COLUMNS)
    files |= images.files
    if sum(map(len, files.values())) * 3 / 4 > 0.9 * folder.MAX_BYTES:
        raise HexfrontError(f"The images of {module.name} pass the limit of {folder.MAX_BYTES // 2**20} MB")
    _name_the_unused(module, images, looks, pieces)
    module.warn(
        "The timeline leaves out the dates that our own campaign gives these house rules", house_rules
    )
    _advise(module, rows)
    if game.configured_by:
        module.warn(
            "You must enter the combat table, terrain effects, turns, dates and rules, over the template's."
        )
    return Imported(
        files,
        [
            BoardHex(hex, round(found.spot.centre[0], 1), round(found.spot.centre[1], 1), found.board.name)
            for hex, found in lattice.hexes.items()
        ],
        [Piece(r["id"], r["name"], r["hex"] or None, r["image"].split()) for r in rows[: len(pieces)]],
        module.warnings,
    )


def _whole_pictures(layout: BoardLayout, slots: list[Placed]) -> list[str]:
    """Where VASSAL itself draws the grid, or writes on the pieces, the pictures alone say too little."""
    is_ruled = any(grid.get("visible") == "true" for grid in layout.element.iter("HexGrid"))
    is_lettered = any(slot.look.lettered for slot in slots)
    return ["map"] * (not is_ruled) + ["counters"] * (not is_lettered)


def _coloured(formation: Formation, rows: list[dict[str, str]], images: Images) -> Formation:
    """As the picture that most of its pieces have."""
    fronts = Counter(
        row["image"].split()[0] for row in rows if row["formation"] == formation.id and row["image"]
    )
    colour = images.colour_of(fronts.most_common(1)[0][0]) if fronts else ""
    return msgspec.structs.replace(formation, colour=colour or formation.colour)


def _own_save(module: Module) -> VassalSave | None:
    """Many modules have no pieces at start, and carry their scenarios as saved games."""
    setups = {
        e.get("file", ""): e.get("name", "")
        for e in module.root.iter("PredefinedSetup")
        if e.get("useFile") != "false" and e.get("isMenu") != "true"
    }
    names = [name for name in setups if name in module.archive.members]
    has_start = any(len(stack) > 0 for stack in module.root.iter("SetupStack"))
    save = None
    if names and not has_start:
        first = names.pop(0)
        try:
            save = VassalSave(module.archive.read(first), first)
            module.warn(f"The positions are those of the module's set-up {setups[first]!r}.")
        except HexfrontError as error:
            module.warn(f"The module's first set-up cannot be used: {error}.")
    module.warn("To use another set-up, start it in VASSAL, save it and import that too", names)
    return save


def _map_files(
    module: Module, layout: BoardLayout, lattice: Lattice, images: Images, held: set[Hex]
) -> dict[str, str]:
    scans = []
    for board in layout.boards:
        if board.image and (file := images.keep([Layer(board.image)])):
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


def _name_the_unused(module: Module, images: Images, looks: Looks, pieces: list[Placed]) -> None:
    module.warn("These images are not in the module", images.missing)
    module.warn("These images are left out", images.refused)
    module.warn("These images lack a part", images.incomplete)
    module.warn("These pieces are of no kind that can be read, and are left out", looks.unreadable)
    module.warn("Traits of the module's own Java are not drawn or used", looks.own_traits, most=60)
    module.warn("Pieces name prototypes that the module does not have", looks.lost_prototypes)
    doubts = [f"{piece.look.name} ({doubt})" for piece in pieces for doubt in piece.look.doubts[:1]]
    module.warn("Check the art of these pieces, whose layers follow what only VASSAL can work out", doubts)
    lettered = [piece.look.name for piece in pieces if piece.look.lettered]
    module.warn("Text that the module writes on these pieces is not in their art", lettered)
    module.warn("Cards are not used", [card.get("entryName", "") for card in module.root.iter("CardSlot")])


def _advise(module: Module, rows: list[dict[str, str]]) -> None:
    units = [row for row in rows if row["hex"]]
    if spare := len(rows) - len(units):
        module.warn(f"Pieces that are not on the hex map ({spare}) are kept as spares, in pieces.csv.")
    if guessed := sum(bool(row["attack"]) for row in rows):
        module.warn(f"Ratings are guessed from the names of some pieces ({guessed}): check them.")
    module.warn(
        "You must enter the terrain, rivers, roads and place names: every hex is clear."
        " In the editor, Read the map finds all but the names from a few examples."
    )
    if not units:
        module.warn(
            "You must place the units: none starts on the map. A saved game can give their positions."
        )
    for column, what in (("formation", "a formation"), ("attack", "attack, defence and movement")):
        module.warn(f"You must enter {what} for", [row["name"] for row in units if not row[column]])
    module.warn(
        "You must enter the objectives, the points to win, the supply sources and the reinforcements."
    )
    module.warn(
        "You must check each unit's kind, mobility and formation, which are guessed from its names,"
        " and remove any markers from the units."
    )
