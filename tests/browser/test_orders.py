"""Orders by intent on the page, by way of the lesson that teaches them."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import faults
from tests.browser.table import Table
from tests.browser.test_lesson import SEEDED

pytestmark = pytest.mark.browser
GUMBINNEN = "3510"


@pytest.mark.journey
def test_the_lesson_in_orders_leads_from_an_arrow_to_a_changed_plan_that_is_carried_out(open_page):
    page = open_page(reduced_motion="reduce")
    page.add_init_script(SEEDED)
    page.goto("/")
    page.get_by_role("button", name="Learn to give orders").click()
    table, bar, lesson = Table(page), page.locator("#order-bar"), page.locator("#lesson")
    table.settled()

    def given():
        return table.exported("table/staff/book.js", "({ book }) => book().given.map(({ text }) => text)")

    page.get_by_role("button", name="Give orders").click()
    table.click_flag("28th-army")
    bar.get_by_role("button", name="Attack").click()
    x, y = table.place_of(GUMBINNEN)
    table.pan((x, y), (x + 40, y))
    expect(bar).to_contain_text("Click the objective")
    page.keyboard.down("Shift")
    table.click_hex("3610")
    page.keyboard.up("Shift")
    table.click_hex(GUMBINNEN)
    expect(bar).to_contain_text("Attack toward Gumbinnen, by way of 3610.")
    expect(lesson).to_contain_text("4 of 10")
    bar.get_by_role("button", name="At all costs").click()

    # The 5th Army's line is drawn by keys, from the cursor's first place on the army itself.
    expect(lesson).to_contain_text("5 of 10")
    for key in ("[", "2", "Space", "ArrowDown", "Space"):
        page.keyboard.press(key)
    expect(lesson).to_contain_text("6 of 10")
    assert given() == ["28th-army attack 3610 > Gumbinnen, at all costs", "5th-army hold 3907 > 3908"]
    bar.get_by_role("button", name="Cancel order").click()
    expect(bar).to_contain_text("No order")
    bar.get_by_role("button", name="All orders").click()
    bar.get_by_role("button", name="Leave the rest to the staff").click()

    expect(lesson).to_contain_text("7 of 10")
    expect(page.locator("#prompt")).to_contain_text("Press Go to set your staff to work.")
    table.say_go()
    expect(lesson).to_contain_text("8 of 10")
    moves = table.exported("table/staff/plan.js", "({ plan }) => plan().moves")
    stacks = table.read("Object.keys(s.scene.stacks).filter((hex) => s.scene.stacks[hex].length)")
    ends = [move["destination"] for move in moves]
    move = next(m for m in moves if m["destination"] not in stacks and ends.count(m["destination"]) == 1)
    page.mouse.click(*table.place_of(move["destination"]))
    page.get_by_role("button", name="Do not move").click()
    expect(page.get_by_role("list", name="Your changes")).to_contain_text("stays in")
    expect(page.locator("#staff [aria-busy=false]")).to_be_visible()
    assert not faults(page)

    moves = table.exported("table/staff/plan.js", "({ plan }) => plan().moves")
    assert moves
    assert move["unit"] not in [each["unit"] for each in moves]
    before = table.read("s.number")
    table.say_go()
    expect(lesson).to_contain_text("10 of 10")
    went = [line for line in table.read("s.log") if line["number"] > before and line["topic"] == "move"]
    assert {each["destination"] for each in moves} <= {hex for line in went for hex in line["hexes"]}
    assert given() == ["28th-army attack 3610 > Gumbinnen, at all costs"]


def test_strokes_draw_orders_boundaries_and_later_turns_by_mouse_and_by_touch(open_page):
    page = open_page(reduced_motion="reduce", has_touch=True)
    table, bar, menu = Table.start(page), page.locator("#order-bar"), page.locator("#order-menu")
    table.settled()
    screen = page.context.new_cdp_session(page)

    def given(*texts):
        ask = "({ book }) => book().given.map(({ text }) => text)"
        for _ in range(100):
            if (found := sorted(table.exported("table/staff/book.js", ask))) == sorted(texts):
                return
            page.wait_for_timeout(100)
        raise AssertionError(found)

    def touch(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})

    page.keyboard.press("i")
    objective = table.place_of(GUMBINNEN)
    table.stroke(table.flag_of("28th-army"), objective, choosing="Attack at all costs")
    given(attack := "28th-army attack Gumbinnen, at all costs")

    # A later order ends the one before it, outlasts a change to that, and gives way to it when cancelled.
    bar.get_by_label("When the orders begin").select_option("2")
    page.keyboard.press("5")
    table.stroke(table.place_of("3809"), choosing="Rest")
    given(f"{attack}, until turn 1", rest := "28th-army rest 3809, from turn 2")
    bar.get_by_role("button", name="Now: attack").click()
    bar.get_by_role("button", name="Left boundary").click()
    table.stroke(table.place_of("3811"), table.place_of("3511"))
    attack = "28th-army attack Gumbinnen, left 3811 > 3511, at all costs"
    given(f"{attack}, until turn 1", rest)
    bar.get_by_role("button", name="From turn 2: rest").click()
    bar.get_by_role("button", name="Cancel order").click()
    given(attack)

    # A finger pans unless it rests first, and lifting it gives no order.
    bar.get_by_label("When the orders begin").select_option("1")
    page.keyboard.type("[2")
    x, y = table.place_of("3907")
    for step in (("Start", (x, y)), ("Move", (x - 30, y)), ("End",)):
        touch(*step)
    start, end = table.place_of("3907"), table.place_of("3909")
    assert start[0] == pytest.approx(x - 30, abs=2)
    touch("Start", start)
    expect(menu).to_be_visible()
    touch("Move", end)
    touch("End")
    expect(menu).to_contain_text("Fall back")
    given(attack)
    menu.get_by_role("button", name="Fall back with caution").tap()
    given(attack, "5th-army fall-back 3907 > Ebenrode, cautious")
