"""The clicks and keys that a turn by orders takes, counted by the page in headless Chromium.

Every press counts, from the game's opening to the next turn's plan, with Go and Skip. Each formation is
given the scenario's first order for it, or the boldest for one under it. The kind, the stance, and the
objective or both ends of the line are then checked against the server. The baseline is two clicks for each
unit on the map.

In the test of one division played by hand, the 18th Volksgrenadier gives up to eight orders in each step. A
decision is about another formation if it offers that formation's units, or a target beyond the division's
reach. An order that the division has begun is its own, though others' units may join it.
"""

import sys
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from benchmarks.browser import WINDOW
from benchmarks.rows import Row
from hexfront.scenario.opening import find_scenario
from hexfront.session.play import planner
from tests.browser.conftest import launch
from tests.browser.table import Table, options
from tests.server.process import Server, let_in

UNIT = "clicks and keys"
PATIENCE = 300_000
LINES = ("hold", "fall-back")
STANCES = {"cautious": " with caution", "normal": "", "all-costs": " at all costs"}
REDRAWN = 3
DIVISION = "18-vg"
TRIES_A_STEP = 8

# A drag of the map begins with a press, so it counts too.
_COUNTER = """window.presses = 0;
for (const kind of ['pointerdown', 'keydown', 'wheel'])
    addEventListener(kind, () => window.presses++, true);"""
_DRAWING = "table/staff/drawing.js"


@contextmanager
def _table(browser, server, scenario, side):
    context = browser.new_context(base_url=server.url, viewport=WINDOW, reduced_motion="reduce")
    with let_in(context, server.url, server.data):
        context.set_default_timeout(PATIENCE)
        context.add_init_script(_COUNTER)
        table = Table.start(context.new_page(), scenario, side, "greedy")
        table.settled()
        yield table


def _presses(table):
    """Since the last call."""
    return table.page.evaluate("() => [window.presses, window.presses = 0][0]")


def _press(table, label):
    table.page.locator("#order-bar").get_by_role("button", name=label).click()


def _meant_for(scenario, formation):
    """The scenario's first order for a formation, or else the boldest for one under it."""
    orders = sorted(scenario.operations, key=lambda order: (order.first_turn, order.stance != "all-costs"))
    own = (order for order in orders if order.formation == formation)
    under = (order for order in orders if scenario.formations[order.formation].parent == formation)
    return next(own, None) or next(under, None)


def _ends(order):
    """Its objective, or both ends of its line."""
    return [*order.hexes[: order.order in LINES], *order.hexes[-1:]]


def _draw(table, order, flag=None):
    """In one stroke, which ends in the menu unless the page would take it for that kind and stance."""
    points = [table.place_of(hex) for hex in _ends(order)]
    shown = table.exported(_DRAWING, "({ drawing }) => [drawing.kind, drawing.stance]")
    is_shown = shown == [order.order, order.stance] and order.order == "attack" and not flag
    name = order.order.replace("-", " ").capitalize() + STANCES[order.stance]
    if flag and order.order in LINES:
        table.click_flag(flag)
        table.page.keyboard.press(str(2 + LINES.index(order.order)))
    elif flag:
        points.insert(0, table.flag_of(flag))
    table.stroke(*points, choosing=None if is_shown else name)


def _check_given(table, meant):
    """That the game has each formation's order as it was meant."""
    url = f"{table.page.url.replace('/games/', '/_api/games/')}/{table.read('s.seat')}/operations"
    table.exported("table/command/commanders.js", "({ allSent }) => allSent()")
    book = reversed(table.page.request.get(url).json()["given"])
    given = {each["formation"]: (each["order"], each["stance"], each["hexes"]) for each in book}
    for formation, order in meant.items():
        assert given[formation] == (order.order, order.stance, _ends(order)), (given[formation], order)


def _draw_all(table, scenario):
    """Gives the number of orders drawn."""
    _press(table, "Order each in turn")
    drawn = {}
    for formation in table.exported(_DRAWING, "({ drawing }) => drawing.round"):
        if order := _meant_for(scenario, formation):
            _draw(table, order)
            drawn[formation] = order
        else:
            _press(table, "Skip")
    _hand_over_the_rest(table)
    _check_given(table, drawn)
    return len(drawn)


def _redraw_some(table, scenario):
    _press(table, "Take the scenario's orders")
    _hand_over_the_rest(table)
    table.page.keyboard.press("0")
    commands = table.exported(_DRAWING, "({ commands }) => commands().map(({ id }) => id)")
    drawn = {formation: _meant_for(scenario, formation) for formation in commands[:REDRAWN]}
    for formation, order in drawn.items():
        _draw(table, order, formation)
    _check_given(table, drawn)
    return REDRAWN


def _hand_over_the_rest(table):
    _press(table, "Leave the rest to the staff")
    expect(table.page.get_by_role("button", name="Leave the rest")).to_be_disabled(timeout=PATIENCE)


