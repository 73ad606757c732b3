"""How the general handles a front: small positions that a wargamer would read one way."""

from hexfront.ai.player import Computer
from hexfront.engine.seat import Seat
from hexfront.games.konigsberg.rules.logistics.supply import supply_of
from tests.games.konigsberg.kit import german, hq, moving, soviet
from tests.table import along, broad_sources

BROAD = broad_sources(soviet="12..", german="01..")
STRONG = {"attack": "9 5", "defence": "7 4"}


def moved(game):
    """Once the general has made the move in hand."""
    segment, rolls, general = game.state.segment, game.state.rolls, Computer()
    while game.state.segment == segment and game.state.rolls == rolls:
        game.do(general.choose(Seat(game.match)))
    return game


def column(hex):
    return int(hex[:2])


def test_it_keeps_a_connected_front_with_a_reserve_behind_it():
    attackers = [soviet(f"s{row}", f"09{row:02}", attack="8 4") for row in range(1, 13, 2)]
    defenders = [
        german(f"g{n}", hex)
        for n, hex in enumerate(("0604", "0605", "0606", "0607", "0608", "0609", "0610", "0506"))
    ]
    lakes = {f"{column:02}{row:02}": "water" for column in range(3, 9) for row in (1, 2, 11, 12)}
    settings = "objectives = { 0206 = 2 }"
    game = moved(
        moving(*attackers, *defenders, chit="corps", sources=BROAD, settings=settings, terrain=lakes)
    )
    board, hexes = game.match.scenario.map, [game.hex(unit["id"]) for unit in defenders]
    shut = {
        hex for hex in board.hexes if any(board.distance(hex, each) <= 1 for each in hexes)
    } | lakes.keys()
    reached = {hex for hex in board.hexes if column(hex) == 12} - shut
    for _ in board.hexes:
        reached |= {near for hex in reached for near in board.neighbours[hex]} - shut
    assert min(map(column, reached)) > 1, "there is a way through that touches no zone of control"
    assert min(map(column, hexes)) <= max(map(column, hexes)) - 2


def test_it_pulls_out_of_a_pocket_before_it_closes():
    jaws = [
        soviet(id, hex, **STRONG) for id, hex in (("a", "0802"), ("b", "0810"), ("c", "1105"), ("d", "1107"))
    ]
    game = moving(
        *jaws,
        german("x", "0906"),
        german("y", "0906"),
        chit="corps",
        sources=BROAD,
        settings="objectives = { 0306 = 3 }",
    )
    assert max(column(moved(game).hex("x")), column(game.hex("y"))) < 8


def test_it_passes_armour_through_a_hole():
    line = [german(f"g{row}", f"07{row:02}", defence="9 5") for row in (1, 3, 9, 11)]
    rifles = [soviet(f"s{row}", f"08{row:02}", move=3) for row in (1, 3, 9, 11)]
    tanks = soviet("tanks", "0906", mobility="mech", move=8)
    game = moved(
        moving(
            *line, *rifles, tanks, sources=BROAD, settings="objectives = { 0106 = 3, 0208 = 2 }\nturns = 2"
        )
    )
    assert column(game.hex("tanks")) < 6


def test_it_turns_on_a_raider_that_has_cut_its_supply():
    road = along(" ".join(f"{column:02}06" for column in range(1, 13)), "road")
    army = [soviet(id, hex, move=12) for id, hex in (("a", "0405"), ("b", "0406"), ("c", "0407"))]
    raider, garrison = german("raider", "1106", attack="1", defence="1"), german("x", "0206", defence="12 6")
    game = moving(
        *army,
        raider,
        garrison,
        hexsides=road,
        sources='sources = { soviet = ["1206"], german = ["0106"] }\n',
        settings="objectives = { 0206 = 3 }",
    )
    assert "0406" not in supply_of(game.position, "soviet").area
    board = moved(game).match.scenario.map
    assert any(board.distance(game.hex(unit["id"]), "1106") == 1 for unit in army)


def test_it_goes_over_to_the_offensive_when_the_balance_turns():
    def attacks(**soviet_strength):
        invaders = [soviet(id, "0906", **soviet_strength) for id in "ab"]
        corps = [german(id, hex) for id, hex in (("x", "0505"), ("y", "0506"), ("z", "0507"))]
        game = moved(
            moving(
                *invaders,
                *corps,
                chit="corps",
                sources=BROAD,
                terrain={"0906": "town"},
                settings="objectives = { 0906 = 3, 0306 = 3 }",
            )
        )
        return game.kind == "combat" and Computer().choose(Seat(game.match)).verb == "attack"

    assert not attacks(attack="14 7", defence="12 6")
    assert attacks(attack="2 1", defence="2 1")


def test_an_hq_stays_behind_its_troops_though_it_would_command_more_from_between_them():
    wings = [soviet(f"s{n}", hex, move=1, **STRONG) for n, hex in enumerate(("0802", "0802", "0810", "0810"))]
    fort = german("x", "0606", defence="30 20", move=0)
    game = moved(moving(*wings, hq("hq", "1106", "army", range=4), fort, sources=BROAD))
    distance, troops = game.match.scenario.map.distance, [game.hex(unit["id"]) for unit in wings]
    nearest = min(distance(hex, "0606") for hex in troops)
    assert game.hex("hq") in troops or distance(game.hex("hq"), "0606") > nearest
