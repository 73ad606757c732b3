"""Which of a module's maps is the hex map, and how its boards are laid out."""

from collections.abc import Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from hexfront.board.grid import Point
from hexfront.errors import HexfrontError
from hexfront.importers.pictures import extra
from hexfront.importers.vassal.images import Images
from hexfront.importers.vassal.maps.grids import Spot, has_hexes, landmarks_of, odd_grids, spots_of
from hexfront.importers.vassal.module import Module
from hexfront.importers.vassal.sequence import number, split

MAX_BOARDS = 64


@dataclass(frozen=True, eq=False)
class Board:
    """`corner` is its north-west corner in the map's pixels. `landmarks` are its zones and regions."""

    name: str
    image: str
    size: Point
    landmarks: dict[str, Point]
    corner: Point
    upside_down: bool
    spots: list[Spot]

    def to_map(self, point: Point) -> Point:
        x, y = (self.size[0] - point[0], self.size[1] - point[1]) if self.upside_down else point
        return self.corner[0] + x, self.corner[1] + y


@dataclass(frozen=True)
class BoardLayout:
    """`names` are those by which a saved game may know the map."""

    element: Element
    names: tuple[str, ...]
    margin: Point
    boards: list[Board]


def lay_out(module: Module, images: Images, saved: Mapping[str, str]) -> BoardLayout:
    """`saved` holds a saved game's layouts, by map."""
    if next(module.root.iter("HexGrid"), None) is None:
        _find_a_grid(module, images)
    maps = [element for element in module.root.iter() if element.find("BoardPicker") is not None]
    hexed = [element for element in maps if any(map(has_hexes, _boards(element)))]
    if not hexed:
        if odd := odd_grids(module.root):
            raise HexfrontError(f"The grid's spacing is not that of hexes: {odd[0]}")
        own = "".join(f". {warning}".removesuffix(".") for warning in module.warnings)
        raise HexfrontError(f"{module.name} has no board with a hex grid{own}")

    def area(element: Element) -> float:
        sizes = (_size(board, images) for board in _boards(element) if has_hexes(board))
        return max(width * height for width, height in sizes)

    chosen = max(hexed, key=area) if len(hexed) > 1 else hexed[0]
    names = (chosen.get("mapName", ""), f"Map{maps.index(chosen)}")
    others = [element.get("mapName", "") for element in maps if element is not chosen]
    module.warn(f"Only the map {names[0]!r} is used, and not", others)
    default = "".join(setup.text or "" for setup in chosen.findall("BoardPicker/setup"))
    placed = _placed(module, chosen, next((saved[name] for name in names if name in saved), default))
    sizes = {cell: _size(board, images) for cell, (board, _) in placed.items()}
    margin = number(chosen.get("edgeWidth")), number(chosen.get("edgeHeight"))
    boards = []
    for (column, row), (board, upside_down) in placed.items():
        name, size = board.get("name", ""), sizes[column, row]
        if min(size) <= 0:
            cause = "; ".join(images.refused) or f"{board.get('image')} is not in the module"
            raise HexfrontError(f"The board {name!r} has no image to take its size from: {cause}")
        left = margin[0] + sum(size[0] for (c, r), size in sizes.items() if r == row and c < column)
        top = margin[1] + sum(size[1] for (c, r), size in sizes.items() if c == column and r < row)
        spots = spots_of(module, board, size)
        boards.append(
            Board(name, board.get("image", ""), size, landmarks_of(board), (left, top), upside_down, spots)
        )
    return BoardLayout(chosen, names, margin, boards)


def _find_a_grid(module: Module, images: Images) -> None:
    if not extra.is_installed():
        return module.warn(f"Its picture was not searched for one. {extra.BY_HAND}.")
    from hexfront.importers.pictures.boards import add_found_grid

    return add_found_grid(module, images)


def _boards(map: Element) -> list[Element]:
    return map.findall("BoardPicker/Board")


def _size(board: Element, images: Images) -> Point:
    art = images.get(board.attrib["image"]) if board.get("image") else None
    return (art.width, art.height) if art else (number(board.get("width")), number(board.get("height")))


def _placed(module: Module, map: Element, layout: str) -> dict[tuple[float, float], tuple[Element, bool]]:
    """Each board by its column and row, and whether it is upside down."""
    boards = {board.get("name", ""): board for board in _boards(map)}
    fields = split(layout.strip("\n "), "\t")[1 : 1 + 3 * MAX_BOARDS]
    placed, gone = {}, []
    for given, column, row in zip(fields[::3], fields[1::3], fields[2::3], strict=False):
        name = given if given in boards else split(given, "/")[0]
        if name in boards:
            placed[number(column), number(row)] = boards[name], given != name and given.endswith("/rev")
        else:
            gone.append(name)
    module.warn("The layout names boards that the module does not have", gone)
    if not any(has_hexes(board) for board, _ in placed.values()):
        placed = {(0, 0): (next(filter(has_hexes, boards.values())), False)}
    used = [board for board, _ in placed.values()]
    unused = [name for name, board in boards.items() if board not in used]
    module.warn("These boards are not in the layout; to use them, give a saved game that has them", unused)
    return placed
