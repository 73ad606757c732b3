"""Chromium or Firefox, and a real server for it. A console error or a server traceback fails the test."""

import re
import shutil
from unittest import mock

import pytest
from playwright.sync_api import Locator, expect, sync_playwright

from hexfront.session.play import planner
from tests.server.process import Server, let_in

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# It looks up no name but localhost, so it fetches nothing for itself.
FIREFOX_QUIET = {
    "network.dns.disabled": True,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "dom.ipc.processPrelaunch.enabled": False,
}
expect.set_options(timeout=20_000)


def launch_firefox(playwright, downloads):
    """The one that is installed, through WebDriver BiDi."""
    if not (found := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not installed")
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=found,
        downloads_path=downloads,
        firefox_user_prefs=FIREFOX_QUIET,
    )


def unless_cut_off(error):
    """Firefox reports a WebSocket that is lost, which the pages handle, as if a script had failed."""
    return (
        []
        if re.search(r"connection to (the server at )?wss?://", error.message)
        else [error.stack or error.message]
    )


def launch(playwright):
    """The headless shell builds no window round each page. With none installed, it is Playwright's own."""
    found = filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser")))
    return playwright.chromium.launch(executable_path=next(found, None), args=QUIET)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session")
def browser(playwright, downloads, pytestconfig):
    if not pytestconfig.getoption("firefox"):
        with launch(playwright) as chromium:
            yield chromium
        return
    # Playwright cannot send it a touch.
    with launch_firefox(playwright, downloads) as firefox, mock.patch.object(Locator, "tap", Locator.click):
        yield firefox


@pytest.fixture
def download(browser, downloads, tmp_path):
    """Clicks a button whose script hands over a file, and gives the file."""

    def click(button):
        if browser.browser_type.name == "chromium":
            with button.page.expect_download() as started:
                button.click()
            started.value.save_as(saved := tmp_path / started.value.suggested_filename)
            return saved
        # Playwright hears nothing of such a file from Firefox, which saves it all the same.
        before = set(downloads.iterdir())
        button.click()
        for _ in range(200):
            button.page.wait_for_timeout(100)
            new = set(downloads.iterdir()) - before
            if len(new) == 1 and (saved := new.pop()).suffix != ".part" and saved.stat().st_size:
                return saved
        raise AssertionError("No file was saved")

    return click


@pytest.fixture(scope="session")
def lasting_server(tmp_path_factory):
    """One for all the tests, since each new one loads Numba and draws its maps again."""
    planner.prepare()  # on a new install, compiling takes longer than a page is waited for
    running = Server(tmp_path_factory.mktemp("data"))
    yield running
    assert "Traceback" not in (errors := running.kill()), errors


@pytest.fixture
def server(lasting_server):
    """With no games or drafts: no test leans on another's, and the computer plays on in none."""
    yield lasting_server
    with lasting_server.client() as host:
        games, drafts = host.get("/_api/games").json(), host.get("/_api/drafts").json()["drafts"]
        for kind, kept in (("games", games), ("drafts", drafts)):
            for each in kept:
                host.delete(f"/_api/{kind}/{each['id']}").raise_for_status()


@pytest.fixture
def open_page(browser, server):
    """Makes pages, each in a browser context of its own, given Playwright's context options.

    The context is the host's, unless `host` is False.
    """
    contexts, errors = [], []

    def on_console(message):
        # Chromium itself logs every refusal (4xx) and lost connection, which the pages handle.
        # A 403 for a page is the door at which a link's key is handed in.
        handled = "status of 4" in message.text or "net::ERR_" in message.text
        expected = (handled and "/_api/" in message.location["url"]) or "status of 403" in message.text
        expected = expected or (handled and message.text.startswith("WebSocket connection"))
        if message.type == "error" and not expected:
            errors.append(f"{message.text} at {message.location['url']}")

    def new_page(host=True, **options):
        defaults = {"base_url": server.url, "viewport": {"width": 1280, "height": 720}}
        contexts.append(browser.new_context(**defaults | options))
        if host:
            let_in(contexts[-1], server.url, server.data)
        page = contexts[-1].new_page()
        page.context.set_default_timeout(20_000)
        page.context.on("console", on_console)
        page.context.on("weberror", lambda event: errors.extend(unless_cut_off(event.error)))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(open_page):
    return open_page()
