"""Getting in, taking a seat, and starting and opening games from the home page."""

import pytest
from playwright.sync_api import expect

from tests.browser.links import link_to, take_seat
from tests.conformance.store_saves import SAVES
from tests.server.friends import Shared, host_of
from tests.server.process import host_key
from tests.server.seat import start

pytestmark = pytest.mark.browser
SMALL = {"reduced_motion": "reduce", "viewport": {"width": 900, "height": 500}}


def test_a_link_asks_before_it_seats_and_a_second_seat_is_told_to_both(open_page, server):
    with server.client() as client:
        game = Shared(host_of(client, server.data), options=["fog"])
        host, friend = open_page(**SMALL), open_page(host=False, **SMALL)
        take_seat(friend, game, "german")
        host.goto(link_to(game, "german"))
        expect(host.locator("#offer")).to_contain_text("You play Soviet in this game")
        host.get_by_role("link", name="Go to my own seat").click()
        expect(host.locator("#seat")).to_contain_text("Soviet")
        assert len(game.said("german")) == 2

        take_seat(host, game, "german")
        for page in (host, friend):
            expect(page.locator("#banner")).to_contain_text("The host's browser holds both seats")
        friend.get_by_role("button", name="Dismiss").click()
        expect(friend.locator("#banner")).to_be_hidden()
        host.click("#chat-tab")
        with host.expect_download() as download:
            host.get_by_role("button", name="Download").click()
        assert download.value.suggested_filename.endswith("-german.zip")
        host.goto(f"/games/{game.id}")
        expect(host.locator("#seat")).to_contain_text("Soviet")


def test_the_home_page_lets_the_host_in_starts_one_game_and_guesses_no_side(open_page, server):
    page = open_page(host=False, **SMALL)
    page.goto("/")
    expect(page.locator("h1")).to_have_text("This page is the host's")
    # The second time the browser has the key already, as at every later start.
    for _ in range(2):
        page.goto("about:blank")
        page.goto(f"/#{host_key(server.data)}")
        page.wait_for_selector("#scenarios form")
        assert "#" not in page.url

    page.set_input_files("#upload", SAVES / "format-1" / "konigsberg.retreat.hexfront")
    page.get_by_role("button", name="Open the file").click()
    expect(page.locator("dialog [name=side]:invalid")).to_be_focused()
    page.get_by_role("button", name="Cancel").click()

    expect(page.locator(".outdated")).to_have_count(0)

    # The second click comes when the game has been made, while its page is loading.
    before = len(page.request.get("/_api/games").json())
    page.route("**/games/*", lambda route: route.fulfill(status=204))
    form = page.get_by_role("form", name="Gumbinnen")
    form.get_by_label("Against").select_option("human")
    # By its handle, since a locator would wait for the page that never comes.
    start = form.get_by_role("button", name="Start").element_handle()
    with page.expect_request("**/games/*"):
        start.click(no_wait_after=True)
    assert start.evaluate("button => { button.click(); return button.disabled; }")
    assert len(page.request.get("/_api/games").json()) == before + 1

    page.add_init_script("delete AbortSignal.any")
    page.reload()
    expect(page.locator(".outdated")).to_contain_text("too old")


def test_six_waiting_tabs_leave_the_browser_a_connection_and_all_hear_the_news(page, server):
    # Each tab runs the table's own requests, without the weight of its map.
    wait = """async (id) => {
        history.replaceState(null, "", `/games/${id}`);
        const { fetchForSeat } = await import("/_web/table/session/api.js");
        const { askForNews } = await import("/_web/table/session/news.js");
        (await import("/_web/table/state.js")).state.seat = "soviet";
        const { version, number } = await fetchForSeat("view");
        (async () => {
            while ((await askForNews({ version, number }, new AbortController().signal)).version === version);
            document.title = "heard";
        })();
    }"""
    with server.client() as client:
        tabs = {start(client): page.context.new_page() for _ in range(6)}
        for game, tab in tabs.items():
            tab.goto("/referee/sheet/konigsberg")
            tab.evaluate(wait, game)
        # A browser has six connections to a server, among which WebSockets do not count.
        page.goto("/referee", timeout=10_000)
        order = {"version": 0, "request": "roll", "give": {"order": "act", "actions": ["roll"]}}
        for game in tabs:
            client.post(f"/_api/games/{game}/soviet/orders", json=order)
        for tab in tabs.values():
            expect(tab).to_have_title("heard")
