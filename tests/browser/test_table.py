"""The things that a player leans on at the table."""

import re
from collections import Counter

import pytest
from playwright.sync_api import Page, expect

from tests.browser.table import Table, options

pytestmark = pytest.mark.browser


def test_the_campaign_opens_where_its_first_decision_is_and_with_the_turns_news(page):
    table = Table.start(page, "konigsberg")
    table.settled()
    assert table.exported("map/camera.js", "({ isInView }) => isInView('3807')"), "Schlossberg, in the north"
    expect(page.locator("#log .turn .reasons")).to_contain_text("opening barrage")


@pytest.mark.journey
def test_moving_refusing_and_undoing(page):
    table = Table.start(page)
    choice = table.play_until("movement")
    stacks = Counter(table.hex_of(option["unit"]) for option in options(choice, "unit"))
    start, height = stacks.most_common(1)[0]
    table.click_hex(start)
    page.get_by_role("button", name="Whole stack").click()
    choice = table.settled()
    stack, goal = choice["decision"]["focus"]["units"], options(choice, "hex")[0]["hex"]
    assert len(stack) == height > 1

    table.click_hex("3006")
    expect(page.locator("#tip .source")).to_be_visible()
    page.locator("#tip .link").click()
    expect(page.locator(".rules [aria-current]")).to_be_in_viewport()
    page.keyboard.press("Escape")

    x, y = table.place_of(goal)
    page.mouse.move(x, y)
    expect(page.locator("#inspector .route")).to_contain_text("MP")
    page.mouse.down()
    page.mouse.move(x - 40, y + 10)
    page.mouse.up()
    assert table.settled() == choice, "panning gives no order"

    table.click_hex(goal)
    table.settled()
    assert {table.hex_of(unit) for unit in stack} == {goal}
    page.reload()
    table.settled()
    page.keyboard.press("u")
    table.settled()
    assert {table.hex_of(unit) for unit in stack} == {start}

    page.keyboard.press("n")
    assert table.settled()["decision"]["kind"] == "destination"
    page.keyboard.press("Escape")
    assert table.settled()["decision"]["kind"] == "movement"
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Go back").click()
    assert table.settled()["decision"]["kind"] == "movement"


def test_a_click_on_friends_asks_whether_to_go_there_or_to_pick_them(open_page):
    page = open_page(reduced_motion="reduce")
    table = Table.start(page)
    choice = table.play_until("movement")
    (headquarters,) = (each["unit"] for each in options(choice, "unit") if each["label"] == "5th Army HQ")
    table.click_unit("65rc")
    table.settled()
    start = table.hex_of("65rc")
    page.mouse.click(*table.place_of(table.hex_of(headquarters)))
    page.get_by_role("button", name="Pick 5th Army HQ instead").click()
    assert table.settled()["decision"]["focus"]["units"] == [headquarters]
    page.mouse.dblclick(*table.place_of(start))
    table.settled()
    assert table.hex_of(headquarters) == table.hex_of("65rc") == start


def test_an_attack_by_touch_is_previewed_and_survives_the_server(open_page, server):
    page = open_page(has_touch=True, viewport={"width": 820, "height": 1180})
    table = Table.start(page)
    target = options(table.play_until("combat"), "hex")[0]
    page.touchscreen.tap(*table.place_of(target["hex"]))
    expect(page.locator("#tip .primary")).to_contain_text(target["hex"])
    assert table.settled()["decision"]["kind"] == "combat"
    page.touchscreen.tap(*table.place_of(target["hex"]))
    preview = table.settled()["decision"]["focus"]["preview"]
    assert preview["attack"] == target["preview"]["attack"]
    expect(page.locator("#preview .column")).to_have_text(preview["column"])
    expect(page.locator("#preview .chance")).to_have_count(len(preview["outcomes"]))

    page.locator("#order .unit[aria-pressed=true]").last.tap()
    assert table.settled()["decision"]["focus"]["preview"]["attack"] < preview["attack"]
    assert "Traceback" not in server.kill()
    expect(page.locator("#prompt")).to_contain_text("The server does not answer")
    server.start()
    expect(page.locator("#prompt")).to_contain_text("Attack on")
    page.locator("#order .unit.ready").tap()
    table.settled()
    page.get_by_role("button", name="Commit and roll").tap()
    expect(page.locator("#bulletin .die")).to_be_visible()


def test_the_computers_turn_can_be_stopped_and_skipped(page):
    table = Table.start(page, side="german", opponent="greedy")
    with page.expect_response("**/orders") as answer:
        page.get_by_role("button", name="Stop").click()
    seen = answer.value.json()["latest"]
    assert answer.value.request.post_data_json["give"] == {"order": "halt", "halted": True, "seen": seen}
    expect(page.locator("#prompt")).to_contain_text("Stopped")
    expect(page.get_by_role("button", name="Take over")).to_be_visible()
    assert table.read("s.choice") is None
    page.get_by_role("button", name="Skip").click()
    table.wait_for("orders")
    expect(page.locator("#recap")).to_contain_text("Since your last order")


