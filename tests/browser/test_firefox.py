"""Firefox at a server that is behind Caddy, under a path."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import launch_firefox, unless_cut_off
from tests.browser.test_friends import join
from tests.server.caddy import behind_caddy
from tests.server.process import host_key

pytestmark = [
    pytest.mark.browser,
    pytest.mark.journey,
    pytest.mark.skipif("not config.getoption('soak')", reason="They are among the server's long tests"),
]


@pytest.fixture
def visit(playwright, tmp_path):
    """Opens an address, by default the host's, in a browser of its own. Nothing may be missing or fail."""
    faults = []
    with behind_caddy(tmp_path / "data") as server, launch_firefox(playwright, tmp_path) as firefox:

        def open_page(url=None):
            # Caddy's own authority is in no store of trust.
            page = firefox.new_page(ignore_https_errors=True)
            page.on("pageerror", lambda error: faults.extend(unless_cut_off(error)))
            page.on("response", lambda reply: reply.status == 404 and faults.append(reply.url))
            page.goto(url or f"{server.public}/#{host_key(server.data)}", wait_until="commit")
            return page

        yield open_page
    assert faults == []


def start(page, opponent):
    form = page.get_by_role("form", name="Gumbinnen")
    form.get_by_label("Against").select_option(opponent)
    form.get_by_role("button", name="Start").click()


def roll(page):
    page.locator("#buttons").get_by_role("button", name="Roll").click()


def test_a_game_is_started_and_an_order_given(visit):
    start(host := visit(), "human")
    roll(host)
    expect(host.locator("#log")).to_contain_text("for its barrage")


def test_a_friend_joins_by_the_link_and_the_other_pages_open(visit):
    start(host := visit(), "friend")
    join(host, "Host")
    expect(host.get_by_role("img", name="QR code").first).to_be_visible()
    join(friend := visit(host.input_value(".links [data-role=german] input")), "Friend")
    friend.wait_for_selector("#map")
    roll(host)
    expect(friend.locator("#log")).to_contain_text("for its barrage")

    host.get_by_role("link", name="Your games").click()
    host.select_option("#bring-copy", "konigsberg-gumbinnen")
    expect(host.locator("#verdict")).to_contain_text("ready to play")
    host.get_by_role("link", name="Your games").click()
    host.get_by_role("link", name="Open the referee").click()
    host.locator("#games").get_by_role("button").first.click()
    host.get_by_role("button", name="Start").click()
    host.wait_for_selector("#referee[data-revision='0']")
