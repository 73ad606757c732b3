"""Hosting beyond this machine. Every connection here stays on loopback: other addresses are only claimed."""

import os
import re
import shlex
import sys

import httpx2
import pytest
import segno
from fastapi.testclient import TestClient
from websockets import InvalidStatus

from hexfront.errors import HexfrontError
from hexfront.server import front
from hexfront.server.addresses import network_name, public_url
from hexfront.server.app import create_app
from tests.cli.command import hexfront
from tests.manual import ROOT
from tests.server.caddy import behind_caddy, connect
from tests.server.friends import Shared, host_of, move_a_unit
from tests.server.news import listening, place
from tests.server.process import Server
from tests.test_docs import parsed

ICON = "/_web/common/icon.svg"
FROM_AFAR = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "http"}
# As the source of Tailscale 1.103 and of cloudflared 2026.8.2 has them.
FUNNEL_SAYS = """Available on the internet:

https://study.tail1234.ts.net/
|-- proxy $2

Press Ctrl+C to exit."""
CLOUDFLARED_SAYS = """2031-03-01T12:00:00Z INF Terms of Use (https://www.cloudflare.com/website-terms/)
2031-03-01T12:00:00Z INF Requesting new quick Tunnel on trycloudflare.com...
2031-03-01T12:00:02Z INF |  Your quick Tunnel has been created! Visit it at:  |
2031-03-01T12:00:02Z INF |  https://a-b.trycloudflare.com                     |"""


def test_plain_http_is_answered_on_the_local_network_alone(tmp_path):
    app = create_app(tmp_path, "0.0.0.0", "http://192.168.1.2:8045")
    with TestClient(app):
        for sender, called, status in [
            ("192.168.1.7", "http://192.168.1.2", 200),
            ("::ffff:10.0.0.7", "http://10.0.0.2", 200),
            ("fd00::7", "http://192.168.1.2", 200),
            ("203.0.113.9", "http://192.168.1.2", 403),
            ("::ffff:203.0.113.9", "http://192.168.1.2", 403),
            ("2001:db8::9", "http://192.168.1.2", 403),
            ("100.64.0.9", "http://192.168.1.2", 403),
            ("192.168.1.1", "http://198.51.100.2", 403),  # through a router's forwarded port
            ("203.0.113.9", "https://198.51.100.2", 200),
        ]:
            host = host_of(TestClient(app, called, client=(sender, 1)), tmp_path)
            page, games = host.get("/"), host.get("/_api/games")
            assert (page.status_code, games.status_code) == (status, status), (sender, called)
            assert ('type="module"' in page.text, "Plain HTTP" in page.text) == (status == 200, status == 403)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--url http://games.example.org", "unencrypted"),
        ("--url http://203.0.113.9:8045", "unencrypted"),
        ("--url https://games.example.org:99999", "--url takes"),
        ("--url https://games.example.org/a/../b", "--url takes"),
        ("--caddy", "--caddy needs the address"),
        ("--tunnel tailscale --url https://games.example.org", "leave out --url"),
        ("--proxy everyone", "--proxy takes a number"),
        ("--proxy 0.0.0.0/0", "would let anyone"),
        ("--tunnel cloudflare", "no program cloudflared"),
    ],
)
def test_what_is_unsafe_or_unclear_stops_the_start(tmp_path, monkeypatch, options, words):
    monkeypatch.setenv("PATH", str(tmp_path))
    ran = hexfront("serve", "--no-browser", "--port", 0, "--data", tmp_path, *options.split())
    assert (ran.code, words in ran.err) == (1, True), ran.err


def test_a_plain_link_never_names_an_address_on_the_internet(monkeypatch):
    assert public_url("HTTP://Study.local:80/Games/") == "http://study.local/Games"
    with pytest.raises(HexfrontError, match="not on a local network"):
        network_name("203.0.113.9")
    adapter = type("Adapter", (), {"ips": [type("Address", (), {"ip": "203.0.113.9"})]})
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    assert network_name("0.0.0.0").endswith(".local")


