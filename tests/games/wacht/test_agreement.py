"""The board and the referee's worksheet agree on generated assaults, and on the bridges blown before them.

Each is set up on a small map and, apart from that, entered in a worksheet as a player would who looked at it.
"""

import random
from collections import Counter

import pytest

from hexfront.games.wacht.aid.worksheets.questions import walks
from hexfront.games.wacht.order_of_battle import listed
from hexfront.games.wacht.rules.base import wacht
from hexfront.games.wacht.rules.combat.advance import FirstAdvance
from hexfront.games.wacht.rules.combat.facts import SHIFTS
from hexfront.games.wacht.rules.engineers.bridges import CHARGES, rivers_beside
from hexfront.games.wacht.rules.ledgers import WEATHER
from hexfront.games.wacht.rules.logistics.ammo import LOW_ADV
from hexfront.games.wacht.rules.logistics.fuel import FUEL_STATUS
from tests.games.wacht.table import Wacht, unit
from tests.referee.table import Table

TARGET, RING = "0505", ["0504", "0604", "0605", "0506", "0405", "0404"]
COVERED = {f"{x:02}{y:02}": "woods" for x in range(1, 13) for y in range(1, 13)}
"""So that no retreat pays for open ground, which the worksheet would have to be told."""
GROUND = ["clear", "rough", "woods", "forest", "marsh", "clear village", "woods town", "clear city"]
BRIDGE = "river secondary-road"
SIDES = {"": "none", "stream": "stream", BRIDGE: "bridge", "river": "river"}
KINDS = ["infantry", "infantry", "infantry", "armour", "armour", "recon", "anti-tank", "engineer"]
FROM = {"woods": "other", "marsh": "marsh", "woods town": "town"}


