import json
import os
import subprocess
import sys

import pytest

from hexfront.board.mapfile import read_map
from hexfront.errors import HexfrontError
from hexfront.files.plain import read_folder
from hexfront.importers.geo.build import build_map
from tests.importers.region import GRID, at, box, build, layer, lines, lon_lat, places, write
from tests.importers.shapes import banks, groups, regions, sides_with

WATER = '[water]\nfile = "water.json"\n'
PLACES = '[[places]]\nfile = "places.csv"\nterrain = "town"\n'
RIVER = (
    '[[rivers]]\nfeature = "river"\nfile = "rivers.json"\nnamed = [{ names = ["Long"], caption = "Long" }]\n'
)
ROAD = '[[network]]\nfeature = "road"\n'
# Columns 1 and 2 end at x = 175, and column 3 begins at x = 150.
SEA = ({}, box(-200, -200, 162, 1200))
# Due south through column 6, a little east of its centres.
LONG = ({"name": "Long"}, lines([lon_lat(435, -50), lon_lat(435, 1000)]))


def having(board, word):
    return {hex for hex in board.hexes if word in board.terrain[hex]}


def test_the_sea_becomes_open_water(tmp_path):
    board = build(tmp_path, WATER, {"water.json": layer(SEA)})
    assert having(board, "water") == {hex for hex in GRID.labels() if hex < "03"}
    assert len(having(board, "clear")) == 100
    assert not board.hexsides


def test_a_narrow_lake_closes_the_hexside_that_it_lies_along(tmp_path):
    x, y = GRID.centre("0605")
    lake = {"water.json": layer(({}, box(x - 24, y + 37, x + 24, y + 50)))}
    assert build(tmp_path, WATER, lake).hexsides == {("0605", "0606"): {"water"}}
    assert not build(tmp_path, f"{WATER}without = [{at('0605')[::-1]}]", lake).hexsides
    assert not build(tmp_path, f"{WATER}min_km2 = 20", lake).hexsides


def test_a_spit_is_land_that_is_joined_only_at_its_root(tmp_path):
    bay = {"water.json": layer(({}, box(-200, -200, 345, 650)), ({}, box(355, -200, 390, 650)))}
    board = build(tmp_path, WATER + 'spits = [["0502", "0508"]]', bay)
    assert "water" in board.terrain["0501"]
    assert board.terrain["0504"] == {"clear"}
    assert board.between("0504", "0604") == {"water"}
    assert not board.between("0504", "0505")
    assert len(regions(board, "water")) == 1


def test_cover_goes_by_the_mean_or_the_range_of_a_grid(tmp_path):
    # Two cells that meet on the prime meridian, which is x = 462.5: between columns 6 and 7.
    grid = "ncols 2\nnrows 1\nxllcorner -2\nyllcorner -1\ncellsize 2\nNODATA_value -9999\n{} 90\n"
    woods = '[[cover]]\nterrain = "woods"\nfile = "g.asc"\nat_least = 50\n'
    east = {hex for hex in GRID.labels() if hex > "07"}
    assert having(build(tmp_path, woods, {"g.asc": grid.format(0)}), "woods") == east
    rough = build(tmp_path, woods + 'measure = "range"\nbase = false', {"g.asc": grid.format(0)})
    assert {hex[:2] for hex in having(rough, "woods")} == {"06", "07"}
    assert rough.terrain["0605"] == {"clear", "woods"}
    assert not having(build(tmp_path, woods + 'measure = "range"', {"g.asc": grid.format(-9999)}), "woods")


def test_a_listed_place_steps_aside_when_its_hex_is_taken(tmp_path):
    board = build(tmp_path, PLACES, {"places.csv": places(Łomża=at("0505"), Second=at("0505", dy=30))})
    assert board.places == {"0505": "Łomża", "0506": "Second"}
    assert board.terrain["0506"] == {"clear", "town"}


def test_a_gazetteer_is_thinned_to_its_largest_places(tmp_path):
    rows = [("Small", "0505", 10), ("Large", "0506", 99), ("Far", "0509", "")]
    sheet = "name,lon,lat,population\n" + "".join(f"{n},{at(h)[0]},{at(h)[1]},{p}\n" for n, h, p in rows)
    board = build(tmp_path, PLACES + "spacing = 3", {"places.csv": sheet})
    assert board.places == {"0506": "Large", "0509": "Far"}


def test_a_river_is_unbroken_even_where_its_layer_has_a_gap(tmp_path):
    parts = [lon_lat(435, -50), lon_lat(435, 300)], [lon_lat(435, 1000), lon_lat(435, 480)]
    board = build(tmp_path, RIVER, {"rivers.json": layer(({"name": "Long"}, lines(*parts)))})
    assert len(groups(banks(board, "river"))) == 1
    west, east = sorted(regions(board, "river"), key=min)
    assert {"0605", "0609"} <= west
    assert {"0702", "0709"} <= east
    assert [(caption.text, caption.kind) for caption in board.legend.captions] == [("Long", "river")]


def test_a_town_keeps_to_its_own_bank(tmp_path):
    layers = {"rivers.json": layer(LONG), "places.csv": places(Eastbank=at("0605", dx=25))}
    west, east = sorted(regions(build(tmp_path, PLACES + RIVER, layers), "river"), key=min)
    assert "0605" in east
    assert "0604" in west


