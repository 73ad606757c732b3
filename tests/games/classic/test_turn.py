"""Supply, new units, weather, night and victory."""

import pytest

from hexfront.scenario.opening import owners_scenario
from hexfront.session.views.catalogue import offered_options
from tests.games.classic.kit import always, blue, fight, folder, gun, reasons, red, table, until
from tests.table import along

SUPPLIED = 'phase = [{ does = "supply" }, { does = "movement" }, { does = "combat" }]\n'
DRAFTED = 'phase = [{ does = "replacements" }, { does = "movement" }]\n'
ROAD = along("0105 0205 0305 0405", "road")


def unsupplied(game):
    return {unit.id for unit in game.view("red").units if unit.badges} - {"far", "away"}


def result(game):
    while not game.state.result:
        game.do("done")
    return game.state.result.winner, game.state.result.score, game.state.result.rule


@pytest.mark.rule("C14")
def test_supply_runs_along_the_road_and_then_its_range_unless_a_zone_cuts_it():
    units, rules = (red("a", "0605"), red("b", "0705")), SUPPLIED + "supply.range = 2"
    assert unsupplied(table(*units, hexsides=ROAD, rules=rules)) == {"b"}
    assert unsupplied(table(*units, blue("x", "0304"), hexsides=ROAD, rules=rules)) == {"a", "b"}


@pytest.mark.rule("C14")
def test_want_of_supply_weakens_a_unit_and_then_wears_it_away():
    rules = SUPPLIED + "supply = { range = 2, attack = 0.5, defence = 0.75, movement = 0.25, attrition = 2 }"
    game = table(red("a", "1005"), blue("x", "1105"), rules=rules).do("select a")
    assert "Unsupplied: movement points × 0.25 [C14]" in reasons(game.option("move 0905"))
    assert "0805" not in game.targets("move")
    assert game.do("stay", "done").option("attack 1105").preview.attack == 2
    assert until(game, "blue/combat").option("attack 1005").preview.defence == 3
    assert (game.steps("a"), until(game, "red/movement", 2).steps("a")) == (2, 1)


@pytest.mark.rule("C15")
def test_a_reinforcement_arrives_on_its_turn_at_its_entry():
    game = until(table(red("a", "", turn=2, entry="west")), "red/reinforcements", 2)
    game.refused("place 0505", "C15")
    assert game.do("place 0106").hex("a") == "0106"


@pytest.mark.rule("C16")
def test_replacements_go_by_turn_and_by_kind():
    rules = DRAFTED + 'replacements = { points = { red = [0, 1, 2] }, kinds = ["infantry"] }'
    game = table(
        *(red(id, "0303", steps=1) for id in "ab"), red("t", "0404", steps=1, kind="armour"), rules=rules
    )
    assert game.kind == "movement"
    until(game, "red/replacements", 2).refused("replace t", "C16")
    assert (game.do("replace a").steps("a"), game.legal) == (2, ["done"])
    assert until(game, "red/replacements", 5).match.decision.points == 2


@pytest.mark.rule("C16")
def test_an_eliminated_unit_is_rebuilt_at_a_source():
    rules = 'phase = [{ does = "movement" }, { does = "combat" }, { does = "replacements" }]\n'
    rules += "replacements = { points = { red = [1] }, rebuild = true }"
    game = fight(red("a", "0504"), blue("x", "0505"), crt=always("Ae"), rules=rules)
    game.do("attack 0505", "commit", "done", "rebuild a").refused("place 0505", "C16")
    game.do("place 0105")
    assert (game.hex("a"), game.steps("a"), game.legal) == ("0105", 1, ["done"])


@pytest.mark.rule("C17")
def test_mud_on_its_turns():
    rules = """[[weather]]
    name = "Mud"
    turns = [2]
    movement = { mech = 0.5 }
    roads = false
    attack = 0.75
    shift = -1
    modifier = -2
    look = "snow"
    """
    units = red("t", "0105", mobility="mech"), red("a", "0904", attack="16 8"), blue("x", "0905")
    game = table(*units, hexsides=ROAD, rules=rules)
    assert (game.do("select t").option("move 0405").note, game.view("red").season) == ("1½", "")
    until(game.do("stay"), "red/movement", 2).do("select t")
    assert (game.option("move 0305").note, game.view("red").season) == ("2", "snow")
    game.refused("move 0405", "C2")
    preview = game.do("stay", "done").option("attack 0905").preview
    assert (preview.attack, preview.column, preview.modifier) == (12, "2-1", -2)


@pytest.mark.rule("C17")
@pytest.mark.parametrize(
    ("die", "weather", "cut_off"), [(4, "Fair", set()), (5, "Rain", {"a"}), (6, "Storm", set())]
)
def test_weather_by_the_die(die, weather, cut_off):
    rules = """supply.range = 3
    weather = [
        { name = "Storm", turns = [2], rolls = [6] },
        { name = "Rain", turns = [2, 3], rolls = [5, 6], supply_range = 1 },
    ]"""
    game = until(table(red("a", "0305"), rules=SUPPLIED + rules).load_dice(die), "red/movement", 2)
    assert [line.text for line in game.log() if "Weather" in line.text] == [
        "Weather: Fair",
        f"Weather: {weather}",
    ]
    assert unsupplied(game) == cut_off


