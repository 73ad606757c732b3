"""Playing at the table as a person does: with the mouse, on what the page shows."""

import json
from collections import Counter

_AT_REST = ("orders", "over", "handover")
_EXPORTS = """async (paths) => {
    const { src } = document.querySelector('script[type=module]');
    return Object.assign({}, ...await Promise.all(paths.map((path) => import(new URL(`../${path}`, src)))));
}"""
_PLACE = """async ({ board, camera, canvas, toScreen }, hex) => {
    for (let last = null; last !== JSON.stringify(camera); ) {
        last = JSON.stringify(camera);
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    }
    const [box, [x, y]] = [canvas.getBoundingClientRect(), toScreen(board.centres[hex])];
    const at = [box.left + x, box.top + y];
    const middle = [box.left + box.width / 2, box.top + box.height / 2];
    return { at, middle, clear: document.elementFromPoint(...at) === canvas };
}"""

_FLAG = """async ({ flags, canvas, toScreen }, formation) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const [left, top, right, bottom] = flags.find(({ id }) => id === formation).bounds;
    const box = canvas.getBoundingClientRect();
    const [x, y] = toScreen([(left + right) / 2, (top + bottom) / 2]);
    return [box.left + x, box.top + y];
}"""


class Table:
    def __init__(self, page):
        self.page, self.times_settled = page, Counter()

    @classmethod
    def start(cls, page, scenario="konigsberg-gumbinnen", side="soviet", opponent="random", **more):
        new = {"scenario": scenario, "side": side, "opponent": opponent, "seed": 1} | more
        page.goto(f"/games/{page.request.post('/_api/games', data=new).json()['id']}")
        return cls(page)

    def read(self, expression):
        """Something from the page's own state, `s`."""
        return self.exported("table/state.js", f"({{ state: s }}) => ({expression})")

    def exported(self, modules, function, argument=None):
        """What a function makes of the exports of the page's running modules, named with spaces between."""
        result = f"await ({function})(await ({_EXPORTS})(paths), argument)"
        # As one string, which Playwright carries many times faster than a decision's thousand values.
        script = f"async ([paths, argument]) => JSON.stringify([{result}])"
        return json.loads(self.page.evaluate(script, [modules.split(), argument]))[0]

    def wait_for(self, *modes):
        self.page.wait_for_function("(modes) => modes.includes(document.body?.dataset.mode)", arg=modes)

    def settled(self):
        """The player's next choice, skipping the computer's turn. None if there is none to make."""
        self.wait_for(*_AT_REST, "watching")
        while (now := self.read("[s.mode, s.choice, s.version]"))[0] not in _AT_REST:
            if now[0] == "watching":
                self.skip()
                self.wait_for(*_AT_REST)
            else:
                self.wait_for(*_AT_REST, "watching")
        # Or a test that plays on until something happens would never end once orders are refused.
        self.times_settled[now[2]] += 1
        assert self.times_settled[now[2]] < 30, f"The game does not move on from {now[1]}"
        return now[1]

    def skip(self):
        self.page.keyboard.press("s")

    def click(self, locator):
        locator.click()
        self.page.mouse.move(0, 0)  # a new order under the pointer takes no click at first

    def pan(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()

    def stroke(self, start, *points, choosing=None):
        """One press of the mouse, perhaps with a pause at its end and a slide into the menu that opens."""
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        for point in points:
            mouse.move(*point, steps=2)
        if choosing:
            item = self.page.locator("#order-menu").get_by_role("button", name=choosing, exact=True)
            item.wait_for()
            box = item.bounding_box()
            mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        mouse.up()

    def place_of(self, hex):
        """Where a hex is on the screen once the camera rests, after dragging it into the open if need be."""
        for _ in range(30):
            found = self.exported("map/board.js map/camera.js", _PLACE, hex)
            if found["clear"]:
                return found["at"]
            (x, y), (to_x, to_y) = found["at"], found["middle"]
            end = to_x + max(-180, min(180, to_x - x)), to_y + max(-180, min(180, to_y - y))
            self.pan((to_x, to_y), end)
        raise AssertionError(f"{hex} cannot be brought into the open")

    def hex_of(self, unit):
        return self.read(f"s.units.get('{unit}').hex")

    def click_hex(self, hex):
        """Where the page asks whether to go there or to pick the friends who stand there, go there."""
        self.page.mouse.click(*self.place_of(hex))
        if self.page.is_visible("#tip .primary"):
            self.page.click("#tip .primary")

    def go_ahead(self):
        """If the page warns."""
        if self.page.is_visible("dialog.question"):
            self.click(self.page.locator("dialog.question .primary"))
            self.page.wait_for_selector("dialog.question", state="detached")

    def click_unit(self, unit):
        self.click_hex(self.hex_of(unit))
        if self.page.is_visible("#fan"):
            self.click(self.page.locator(f"#fan [data-unit='{unit}']"))

    def flag_of(self, formation):
        """Where it is on the screen, while orders are being given."""
        return self.exported("table/staff/flags.js map/camera.js", _FLAG, formation)

    def click_flag(self, formation):
        self.page.mouse.click(*self.flag_of(formation))

    def say_go(self):
        """The picture may stay as it is for a moment, so the wait is for the game to move on."""
        version = self.read("s.version")
        self.page.keyboard.press("Enter")
        for _ in range(1200):
            if self.read(f"s.version > {version} && s.mode !== 'sending'"):
                return self.settled()
            self.page.wait_for_timeout(100)
        raise AssertionError("Go was not taken")

    def press(self, label):
        """A button of the decision, going ahead if it warns."""
        self.click(self.page.locator("#buttons, #order").get_by_role("button", name=label).first)
        self.go_ahead()

    def take(self, option):
        """Click whatever an option is attached to."""
        if "unit" in option:
            self.click_unit(option["unit"])
        elif "hex" in option:
            self.click_hex(option["hex"])
        else:
            self.press(option["label"])
        if (meant := self.page.locator(f"#tip [data-action='{option.get('action')}']")).is_visible():
            self.click(meant)
        self.go_ahead()
        return self.settled()

    def play_until(self, kind):
        """Take the usual way forward, or else the first option, until a kind of decision comes up."""
        choice = self.settled()
        while choice["decision"]["kind"] != kind:
            choice = self.take((options(choice, "primary") or options(choice))[0])
        return choice


def options(choice, part="action"):
    return [option for option in choice["decision"]["options"] if part in option]
