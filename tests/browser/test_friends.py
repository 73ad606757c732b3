"""Two people and a spectator, each in a browser of their own, at a server that shares its games."""

import re

import httpx2
import pytest
from playwright.sync_api import expect

from hexfront.record import savefile
from hexfront.record.verify import verify
from tests.browser.links import take_seat
from tests.browser.table import Table, options
from tests.server.friends import PUBLIC, Holder, Shared, holders, host_of
from tests.server.process import Server, host_key

pytestmark = pytest.mark.browser
MARKUP = "<img src=x onerror=alert(1)>"
# With the server's fixed secret, it makes the dice the same in every run.
FIXED_CONTRIBUTION = """{
    const random = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = (bytes) => new Error().stack.includes("lobby") ? bytes.fill(7) : random(bytes);
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("data"), "--url", PUBLIC)
    yield running
    assert "Traceback" not in (errors := running.kill()), errors


def link(page, role):
    """Without its public beginning, so that it leads to the test's own server."""
    return page.input_value(f".links [data-role={role}] input").removeprefix(PUBLIC)


def as_host(page, server):
    page.goto(f"/#{host_key(server.data)}")
    page.wait_for_selector("#scenarios form")
    assert "#" not in page.url


def join(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join as").click()


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, 'hidden', { value, configurable: true });
            document.dispatchEvent(new Event('visibilitychange'));
        }""",
        hidden,
    )


def to_act(tables):
    """The table whose player must decide, once its page has caught up; None at the end."""
    page = tables["soviet"].page
    url = f"/_api/games/{page.url.rpartition('/')[2]}"
    if side := page.request.get(url).json()["to_act"]:
        latest = tables[side].page.request.get(f"{url}/{side}/view").json()["version"]
        for _ in range(400):
            mode, version = tables[side].read("[s.mode, s.version]")
            if (mode, version) == ("orders", latest):
                return tables[side]
            if mode == "watching":
                tables[side].page.keyboard.press("s")
            page.wait_for_timeout(50)
        raise AssertionError(f"The {side} page never offers the decision")
    return None


def play_on(tables, until=lambda choice: False):
    while (table := to_act(tables)) and not until(choice := table.read("s.choice")):
        option, version = (options(choice, "primary") or options(choice))[0], table.read("s.version")
        if "unit" in option:
            table.click_unit(option["unit"])
        elif "hex" in option:
            table.click_hex(option["hex"])
        else:
            table.press(option["label"])
        table.wait_for("orders", "watching", "over")
        assert table.read("s.version") > version
    return table


@pytest.mark.journey
def test_two_browsers_play_a_game_to_its_end(open_page, server, tmp_path, pytestconfig):
    host, friend = (
        open_page(host=False, reduced_motion="reduce"),
        open_page(host=False, reduced_motion="reduce"),
    )
    for page in (host, friend):
        page.add_init_script(FIXED_CONTRIBUTION)
    as_host(host, server)
    form = host.get_by_role("form", name="Gumbinnen")
    form.get_by_label("Against").select_option("friend")
    form.get_by_role("button", name="Start").click()
    join(host, "Host")
    invitation = link(host, "german")
    friend.goto(invitation)
    join(friend, MARKUP)
    friend.wait_for_selector("#map")
    tables = {"soviet": Table(host), "german": Table(friend)}
    expect(host).to_have_title(re.compile("^Your move"))
    expect(friend).to_have_title(re.compile("^Soviet to move"))

    # Chat and notes stay text, and typing gives no command.
    for page in (host, friend):
        page.click("#chat-tab")
    friend.get_by_label("Message").press_sequentially("cup?")
    friend.keyboard.press("Enter")
    expect(host.locator("#chat .chat")).to_have_text(f"{MARKUP}: cup?")
    friend.click("#add-note")
    friend.click("#map")
    friend.get_by_role("textbox", name="Note").fill(MARKUP)
    friend.get_by_label("Show it to my opponent").check()
    friend.keyboard.press("Enter")
    expect(host.locator("#notes")).to_have_text(f"{MARKUP}: {MARKUP}")

    # A move appears on the other map, and is taken back by consent.
    mover = play_on(
        tables, lambda choice: choice["decision"]["kind"] == "movement" and options(choice, "unit")
    )
    (other,) = (table for table in tables.values() if table is not mover)
    pick = options(mover.read("s.choice"), "unit")[0]
    unit = pick["unit"]
    home = mover.hex_of(unit)
    mover.take(pick)
    move = options(mover.read("s.choice"), "hex")[0]
    mover.take(move)
    other.page.keyboard.press("s")
    expect(other.page.locator("#log .move").last).to_contain_text(move["hex"])
    mover.page.get_by_role("button", name="Take back", exact=True).click()
    other.page.get_by_role("button", name="Accept").click()
    for table in tables.values():
        expect(table.page.locator("#log .move")).to_have_count(0)
        assert table.hex_of(unit) == home

    # Both pages find a restarted server by themselves.
    assert "Traceback" not in server.kill()
    expect(friend.locator("#prompt")).to_contain_text("Trying again")
    server.start()
    for page in (host, friend):
        expect(page.locator("#prompt")).not_to_contain_text("Trying again")

    if not pytestconfig.getoption("soak"):
        # For speed, the pages only watch until the last turn's Command Phase.
        with httpx2.Client(base_url=server.url, timeout=60, trust_env=False) as client:
            game = Shared(host_of(client, server.data), host.url.rpartition("/")[2], join=False)
            game.holders["german"] = Holder(client, invitation.partition("#")[2])
            # Whatever the dice, a turn has a Movement Segment; it may have no combat.
            game.play_until(lambda s: s.scene["turn"] == s.scene["turns"] and s.kind == "movement")
    play_on(tables)
    for page in (host, friend):
        page.keyboard.press("s")
        expect(page).to_have_title(re.compile("Game over"))
        page.wait_for_selector("dialog.victory")
    with friend.expect_download() as download:
        friend.locator("dialog.victory").get_by_role("link", name="Download").click()
    download.value.save_as(tmp_path / "game.hexfront")
    match = savefile.load(tmp_path / "game.hexfront")
    assert match.state.result.rule
    assert set(match.dice.contributions.values()) == {"07" * 16}
    assert verify(match).rerun == match.number

    # The check of the dice outlasts the page's own storage, and says so when it cannot be made.
    for lose, verdict in [
        (lambda: None, "These agree with what this browser noted"),
        (lambda: friend.evaluate("localStorage.clear()"), "These agree with what this browser noted"),
        (lambda: friend.context.clear_cookies(name="hexfront-dice"), "Not checked"),
    ]:
        lose()
        friend.keyboard.press("Escape")
        friend.click("#dice")
        expect(friend.get_by_role("dialog", name="Dice")).to_contain_text(verdict)


@pytest.mark.journey
def test_a_player_who_was_away_is_shown_the_moves(open_page, server):
    with httpx2.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        game = Shared(host_of(client, server.data))
        page = open_page(host=False, reduced_motion="reduce")
        take_seat(page, game, "german")
        table = Table(page)
        table.wait_for("watching")
        set_hidden(page, True)
        game.play_until(lambda seat: seat.side == "german")
        expect(page).to_have_title(re.compile("^Your move"))
        assert table.read("s.number") < table.read("s.heard.latest")
        set_hidden(page, False)
        page.wait_for_selector("#bulletin .die")
        assert table.settled()

        game.deal("german", "hand", player="random")
        page.get_by_role("button", name="Take the seat back").click()
        holders(game.host, f"games/{game.id}", reissue="german")
        expect(page.locator("#prompt")).to_contain_text("issued a new one")
        page.reload()
        expect(page.locator("#refusal")).to_contain_text("issued a new one")


@pytest.mark.journey
def test_a_spectator_watches_and_a_tablet_keeps_a_record(open_page, server):
    with httpx2.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        game = Shared(host_of(client, server.data), options=["fog"])
        guest = open_page(host=False, reduced_motion="reduce")
        guest.goto(f"/games/{game.id}#{game.holders['spectator'].key}")
        expect(guest.locator("#prompt")).to_have_text("Waiting for soviet player (Soviet)…")
        game.seat("soviet").act("roll")
        expect(guest.locator("#log")).to_contain_text("barrage")
        game.deal("soviet", "resign")
        expect(guest.locator("dialog.victory")).to_contain_text("The Soviet player resigns.")
        id = game.host.post("/_api/referee", json={"game": "konigsberg"}).json()["id"]
        host = open_page(host=False)
        host.goto(f"/referee/{id}#{game.host.key}")
        host.get_by_role("button", name="Record", exact=True).click()
        host.get_by_role("button", name="Share").click()
        guest.goto(link(host, "tablet"))
        guest.locator("#next:enabled").click()
        guest.wait_for_selector("#referee[data-revision='1']")
        guest.goto("/referee")
        expect(guest.locator("h1")).to_have_text("This page is the host's")


@pytest.mark.journey
def test_a_guest_takes_their_games_to_a_phone_and_agrees_to_a_draw_there(open_page, server):
    with httpx2.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        game = Shared(host_of(client, server.data), days=3)
        desk, phone = open_page(host=False), open_page(host=False, viewport={"width": 390, "height": 780})
        take_seat(desk, game, "german")
        expect(desk.locator("#waiting")).to_contain_text("Their time runs out in 3 days")
        desk.get_by_role("link", name="Be told when it is your move").click()
        desk.get_by_role("button", name="Show my link").click()
        game.deal("soviet", "draw")
        phone.goto(desk.input_value(".links input").removeprefix(PUBLIC))
        phone.get_by_role("button", name="These are my games").click()
        expect(phone.locator("#games .waits")).to_contain_text("soviet player has a proposal for you")
        phone.get_by_role("link", name="Play").click()
        phone.get_by_role("button", name="Accept").click()
        phone.get_by_role("button", name="Agree to a draw").click()
        expect(phone.locator("dialog.victory")).to_contain_text("The players agree to a draw.")


@pytest.mark.journey
def test_a_teammate_is_invited_and_the_move_goes_with_the_command(open_page):
    host, anna = open_page(), open_page(host=False)
    chief = Table.start(host, opponent="friend", seed=None)
    join(host, "Ivan")
    host.get_by_role("button", name="Let the computer take the other side").click()
    host.get_by_role("button", name="random").click()
    chief.settled()
    host.keyboard.press("b")
    host.get_by_role("button", name="Team").click()
    anna.goto(link(host, "'soviet.2'"))
    host.keyboard.press("Escape")
    anna.get_by_label("Your name").fill(MARKUP)
    anna.get_by_role("button", name="Join the Soviet side").click()
    expect(anna.locator("#prompt")).to_have_text("Waiting for Ivan…")
    expect(host.locator("#forces")).to_contain_text("all of mine")
    host.get_by_role("button", name="3rd Belorussian Front: Me").click()
    host.locator("dialog").get_by_role("button", name=MARKUP).click()
    expect(host.locator("#prompt")).to_have_text(f"Waiting for {MARKUP}…")
    assert Table(anna).settled()["decision"]["kind"] == "barrage-roll"
