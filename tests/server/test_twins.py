"""Two games that differ only in secrets look the same on every route that a seat can call.

The routes, orders and dealings are taken from the app, so a new one fails here until it is tried.
"""

import re
from typing import get_args

import pytest

from hexfront.engine.match import Match
from hexfront.record import savefile
from hexfront.scenario.opening import find_scenario
from hexfront.server.routes.seats import SEAT
from hexfront.session.play.orders import Order
from hexfront.session.play.table import Table
from hexfront.session.sharing.dealings import Dealing
from tests.server.friends import Shared
from tests.server.news import SOCKET
from tests.server.process import routes_of
from tests.server.seat import LESSON

GAME = "/_api/games/{id}"
OWN_COPY = {("GET", f"{GAME}/file"), ("DELETE", GAME)}
"""Whoever plays the computer may save the whole game, or delete it."""


@pytest.fixture(scope="module")
def twins():
    """The German is to move. In each game a different hidden Soviet unit is in a new stack, on one step."""
    match = Match.start(find_scenario(LESSON), 1, ["fog"])
    while not (
        match.to_act == "german" and match.decision.kind() == "movement" and match.legal_actions()[1:]
    ):
        actions = list(map(str, match.legal_actions()))
        match.apply("done" if "done" in actions else actions[0])

    def twin(unit, under):
        def change(play):
            assert unit not in match.rules.seen(play, play.hex_of(unit), "german")
            play.move(unit, [play.hex_of(under)])
            play.set_steps(unit, 1)
            play.note(f"{unit} slips away", "move", "soviet", fogged="")
            return f"hide {unit}"

        made = match.copy()
        made.amend("correction", "soviet", change)
        return made

    return twin("72rc", under="20rc"), twin("hq28a", under="3grc")


def tries(twins, enemy=()):
    """By method and path, the query or the body of each request. They name each enemy unit, and its hexes."""
    one = twins[0]
    enemy = enemy or one.rules.units_of["soviet"]
    guesses = sorted({(unit, twin.state.units[unit].hex or "0101") for twin in twins for unit in enemy})
    hexes = sorted({hex for _, hex in guesses})
    picks = [str(action) for action in one.legal_actions() if action.target]
    mover = picks[0].split()[1]
    actions = [f"{verb} {unit}" for verb in ("select", "attack") for unit in enemy] + [
        f"move {hex}" for hex in hexes
    ]
    numbers = (-1, 0, *range(one.number - 2, one.number + 2))
    orders = [
        *({"order": "pick", "unit": unit} for unit in enemy),
        *({"order": "act", "actions": [action], "cancel": True} for action in (*actions, *picks)),
        *({"order": "act", "actions": [picks[0], f"move {hex}"], "cancel": True} for hex in hexes),
        {"order": "undo"},
        *({"order": "correct", "unit": mover, "hex": hex, "steps": 1} for hex in hexes),
        *({"order": "correct", "unit": u, "hex": hex, "steps": n} for u, hex in guesses for n in (2, 1)),
        *({"order": "correct", "hex": hex, "holder": "german"} for hex in hexes),
        {"order": "reseat", "side": "soviet", "player": "human"},
        {"order": "delegate", "routines": ["Retreats"]},
        {"order": "appoint", "to": "me"},
        {"order": "go"},
        {"order": "hold", "held": False},
        {"order": "resume"},
        {"order": "halt", "halted": False},
        {"order": "operations", "give": [{"formation": "hg-corps", "order": "attack", "hexes": hexes[:1]}]},
        {"order": "change-plan", "send": {mover: hexes[0]}, "spare": hexes},
        {"order": "finish"},
    ]
    dealings = [
        {"do": "join", "name": "Again", "contribution": "0" * 32},
        {"do": "seat-computer", "player": "random"},
        {"do": "say", "text": "Hello"},
        *({"do": "note", "hex": hex, "text": "Here?"} for hex in hexes),
        {"do": "ask"},
        {"do": "answer", "accept": True},
        *(
            dealing
            for asking in (
                {"do": "draw"},
                {"do": "limit", "days": 3},
                *({"do": "correct", "correction": {"unit": u, "hex": hex, "steps": 1}} for u, hex in guesses),
            )
            for dealing in (asking, {"do": "answer", "accept": False})
        ),
        {"do": "claim"},
        {"do": "hand", "player": "random"},
        {"do": "resign"},
    ]
    for sent, field, kinds in ((orders, "order", Order), (dealings, "do", Dealing)):
        assert {each[field] for each in sent} == {kind.__struct_config__.tag for kind in get_args(kinds)}
    # Looking comes first, and last the resignation that lifts the fog.
    return {
        ("GET", "/games/{id}"): [{}],
        ("GET", GAME): [{}],
        ("GET", f"{GAME}/components"): [{}],
        ("GET", f"{GAME}/file"): [{}],
        ("GET", f"{SEAT}/view"): [{}, *({"number": n} for n in numbers)],
        (SOCKET, f"{SEAT}/news"): [
            {"version": 1, "number": n, "wait": False, "at_once": n % 2 == 1} for n in numbers
        ],
        ("GET", f"{SEAT}/log"): [{"before": n} for n in numbers],
        ("GET", f"{SEAT}/overlays"): [{"number": n} for n in numbers],
        ("GET", f"{SEAT}/dice"): [{}, *({"number": n} for n in numbers)],
        ("GET", f"{SEAT}/why"): [{"action": action} for action in actions],
        ("GET", f"{SEAT}/turns"): [{}],
        ("GET", f"{SEAT}/report"): [{"number": n} | part for n in numbers for part in ({}, {"since": n - 1})],
        ("GET", f"{SEAT}/after-action"): [{}],
        ("GET", f"{SEAT}/step"): [{"version": 1, "number": n, "back": b} for n in numbers for b in (0, 1)],
        ("GET", f"{SEAT}/advice"): [{}],
        **{("GET", f"{SEAT}/{route}"): [{}] for route in ("operations", "notices", "plan")},
        ("GET", f"{SEAT}/talk"): [{}],
        ("GET", f"{SEAT}/intentions"): [{"number": n} for n in numbers],
        ("GET", f"{SEAT}/answered"): [{"after": n} for n in numbers],
        ("POST", f"{SEAT}/team"): [{}, {"reissue": "soviet.2"}],
        ("POST", f"{SEAT}/listing"): [{}],
        ("POST", f"{GAME}/keys"): [{}, {"take": True}],
        ("POST", f"{SEAT}/orders"): [{"give": order} for order in orders],
        ("POST", f"{SEAT}/dealings"): [{"deal": dealing} for dealing in dealings],
    }


