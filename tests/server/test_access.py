"""Links open what they are for, and everything else is the host's."""

import re
import time

import pytest

from hexfront.errors import HexfrontError
from hexfront.server import access
from hexfront.server.launch import Sharing, serve
from tests.server.friends import PUBLIC, Holder, Shared, holders
from tests.server.news import listening, place
from tests.server.process import routes_of
from tests.server.seat import start


def every_route(app, id, seat):
    for method, path in routes_of(app):
        yield method, re.sub(r"{\w+}", "1", path.replace("{id}", id).replace("{seat}", seat))


def let_in(holder, id, seat):
    routes = every_route(holder.client.app, id, seat)
    return {f"{method} {url}" for method, url in routes if holder.request(method, url).status_code != 403}


def test_a_stranger_is_refused_on_every_route(host):
    game = Shared(host)
    assert len(list(every_route(host.client.app, game.id, "german"))) > 30
    assert let_in(Holder(host.client, "0" * 32), game.id, "german") == set()
    assert host.client.get("/").status_code == 403
    assert host.client.get("/_web/common/base.css").status_code == 200


def test_a_seats_link_opens_its_own_seat_and_no_more(host):
    game, other = Shared(host), Shared(host)
    german = game.holders["german"]
    common = {f"GET /games/{game.id}", *(f"GET {game.url}{part}" for part in ("", "/components", "/file"))}
    assert let_in(german, game.id, "soviet") == common | {f"POST {game.url}/keys"}
    assert let_in(german, other.id, "german") == set()
    assert german.get(f"{game.url}/german/view").status_code == 200
    assert game.seat("german").post("act", actions=["roll"]).json()["error"] == "It is not your turn"


def test_a_route_added_later_is_the_hosts(host):
    game = Shared(host)
    host.client.app.get("/_api/games/{id}/{seat}/novelty")(lambda: "new")
    assert game.get("german", "novelty").status_code == 403
    assert host.get(f"{game.url}/german/novelty").json() == "new"


def test_a_link_opens_nothing_of_a_game_whose_id_only_begins_like_its_own(host):
    game = Shared(host)
    assert let_in(game.holders["german"], f"{game.id}0", "german") == set()


def test_a_spectator_only_watches_and_the_host_has_one_seat(host):
    game = Shared(host)
    watcher = game.seat("spectator")
    assert watcher.choice is None
    assert watcher.post("act", actions=["roll"]).status_code == 403
    assert game.deal("spectator", "say", text="hello").status_code == 403
    assert host.get(f"{game.url}/soviet/view").status_code == 200
    assert host.get(f"{game.url}/german/view").status_code == 403


def test_a_reissued_link_ends_the_old_one_and_is_announced(host):
    game = Shared(host)
    page, german = f"games/{game.id}", game.seat("german")
    assert set(holders(host, page)) == {"soviet", "spectator"}
    with listening(german.client, f"{german.url}/news") as waiting:
        waiting.ask(**place(german.update, "talk"))
        new = holders(host, page, reissue="german")
        game.seat("soviet").act("roll")
        heard = waiting.hear()
        assert '"die"' not in heard.text
        if heard.status_code == 200:  # it was woken by the announcement, just before the link ended
            waiting.ask(**place(german.update))
            heard = waiting.hear()
        assert "issued a new one" in heard.json()["error"]
    assert "issued a new one" in game.get("german", "view").json()["error"]
    assert new["german"].get(f"{game.url}/german/view").status_code == 200
    assert new["soviet"].key == game.holders["soviet"].key
    assert game.said("soviet")[-1] == "The host issued a new German link."


def test_a_link_is_a_page_and_a_key_that_no_request_line_holds(host):
    game = Shared(host, join=False)
    links = host.post(f"/_api/links/games/{game.id}", json={}).json()["links"]
    assert len({link["url"] for link in links}) == 3
    for link in links:
        assert re.fullmatch(f"{PUBLIC}/games/{game.id}#[0-9a-f]{{32}}", link["url"])
        assert link["qr"].startswith("data:image/svg+xml")
    assert "not shared" in host.post(f"/_api/links/games/{start(host)}", json={}).json()["error"]


def test_a_key_handed_in_becomes_a_cookie_for_its_own_pages(host):
    game = Shared(host)
    game.holders["german"].post(f"{game.url}/keys", json={"take": True})
    assert host.client.get(f"{game.url}/file").status_code == 200
    assert host.client.get("/_api/games").status_code == 403
    cookie = host.post("/_api/keys", json={}, headers={"origin": PUBLIC}).headers["set-cookie"]
    assert all(flag in cookie for flag in ("HttpOnly", "Secure", "SameSite=lax"))


def test_a_referee_record_is_shared_with_a_tablet(host):
    id, other = (host.post("/_api/referee", json={"game": "konigsberg"}).json()["id"] for _ in range(2))
    shared, url = holders(host, f"referee/{id}"), f"/_api/referee/{id}"
    step = {"revision": 0, "action": {"do": "move", "way": "next"}}
    assert shared["spectator"].post(url, json=step).status_code == 403
    assert shared["tablet"].post(url, json=step).status_code == 200
    assert shared["spectator"].get(url).json()["revision"] == 1
    assert shared["tablet"].request("DELETE", url).status_code == 403
    assert let_in(shared["tablet"], other, "german") == set()
    # All that the record's own page asks for, but for the host's printed table.
    own = {f"{m} {u}" for m, u in every_route(host.client.app, id, "") if f"/referee/{id}" in u}
    assert own - let_in(shared["tablet"], id, "german") == {
        f"DELETE {url}",
        f"GET {url}/printed",
        f"POST {url}/printed",
    }


def test_the_public_address_is_the_only_other_name_and_origin(host):
    for headers, status in [
        ({"host": "games.example", "origin": PUBLIC}, 200),
        ({"origin": PUBLIC}, 200),
        ({"host": "games.example", "origin": "https://elsewhere.example"}, 403),
        ({"host": "elsewhere.example"}, 403),
    ]:
        assert host.get("/_api/games", headers=headers).status_code == status


@pytest.mark.parametrize("url", ["games.example", "https://games.example/a?b", "ftp://games.example"])
def test_an_address_that_links_cannot_begin_with_is_refused(tmp_path, url):
    with pytest.raises(HexfrontError, match="--url takes an address"):
        serve("127.0.0.1", 0, tmp_path, False, Sharing(url))


def test_each_link_has_its_own_rate_limit(host, monkeypatch):
    game, now = Shared(host), [time.monotonic()]
    monkeypatch.setattr(access, "REQUESTS_AT_ONCE", 3)
    monkeypatch.setattr(access, "time", type("Clock", (), {"monotonic": lambda: now[0]}))
    assert [game.get("german", "talk").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert game.get("soviet", "talk").status_code == 200
    assert game.deal("german", "hand", player="human").status_code == 200
    now[0] += 1.5 / access.REQUESTS_A_SECOND
    assert [game.get("german", "talk").status_code for _ in range(2)] == [200, 429]
