"""What the editor takes away: an entry point, a lesser road, and a whole draft."""

import pytest
from playwright.sync_api import expect

from hexfront.importers.export import records_of
from hexfront.scenario.folder import read_scenario_files
from tests.browser.test_editor import Editor
from tests.importers.river_front import ROAD, river_front

pytestmark = pytest.mark.browser


def test_an_entry_point_a_road_and_a_deleted_draft(page, tmp_path):
    editor = Editor(page)
    page.goto("/")
    page.select_option("#bring-game", "wacht")
    page.set_input_files(
        "#bring-module", {"name": "a.vmod", "mimeType": "application/zip", "buffer": river_front()}
    )
    editor.tab("Places")
    editor.click_hex(ROAD[0])
    page.get_by_label("New entry point", exact=True).fill("West road")
    page.keyboard.press("Enter")
    for answer, left in (("Cancel", 1), ("Remove", 0)):
        page.get_by_role("button", name="Remove West road").click()
        page.get_by_role("dialog").get_by_role("button", name=answer).click()
        expect(page.get_by_role("button", name="Remove West road")).to_have_count(left)

    editor.tab("Rivers, roads")
    assert page.request.delete(page.url.replace("/drafts", "/_api/drafts"), data={}).ok
    for brush in ("Primary road", "Secondary road"):
        editor.brush(brush)
        page.mouse.click(*editor.between(*ROAD[:2]))
    expect(page.locator("#verdict")).to_contain_text("deleted or replaced", timeout=20_000)
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as(saved := tmp_path / "front.zip")
    assert [row["features"] for row in records_of(read_scenario_files(saved), "hexsides.csv")] == [
        "secondary-road"
    ]
