"""Special rules, through the public interface."""

import importlib.util
from importlib.metadata import EntryPoint

import pytest

import hexfront.classic
from hexfront.classic import Change, SpecialRule
from hexfront.engine.play import FOG
from hexfront.errors import HexfrontError
from hexfront.games.classic.aid import special
from tests.games.classic.kit import blue, reasons, red, table
from tests.manual import ROOT

GROUND = """format = 1
hex.clear = { name = "Clear", cost.foot = 1 }
hex.salt = { name = "Salt" }
hex.town = { name = "Town", settlement = true }
hexside = {}
"""


class Crowds(SpecialRule):
    id, text = "S2", "A unit has a point less for each unit in sight in 0909."

    def movement(self, board, unit):
        return Change("Crowds", movement=-len(board.units("0909")))


class Careless(SpecialRule):
    id, text = "S3", "It answers with a number."

    def movement(self, board, unit):
        return 2


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    spec = importlib.util.spec_from_file_location("salt_road", ROOT / "examples/salt-road/salt_road.py")
    spec.loader.exec_module(example := importlib.util.module_from_spec(spec))
    for name, rule in {"salt-pans": example.SaltPans, "crowds": Crowds, "careless": Careless}.items():
        monkeypatch.setitem(special.installed(), name, rule())


@pytest.mark.parametrize(("garrison", "steps"), [(blue, 1), (red, 2)])
def test_the_salt_pans(garrison, steps):
    layout = {"terrain": {"0504": "salt", "0909": "town"}, "places": {"0909": "Brinewell"}, "ground": GROUND}
    units = red("a", "0504"), blue("x", "0505"), garrison("g", "0909")
    game = table(*units, rules='special = ["salt-pans"]', **layout).do("done")
    assert reasons(game.option("attack 0505").preview)[-1] == "Glare off the salt: -1 to the roll [S1]"
    assert game.do("done").steps("a") == steps
    assert game.match.scenario.rulebook["S1"].text.startswith("An attack that any unit")


@pytest.mark.parametrize(("options", "furthest"), [((), "0503"), ((FOG,), "0502")])
def test_a_rule_changes_movement_by_what_the_side_can_see(options, furthest):
    units = red("a", "0505"), blue("x", "0909"), blue("y", "0909")
    game = table(*units, rules='special = ["crowds"]', options=options).do("select a")
    assert min(hex for hex in game.targets("move") if hex.startswith("05")) == furthest
    assert reasons(game.option("move 0504"))[-1].endswith("to movement points [S2]")


def test_a_wrong_answer_names_the_rule():
    with pytest.raises(HexfrontError, match="S3 must answer with a Change"):
        table(red("a", "0505"), rules='special = ["careless"]').do("select a").view("red")


@pytest.mark.parametrize(
    ("value", "why"),
    [
        ("no_such_package:Rule", "No module named 'no_such_package'"),
        ("math:pi", "it must be a subclass of hexfront.classic.SpecialRule"),
        ("hexfront.classic:SpecialRule", "it needs an id and a text"),
    ],
)
def test_a_rule_that_will_not_load_is_left_out(value, why, monkeypatch, capsys):
    monkeypatch.setattr(special, "entry_points", lambda group: [EntryPoint("odd", value, group)])
    assert special.installed.__wrapped__() == {}
    assert capsys.readouterr().err == f"hexfront: the special rule {value} is left out: {why}\n"


def test_every_public_name_is_on_the_page():
    page = (ROOT / "docs/reference/python.md").read_text("utf-8")
    assert hexfront.classic.__all__ == ["Attack", "Board", "Change", "SpecialRule", "Unit"]
    for name in hexfront.classic.__all__:
        kind = getattr(hexfront.classic, name)
        members = [each for each in (name, *kind.__annotations__, *vars(kind)) if not each.startswith("_")]
        assert [each for each in members if f"`{each}`" not in page and f"`{each}(" not in page] == []
