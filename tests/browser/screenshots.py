"""Retakes the manual's pictures: `python -m tests.browser.screenshots [table devices referee ...]`"""

import io
import sys
import tempfile
from pathlib import Path

import httpx2
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from hexfront.ai.roster import new_player
from hexfront.engine.match import Match
from hexfront.engine.seat import Seat
from hexfront.record import savefile
from hexfront.reports.after_action import after_action
from hexfront.scenario.opening import find_scenario
from tests.browser import test_editor
from tests.browser.conftest import launch
from tests.browser.links import link_to
from tests.browser.table import Table, options
from tests.browser.test_devices import PHONE, Fingers
from tests.browser.test_editor_tables import paste
from tests.browser.test_referee import Tablet
from tests.cli.command import hexfront
from tests.games.classic.games import scenario_of
from tests.importers.river_front import TOWN
from tests.pictures import samples
from tests.server.friends import PUBLIC, Shared, host_of
from tests.server.process import Server, let_in

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def shot(page, selector="body"):
    page.wait_for_timeout(2500)  # The map is painted a tile at a time.
    taken = page.screenshot() if selector == "body" else page.locator(selector).screenshot()
    return Image.open(io.BytesIO(taken)).convert("RGB")


def keep(name, image, width=None):
    if width:
        image = image.resize((width, round(image.height * width / image.width)), Image.Resampling.LANCZOS)
    few = image.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    few.save(IMAGES / f"{name}.png", optimize=True)


def computer_game(scenario, player="greedy", seed=1, options=()):
    """Each position of the game that `selfplay` plays."""
    match = Match.start(find_scenario(scenario), seed, options)
    players = {side: new_player(player) for side in match.scenario.sides}
    while match.to_act:
        yield match
        match.apply(players[match.to_act].choose(Seat(match)))


def sit_down(page, match):
    url = f"/_api/uploads?side={match.to_act}&opponent=human"
    page.goto(f"/games/{page.request.post(url, data=savefile.dumps(match)).json()['id']}")
    Table(page).settled()
    return Table(page)


def table(new_page):
    def attacks_a_place_from_all_round(match):
        if (match.to_act, match.decision.kind()) != ("soviet", "attackers") or match.state.turn < 2:
            return False
        attack = match.decision.attack
        hexes = set(map(match.position.hex_of, attack.attackers))
        return attack.target in match.scenario.objectives and len(hexes) > 1

    page = new_page(viewport={"width": 1500, "height": 860})
    positions = (match for seed in range(1, 20) for match in computer_game("konigsberg", seed=seed))
    sit_down(page, next(filter(attacks_a_place_from_all_round, positions)))
    page.mouse.move(0, 0)
    keep("table", shot(page))


def orders(new_page):
    page = new_page(viewport={"width": 1360, "height": 820})
    at = Table.start(page)
    at.settled()
    page.keyboard.press("i")
    for formation, keys, hexes in (("28th-army", "19", ["3510"]), ("5th-army", "1", ["3209"])):
        at.click_flag(formation)
        page.keyboard.type(keys)
        for hex in hexes:
            at.click_hex(hex)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Leave the rest").click()
    expect(page.get_by_role("button", name="Leave the rest")).to_be_disabled()
    at.say_go()
    page.keyboard.press("i")
    at.click_flag("28th-army")
    page.wait_for_selector("#staff [aria-busy=false]")
    page.mouse.move(0, 0)
    keep("orders", shot(page), 1200)


def strokes(new_page):
    page = new_page(viewport={"width": 1360, "height": 820})
    at = Table.start(page, "konigsberg")
    at.settled()
    page.keyboard.press("i")
    page.get_by_role("button", name="Order each in turn").click()
    for hexes in ("3001 3303", "Tilsit", "Labiau", "Allenburg", "Königsberg", "Nordenburg", "3915 4118"):
        at.stroke(*(at.place_of(find_scenario("konigsberg").map.find(name)) for name in hexes.split()))
    start, end = at.place_of("4220"), at.place_of("3829")
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end)
    box = page.get_by_role("button", name="Hold with caution").bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 12)
    keep("strokes", shot(page), 1200)


def devices(new_page):
    page = new_page(**PHONE)
    at, screens = Fingers.start(page), []
    at.play_until("movement")
    at.click_unit("65rc")
    page.touchscreen.tap(*at.place_of(options(at.settled(), "hex")[0]["hex"]))
    screens.append(shot(page))
    at.press("Cancel")
    at.take(options(at.play_until("combat"), "hex")[0])
    screens.append(shot(page))
    at.press("Commit")
    screens.append(shot(page))
    step = screens[0].width + 24
    row = Image.new("RGB", (3 * step - 24, screens[0].height), "white")
    for place, screen in enumerate(screens):
        row.paste(screen, (place * step, 0))
    keep("phone", row, 900)

    page = new_page()
    at = Table.start(page, "ardennes-st-vith", "allied", "human")
    at.play_until("movement")
    page.keyboard.press("n")
    at.settled()
    page.keyboard.type("tmove")
    page.keyboard.press("ArrowDown")
    keep("typing", shot(page), 1000)


