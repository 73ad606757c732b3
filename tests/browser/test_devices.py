"""A whole turn by touch alone on a phone, and by keyboard alone. A soak plays one in each game."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import Table, options
from tests.server.seat import LESSON

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
SIDES = {LESSON: "soviet", "ardennes-st-vith": "german", "wacht-st-vith": "german"}
_TOO_SMALL = """() => [...document.querySelectorAll(':is(#buttons, #order, .tools, #tabs, #tip) button')]
    .filter((each) => !each.matches('.link') && each.checkVisibility())
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44).map((each) => each.textContent)"""


@pytest.fixture(params=SIDES)
def scenario(request, pytestconfig):
    if request.param != LESSON and not pytestconfig.getoption("--soak"):
        pytest.skip("only in a soak")
    return request.param


def play_a_turn(table):
    """Move one unit and make one attack, and otherwise take the usual way forward."""
    choice, done = table.settled(), set()
    first = table.read("s.scene.turn")
    # In the Ardennes no German moves on the first turn.
    while choice and table.read("s.scene.turn") < first + (1 if "move" in done else 2):
        decision = choice["decision"]
        wanted = {"hex": decision["hex_verb"] in {"move", "attack"} - done}
        is_movement = decision["kind"] in ("movement", "moves")
        wanted["unit"] = wanted["formation"] = is_movement and "move" not in done
        found = [each for part in wanted if wanted[part] for each in options(choice, part)]
        option = (found or options(choice, "primary") or options(choice))[0]
        done.add(option["action"].split()[0])
        version = table.read("s.version")
        choice = table.take(option)
        assert table.read("s.version") > version, option
    assert {"move", "attack"} <= done


class Fingers(Table):
    def __init__(self, page):
        super().__init__(page)
        self.screen = page.context.new_cdp_session(page)

    def swipe(self, *fingers):
        """Each finger goes from one point to another."""
        for kind, part in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            points = [
                {"id": id, "x": x + (to_x - x) * part, "y": y + (to_y - y) * part}
                for id, ((x, y), (to_x, to_y)) in enumerate(fingers)
            ]
            self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def pan(self, start, end):
        self.swipe((start, end))

    def skip(self):
        skip = self.page.get_by_role("button", name="Skip")
        if (box := skip.count() and skip.bounding_box()) and self.read("s.mode") == "watching":
            self.page.touchscreen.tap(box["x"] + 5, box["y"] + 5)

    def click(self, locator):
        self.page.wait_for_timeout(400)  # The second half of a double tap presses nothing.
        locator.tap()

    def click_hex(self, hex):
        version = self.read("s.version")
        self.page.touchscreen.tap(*self.place_of(hex))
        if self.page.is_visible("#tip .primary"):
            assert self.read("[s.mode, s.version]") == ["orders", version], "the first tap only shows"
            assert self.page.evaluate(_TOO_SMALL) == []
            self.page.tap("#tip .primary")


def only_a_second_tap_gives_an_order(table, page):
    unit = options(table.play_until("movement"), "unit")[0]
    choice = table.take(unit)
    goal = options(choice, "hex")[0]["hex"]
    camera = "map/camera.js", "({ camera }) => camera.scale"
    scale = table.exported(*camera)

    page.touchscreen.tap(*table.place_of(goal))
    expect(page.locator("#inspector .route")).to_contain_text("MP")
    x, y = table.place_of(goal)
    table.swipe(((x, y), (x + 30, y)))
    x, y = table.place_of(goal)
    table.swipe(((x, y), (x, y)), ((195, 400), (195 + (195 - x) / 4, 400 + (400 - y) / 4 + 10)))
    assert table.exported(*camera) != scale
    page.touchscreen.tap(*table.place_of(goal))
    assert table.settled() == choice, "a pan or a pinch gives no order, and withdraws the one shown"
    page.touchscreen.tap(*table.place_of(goal))
    table.settled()
    assert table.hex_of(unit["unit"]) == goal


def test_a_whole_turn_by_touch(open_page, scenario):
    page = open_page(reduced_motion="reduce", **PHONE)
    table = Fingers.start(page, scenario, SIDES[scenario], "greedy")
    if scenario == LESSON:
        only_a_second_tap_gives_an_order(table, page)
    play_a_turn(table)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


class Keys(Table):
    """Hexes are picked with the cursor, and all else is typed."""

    def take(self, option):
        keyboard = self.page.keyboard
        if "hex" in option and "unit" not in option:
            for _ in options(self.read("s.choice")):
                if self.read("s.pointed") != option["hex"]:
                    keyboard.press(".")
            keyboard.press("Space")
            if self.page.is_visible("#tip .primary"):
                keyboard.press("Enter")
            return self.settled()
        keyboard.press("t")
        keyboard.insert_text(option["action"])
        keyboard.press("Enter")
        if "warning" in option:
            keyboard.press("Enter")
            self.page.wait_for_selector("dialog", state="detached")
        keyboard.press("Escape")
        return self.settled()


def the_cursor_and_typed_orders_are_heard(table, page):
    keyboard = page.keyboard
    heard, hex_heard = page.get_by_role("log").locator("p").last, page.locator("#spoken-hex")
    table.settled()
    keyboard.press("Enter")
    table.settled()
    expect(page.get_by_role("log")).to_contain_text("rolls")
    choice = table.play_until("movement")
    expect(heard).to_contain_text(choice["decision"]["prompt"])

    keyboard.press("/")
    keyboard.type("3510")
    keyboard.press("Enter")
    expect(hex_heard).to_contain_text("Gumbinnen (3510). German 5th Panzer Division")
    for key, hex in (("Up", "3509"), ("Right", None), ("Right", "3709"), ("Down", "3710")):
        keyboard.press(f"Arrow{key}")
        assert hex is None or table.read("s.pointed") == hex

    # The two corps of 5th Army stand in one hex, which fans out under the keyboard's focus.
    while table.read("s.pointed") != "3907":
        keyboard.press(".")
    expect(hex_heard).to_contain_text("may act")
    keyboard.press("Space")
    keyboard.press("ArrowRight")
    unit = page.locator("#fan :focus").get_attribute("data-unit")
    keyboard.press("Enter")
    choice = table.settled()
    assert choice["decision"]["focus"]["units"] == [unit]
    expect(page.locator("#map")).to_be_focused()

    keyboard.press("t")
    keyboard.type("move 3006\n")
    expect(page.locator("#typed-refusal .source")).to_be_visible()
    page.fill("#typed", "")
    keyboard.type("mo")
    keyboard.press("Tab")
    goal = options(choice, "hex")[0]
    expect(page.get_by_role("combobox", name="Order")).to_have_value(goal["action"])
    assert table.read("s.pointed") == goal["hex"]
    keyboard.press("Enter")
    expect(heard).to_contain_text(goal["hex"])
    assert table.hex_of(unit) == goal["hex"]
    keyboard.type("undo\n")
    table.settled()
    assert table.hex_of(unit) == "3907"
    keyboard.press("Escape")


def test_a_whole_turn_by_keyboard(open_page, scenario):
    page = open_page(reduced_motion="reduce", viewport={"width": 1000, "height": 600})
    table = Keys.start(page, scenario, SIDES[scenario], "greedy")
    if scenario == LESSON:
        the_cursor_and_typed_orders_are_heard(table, page)
    play_a_turn(table)