class Case:
    """One that is `at_a_river` has bridges and defending engineers more often than not."""

    def __init__(self, seed, at_a_river=False):
        self.at_a_river = at_a_river
        self.chance = chance = random.Random(seed)
        self.turn, self.prepared = chance.choice([2, 9, 9, 10]), chance.random() < 0.7
        if at_a_river and seed % 8:
            self.turn, self.prepared = chance.choice([9, 10]), True
        self.hexes = RING[: chance.randint(1, 3) if self.prepared else 1]
        self.terrain = {hex: chance.choice(["woods", "woods", *FROM]) for hex in self.hexes}
        self.terrain[TARGET] = chance.choice(GROUND)
        self.sides = {
            hex: chance.choice(["", "", "", *SIDES, *[BRIDGE] * 20 * at_a_river]) for hex in self.hexes
        }
        self.fieldworks, self.mud = chance.choice([0, 0, 1, 2, 3]), chance.random() < 0.2
        self.barrage, self.fuel = (
            chance.choice([0, 0, 1, 2]),
            chance.choice(["normal", "normal", "low", "none"]),
        )
        self.no_ammo = self.turn > 2 and chance.random() < 0.2
        self.attackers = [
            self._unit(f"g{n}{k}", hex) for n, hex in enumerate(self.hexes) for k in self._some()
        ]
        self.defenders = [self._unit(f"u{k}", TARGET) for k in self._some()]
        # It touches the target and the first attacking hex.
        self.next_door = [unit("u9", "0404", formation="u-reg")] * (chance.random() < 0.4)
        self.reserves = [unit("g9", "0502", mode="combat-reserve")] * (
            not self.next_door and chance.random() < 0.4
        )
        self.states = {row["id"]: self._state(row) for row in self.attackers + self.defenders}
        self.rolls, self.die = [chance.randrange(100) for _ in "ad"], chance.randrange(10)
        self.wish = {who: chance.choice(["retreat 0", "fatigue 1", "retreat 1", "retreat 2"]) for who in "gu"}
        bridged = [hex for hex in self.hexes if self.sides[hex] == BRIDGE]
        self.tries = {
            hex: chance.randrange(10) for hex in chance.sample(bridged, len(bridged)) if chance.random() < 0.9
        }
        """The bridges that the defender would like to blow, in order, each with its die."""
        self.charged = [hex for hex in bridged if chance.random() < 0.3]

    def _some(self):
        return range(self.chance.randint(1, 3))

    def _unit(self, id, hex):
        chance, attacks = self.chance, id[0] == "g"
        kind = chance.choice(KINDS + (["artillery"] + ["engineer"] * 20 * self.at_a_river) * (not attacks))
        mech = self.sides.get(hex) != "river" and (kind in ("armour", "recon") or chance.random() < 0.2)
        strength = chance.randint(3, 14 if attacks else 5)
        modes = ["tactical"] * 5 + ["combat-reserve", "strategic"]
        return unit(
            id,
            hex,
            kind=kind,
            mobility="mech" if mech else "leg",
            size="company" if id[-1] == "2" or chance.random() < 0.3 else "battalion",
            formation=chance.choice(
                [f"{id[0]}-{each}" for each in ("reg", "reg", "reg2", "div", "corps")]
                + ["p-div" if attacks else "u-div2"]
            ),
            attack=f"{strength} {strength - 1} {strength - 2}",
            defence=f"{strength + 1} {strength} 1",
            proficiency=f"{chance.randint(3, 8)} {chance.randint(3, 8)}",
            armour=chance.randint(2, 7) if kind in ("armour", "recon") else 0,
            anti_tank=chance.randint(0, 5),
            tags="green" if chance.random() < 0.1 else "",
            mode=("prepared-assault" if self.prepared else "tactical") if attacks else chance.choice(modes),
            fieldworks=0 if attacks else self.fieldworks,
        )

    def _state(self, row):
        chance = self.chance
        if self.at_a_river and row["kind"] == "engineer" and chance.random() < 0.75:
            return {"steps": chance.randint(1, 3), "fatigue": 0}
        state = {
            "steps": chance.randint(1, 3),
            "fatigue": chance.choice([0, 0, 0, 1, 1 + (row["id"][0] == "u")]),
        }
        return state | {name: self.turn > 2 and chance.random() < 0.15 for name in ("extended", "unsupplied")}

    def board(self):
        rows = self.attackers + self.defenders + self.next_door + self.reserves
        sides = {(hex, TARGET): words for hex, words in self.sides.items() if words}
        board = Wacht(*rows, turn=self.turn, terrain=COVERED | self.terrain, hexsides=sides).at("designation")
        for id, state in self.states.items():
            board.set(id, **{name: value for name, value in state.items() if value})
        for row in self.defenders:
            board.set(row["id"], mode=row["mode"])
        board.write(WEATHER, "ground", "mud" if self.mud else "normal").write(SHIFTS, TARGET, self.barrage)
        for hex in self.charged:
            board.write(CHARGES, rivers_beside(board.position, TARGET)[hex], "allied")
        board.write(FUEL_STATUS, "p-div", self.fuel)
        return board.write(LOW_ADV, "u-army", 0) if self.no_ammo else board

    def demolitions(self):
        """All that the defender would like, whether or not there is an engineer to try."""
        inputs = {}
        for nth, (hex, die) in zip(("", "_2", "_3"), self.tries.items(), strict=False):
            stack, charges = str(self.hexes.index(hex) + 1), hex in self.charged
            inputs |= {f"blow{nth}": stack, f"charges{nth}": charges, f"bridge_die{nth}": die}
        return inputs

    def worksheet(self, scenario):
        table = Table("wacht", self.turn).at("assault", "german")
        form = table.referee.form(table.referee.desk(table.referee.position), "assault-worksheet")
        fields = {item.name: {field.name for field in item.fields} for item in form.inputs}

        def entered(row, side, role, **more):
            offered, state = listed(scenario, side, role)[row["id"]].unit, self.states[row["id"]]
            whole = offered.row | state | {"strength": offered.strengths[state["steps"] - 1]} | more
            return {name: value for name, value in whole.items() if name in fields[role]}

        attackers = [
            entered(
                row,
                "german",
                "attackers",
                stack=self.hexes.index(row["hex"]) + 1,
                crossing=SIDES[self.sides[row["hex"]]],
                terrain=FROM[self.terrain[row["hex"]]],
                fuel=self.fuel if row["formation"] == "p-div" else None,
            )
            for row in self.attackers
        ]
        beside = {"u-reg": len(self.next_door)}
        defenders = [
            entered(row, "allied", "defenders", mode=row["mode"], next_door=beside.get(row["formation"], 0))
            for row in self.defenders
        ]
        return table, {
            "mode": "prepared-assault" if self.prepared else "tactical",
            "attackers": attackers,
            "defenders": defenders,
            "terrain": self.terrain[TARGET].split(),
            "fieldworks": self.fieldworks,
            "deep_mud": self.mud,
            "barrage_on_defenders": self.barrage,
            "defenders_adv_zero": self.no_ammo,
            **self.counted(),
        }

    def counted(self, blown=()):
        """What a player counts on the map, for the attackers that are not cut off."""
        rest = [row for row in self.attackers if not (row["mobility"] == "mech" and row["hex"] in blown)]
        of_the_division = any(row["formation"] in ("g-div", "g-reg", "g-reg2") for row in rest)
        return {
            "other_enemy_hexes": len(self.next_door) * any(row["hex"] == RING[0] for row in rest),
            "attackers_reserves": len(self.reserves) * of_the_division,
        }


