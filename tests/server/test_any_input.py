"""Whatever is sent to a route or given to the save reader, the answer is no server error or traceback."""

import contextlib
import io
import json
import re
import zipfile
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexfront.errors import HexfrontError
from hexfront.files.archive import zipped
from hexfront.record import savefile
from hexfront.record.verify import verify
from tests.server.friends import PUBLIC, Shared, host_of
from tests.server.process import running
from tests.server.seat import LESSON, start
from tests.server.test_secrets import members

NUMBERS = st.integers(-3, 12) | st.sampled_from([2**31, 2**63, -(2**63), 10**30]) | st.integers()
WORDS = st.text(max_size=12) | st.sampled_from(
    [
        "soviet",
        "german",
        "friend",
        "human",
        "roll",
        "done",
        "pick x",
        "move 0505",
        "0505",
        "fog",
        "konigsberg",
        LESSON,
    ]
)
LEAVES = st.none() | st.booleans() | NUMBERS | st.floats() | WORDS
VALUES = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)


def shaped(**fields):
    return st.fixed_dictionaries(
        {name: st.just(v) if isinstance(v, str) else v for name, v in fields.items()}
    )


ORDERS = st.one_of(
    shaped(order="act", actions=st.lists(WORDS, max_size=2), cancel=st.booleans(), join=VALUES),
    shaped(order="act", actions=st.lists(WORDS, max_size=2)),
    shaped(order="undo"),
    shaped(order="appoint", formation=WORDS, to=st.sampled_from(["staff", "me", "only"]) | WORDS),
    shaped(order="delegate", routines=st.lists(WORDS, max_size=2)),
)
DEALINGS = st.one_of(
    shaped(do="say", text=WORDS),
    shaped(do="note", hex=WORDS, text=WORDS, private=st.booleans()),
    shaped(do="join", name=WORDS, contribution=WORDS | st.just("0" * 32)),
    shaped(do="ask"),
    shaped(do="limit", days=NUMBERS),
    shaped(do="claim", win=st.booleans()),
    shaped(do="correct", correction=shaped(hex=WORDS, unit=WORDS, steps=NUMBERS, holder=WORDS)),
    shaped(do="answer", accept=st.booleans()),
    shaped(do="hand", player=WORDS),
)
BODIES = {
    "orders": shaped(version=NUMBERS, request=WORDS, give=ORDERS),
    "dealings": shaped(request=WORDS, deal=DEALINGS),
    "games": shaped(
        scenario=WORDS, side=WORDS, opponent=WORDS, options=st.lists(WORDS, max_size=1), seed=LEAVES
    ),
}


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    with running(data, PUBLIC) as client:
        yield host_of(client, data)


@pytest.fixture(scope="module")
def examples(pytestconfig):
    return 25 if pytestconfig.getoption("soak") else 1


def test_any_question_on_a_socket_gets_an_answer(host, examples):
    game = Shared(host, options=["fog"])

    @settings(max_examples=15 * examples)
    @given(shaped(version=NUMBERS, number=NUMBERS, at_once=st.booleans(), talk=NUMBERS | LEAVES))
    def check(asked):
        assert game.get("german", "news", **asked, wait=False).status_code in (200, 400, 429)

    check()