def ardennes(new_page):
    page, turns = new_page(viewport={"width": 1320, "height": 940}), [1, 8, 16]
    for match in computer_game("ardennes", "general", 501):
        if match.state.turn == turns[0]:
            sit_down(page, match)
            page.add_style_tag(content=".board > :not(#map) { display: none }")
            page.keyboard.press("0")
            keep(f"ardennes-turn-{turns.pop(0)}", shot(page, "#map"), 660)
        if not turns:
            return


def fog(new_page):
    def hides_a_defender(match):
        if (match.to_act, match.decision.kind()) != ("german", "attackers"):
            return False
        attack = match.decision.attack
        return len(attack.attackers) > 1 and len(match.position.stack(attack.target)) > 1

    match = next(filter(hides_a_defender, computer_game("ardennes-st-vith", options=["fog"])))
    page = new_page()
    url = "/_api/uploads?side=german&opponent=greedy"
    page.goto(f"/games/{page.request.post(url, data=savefile.dumps(match)).json()['id']}")
    Table(page).settled()
    keep("fog", shot(page), 1000)


def commanders(new_page):
    page = new_page(viewport={"width": 1280, "height": 800})
    Table.start(page, "wacht", "german", "human").settled()
    page.keyboard.press("b")
    page.get_by_label("Units of XLVII Panzer Corps").click()
    page.get_by_label("Keep only 26th Volksgrenadier Division").press("Enter")
    page.get_by_role("button", name="Go", exact=True).wait_for()
    page.click("#forces [data-formation='26-vg']")
    page.locator("#forces .selected").evaluate("(row) => row.scrollIntoView({ block: 'center' })")
    page.wait_for_selector("#staff [aria-busy=false]")
    keep("commanders", shot(page))


def friends(new_page):
    """A guest's table, at a server of its own that shares its games."""
    with tempfile.TemporaryDirectory() as data:
        server = Server(Path(data), "--url", PUBLIC)
        try:
            with httpx2.Client(base_url=server.url, timeout=90, trust_env=False) as client:
                game = Shared(host_of(client, server.data), join=False)
                for side, name in zip(game.sides, ("Host", "Guest"), strict=True):
                    game.deal(side, "join", name=name, contribution="0" * 32)
                game.play_until(lambda seat: seat.scene["turn"] == 2 and seat.side == "german")
                game.deal("soviet", "say", text="Your move. I am coming for Gumbinnen.")
                game.deal("german", "say", text="You will have to cross the river first.")
            page = new_page(viewport={"width": 1280, "height": 720})
            page.goto(server.url + link_to(game, "german"))
            page.get_by_role("button", name="Take the").click()
            Table(page).settled()
            page.click("#chat-tab")
            keep("friends", shot(page), 1100)
        finally:
            server.kill()


def own_copy(new_page):
    page = new_page()
    editor = test_editor.Editor(page)
    test_editor.bring(page)
    test_editor.paint(editor)
    keep("own-copy-paint", shot(page), 900)
    test_editor.name_places(editor)
    test_editor.fill_in_units(editor)
    keep("own-copy-units", shot(page), 900)
    editor.play()
    test_editor.play_a_turn(editor)
    page.click("#correct")
    editor.click_hex(TOWN)
    keep("own-copy-play", shot(page), 900)
    page.goto("/")
    page.get_by_label("The new game's title").fill("The River Front")
    page.get_by_role("button", name="Start a new game").click()
    editor.tab("Charts")
    results = ["Ae", "Ae", "Ar", "Ar", "Ex", "Dr", "Dr", "Dx", "De", "De", "De"]
    rows = ("|".join([str(die), *results[die - 1 : die + 5]]) for die in range(1, 7))
    paste(
        page,
        "Corner",
        "Die|1-2|1-1|2-1|3-1|4-1|5-1",
        *(r if r[0] == "3" else r.replace("Dx", "Dr2") for r in rows),
    )
    page.locator("#problems").get_by_role("button").click()
    keep("own-copy-chart", shot(page), 900)


def referee(new_page):
    at = Tablet(new_page(viewport={"width": 1180, "height": 820}, has_touch=True))
    at.set_up("Ardennes", "3")
    at.start()
    at.step_to("Combat (German)")
    at.main.get_by_label("Attack strength").fill("14")
    at.main.get_by_label("Defence strength").fill("4")
    keep("referee", shot(at.page))


