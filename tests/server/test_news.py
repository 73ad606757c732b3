"""The WebSocket that carries a game's news is guarded as every request is."""

import time

import pytest
from fastapi import WebSocketDisconnect
from fastapi.testclient import TestClient

from hexfront.server import access, sockets
from hexfront.server.app import create_app
from hexfront.server.routes import seats
from tests.server.friends import PUBLIC, Holder, Shared, host_of
from tests.server.news import ask_once, listening, place
from tests.server.seat import start

AT_ONCE = {"version": 0, "number": 0, "wait": False}


@pytest.fixture
def game(host):
    return Shared(host)


def opens(client, path, headers=None):
    try:
        with listening(client, path, headers):
            return True
    except WebSocketDisconnect:
        return False


def test_only_the_servers_own_pages_open_one_and_only_where_it_is_declared(host, game):
    news = f"{game.url}/soviet/news"
    assert opens(host, news, {"origin": PUBLIC})
    assert not opens(host, news, {"origin": "https://elsewhere.example"})
    assert not opens(host, news, {"origin": "null"})
    assert not opens(host, news, {"host": "elsewhere.example"})
    assert not opens(host, f"{game.url}/soviet/view")
    assert not opens(host, "/_web/common/base.css")


def test_none_opens_unencrypted_beyond_the_local_network(tmp_path):
    app = create_app(tmp_path, "0.0.0.0", "http://192.168.1.2:8045")
    with TestClient(app, "http://localhost") as own:
        news = f"/_api/games/{start(host_of(own, tmp_path))}/soviet/news"
        for sender, called, is_opened in [
            ("192.168.1.7", "http://192.168.1.2", True),
            ("203.0.113.9", "http://192.168.1.2", False),
            ("192.168.1.1", "http://198.51.100.2", False),
            ("203.0.113.9", "https://198.51.100.2", True),
        ]:
            assert opens(TestClient(app, called, client=(sender, 1)), news) == is_opened, (sender, called)


def test_a_cookie_serves_for_a_key_but_a_links_key_outranks_the_hosts_cookie(host, game):
    def status(key, side):
        return ask_once(Holder(host.client, key), f"{game.url}/{side}/news", **AT_ONCE).status_code

    assert status("", "soviet") == 403
    host.post("/_api/keys", json={})
    assert status("", "soviet") == 200
    assert [status(key, "soviet") for key in (game.holders["spectator"].key, "0" * 32, "ü")] == [403] * 3


@pytest.mark.parametrize("text", ["{", "[]", '{"serial": 1}', '{"serial": 1, "version": "x", "number": 0}'])
def test_a_malformed_question_is_refused_and_ends_it(host, game, text):
    with listening(host, f"{game.url}/soviet/news") as listener:
        listener.send(text)
        assert "malformed" in listener.hear().json()["error"]
        with pytest.raises(WebSocketDisconnect):
            listener.receive()


def test_it_is_closed_on_one_who_shows_no_key(host, game, monkeypatch):
    monkeypatch.setattr(sockets, "SECONDS_TO_ASK", 0.01)
    with listening(host.client, f"{game.url}/soviet/news") as listener:
        listener.send("")
        with pytest.raises(WebSocketDisconnect):
            listener.receive()


def test_questions_count_against_the_links_limit(game, monkeypatch):
    now = time.monotonic()
    monkeypatch.setattr(access, "REQUESTS_AT_ONCE", 2)
    monkeypatch.setattr(access, "time", type("Clock", (), {"monotonic": lambda: now}))
    with listening(game.holders["german"], f"{game.url}/german/news") as listener:
        heard = [listener.ask(**AT_ONCE) or listener.hear().status_code for _ in range(3)]
    assert heard == [200, 200, 429]


def test_a_withdrawn_question_is_not_answered_and_a_quiet_game_says_so(game, monkeypatch):
    soviet, at = game.seat("soviet"), place(game.seat("german").update)
    with listening(game.holders["german"], f"{game.url}/german/news") as listener:
        listener.ask(**at)
        listener.send("")
        monkeypatch.setattr(seats, "WAIT_SECONDS", 0.01)
        listener.ask(**at)
        assert listener.hear().json()["frames"] == []
        soviet.act("roll")
        listener.ask(**at)
        assert listener.hear().json()["number"] == 1


def test_one_who_waits_at_a_game_that_is_deleted_is_told(client):
    id = start(client)
    with listening(client, f"/_api/games/{id}/soviet/news") as listener:
        listener.ask(version=0, number=0)
        client.delete(f"/_api/games/{id}")
        if (reply := listener.hear()).status_code == 200:
            listener.ask(**place(reply.json()))
            reply = listener.hear()
    assert reply.status_code == 404