def test_any_request_gets_an_answer(host, examples):
    game, waiting = Shared(host, options=["fog"]), Shared(host, join=False)
    record = host.post("/_api/referee", json={"game": "konigsberg"}).json()["id"]
    paths = host.client.app.openapi()["paths"]
    routes = [
        (method, path, spec) for path in paths for method, spec in paths[path].items() if method != "delete"
    ]
    seat_routes = [route for route in routes if "{seat}" in route[1] and "advice" not in route[1]]

    @settings(max_examples=120 * examples)
    @given(
        st.sampled_from(routes) | st.sampled_from(seat_routes),
        st.sampled_from(sorted(game.holders)),
        st.data(),
    )
    def check(route, viewer, data):
        method, path, spec = route
        at = data.draw(st.sampled_from([game, game, game, waiting]))
        known = {"id": record if "referee" in path else at.id, "seat": viewer, "kind": "games"}
        if data.draw(st.integers(0, 9)) == 9:
            known = {}
        url = re.sub(
            r"{(\w+)}", lambda found: known.get(found[1]) or quote(str(data.draw(LEAVES)), safe=""), path
        )
        query = {
            each["name"]: data.draw(NUMBERS if "integer" in str(each["schema"]) else st.booleans() | WORDS)
            for each in spec.get("parameters", ())
            if each["in"] == "query" and (each["required"] or data.draw(st.booleans()))
        }
        body = data.draw(BODIES.get(path.rpartition("/")[2], VALUES).map(json.dumps) | st.binary(max_size=20))
        holder = at.holders[viewer] if "{seat}" in path else host
        reply = holder.request(
            method, url, params=query | {"wait": False}, content=body if method != "get" else None
        )
        assert reply.status_code < 500

    check()


def spoil(value, data):
    """The same JSON with one part, anywhere in it, changed, dropped or doubled."""
    if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 9)) == 9:
        return data.draw(VALUES)
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    how = data.draw(st.integers(0, 9))
    if how == 9:
        del value[key]
    elif how == 8 and isinstance(value, list):
        value.insert(key, value[key])
    else:
        value[key] = spoil(value[key], data)
    return value


def test_any_file_is_read_or_refused_in_one_line(host, examples):
    game = Shared(host, options=["fog"])
    game.ready_to_move()
    seats = savefile.Seats({"soviet": "human", "german": "human"}, {"soviet": ("Retreats",)})
    whole = savefile.dumps(host.client.app.state.tables.get(game.id).stored.match, seats)
    parts = members(whole)

    @settings(max_examples=50 * examples)
    @given(
        st.sampled_from(["manifest.json", "turns/001.json", "turns/001.json", "scenario", "bytes"]), st.data()
    )
    def check(name, data):
        def overwritten(old):
            at = data.draw(st.integers(0, len(old)) | st.integers(max(0, len(old) - 900), len(old)))
            return old[:at] + data.draw(st.binary(max_size=4)) + old[at + data.draw(st.integers(0, 4)) :]

        if name == "bytes":
            spoilt = overwritten(whole)
        else:
            if name == "scenario":
                name = data.draw(st.sampled_from([each for each in parts if each.startswith("scenario/")]))
                changed = overwritten(parts[name])
            else:
                changed = json.dumps(spoil(json.loads(parts[name]), data))
            out = io.BytesIO()
            with zipfile.ZipFile(out, "w") as archive:
                for each, content in (parts | {name: changed}).items():
                    archive.writestr(each, content)
            spoilt = out.getvalue()
        with contextlib.suppress(HexfrontError):
            verify(savefile.loads(spoilt))
        reply = host.post("/_api/uploads?side=soviet&opponent=human", content=spoilt)
        assert reply.status_code in (200, 201, 400)
        if reply.status_code != 400:
            for route in ("", "/soviet/view", "/german/view?number=0", "/german/dice"):
                assert host.get(f"/_api/games/{reply.json()['id']}{route}").status_code < 500

    check()


def test_a_file_that_unpacks_past_the_limit_is_refused(host, monkeypatch):
    monkeypatch.setattr(savefile, "MAX_UNPACKED_BYTES", 2**20)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", bytes(2**20 + 1))
    assert "unpacks to more" in host.post("/_api/uploads/sides", content=out.getvalue()).json()["error"]


def test_an_uploaded_scenarios_title_stays_text(host):
    parts = members(host.get(f"/_api/games/{start(host)}/file").content)
    parts["scenario/scenario.toml"] = parts["scenario/scenario.toml"].replace(b"learn to play", b"<script>")
    reply = host.post("/_api/uploads?side=soviet&opponent=friend", content=zipped(parts))
    page = Shared(host, reply.json()["id"]).holders["german"].get(f"/games/{reply.json()['id']}").text
    assert "Gumbinnen: &lt;script&gt;" in page
    assert "<script>" not in page
