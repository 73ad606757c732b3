"""Reading a report, stepping through the replay, and the after-action file."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.axe import faults
from tests.browser.table import Table

pytestmark = pytest.mark.browser

SAVE = Path(__file__).parents[1] / "saves/format-1/konigsberg.pursuit.hexfront"


@pytest.mark.journey
def test_from_a_line_to_the_map_the_replay_and_the_file(open_page, download):
    page = open_page(has_touch=True, reduced_motion="reduce")
    uploaded = page.request.post("/_api/uploads?side=german&opponent=human", data=SAVE.read_bytes())
    page.goto(f"/games/{uploaded.json()['id']}")
    table = Table(page)
    table.settled()
    page.keyboard.press("w")
    with page.expect_response("**/report?*turn=1") as answer:
        page.get_by_label("Period").select_option("1")
    first = answer.value.json()["headlines"][0]
    page.get_by_role("button", name=f"{first['who']}: {first['text']}").tap()
    assert table.read("s.spotlight") == first["hexes"]
    assert table.exported("map/camera.js", "({ isInView }, hex) => isInView(hex)", first["hexes"][0])

    page.get_by_role("button", name="Replay from its start").click()
    slider = page.get_by_label("Point in the game")
    expect(slider).to_have_value("0")
    page.get_by_role("button", name="One action on").tap()
    expect(slider).not_to_have_value("0")
    one, prompt = slider.input_value(), page.inner_text("#prompt")
    page.keyboard.press("ArrowRight")
    expect(slider).not_to_have_value(one)
    page.keyboard.press("ArrowLeft")
    expect(slider).to_have_value(one)
    expect(page.locator("#prompt")).to_have_text(prompt)

    page.goto(download(page.get_by_role("link", name="After-action report")).as_uri())
    page.get_by_role("slider").fill("0")
    expect(page.locator("aside h3:visible")).to_have_text("The set-up")
    page.get_by_role("button", name="The turn after").click()
    page.locator("aside").get_by_role("button", name=first["text"]).click()
    expect(page.locator("#spot")).to_be_visible()
    assert faults(page, "aside, #controls, table") == []