@pytest.mark.rule("C18")
def test_at_night_nobody_closes_with_the_enemy_or_fights():
    units = red("a", "0503"), red("b", "0506"), blue("x", "0505")
    game = table(*units, rules="night = { turns = [1], enter_zones = false, combat = false }").do("select a")
    assert game.refused("move 0504", "C18") == "Night: no unit may enter an enemy zone of control"
    assert game.do("stay", "done").match.to_act == "blue"
    assert "0504" in until(game, "red/movement", 2).do("select a").targets("move")


@pytest.mark.rule("C18")
def test_guns_may_be_silent_at_night():
    game = fight(
        gun("g", "0502"),
        red("a", "0504"),
        blue("x", "0505"),
        rules="night = { turns = [1], artillery = false }",
    )
    game.do("attack 0505").refused("with g", "C18")


@pytest.mark.rule("C19")
@pytest.mark.parametrize(
    ("needs_supply", "outcome"), [("false", ("red", 3, "C19")), ("true", ("blue", 1, "C19"))]
)
def test_victory_by_hexes(needs_supply, outcome):
    rules = SUPPLIED + f"supply.range = 3\nvictory.needs_supply = {needs_supply}"
    game = table(red("a", "0205"), rules=rules, settings="objectives = { 0305 = 1, 0605 = 2, 0909 = 4 }")
    assert result(game.do("select a", "move 0305", "select a", "move 0605")) == outcome


@pytest.mark.rule("C19")
@pytest.mark.parametrize(
    ("losses", "score"), [("units", 3 - 1), ("steps", 3 * 3 - 2), ("strength", 3 * 7 - 4)]
)
def test_victory_by_losses(losses, score):
    rules = f'victory = {{ losses = "{losses}", points_for_losses = {{ red = 3, blue = 1 }} }}'
    game = fight(
        red("a", "0504"), blue("x", "0505", attack="7 5 3", defence="4 3 2"), crt=always("Ex"), rules=rules
    )
    assert result(game.do("attack 0505", "commit"))[1] == score


@pytest.mark.rule("C20")
def test_a_unit_with_points_left_leaves_by_its_sides_exit():
    rules = """exit = [
        { side = "red", hexes = ["0501"], points = 4, kinds = ["infantry"] },
        { side = "blue", hexes = ["0912"] },
    ]"""
    game = table(
        red("a", "0503"), red("b", "0505"), red("t", "0501", kind="armour"), blue("x", "0912"), rules=rules
    )
    game.do("select t").refused("exit", "C20")
    game.do("move 0401", "select a").refused("exit", "C20")
    game.do("move 0501", "select a", "exit", "select b", "move 0501").refused("select b", "C2")
    assert (game.box("a"), game.view("blue").score) == ("exited", 4)
    assert result(game.do("done", "select x", "exit")) == ("red", 3, "C19")


@pytest.mark.rule("C21")
@pytest.mark.parametrize(
    ("terms", "told"),
    [
        ('holds = ["0505"]', "Red victory: it holds 0505"),
        (
            "losses = 1, exits = 1",
            "Red victory: the enemy has lost 1 unit and it has taken 1 unit off the map",
        ),
        ('holds = ["0505", "0909"]', None),
        ("losses = 2", None),
        ("exits = 2", None),
    ],
)
def test_sudden_death_at_the_end_of_a_player_turn(terms, told):
    rules = f'exit = [{{ side = "red", hexes = ["0112"] }}]\nsudden_death = [{{ side = "red", {terms} }}]'
    game = table(red("a", "0504"), blue("x", "0505"), crt=always("De"), rules=rules)
    game.do("select far", "exit", "done", "attack 0505", "commit", "advance a")
    assert not game.state.result
    end = game.do("done").state.result
    assert (end and str(end.reason)) == told


@pytest.mark.rule("C19", "C23")
@pytest.mark.parametrize(
    ("handicap", "outcome"),
    [
        ("red+3", ("red", 3, "marginal")),
        ("red+4", ("red", 4, "substantial")),
        ("blue+1", ("blue", -1, "decisive")),
    ],
)
def test_a_handicap_moves_the_score_and_so_the_grade(handicap, outcome):
    rules = "victory = { substantial = 0.3, decisive = 1, handicaps = [1, 3] }"
    game = table(rules=rules, settings="objectives = { 0909 = 4 }", options=[f"handicap={handicap}"])
    result(game)
    end, scenario = (
        game.state.result,
        owners_scenario(folder(rules=rules, settings="objectives = { 0909 = 4 }")),
    )
    assert (end.winner, end.score, end.grade) == outcome
    assert [*offered_options(scenario.game, scenario.files, 3)] == [
        "fog",
        "handicap=red+1",
        "handicap=blue+1",
    ]