def _play_the_turn(table):
    """Accept each plan once it is shown. Whatever else is asked is answered, and counts."""
    turn = table.read("s.scene.turn")
    while (choice := table.settled()) and table.read("s.scene.turn") == turn:
        if table.read("s.update.awaits_go"):
            table.page.wait_for_selector("#staff [aria-busy=false]")
            table.say_go()
        else:
            print(f"Asked in spite of the orders: {choice['decision']['prompt']}", file=sys.stderr)
            table.take((options(choice, "primary") or options(choice))[0])


def by_orders(table, scenario, give):
    """The number of orders drawn, and the presses of the first turn and of the second."""
    _presses(table)
    table.page.keyboard.press("i")
    drawn = give(table, find_scenario(scenario))
    _play_the_turn(table)
    first = _presses(table)
    _play_the_turn(table)
    return drawn, first, _presses(table)


def one_division(table):
    """The decisions of two turns by kind, and those of them that offer any other formation's units."""
    page, scenario = table.page, find_scenario("wacht")
    page.keyboard.press("b")
    page.get_by_label("Find in the order of battle").fill(scenario.formations[DIVISION].name)
    page.hover(f"#forces [data-formation='{DIVISION}']")
    page.get_by_role("button", name=f"Keep only {scenario.formations[DIVISION].name}").click()
    expect(page.locator("#buttons .primary")).to_have_text("Go", timeout=PATIENCE)
    page.focus("#map")
    asked, foreign, tries, end = Counter(), Counter(), Counter(), table.read("s.scene.turn") + 2
    while (choice := table.settled()) and table.read("s.scene.turn") < end:
        if table.read("s.update.awaits_go"):
            table.say_go()
            continue
        asked[kind := choice["decision"]["kind"]] += 1
        foreign[kind] += _is_foreign(table, choice, scenario)
        # The division moves and fights, so that it comes to the decisions that follow from that.
        tries[step := table.read("s.scene.turn + s.scene.segment")] += 1
        ways = sorted(options(choice), key=lambda o: bool(o.get("primary")) == (tries[step] <= TRIES_A_STEP))
        table.exported(
            "table/session/session.js",
            "({ give }, action) => void give({ order: 'act', actions: [action] })",
            ways[0]["action"],
        )
    return asked, +foreign


def _is_foreign(table, choice, scenario):
    """Whether it offers another formation's units, or a target that the division cannot reach.

    An order that the division has begun is its own, and aircraft are any formation's to call on.
    """
    if choice["taken"]:
        return False
    places = "({ forces }, id) => Object.fromEntries(forces().get(id).all.map(({ id, hex }) => [id, hex]))"
    own = table.exported("table/chain.js", places, DIVISION)
    sides = set(table.read("[...s.units.values()].filter((u) => u.side === s.seat).map((u) => u.id)"))
    named = [{*option.get("units", ()), option.get("unit")} & sides for option in options(choice)]
    targets = [o["hex"] for o in options(choice, "hex") if o["action"].split()[0] in ("attack", "fire")]
    reaches = [(hex, max(1, scenario.counters[unit].range)) for unit, hex in own.items()]
    return any(each and each.isdisjoint(own) for each in named) or any(
        all(scenario.map.distance(target, hex) > reach for hex, reach in reaches) for target in targets
    )


def rows(browser, server, scenario, side, target, give=_draw_all):
    with _table(browser, server, scenario, side) as table:
        drawn, first, second = by_orders(table, scenario, give)
        units = table.read("[...s.units.values()].filter((unit) => unit.side === s.seat).length")
    how = "orders drawn" if give is _draw_all else "of the scenario's orders redrawn"
    by_hand = 2 * units, f"moving {units} units by hand"
    yield Row(f"A turn of `{scenario}`, with {drawn} {how}", first, UNIT, target, *by_hand)
    if give is _draw_all:
        yield Row(f"The next turn of `{scenario}`, with the orders unchanged", second, UNIT, 3, *by_hand)


def division_row(browser, server):
    with _table(browser, server, "wacht", "german") as table:
        asked, foreign = one_division(table)
    print(f"Asked: {dict(asked)}. About other formations: {dict(foreign)}", file=sys.stderr)
    name = "One division of `wacht` by hand: decisions about other formations"
    return Row(name, foreign.total(), "decisions", 0, asked.total(), "all that were asked in two turns")


def measure():
    planner.prepare()
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        server = Server(Path(folder))
        try:
            yield from rows(browser, server, "konigsberg", "soviet", 25)
            yield from rows(browser, server, "konigsberg", "soviet", 25, _redraw_some)
            yield from rows(browser, server, "ardennes", "german", 25)
            yield from rows(browser, server, "wacht", "german", 40)
            yield division_row(browser, server)
        finally:
            server.kill()
