"""Wacht's worksheet and its printed table on a tablet, driven by touch."""

import pytest
from playwright.sync_api import expect

from hexfront.referee.log import record
from tests.browser.test_referee import UPRIGHT, Tablet
from tests.referee.table import Table

pytestmark = pytest.mark.browser

COUNT_TAPS = (
    """addEventListener("touchend", () => sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1)"""
)
PASTE = """(input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def open_assault(page):
    """A record with dice that fall the same each time."""
    file = record.to_bytes(Table("wacht", "18 am").at("assault", "german").referee.record)
    id = page.request.post("/_api/referee/upload", data=file).json()["id"]
    page.goto(f"/referee/{id}")
    return [page.get_by_role("region", name=name, exact=True) for name in ("Attackers", "Defenders")]


def test_a_usual_assault_takes_under_20_taps_survives_a_reload_and_is_corrected(open_page):
    table = Tablet(page := open_page(viewport=UPRIGHT, has_touch=True))
    page.add_init_script(COUNT_TAPS)
    attackers, defenders = open_assault(page)
    figures = page.locator("#main .figures")

    def pick(part, formation, units):
        """A menu takes two taps, which open it and choose."""
        part.get_by_label("Formation").select_option(formation)
        for place in range(units):
            part.get_by_label("Order of battle").get_by_role("button").nth(place).tap()
        return 2

    table.tap("Prepared assault")
    menus = pick(attackers, "26th Volksgrenadier Division", 3) + pick(defenders, "99th Infantry Division", 2)
    table.tap("Woods")
    expect(figures).to_contain_text("Shift +1")
    page.get_by_role("group", name="Level of fieldworks").get_by_role("button", name="1").tap()
    expect(figures).to_contain_text("Shift 0")
    before = figures.text_content()
    page.reload()
    expect(figures).to_have_text(before)
    expect(page.get_by_label("Chances: Defender")).to_be_in_viewport()
    assert table.fits()

    table.acting(lambda: table.tap("Roll"))
    # Each check is rolled here, and each side retreats as far as it can.
    while page.locator(".asked").count():
        table.acting(page.locator(".asked .primary, .asked .answers button").last.tap)
    assert menus + int(page.evaluate("sessionStorage.taps")) < 20
    expect(attackers.locator(".unit")).to_have_count(0)

    entry = page.locator(".entry", has_text="2. Assault worksheet")
    if entry.get_attribute("open") is None:
        entry.locator("summary").tap()
    table.tap("Correct", entry)
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".figures")).to_have_text(before)
    dialog.get_by_text("Your own adjustments").tap()
    dialog.get_by_label("Further shifts").fill("20")
    table.acting(lambda: table.tap("Correct", dialog))
    expect(table.main).to_contain_text("8-1: Defender suffers")


def test_the_printed_table_is_pasted_mended_at_its_cell_and_used_with_typed_units(open_page):
    table = Tablet(page := open_page(viewport=UPRIGHT, has_touch=True))
    page.goto("/printed")
    page.get_by_label("Attacker's roll, row 7, rolls").evaluate(
        PASTE, "90-98" + "\t1" * 10 + "\n99\tD9" + "\t(9)" * 9
    )
    wrong = page.get_by_label("Attacker's roll, row 8, column 1", exact=True)
    expect(wrong).to_have_accessible_description(
        "⚠ Under 1-3: 'D9' is not an assault result such as 2, (1)2*, or - for none"
    )
    page.reload()
    table.tap("Save")
    expect(wrong).to_be_focused()
    wrong.fill("(9)")
    table.tap("Save")
    expect(page.get_by_role("status")).to_contain_text("Saved")
    try:
        parts = open_assault(page)
        for name in ("Charts", "Use it in this record"):
            table.tap(name)
        table.acting(lambda: table.tap("Use it"))
        table.tap("Play")
        for part in parts:
            table.tap("Type a unit", part)
            page.keyboard.type("4")
        expect(page.get_by_label("Chances: Defender")).to_contain_text("(9) 1%")
    finally:
        page.request.delete("/_api/printed/wacht")