def play_out(board, case):
    """Each side's choice and its longest retreat, if it had any to make, and each attacker's advance.

    Last come the reasons for the number that each try at a bridge needed.
    """
    chosen, tried, dice = {}, {}, (*case.rolls, *[case.die] * 4)
    board.dice(*dice).do("commit")
    while board.step in ("designation", "barrage", "retreat-placement", "assault"):
        decision, legal = board.match.decision, board.legal
        if isinstance(decision, FirstAdvance):
            return chosen, {id: decision.breach.depth(board.position, id)[0] for id in decision.units}, tried
        if board.kind == "last-demolition" and (left := [hex for hex in case.tries if hex not in tried]):
            tried[left[0]] = board.option(f"blow {left[0]}").reasons
            board.dice(case.tries[left[0]], *dice).do(f"blow {left[0]}")
        elif board.kind == "hits":
            who = decision.units[0][0]
            chosen[who] = case.wish[who] if case.wish[who] in legal else "retreat 0", legal[-1]
            board.do(chosen[who][0])
        else:
            board.do("done" if "done" in legal else min(legal))
    return chosen, None, tried


def walk_through(table, case, chosen):
    """With the same dice and choices."""
    while (form := table.view["forms"][0])["prompt"]:
        who, _, what = form["name"].partition("-")
        wish, longest = chosen.get("g" if who == "attacker" else "u", ("retreat 0", "retreat 0"))
        way = (wish if what == "hits" else longest if "retreat" in longest else "retreat 0").replace(" ", "-")
        answers = {"way": way.replace("retreat-0", "stand"), "die": case.die}
        asked = form["inputs"][-1]
        table.fill(form["name"], **{asked["name"]: answers.get(asked["name"], min(asked["options"] or [0]))})
    desk = table.referee.desk(table.referee.position)
    return next(walks(desk, desk.past))[1]


@pytest.mark.parametrize("seed", [*range(60), 90, 122, 147])
def test_board_and_worksheet_agree(seed):
    """In the last three a blown bridge takes away an enemy hex, the whole assault, and a reserve."""
    case = Case(seed, at_a_river=seed >= 40)
    board = case.board().designate(TARGET, *(row["id"] for row in case.attackers))
    table, inputs = case.worksheet(board.match.scenario)
    preview, working = board.preview, table.preview("assault-worksheet", **inputs)
    assert [*map(str, working.reasons)] == [*map(str, preview.reasons)]
    for (_, chances), outcomes in zip(working.chances, (preview.further, preview.outcomes), strict=True):
        ways = Counter(outcome.result for outcome in outcomes for _ in range(outcome.ways))
        assert {str(chance.text): chance.ways for chance in chances} == ways

    chosen, advances, tried = play_out(board, case)
    inputs |= case.demolitions()
    working = table.preview("assault-worksheet", **inputs)
    assert sum(name.startswith("bridge_die") for name in working.shown) == len(tried)
    needed = [str(reason) for reasons in tried.values() for reason in reasons]
    assert [line for line in map(str, working.reasons) if line in needed] == needed
    hexsides = rivers_beside(board.position, TARGET)
    blown = [hex for hex in tried if not wacht(board.position).bridges.stands(board.position, hexsides[hex])]
    assert sum(reason.text.what == "aid-bridge-destroyed" for reason in working.reasons) == len(blown)
    if case.counted(blown) != case.counted() and not working.missing:
        assert any(reason.text.what == "sheet-count-again" for reason in working.reasons)
        inputs |= case.counted(blown)
        working = table.preview("assault-worksheet", **inputs)

    rolls = dict(zip(("attacker_roll", "defender_roll"), case.rolls, strict=True))
    table.fill("assault-worksheet", **inputs, **rolls)
    fought = [
        line for line in board.log() if any(why.text.what.startswith("aid-odds") for why in line.reasons)
    ]
    assert bool(fought) != bool(working.missing)
    if not fought:
        return
    assert [str(why) for why in working.reasons if why.rule not in ("W48b", "WH5")] == [
        *map(str, fought[0].reasons)
    ]
    walk = walk_through(table, case, chosen)
    for party in walk.parties.values():
        assert party.steps() == {id: board.steps(id) if board.hex(id) else 0 for id in party.taken}
        for each in party.survivors():
            assert each.fatigue + party.fatigue == board.status(each.id).get("fatigue", 0)
            if party.who == "defender":
                assert party.retreat == board.position.map.distance(TARGET, board.hex(each.id))
    if advances is not None:
        assert walk.reach == advances
