"""The first three turns of the campaign as the Germans, by clicks alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import Table, options

pytestmark = pytest.mark.browser


def option(choice, action):
    return next(each for each in options(choice) if each["action"].startswith(action))


def test_three_turns_of_the_campaign_against_the_computer(open_page):
    page = open_page(reduced_motion="reduce")
    # The first game on so large a map also loads the path search and paints 2,400 hexes.
    page.set_default_timeout(90_000)
    table = Table.start(page, "ardennes", "german", "greedy")
    choice = table.settled()

    # Turn 1: no movement, and a surprise attack with guns.
    assert (choice["decision"]["kind"], table.read("s.scene.turn")) == ("combat", 1)
    assert table.read("s.scene.markers.filter((marker) => marker.text === '✕').length") >= 6
    choice = table.take(max(options(choice, "hex"), key=lambda each: each["preview"]["attack"]))
    choice = table.take(option(choice, "barrage"))
    expect(page.locator("body")).to_contain_text("Surprise: 1 column right")
    expect(page.locator("body")).to_contain_text("Barrage from")
    table.take(option(choice, "commit"))
    assert table.read("s.log.some((line) => line.topic === 'combat' && line.die > 0)")

    # Turn 2: a gun takes to the road, and an engineer mends a bridge.
    table.play_until("movement")
    assert table.read("s.scene.turn") == 2
    table.click_unit("406vak")
    choice = table.take(option(table.settled(), "march"))
    table.take(options(choice, "hex")[0])
    assert table.read("s.units.get('406vak').badges.map((badge) => badge.text)") == ["MAR"]
    repair = next(
        each for each in options(table.play_until("bridge-work"), "hexside") if each["note"] == "Repair"
    )
    ends = [table.place_of(hex) for hex in (*repair["hexside"], *repair["hexside"])][2:]
    page.mouse.move(*ends[0])
    expect(page.locator("#inspector")).to_contain_text(repair["label"])
    expect(page.locator("#inspector")).to_contain_text("1 turn of work to go")
    page.mouse.click(*((a + b) / 2 for a, b in zip(*ends, strict=True)))
    table.settled()
    assert repair["hexside"] not in table.read("s.scene.markers.map((marker) => marker.hexes)")

    # Turn 3: the Jagdpanzers arrive, and von der Heydte drops.
    choice = table.play_until("paradrop")
    assert (table.read("s.scene.turn"), table.hex_of("jdpz")) == (3, "5828")
    landing = options(choice, "hex")[0]
    table.take(landing)
    assert table.hex_of("vdh") == landing["hex"]
    table.click_unit("vdh")
    expect(page.locator("body")).to_contain_text("has just landed")
    table.play_until("combat")
    table.play_until("movement")
    assert table.read("s.scene.turn") == 4