def test_forwarded_headers_from_a_proxy_that_was_not_named_are_ignored(tmp_path, monkeypatch):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "*")
    server = Server(tmp_path, "--proxy", "127.0.0.2")
    try:
        with server.client() as client:
            assert client.get(ICON, headers=FROM_AFAR).status_code == 200
            claim = {"Host": "203.0.113.9", "X-Forwarded-Proto": "https"}
            assert client.get(ICON, headers=claim).status_code == 403
    finally:
        server.kill()


def test_a_game_through_caddy_under_a_path(tmp_path):
    with (
        behind_caddy(tmp_path) as server,
        httpx2.Client(base_url=server.public, verify=server.trust, trust_env=False, timeout=120) as client,
    ):
        host = host_of(client, tmp_path)
        game = Shared(host, join=False)
        invitation = host.post(f"/_api/links/games/{game.id}", json={}).json()["links"][0]
        link = f"{server.public}/games/{game.id}#{game.holders['german'].key}"
        assert invitation["url"] == link
        assert invitation["qr"] == segno.make_qr(link, error="m").svg_data_uri(scale=4, light="#fff")

        door = client.get(link)
        addresses = re.findall(r'(?:href|src)="(/[^"]*\.\w+)"', door.text)
        assert {client.get(door.url.join(address)).status_code for address in addresses} == {200}
        for side in game.sides:
            game.join(side)
        kept = game.holders["german"].post(
            f"{game.url}/keys", json={"take": True}, headers={"Origin": str(door.url.join("/"))[:-1]}
        )
        assert all(
            "Secure" in cookie and "Path=/our/games/" in cookie
            for cookie in kept.headers.get_list("set-cookie")
        )
        assert client.get(link).status_code == 200

        seat = game.ready_to_move()
        watcher = game.seat("spectator")
        news, origin = f"{watcher.url}/news", str(door.url.join("/"))[:-1]
        with listening(watcher.client, news, ssl=server.trust, origin=origin) as listener:
            listener.ask(**place(watcher.update))
            move_a_unit(seat)
            assert watcher.receive(listener.hear().json())["frames"]
        # What happens while it has no socket comes on the next.
        move_a_unit(seat)
        with listening(watcher.client, news, ssl=server.trust, origin=origin) as listener:
            listener.ask(**place(watcher.update))
            watcher.receive(listener.hear().json())
        afresh = game.seat("spectator")
        assert (watcher.scene, watcher.log) == (afresh.scene, afresh.log)
        with listening(client, news, ssl=server.trust) as keyless:
            keyless.ask(**place(watcher.update))
            assert keyless.hear().status_code == 403
        foreign = listening(host, news, ssl=server.trust, origin="https://elsewhere.example")
        with pytest.raises(InvalidStatus, match="403"), foreign:
            pass

        # Caddy is the named proxy, and puts its own word in place of a visitor's.
        assert client.get(ICON, headers=FROM_AFAR).status_code == 200
        with server.client() as direct:
            assert direct.get(f"/our/games{ICON}", headers=FROM_AFAR).status_code == 403
            assert "under /our/games/" in direct.get("/").text
            exposed = listening(direct, f"/our/games{news}", FROM_AFAR)
            with pytest.raises(InvalidStatus, match="403"), exposed:
                pass
    with pytest.raises(ConnectionRefusedError):
        connect(server.public, server.trust)


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Makes the only program of a name that can be found."""
    if sys.platform == "win32":
        pytest.skip("It is a shell script")
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setitem(front._MAC_APPS, "tailscale", str(folder / "the-app"))

    def write(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)

    return write


def test_links_begin_with_the_tunnels_address_and_the_server_ends_with_it(tmp_path, stand_in):
    os.mkfifo(end := tmp_path / "end")
    stand_in("tailscale", f'echo "$@"; echo "{FUNNEL_SAYS}"; read word < {end}; exit 3')
    server = Server(tmp_path, "--tunnel", "tailscale")
    try:
        with server.client() as client:
            game = client.post(
                "/_api/games",
                json={"scenario": "konigsberg-gumbinnen", "side": "soviet", "opponent": "friend"},
            )
            links = client.post(f"/_api/links/games/{game.json()['id']}", json={}).json()["links"]
            # Both programs keep the Host. Cloudflare adds the visitor after whatever the visitor claims.
            passed_on = {"Host": "study.tail1234.ts.net", "X-Forwarded-For": "192.168.1.7,203.0.113.9"}
            for scheme, status in (("https", 200), ("http", 403)):
                headers = passed_on | {"X-Forwarded-Proto": scheme}
                assert client.get(ICON, headers=headers).status_code == status
    finally:
        end.write_text("now\n")
        status, errors = server.wait(), server.kill()
    assert links[0]["url"].startswith("https://study.tail1234.ts.net/games/")
    assert (status, f"tailscale: funnel {server.url}" in errors) == (1, True)
    assert "tailscale has stopped, with status 3" in errors


def test_a_tunnels_address_is_told_from_the_others_that_it_prints(stand_in, capsys):
    stand_in("cloudflared", "echo 'failed to reach https://api.trycloudflare.com/tunnel'; exit 1")
    with pytest.raises(HexfrontError, match="stopped with status 1"), front.tunnel("cloudflare", "own"):
        pass
    assert "failed to reach" in capsys.readouterr().err
    stand_in("cloudflared", f'echo "{CLOUDFLARED_SAYS}"')
    with front.tunnel("cloudflare", "own") as tunnel:
        assert tunnel.said == "https://a-b.trycloudflare.com"
    assert not capsys.readouterr().err


def test_cloudflared_publishes_the_server_whatever_the_hosts_own_settings(stand_in):
    stand_in("cloudflared", f'echo "{CLOUDFLARED_SAYS}"')
    with front.tunnel("cloudflare", "own") as tunnel:
        given = " ".join(tunnel.process.args[1:])
    assert re.fullmatch("tunnel .* --url own", given)
    for option in ("--config=", "--loglevel info", "--protocol auto", "--grace-period 1s"):
        assert f" {option} " in given


def test_tailscale_is_found_in_a_macs_app(stand_in):
    with pytest.raises(HexfrontError, match="no program tailscale"), front.tunnel("tailscale", "own"):
        pass
    stand_in("the-app", f'[ "$TAILSCALE_BE_CLI" = 1 ] && echo "{FUNNEL_SAYS}"')
    with front.tunnel("tailscale", "own") as tunnel:
        assert tunnel.said == "https://study.tail1234.ts.net"


def test_the_compose_file_and_the_unit_give_options_that_exist():
    compose, unit = (
        (ROOT / "deploy" / name).read_text("utf-8") for name in ("compose.yaml", "hexfront.service")
    )
    listed = re.findall(r'"(.*?)"', re.search(r"command: (.*)", compose)[1])
    for words in (listed, shlex.split(re.search(r"ExecStart=\S+ (.*)", unit)[1])):
        given = parsed(words)
        assert (given["caddy"], given["host"], "HEXFRONT_URL" in given["url"]) == (True, "127.0.0.1", True)


def test_docker_is_sent_what_the_image_copies_and_no_more():
    copied = re.findall(r"^COPY (.*) \S+$", (ROOT / "deploy/Dockerfile").read_text("utf-8"), re.MULTILINE)
    rules = re.findall(r"^[^#\n].*", (ROOT / ".dockerignore").read_text("utf-8"), re.MULTILINE)
    let_in = [rule[1:] for rule in rules if rule.startswith("!")]
    assert (rules[0], let_in) == ("*", " ".join(copied).split())
    assert all((ROOT / name).exists() for name in let_in)


def test_no_page_writes_an_address_without_the_servers_path():
    bare = re.compile(r"""\b(href|src|action)(=|: | = )["`]/|location\.assign\(["`]/|fetch\(["`]/""")
    pages = [*(ROOT / "src/hexfront/server").rglob("*.html"), *(ROOT / "src/hexfront/web").rglob("*.js")]
    assert [page.name for page in pages if bare.search(page.read_text("utf-8"))] == []