@pytest.mark.journey
def test_hot_seat_with_fog_fetches_nothing_until_the_next_player_is_ready(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    table = Table.start(page, opponent="human", options=["fog"])
    page.get_by_role("button", name="Show the Soviet view").click()
    table.wait_for("orders")
    while choice := table.settled():
        table.take((options(choice, "primary") or options(choice))[0])
    page.keyboard.press("Escape")
    expect(page.get_by_role("heading", name="Pass the game to the German player")).to_be_visible()
    expect(page.locator("#map")).to_be_hidden()
    assert not [url for url in asked if "/german/" in url]
    page.get_by_role("button", name="Show the German view").click()
    table.wait_for("watching", "orders")
    assert table.settled()
    expect(page.locator("#seat")).to_have_text("German")


@pytest.mark.journey
def test_help_names_its_keys_as_they_are_written(page: Page) -> None:
    Table.start(page)
    page.click("#help")
    keys = page.locator("dialog[open] .keys")
    expect(keys.filter(has_text="Ask for advice")).to_be_visible()
    assert {"1–6", "7–9"} <= set(keys.locator("kbd").all_inner_texts())


def test_search_charts_and_overlays(page):
    table = Table.start(page)
    table.settled()
    page.keyboard.press("/")
    page.keyboard.type("vistytis")
    page.get_by_role("button", name="Vištytis").click()
    assert table.read("s.spotlight") == ["4011"]
    page.keyboard.press("c")
    expect(page.locator(".chart td").first).to_have_text("A1r")
    page.keyboard.press("Escape")
    page.locator("#overlays").get_by_role("button", name="Supply", exact=True).click()
    expect(page.locator("#legend")).to_contain_text("supply")

    covered = page.locator("#map").screenshot()
    page.keyboard.press("h")
    assert page.locator("#map").screenshot() != covered


@pytest.mark.journey
def test_a_game_is_downloaded_uploaded_and_deleted(page, tmp_path):
    page.request.post(
        "/_api/games", data={"scenario": "konigsberg-gumbinnen", "side": "soviet", "opponent": "human"}
    )
    page.goto("/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").first.click()
    download.value.save_as(saved := tmp_path / "game.hexfront")
    games = page.locator("#games li").count()
    page.get_by_role("button", name="Delete").first.click()
    page.locator("dialog .primary").click()
    expect(page.locator("#games li")).to_have_count(games - 1)

    (cut := tmp_path / "cut.hexfront").write_bytes(saved.read_bytes()[:999])
    page.get_by_label("Saved game").set_input_files(cut)
    expect(page.locator("#toast")).to_contain_text("cut short")
    page.get_by_label("Saved game").set_input_files(saved)
    page.locator("dialog .primary").click()
    assert Table(page).settled()["decision"]["kind"] == "barrage-roll"


_LOST_BY_CUTTING = """({ board, cutter, rendered }) => {
    const [x, y] = board.centres['3510'].map(Math.round);
    const box = [x, y, 300, 300];
    const cut = board.map.marks.flatMap((mark) => cutter(mark)([x, y, x + 300, y + 300]) ?? []);
    const [whole, part] = [board.map.marks, cut].map(
        (marks) => rendered({ box, marks }, 300).getContext('2d').getImageData(0, 0, 300, 300).data);
    return {
        kept: JSON.stringify(cut).length / JSON.stringify(board.map.marks).length,
        worst: whole.reduce((worst, value, i) => Math.max(worst, Math.abs(value - part[i])), 0),
    };
}"""


def test_a_tile_paints_only_what_touches_it_and_looks_the_same(page):
    table = Table.start(page)
    table.settled()
    found = table.exported("map/board.js map/extent.js map/paint.js", _LOST_BY_CUTTING)
    assert found["kept"] < 0.5
    # A path that is cut may be smoothed a little differently; a missing mark differs by far more.
    assert found["worst"] < 80


@pytest.mark.journey
def test_the_general_gives_a_hint_and_takes_a_formation(page):
    table = Table.start(page)
    while (choice := table.settled())["decision"]["kind"] != "movement":
        table.take((options(choice, "primary") or options(choice))[0])
    page.get_by_role("button", name="Advice").click()
    expect(page.locator("#advice")).to_contain_text("The general: ")
    page.get_by_role("button", name="Do it").click()
    expect(page.locator("#advice")).to_be_hidden()
    page.keyboard.press("b")
    expect(page.get_by_role("button", name="Army Group Centre: Me")).to_be_hidden()
    # The opening barrage has already put the bare word "attack" in the log.
    ground_attack = re.compile(r"(Corps|Brigade) attacks? ")
    expect(page.locator("#log")).not_to_contain_text(ground_attack)
    page.get_by_role("button", name="Keep only 28th Army").press("Enter")
    expect(page.get_by_role("button", name="3rd Belorussian Front: Computer in part")).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="28th Army: Computer")).to_be_focused()
    assert table.read("s.heard.computer") is False
    table.press("Go")
    expect(page.locator("#log")).to_contain_text(ground_attack, timeout=30_000)
    assert table.read("s.update.commanders.handed") == ["3rd-front"]


def test_the_computer_says_what_it_was_trying_to_do_and_a_line_shows_where(page):
    table = Table.start(page, side="german", opponent="colonel")
    choice = table.settled()
    while not table.read("s.update.intentions"):
        choice = table.take((options(choice, "primary") or options(choice))[0])
    line = page.locator("#intentions .line").first
    told = line.text_content()
    page.reload()
    expect(line).to_have_text(told)
    line.click()
    assert {table.read(f"s.scene.stacks['{hex}'].length > 0") for hex in table.read("s.spotlight")} == {True}