def reports(new_page):
    page = new_page(viewport={"width": 1280, "height": 800})
    match = next(m for m in computer_game("ardennes") if m.state.turn == 7)
    sit_down(page, match)
    page.keyboard.press("w")
    page.get_by_label("Period").select_option("6")
    page.locator("#report .line").first.click()
    keep("report", shot(page))
    page.goto("about:blank")  # or the server's policy would stop its script
    page.set_content(after_action(match, None))
    page.set_viewport_size({"width": 1280, "height": 1000})
    keep("after-action", shot(page), 1000)


def classic(new_page):
    """A mandatory attack with a gun behind it."""
    match, player = Match.start(scenario_of("muskets"), 2), new_player("greedy")

    def is_telling():
        attack = match.decision.attack if match.decision.kind() == "attackers" else None
        return attack and "red-guns" in attack.attackers and len(attack.attackers) > 1

    while not is_telling():
        match.apply(player.choose(Seat(match)))
    page = new_page(viewport={"width": 1280, "height": 760})
    sit_down(page, match)
    keep("classic", shot(page), 1100)


def lab(new_page):
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.html"
        assert (
            hexfront("simulate", "konigsberg-gumbinnen", "--games=40", "--workers=1", "--report", report).code
            == 0
        )
        page = new_page(viewport={"width": 1100, "height": 800})
        page.set_content(report.read_text("utf-8"))
    keep("lab", shot(page))


def classic_games(new_page):
    """Each as the attacker's third movement begins."""
    for id in ("ligny", "goldap"):
        page = new_page(viewport={"width": 1280, "height": 800})
        games = computer_game(id, "general")
        sit_down(page, next(m for m in games if m.state.turn == 3 and m.decision.kind() == "movement"))
        page.keyboard.press("0")
        keep(id, shot(page), 1100)


def pictures(new_page):
    from benchmarks.pictures.country import KINDS
    from benchmarks.pictures.maps import five_of_each

    page = new_page(viewport={"width": 1280, "height": 720})
    editor, country = test_editor.Editor(page), samples.country()[0]
    page.goto("/")
    page.select_option("#bring-game", "konigsberg")
    page.set_input_files(
        "#bring-scan", {"name": "Front.jpg", "mimeType": "image/jpeg", "buffer": samples.scan()[0]}
    )
    page.wait_for_selector("dialog.scan")
    keep("pictures-grid", shot(page, "dialog.scan"), 1000)
    page.get_by_role("button", name="Use this grid").click()
    page.wait_for_selector("#problems h3")
    for example in five_of_each(country, KINDS, 1):
        name = samples.WORDS.get(example.has, example.has).replace("-", " ").replace("water", "open water")
        page.locator(".brushes").get_by_role("button", name=name).first.click()
        hexes = example.hex, example.neighbour or example.hex
        places = [
            editor.exported("map/board.js map/camera.js", "(m, h) => m.toScreen(m.board.centres[h])", h)
            for h in hexes
        ]
        page.locator("#map").click(
            position={k: (a + b) / 2 for k, a, b in zip("xy", *places, strict=True)}, force=True
        )
    page.locator("#panel").get_by_role("button", name="Read the map").click()
    page.wait_for_selector(".doubts li")
    keep("pictures-map", shot(page))
    page.goto("/")
    page.set_input_files(
        "#bring-module", {"name": "a.vmod", "mimeType": "application/zip", "buffer": samples.module()}
    )
    editor.tab("Read the counters")
    for x in (48, 95, 142):
        page.locator("#sample").click(position={"x": x, "y": 152})
    page.locator("#panel").get_by_role("button", name="Read the counters").click()
    page.wait_for_selector(".ratings")
    keep("pictures-counters", shot(page).crop((0, 0, 1280, 560)))


def main(names):
    expect.set_options(timeout=60_000)
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        server = Server(Path(data))
        browser = launch(playwright)

        def new_page(**more):
            page = browser.new_page(base_url=server.url, reduced_motion="reduce", **more)
            let_in(page.context, server.url, server.data)
            page.set_default_timeout(90_000)
            return page

        try:
            for take in (
                table,
                orders,
                strokes,
                devices,
                ardennes,
                fog,
                commanders,
                friends,
                own_copy,
                pictures,
                classic,
                classic_games,
                referee,
                lab,
                reports,
            ):
                if take.__name__ in names or not names:
                    take(new_page)
        finally:
            browser.close()
            server.kill()


if __name__ == "__main__":
    main(sys.argv[1:])
