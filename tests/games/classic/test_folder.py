"""The template, the manual's page, and what is said of a folder that is wrong."""

import json
import re
import tomllib

import pytest

import hexfront
from hexfront.aid.timeline import Calendar
from hexfront.engine.match import rules_for
from hexfront.games.classic.aid.settings import Classic
from hexfront.importers.check import check_files
from hexfront.importers.export import exported
from hexfront.referee import actions
from hexfront.referee.log import record
from hexfront.scenario.differences import differences
from hexfront.scenario.folder import write_scenario_files
from hexfront.scenario.opening import find_scenario, game_of, owners_scenario
from hexfront.scenario.owners import owners_tables
from tests.cli.command import hexfront as command
from tests.games.classic.games import GAMES, files_of, scenario_of
from tests.games.classic.kit import SIDES
from tests.manual import ROOT, blocks
from tests.referee.table import Table
from tools.reference import settings

PAGE = ROOT / "docs/own-game/classic.md"


def problems(**files):
    names = {"classic": "classic.toml", "crt": "charts/crt.csv", "terrain": "terrain.toml"}
    return check_files(files_of("template") | {names[name]: text for name, text in files.items()}).problems


def test_new_writes_a_folder_under_any_title_and_overwrites_nothing(tmp_path):
    assert command("new", tmp_path / "mine", "--title", 'Königgrätz "1866" \\').code == 0
    scenario = find_scenario(tmp_path / "mine")
    assert (scenario.id, scenario.title) == ("koniggratz-1866", 'Königgrätz "1866" \\')
    assert "already there" in command("new", tmp_path / "mine").err


@pytest.mark.parametrize("name", GAMES)
def test_an_export_reads_back_the_same(name):
    files = exported(scenario_of(name))
    assert files.keys() == files_of(name).keys()
    assert differences(owners_scenario(files), scenario_of(name)) == []


def test_the_pages_settings_make_a_sound_game():
    assert problems(classic=blocks(PAGE, "toml")[0].content) == []


def test_the_example_uses_every_setting_and_makes_a_sound_game():
    text = (ROOT / "examples/every-setting.toml").read_text("utf-8")
    assert problems(classic=text) == []
    given = tomllib.loads(text)
    given |= {"": [given], "kind": [*given["kind"].values()], "night": [given["night"], *given["weather"]]}
    given["weather"] = given["night"]
    for name, struct in settings.tables(Classic).items():
        tables = given[name] if isinstance(given[name], list) else [given[name]]
        assert {key for table in tables for key in table} >= set(settings.keys(struct)), name


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("stackng.limit = 2", "did you mean stacking?"),
        ("combat.mandatry = true", "classic.toml, combat: Unknown key 'mandatry'.*did you mean mandatory"),
        ("supply.rnage = 2", "classic.toml, supply: .*did you mean range"),
        ('zones.control = "lock"', "classic.toml, zones.control: .*did you mean locking"),
        ('phase = [{ does = "movment" }]', "classic.toml, phase.1.does: .*did you mean movement"),
        ("kind.armor.zone = false", "classic.toml, kind: .*did you mean armour"),
        ('moves_first = "green"', "Unknown side 'green': choose from red, blue"),
        ("stacking.terrain.wood = 1", "did you mean woods"),
        ("stacking.limit = 0", "classic.toml, stacking.limit: Expected `int` >= 1"),
        ('weather = [{ name = "Mud", movement.meck = 0.5 }]', "weather.1.movement: Unknown mobility 'meck'"),
        ('exit = [{ side = "red", hexes = ["Market Cros"] }]', "classic.toml, exit: .*Market Cross"),
        ("supply.range = 3", 'add a phase that does "supply"'),
        ('phase = [{ does = "movement" }]', "red-5 can never arrive"),
        ('combat = { mandatory = true, below_table = "forbidden" }', "cannot be forbidden"),
        ('combat.results.DB = "back"', "combat.results.DB: Unknown result 'Back'"),
        ('combat.table = "differential"', "row 1, column 2: '1-2' is not a difference"),
        ("combat.dice = 2", "needs a row for each roll from 2 to 12"),
        ("kind.armour.stacking = 3", "must fit in any hex"),
        ('sudden_death = [{ side = "red" }]', "it needs holds, losses or exits"),
        ('sudden_death = [{ side = "blue", holds = ["Northford"] }]', "holds all of that at the start"),
        ('special = ["os:system"]', "Unknown special rule 'os:system'.*Install"),
    ],
)
def test_a_wrong_setting_is_named(written, said):
    with pytest.raises(hexfront.HexfrontError, match=said):
        check_files(files_of("template") | {"classic.toml": SIDES + written}).playable()


@pytest.mark.parametrize(
    ("crt", "said"),
    [
        ("Die,1-1,2-1\n1,Ar,DX\n", "charts/crt.csv, row 2, column 2-1: Unknown result 'Dx'"),
        ("Die,1-1,2-1\n1,Ar,\n", "charts/crt.csv, row 2, column 2-1: the cell is empty"),
        ("Die,1-1,2-1\n1,Ar,Dr\n3,Ar,Dr\n", "charts/crt.csv, row 3, column 1: 3 cannot follow 1"),
        ("Die,-1,0,+2\n1,Ar,-,Dr\n", "charts/crt.csv: its columns are not odds"),
        ("Die,2-1,1-1\n1,Ar,Dr\n", "charts/crt.csv, row 1, column 3: '1-1' cannot follow 2-1"),
    ],
)
def test_a_wrong_cell_is_named(crt, said):
    assert problems(crt=crt)[0].startswith(said)


