"""Which number is which. tests/browser/test_pictures.py reads real pictures."""

import pytest

from hexfront.importers.pictures.ratings import Digit, layout_of, read_face

CLICKS = {"attack": (0.25, 0.8), "defence": (0.5, 0.8), "move": (0.75, 0.8)}
NAME = [Digit("7", 0.85, 0.45, 0.2, 1, 9, False)]


def line(*digits, y=0.8, sureness=1):
    """With no spaces seen, as is usual."""
    return [Digit(text, x, y, 0.3, sureness, 0, i > 0) for i, (text, x) in enumerate(digits)]


SAMPLE = line(("4", 0.25), ("4", 0.5), ("6", 0.75))


def read(digits, *names, layouts=None, closer=lambda place: None):
    face = read_face(digits + NAME, layouts or [layout_of(SAMPLE, CLICKS)], names, closer)
    return [number.text for number in face.values()], max((n.doubt for n in face.values()), default=0) >= 0.5


def test_digits_are_parted_by_their_gaps():
    assert read(line(("1", 0.16), ("2", 0.28), ("9", 0.53), ("4", 0.78))) == (["12", "9", "4"], False)
    assert read(line(("2", 0.22), ("1", 0.47), ("1", 0.72), ("0", 0.84))) == (["2", "1", "10"], False)


def test_a_long_number_pushes_the_next_aside_and_is_not_cut_in_two():
    digits = line(("8", 0.22), ("1", 0.49), ("1", 0.64), ("6", 0.86))
    dashed = [digit._replace(follows=i == 2) for i, digit in enumerate(digits)]
    assert read(dashed)[0] == ["8", "11", "6"]


def test_one_number_may_be_two_ratings_and_each_counter_takes_the_layout_that_fits():
    top = line(("3", 0.35), ("5", 0.65), y=0.2)
    clicks = {"attack": (0.36, 0.2), "defence": (0.33, 0.22), "move": (0.65, 0.2)}
    layouts = [layout_of(SAMPLE, CLICKS), layout_of(top, clicks)]
    assert read(line(("8", 0.35), ("2", 0.65), y=0.2), layouts=layouts) == (["8", "8", "2"], False)
    assert read(SAMPLE, layouts=layouts) == (["4", "4", "6"], False)


@pytest.mark.parametrize(
    ("sureness", "name", "expected"),
    [
        (0.4, "Rifles 3-5-6", (["3", "5", "6"], False)),
        (0.4, "Rifles 8-5-6", (["8", "5", "6"], True)),
        (1, "Rifles 8-5-6", (["3", "5", "6"], True)),
        (1, "1-116 Rifles", (["3", "5", "6"], False)),
    ],
)
def test_a_name_confirms_the_picture_or_casts_doubt_on_it(sureness, name, expected):
    assert read(line(("3", 0.25), ("5", 0.5), ("6", 0.75), sureness=sureness), name) == expected


def test_a_missing_number_is_looked_for_again_and_a_marker_has_none():
    two = line(("5", 0.5), ("6", 0.75))
    assert read(two) == (["", "5", "6"], True)
    assert read(two, closer=lambda place: place._replace(text="1", doubt=0.6)) == (["1", "5", "6"], True)
    assert read([]) == ([], False)
    assert read([], "rifles-2-3-4.png") == (["2", "3", "4"], True)
