"""The table in headless Chromium with no GPU: first paint, a click's answer, and panning.

The window is 1440 by 900, and nothing is cached. First paint runs from the request to the frame that shows
the map. A click is the median of 12, from lifting the pointer to the frame with the reach; the panels
follow in the next. Panning goes round a square for 4 s at 600 pixels a second.
"""

import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.rows import Row
from tests.browser.conftest import QUIET
from tests.browser.table import Table, options
from tests.server.process import Server, let_in

WINDOW = {"width": 1440, "height": 900}
CLICKS = 12

# The page asks for its frame before it shows the new mode, so the map has been drawn by the time of ours.
_STOPWATCH = """
addEventListener('pointerup', (event) => Object.assign(window, { since: event.timeStamp, took: 0 }), true);
new MutationObserver(() => {
    if (!['orders', 'watching'].includes(document.body.dataset.mode)) return;
    const stop = () => { window.took ||= performance.now() - (window.since ?? 0); };
    requestAnimationFrame(() => setTimeout(stop));
}).observe(document, { subtree: true, attributeFilter: ['data-mode'] });
"""
# Round a square at 600 pixels a second, from the front line over ground that has not been painted yet.
_FRAME_RATE = """async () => {
    const { panBy } = await import(new URL('../map/camera.js', document.querySelector('[type=module]').src));
    const start = await new Promise(requestAnimationFrame);
    let [frames, last] = [0, start];
    for (; last - start < 4000; frames++) {
        const now = await new Promise(requestAnimationFrame);
        const [dx, dy] = [[0, -1], [1, 0], [0, 1], [-1, 0]][Math.floor((last - start) / 1000)];
        panBy(0.6 * dx * (now - last), 0.6 * dy * (now - last));
        last = now;
    }
    return (1000 * frames) / (last - start);
}"""


def _open(browser, server, game):
    """In a browser that has nothing cached. Gives the table, and the seconds to its first paint."""
    page = let_in(
        browser.new_context(base_url=server.url, viewport=WINDOW), server.url, server.data
    ).new_page()
    page.set_default_timeout(120_000)
    page.add_init_script(_STOPWATCH)
    page.goto(f"/games/{game}", wait_until="commit")
    return Table(page), _took(page) / 1000


def _took(page):
    return page.wait_for_function("() => window.took", polling=100).json_value()


def _first_free_movement(table):
    """Before dawn a unit moves only a hex or two, which would flatter the figure."""
    for _ in range(200):
        choice = table.settled()
        is_movement = choice["decision"]["kind"] == "movement" or "Movement:" in choice["decision"]["prompt"]
        if is_movement and "pre-dawn" not in table.page.inner_text("#turn-track"):
            return choice
        if primary := options(choice, "primary"):
            table.press(primary[0]["label"])
        else:
            table.take(options(choice)[0])
    raise RuntimeError("The game never came to a movement phase")


def _click_to_reach(table):
    """Milliseconds from a click to the frame with the unit's reach: the median for the fastest units."""
    offered = options(_first_free_movement(table))
    hexes = table.read("Object.fromEntries([...s.units].map(([id, unit]) => [id, unit.hex]))")
    counters = table.exported("map/board.js", "({ board }) => board.counters")
    units = [u for option in offered for u in option.get("units") or [option.get("unit")] if u in hexes]
    places = [hexes[unit] for unit in sorted(units, key=lambda unit: -counters[unit]["move"])]
    times = []
    # A click on a stack would first ask which unit is meant.
    for hex in [hex for hex in places if places.count(hex) == 1][: 2 * CLICKS]:
        table.click_hex(hex)
        table.page.wait_for_timeout(400)
        if options(table.settled(), "hex"):
            times.append(_took(table.page))
        table.page.keyboard.press("Escape")
        table.settled()
        if len(times) == CLICKS:
            break
    return statistics.median(times)


def _figures(browser, scenario, side):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            asking = let_in(browser.new_context(base_url=server.url), server.url, server.data)
            new = {"scenario": scenario, "side": side, "opponent": "random", "seed": 1}
            game = asking.request.post("/_api/games", data=new, timeout=120_000).json()["id"]
            table, cold = _open(browser, server, game)
            table.page.context.close()
            table, warm = _open(browser, server, game)
            table.settled()
            table.page.wait_for_timeout(1000)
            panning = table.page.evaluate(_FRAME_RATE)
            click = _click_to_reach(table)
            return {"cold": cold, "warm": warm, "click": click, "panning": panning}
        finally:
            for context in browser.contexts:
                context.close()
            server.kill()


def measure():
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        big, small = _figures(browser, "wacht", "german"), _figures(browser, "konigsberg", "soviet")
    return [
        Row(f"{name}, `wacht`", big[key], unit, target, small[key], "`konigsberg`", key == "panning")
        for key, name, unit, target in (
            ("cold", "First paint, map not drawn before", "s", 3),
            ("warm", "First paint, map kept by the server", "s", 3),
            ("click", "Click to highlighted reach", "ms", 100),
            ("panning", "Panning", "frames/s", 30),
        )
    ]