def test_a_table_is_read_as_it_is_printed():
    rows = "".join(f"{roll};NE;DR 2\n" for roll in ("0 or less", *range(1, 7), "7+"))
    chart = owners_scenario(
        files_of("template") | {"charts/crt.csv": f"Results\nRoll;1:1;1.5:1\n{rows}"}
    ).charts
    assert (chart["crt"].columns, chart["crt"].rows) == (
        ("1-1", "3-2"),
        {str(n): ("-", "Dr2") for n in range(8)},
    )


def test_words_may_be_in_any_letter_case():
    text = 'moves_first = "Blue"\nzones.control = "Locking"\nkind.Armour.advance = 2\ncombat.results.x = "DE"'
    rules = rules_for(owners_scenario(files_of("template") | {"classic.toml": SIDES + text}))
    assert (rules.settings.order[0], rules.settings.zones.control) == ("blue", "locking")
    assert rules.kind["red-tanks"].advance == 2


def test_a_misspelt_mobility_in_the_terrain_is_named():
    terrain = files_of("template")["terrain.toml"].replace("mech = 0.5", "meck = 0.5")
    assert problems(terrain=terrain) == [
        "terrain.toml, hexside.road: Unknown mobility 'meck': choose from foot, mech"
    ]


def test_the_chart_follows_the_folder(tmp_path):
    write_scenario_files(files_of("engines"), folder := tmp_path / "engines")
    # 9 halved in the snow is 4, against 2 in a city: the 0 column. The village makes 5 + 4 an 8.
    found = hexfront.chart(
        folder, "crt", attack=9, defence=2, terrain="city,village", weather="snow", die=5, die2=4
    )
    assert (found.result, found.reasons[0].text) == ("Drd", "4 against 4 is +0")
    assert [hexfront.chart(folder, "weather", turn=t, die=6).result for t in (2, 3)] == ["Snow", "Mud"]
    with pytest.raises(hexfront.IllegalAction, match="first column"):
        hexfront.chart(folder, "crt", attack=1, defence=4, die=1, die2=1)


def test_the_referee_keeps_a_record_by_the_folders_rules():
    files = files_of("engines")
    files["classic.toml"] = files["classic.toml"].replace('"Red"', '"Soviet"')
    table = Table("classic", own=owners_tables(game_of(files), files))
    assert table.steps()[:5] == [
        ("weather", None),
        *((s, "red") for s in ("supply", "replacements", "reinforcements", "combat")),
    ]
    table.at("combat-2", "red").fill("crt", attack=9, defence=2, die=6, die2=6)
    opened = actions.reopen(record.from_bytes(record.to_bytes(table.referee.record)))
    assert (str(opened.record.entries[-1].text), table.view["step"]["side"]) == (
        "+7: Defender is eliminated.",
        "Soviet",
    )


def test_a_table_is_the_owners_only_once_it_is_changed():
    files = files_of("template")
    assert owners_scenario(files).charts["crt"].source == "house"
    changed = files | {"charts/crt.csv": files["charts/crt.csv"].replace("A1r", "Ae")}
    assert owners_scenario(changed).charts["crt"].source == "owner"
    assert find_scenario("ligny").charts["crt"].source == "house"


def test_the_rulebook_has_only_the_rules_that_can_come_up(tmp_path):
    def shown(game):
        return {rule["id"]: rule["text"] for rule in json.loads(command("rules", game, "--json").out)}

    command("new", tmp_path / "mine")
    mine, goldap, optional = (
        shown(tmp_path / "mine"),
        shown("goldap"),
        {"C3", "C12", "C13", "C14", "C17", "C21"},
    )
    assert mine.keys() & optional == {"C13"}
    assert goldap.keys() & {"C13", "C14", "C17", "C21"} == {"C14", "C17"}
    assert "exchange" not in mine["C9"]
    assert shown("classic").keys() >= optional


def test_a_game_may_have_no_dates_but_ours_may_not(tmp_path):
    command("new", tmp_path / "mine")
    game = hexfront.new_game(tmp_path / "mine")
    assert game.turn_name == ""
    assert find_scenario(tmp_path / "mine").text.say("turn-begins", turn=2) == "Turn 2"
    assert "turns run from 1 to 6" in command("brief", tmp_path / "mine", "1/6").err
    parts = Calendar(turns=4, parts=("AM", "PM"))
    assert [parts.name(turn) for turn in (2, 3)] == ["Day 1 PM", "Day 2 AM"]
    files = exported(find_scenario("konigsberg-gumbinnen"))
    undated = re.sub(r"(?m)^start = .*", "", files["timeline.toml"])
    assert "these rules need a start" in check_files(files | {"timeline.toml": undated}).problems[0]


def test_check_takes_a_built_in_scenarios_id():
    assert command("check", "ligny").out.startswith("Ligny")
    assert "ligny" in command("check", "lingy").err
