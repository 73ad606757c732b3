"""The pieces of a module or of its saved game, and the hexes that they stand in."""

from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from hexfront.board.grid import Hex
from hexfront.importers.vassal.maps.boards import BoardLayout
from hexfront.importers.vassal.maps.lattice import Lattice, one_word
from hexfront.importers.vassal.module import Module
from hexfront.importers.vassal.pieces import Look, Looks
from hexfront.importers.vassal.saves import VassalSave
from hexfront.importers.vassal.sequence import number


@dataclass(frozen=True)
class Placed:
    """`groups` say where the module keeps it: the palette's tabs, a stack, or a map's name."""

    look: Look
    hex: Hex | None
    groups: tuple[str, ...]


def module_pieces(module: Module, looks: Looks, layout: BoardLayout, lattice: Lattice) -> Iterator[Placed]:
    """One for every slot, in the palette or at start."""
    astray: list[str] = []
    stacks = {e: _start(e, layout, lattice, astray) for e in layout.element.iter("SetupStack")}
    module.warn("No hex has these locations, so their at-start stacks stand at their x and y", astray)
    lost = [stack.get("name") or "Unnamed" for stack, hex in stacks.items() if hex is None]
    module.warn("These at-start stacks are not in a hex", lost)
    waiting: list[tuple[Element, Hex | None, tuple[str, ...]]] = [(module.root, None, ())]
    while waiting:
        element, hex, groups = waiting.pop()
        if element.tag != "PieceSlot":
            tab = element.get("entryName") or element.get("mapName")
            groups = (*groups[-5:], tab) if tab and element is not layout.element else groups
            waiting += [(child, stacks.get(element, hex), groups) for child in reversed(element)]
        elif look := looks.of_slot(element.text or "", element.get("entryName", "")):
            yield Placed(look, hex, groups)


def saved_pieces(
    module: Module, save: VassalSave, looks: Looks, layout: BoardLayout, lattice: Lattice
) -> Iterator[Placed]:
    lost = []
    for piece, (map, point) in save.pieces():
        if look := looks.of(piece.type, piece.state):
            here = map in layout.names
            hex = lattice.at(point) if here else None
            lost += [look.name or "Unnamed"] if here and hex is None else []
            yield Placed(look, hex, () if here or map == "null" else (map,))
    module.warn(f"Pieces that are on the map but not in a hex ({len(lost)})", lost)


def _start(stack: Element, layout: BoardLayout, lattice: Lattice, astray: list[str]) -> Hex | None:
    """As in VASSAL, a location that is empty or unknown leaves the stack at its x and y."""
    owner = stack.get("owningBoard", "").replace("<any>", "")
    board = next((board for board in layout.boards if board.name == owner), None)
    if owner and board is None:
        return None
    x, y = number(stack.get("x"), 100), number(stack.get("y"), 100)
    if stack.get("useGridLocation") == "true" and (location := stack.get("location", "")).strip():
        wanted, landmarks = one_word(location), (board or layout.boards[0]).landmarks
        for hex, found in lattice.hexes.items():
            if board in (None, found.board) and one_word(found.spot.label) == wanted:
                return hex
        x, y = landmarks.get(location, (x, y))
        astray += [] if location in landmarks else [location]
    left, top = board.corner if board else layout.margin
    return lattice.at((left + x, top + y))
