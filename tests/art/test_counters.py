import pytest
from msgspec.structs import replace

from hexfront.art.colours import BLACK, WHITE, lettering
from hexfront.art.counters import draw_counter
from hexfront.art.glyphs import AIRCRAFT
from hexfront.scenario.opening import built_in, find_scenario
from hexfront.scenario.symbols import SIZES, SYMBOLS
from tests.art.scenes import figure, scene, shapes, texts

SCENE = scene()


def drawn(id, steps=9, **changes):
    return draw_counter(SCENE, replace(SCENE.counters[id], **changes), steps)


@pytest.mark.parametrize(("steps", "factors"), [(3, "8-6-5"), (2, "5-4-5"), (1, "3-2-5"), (0, "3-2-5")])
def test_a_counter_shows_the_factors_of_its_step(steps, factors):
    drawing = drawn("foot", steps)
    assert drawing.box == (0, 0, 100, 100)
    assert set(texts(drawing)) == {"RA", "1", factors}


def test_a_reduced_side_differs_by_more_than_its_numbers():
    same = {"attack": (1, 1, 1), "defence": (1, 1, 1)}
    assert len({figure(drawn("foot", steps, **same)) for steps in (1, 2, 3)}) == 3


def test_mech_movement_stands_apart_in_a_disc():
    mech = texts(drawn("tank"))
    assert {"8-6", "5"} <= set(mech)
    assert mech["5"].fill != mech["8-6"].fill


def test_headquarters_and_aircraft_have_faces_of_their_own():
    assert "(4) 7" in texts(drawn("staff"))
    assert set(texts(drawn("plane"))) == {"RA", "4 VA"}
    assert AIRCRAFT in [shape.d for shape in shapes(drawn("plane"))]


def test_every_symbol_and_size_is_distinct_and_an_unknown_one_is_blank():
    sizes = [*SIZES, ""]
    assert len({figure(drawn("foot", symbol=symbol)) for symbol in [*SYMBOLS, ""]}) == 23
    assert len({figure(drawn("foot", size=size)) for size in sizes}) == len(sizes)
    assert drawn("foot", symbol="dragon", size="horde") == drawn("foot", symbol="", size="")


@pytest.mark.parametrize("id", built_in())
def test_the_built_in_counters_all_have_a_glyph(id):
    assert {counter.symbol for counter in find_scenario(id).counters.values()} <= set(SYMBOLS)


def test_a_colour_trait_overrides_the_formation_and_the_text_follows():
    assert (shapes(drawn("foot"))[0].fill, texts(drawn("foot"))["8-6-5"].fill) == ("#eeeecc", BLACK)
    assert (shapes(drawn("tank"))[0].fill, texts(drawn("tank"))["8-6"].fill) == ("#101010", WHITE)
    assert shapes(drawn("tank", traits={"colour": "url(x)"}))[0].fill == "#eeeecc"


@pytest.mark.parametrize(("ground", "ink"), [("#ffff00", BLACK), ("#0000ff", WHITE), ("#999999", BLACK)])
def test_lettering_takes_the_greater_contrast(ground, ink):
    assert lettering(ground) == ink


def test_a_gun_shows_its_range_after_its_attack():
    assert "8¹²-6-5" in texts(drawn("foot", range=12))
    assert "8-6-5" in texts(drawn("foot", range=1))