def all_told(holder, id, seat, wanted):
    told, version = [], holder.get(f"/_api/games/{id}/{seat}/view").json()["version"]
    for (method, path), requests in wanted.items():
        url = path.format(id=id, seat=seat)
        for number, sent in enumerate(requests):
            if method != "POST":
                reply = holder.request(method, url, params=sent)
            else:
                named = {} if path.endswith(("keys", "team")) else {"request": f"{url[-6:]} {number}"}
                reply = holder.post(url, json=sent | named | ({"version": version} if "give" in sent else {}))
                version = reply.json().get("version", version)
            assert "malformed" not in reply.text
            text = re.sub(
                rb'/players/\w+|#\w{32}","qr":"[^"]+', b"", reply.content.replace(id.encode(), b"ID")
            )
            told.append((path, sent, reply.status_code, text))
    holder.client.cookies.clear()
    return told


def compare(one, other):
    for mine, twins in zip(one, other, strict=True):
        assert mine == twins
    return {path for path, _, status, _ in one if status == 200}


def upload(host, match, opponent):
    return host.post(f"/_api/uploads?side=german&opponent={opponent}", content=savefile.dumps(match)).json()[
        "id"
    ]


@pytest.fixture(autouse=True)
def nothing_hangs_on_time(monkeypatch, later):
    monkeypatch.setattr("hexfront.session.sharing.dealings.MESSAGES_A_MINUTE", 10_000)
    monkeypatch.setattr("hexfront.server.access.REQUESTS_AT_ONCE", 10_000)
    monkeypatch.setattr(Table, "wake", lambda table: None)


@pytest.mark.parametrize("viewer", ["german", "spectator"])
def test_at_a_shared_game(host, twins, viewer):
    games = [Shared(host, upload(host, twin, "friend"), sides=("german", "soviet")) for twin in twins]
    assert games[0].seat("soviet").scene != games[1].seat("soviet").scene
    wanted, holder = tries(twins), games[0].holders[viewer]
    for method, path in set(routes_of(host.client.app)) - set(wanted):
        url = re.sub(r"{\w+}", "games", path.replace("{id}", games[0].id).replace("{seat}", viewer))
        assert holder.request(method, url).status_code == 403, f"{method} {path} is not tried"
    answered = compare(*(all_told(game.holders[viewer], game.id, viewer, wanted) for game in games))
    assert viewer == "spectator" or answered == {path for _, path in wanted}


def test_against_the_computer(host, twins):
    wanted = {route: sent for route, sent in tries(twins).items() if route not in OWN_COPY}
    of_a_game = {route for route in routes_of(host.client.app) if "/games/{id}" in route[1]}
    assert of_a_game - OWN_COPY == set(wanted)
    answered = compare(*(all_told(host, upload(host, twin, "random"), "german", wanted) for twin in twins))
    assert answered == {path for _, path in wanted} - {f"{SEAT}/{r}" for r in ("dealings", "listing", "team")}
