"""The parts of the map's reader, each on a case small enough to work out."""

import numpy as np

from hexfront.board.grid import Grid
from hexfront.importers.pictures.kinds import Example, Kind
from hexfront.importers.pictures.reading.grafts import grafted
from hexfront.importers.pictures.reading.networks import joined
from hexfront.importers.pictures.reading.reader import read_map
from hexfront.importers.pictures.reading.survey import ZOOM, survey_of


def test_a_line_is_copied_without_its_ground():
    example, host = np.full((1, 35, 27, 3), 250, np.uint8), np.full((4, 35, 27, 3), 150, np.uint8)
    example[:, :, 12:15] = 50
    copies = grafted(example, np.full((1, 35), 13), host)
    assert (copies[:, :, :12] == 150).all()
    assert (copies[:, :, 15:] == 150).all()
    assert (abs(copies[:, :, 12:15] - 50.0) < 27).all()


def test_a_hidden_stretch_of_a_line_is_believed_and_a_faint_stray_is_not():
    joints = np.array([*((i, i + 1) for i in range(6)), (10, 11)])
    assert (joined(np.array([8, 8, -2, -2, 8, 8, 3.0]), joints) > 0).tolist() == [True] * 6 + [False]


def test_a_blank_map_of_four_hexes_keeps_its_examples():
    grid = Grid(2, 2)
    width, height = (int(n * ZOOM) + 1 for n in grid.size)
    survey = survey_of(np.full((height, width, 3), 255, np.uint8), grid, grid.labels())
    kinds = [Kind(word, "", "ground") for word in ("clear", "woods", "unmarked")]
    kinds += [Kind("town", "town", "on top"), Kind("river", "river", "along"), Kind("road", "road", "across")]
    examples = [
        Example("0101", has="clear town"),
        Example("0102", has="woods", lacks="town"),
        Example("0101", "0102", "river road"),
    ]
    found = {(each.hex, each.neighbour): each for each in read_map(survey, kinds, examples)[0]}
    assert [found[e.hex, e.neighbour].words for e in examples] == [e.has.split() for e in examples]
    assert all(0 <= each.doubt <= 1 for each in found.values())