def test_a_tributary_that_falls_short_runs_on_to_its_river(tmp_path):
    brook = ({"name": None}, lines([lon_lat(800, 400), lon_lat(500, 400)]))
    streams = '[[rivers]]\nfeature = "stream"\nfile = "rivers.json"\nmin_km = 20\n'
    board = build(tmp_path, RIVER + streams, {"rivers.json": layer(LONG, brook)})
    assert len(sides_with(board, "stream")) >= 6
    assert not sides_with(board, "stream") & sides_with(board, "river")
    assert len(groups(banks(board, "river", "stream"))) == 1


def test_a_route_follows_the_real_road_and_not_the_straight_line(tmp_path):
    real = ["0502", "0602", "0603", "0604", "0605", "0506"]
    layers = {"roads.json": layer(({"class": "main"}, lines([at(hex) for hex in real])))}
    recipe = ROAD + 'file = "roads.json"\nroutes = [["0502", "0506"]]\nwhere = { class = ["%s"] }'
    assert groups(sides_with(build(tmp_path, recipe % "main", layers), "road")) == [set(real)]
    straight = {"0502", "0503", "0504", "0505", "0506"}
    assert groups(sides_with(build(tmp_path, recipe % "other", layers), "road")) == [straight]


def test_linked_towns_form_one_net_that_bridges_the_river_once(tmp_path):
    towns = places(A=at("0303"), B=at("0305"), C=at("0904"), D=at("0906"), E=at("1210"))
    recipe = PLACES + RIVER + ROAD + 'link = ["town"]\ncrossing = { river = 5 }\nbridge = "bridge"'
    board = build(tmp_path, recipe, {"rivers.json": layer(LONG), "places.csv": towns})
    (net,) = groups(sides_with(board, "road"))
    assert set(board.places) <= net
    assert sides_with(board, "bridge") == sides_with(board, "road") & sides_with(board, "river")
    assert len(sides_with(board, "bridge")) == 1


def test_painted_lines_and_amended_hexsides(tmp_path):
    recipe = '[[paint]]\nterrain = "wall"\nalong = [["0302", "0305"], ["0909"]]\n'
    board = build(tmp_path, recipe + '[[sides]]\nadd = "ford"\nbetween = [["0102", "0101"]]', {})
    assert having(board, "wall") == {"0302", "0303", "0304", "0305", "0909"}
    assert board.hexsides == {("0101", "0102"): {"ford"}}


def test_the_command_writes_the_same_files_in_any_process(tmp_path):
    text = (
        'credits = ["© \\"Someone\\""]\nlicence = "ODbL"\n'
        + WATER
        + PLACES
        + RIVER
        + ROAD
        + 'link = ["town"]'
    )
    towns = places(A=at("0403"), B=at("0908"), C=at("1002"))
    recipe = write(
        tmp_path, text, {"water.json": layer(SEA), "rivers.json": layer(LONG), "places.csv": towns}
    )
    command = ["build-map", str(recipe), "--data", str(tmp_path), "--out", str(tmp_path / "new" / "map")]
    subprocess.run(
        [sys.executable, "-m", "hexfront", *command], check=True, env=os.environ | {"PYTHONHASHSEED": "7"}
    )
    files = read_folder(tmp_path / "new" / "map")
    assert files == build_map(recipe, tmp_path)
    assert read_map(files).legend.credits == ('© "Someone"',)
    assert '© "Someone"' in files["LICENSE.md"]
    assert len(json.loads(files["shapes.json"])["water_hexes"]) == 20


@pytest.mark.parametrize(
    ("recipe", "layers", "message"),
    [
        ("colour = 1", {}, "Unknown key 'colour'"),
        (WATER, {}, "The layer water.json is not in"),
        (WATER, {"water.json": '{"features": ['}, "water.json is not a GeoJSON"),
        (WATER, {"water.json": layer(({}, {"type": "Blob"}))}, "water.json is not a GeoJSON"),
        (RIVER, {"rivers.json": layer(({}, lines([[5e5, 6e6], [6e5, 6e6]])))}, "in degrees"),
        (RIVER, {"rivers.json": layer(({"name": "Lung"}, LONG[1]))}, "Unknown river 'Long'"),
        (PLACES, {"places.csv": "name,lat,lon\nA,north,0"}, "places.csv, row 2: .*lat"),
        (PLACES, {"places.csv": "name,lat,lon"}, "no named place"),
        (PLACES, {"places.csv": "name,lat,lon\nA,40,0"}, "row 2: A lies off the map"),
        (PLACES, {"places.csv": "name,lat,lon\nA,0,0\nA,0.2,0"}, "row 3: A is listed twice"),
        (ROAD + 'routes = [["Nowhere", "0101"]]', {}, "Unknown place 'Nowhere'"),
        (WATER + ROAD + 'routes = [["0505", "0101"]]', {"water.json": layer(SEA)}, "no way over land"),
        ('[[sides]]\nadd = "x"\nbetween = [["0101", "0505"]]', {}, "do not touch"),
        (
            '[[cover]]\nterrain = "x"\nfile = "g"\nat_least = 1',
            {"g": "ncols 2\nnrows 2\n1"},
            "g is not a whole",
        ),
    ],
)
def test_bad_input_names_its_cause(tmp_path, recipe, layers, message):
    with pytest.raises(HexfrontError, match=message):
        build(tmp_path, recipe, layers)
