// The bar above the map from which a formation is given its order.

import { button, byId, el, fill } from "../../common/dom.js";
import { keepingFocus } from "../../common/focus.js";
import { counted } from "../../common/words.js";
import { board, hexName } from "../../map/board.js";
import { isAxis, isLine } from "../../map/staff.js";
import { forces } from "../chain.js";
import { appoint, isByHand, isMine, isWithStaff, newest } from "../command/commanders.js";
import { state, watch } from "../state.js";
import { book, lift, orderedApart, orderOver, ordersOf, suggested, takeSuggested } from "./book.js";
import {
  begin,
  beginRound,
  cancelOrder,
  canFinish,
  canOrder,
  close,
  drawing,
  FLANKS,
  finish,
  fromTurn,
  hasTwoEnds,
  isFlank,
  KINDS,
  STANCES,
  select,
  selected,
  selectedOrder,
  setStance,
  showTurn,
  step,
  WORDS,
} from "./drawing.js";
import { startLesson } from "./lesson.js";

const bar = byId("order-bar");
const byTouch = matchMedia("(pointer: coarse)");

// A phone's map has no room to spare, so there the bar goes with the order in hand.
const phone = matchMedia("(width < 600px), (height < 500px)");
const dock = () =>
  phone.matches ? byId("lesson").after(bar) : document.querySelector(".map-column")?.prepend(bar);
phone.addEventListener("change", dock);
dock();
byId("give-orders").addEventListener("click", () =>
  byId("fold-tools").children[0].setAttribute("aria-expanded", "false"),
);

/** @param {Server.ShownOperation} operation */
function inWords({ order, hexes, stance }) {
  const names = hexes.map((hex) => board.places[hex] ?? hexName(hex));
  const [first, last, bends] = [names[0], names.at(-1), names.slice(isLine(order) ? 1 : 0, -1)];
  const way = bends.length ? `, by way of ${new Intl.ListFormat("en-GB").format(bends)}` : "";
  const line = `${order === "hold" ? "Hold" : "Fall back to"} ${hexes.length > 1 ? `the line from ${first} to ` : ""}`;
  const what = isLine(order)
    ? line + last
    : last
      ? `${KINDS[order][1]} ${last}`
      : `${KINDS[order][0]} in place`;
  return what + way + { cautious: ", with caution", normal: "", "all-costs": ", at all costs" }[stance];
}

/** @param {keyof typeof WORDS} kind */
function instruction(kind) {
  const { hexes, guessed, stroking } = drawing;
  if (stroking)
    return isFlank(kind) ? "Let go at its end." : "Let go at its end, or pause there for the menu.";
  const place = hasTwoEnds(kind) && hexes.length ? "the other end" : WORDS[kind][2];
  if (byTouch.matches) return `Tap ${place}, or hold your finger down to draw.`;
  if (hasTwoEnds(kind) && hexes.length) return "Click the other end. Shift-click adds a corner.";
  if (isFlank(kind)) return `Drag along its ${kind} boundary, as it faces the enemy, or click both ends.`;
  if (guessed) return `Click ${place}, or drag an arrow or a line. Hold the button down for the menu.`;
  if (isLine(kind)) return "Drag along the line, or click both ends.";
  return `Click ${place}${isAxis(kind) ? ", or drag there from its flag" : ""}.`;
}

/** @param {string} id */
function situation(id) {
  const order = orderOver(id, fromTurn());
  if (!order)
    return `No order: ${isWithStaff(id) ? "the staff does as it thinks best" : "you play it by hand"}.`;
  const whose = order.formation === id ? "" : `, with ${order.name}`;
  const until = order.last_turn < state.scene.turns ? `, until turn ${order.last_turn}` : "";
  return `${inWords(order)}${whose}${until}.${isWithStaff(id) ? "" : " You have taken it back, and play it by hand."}`;
}

/** Its orders for other turns than the one shown, each of which leads to its turn. @param {string} id */
const otherOrders = (id) =>
  ordersOf(id)
    .filter((each) => each !== selectedOrder())
    .flatMap(({ order, first_turn }) => {
      const when = first_turn > state.scene.turn ? `From turn ${first_turn}` : "Now";
      return [
        " ",
        button(`${when}: ${KINDS[order][0].toLowerCase()}`, () => showTurn(first_turn), { class: "link" }),
      ];
    });

function turnChooser() {
  const { turn, turns } = state.scene;
  const options = Array.from({ length: turns - turn + 1 }, (_, later) =>
    el(
      "option",
      { value: turn + later, selected: turn + later === fromTurn() },
      later ? `From turn ${turn + later}` : "From now",
    ),
  );
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
    showTurn(Number(target.value));
  const attributes = {
    "aria-label": "When the orders begin",
    title: board.turn_names[fromTurn() - 1],
    class: fromTurn() > turn && "later",
    onchange,
  };
  return turn < turns && el("select", attributes, options);
}

/** Only an advance keeps within boundaries. */
function boundaryButtons() {
  const order = selectedOrder();
  const buttons = /** @type {import("./drawing.js").Flank[]} */ (Object.keys(FLANKS)).map((flank) =>
    button(FLANKS[flank][0], () => begin(flank), {
      "aria-pressed": String(drawing.kind === flank),
      "aria-label": `${FLANKS[flank][0]} boundary`,
      title: `Draw the ${flank} boundary of an attack or a move`,
      disabled: !order || !(isAxis(order.order) || order[flank].length),
    }),
  );
  return el("div", { role: "group", "aria-label": "Boundaries" }, el("span", {}, "Boundary"), buttons);
}

/** @type {(names: Record<string, string>, chosen: string | null | undefined, key: number, press: (value: any) => void) => HTMLElement[]} */
const oneOf = (names, chosen, key, press) =>
  Object.entries(names).map(([value, name], i) =>
    button([name, el("kbd", { "aria-hidden": "true" }, key + i)], () => press(value), {
      "aria-pressed": String(value === chosen),
      "aria-keyshortcuts": key + i,
    }),
  );

/** @param {string} id */
function formationRows(id) {
  const { kind, stance, round, hexes } = drawing;
  const parent = forces().get(id)?.parent;
  const kinds = Object.fromEntries(Object.entries(KINDS).map(([value, [name]]) => [value, name]));
  const apart = kind || fromTurn() > state.scene.turn ? [] : orderedApart(id);
  const order = selectedOrder();
  const shown = (!kind && order?.stance) || stance;
  return [
    el(
      "div",
      { class: "line" },
      el(
        "p",
        { role: "status" },
        el("strong", {}, board.formations[id].name),
        round.length > 0 && ` (${round.indexOf(id) + 1} of ${round.length})`,
        " ",
        kind ? instruction(kind) : situation(id),
        !kind && otherOrders(id),
        apart.length > 0 && [
          ` ${counted(apart.length, "formation")} under it ${apart.length > 1 ? "follow their own orders" : "follows its own order"}. `,
          button(apart.length > 1 ? "Cancel those" : "Cancel that", () => lift(apart), { class: "link" }),
        ],
      ),
      canFinish() &&
        !drawing.stroking &&
        button(hexes.length ? "Done" : "Where it is", finish, { title: "Give the order as it is (Enter)" }),
      isFlank(kind) && Boolean(order?.[kind].length) && button("Remove it", cancelOrder, { title: "Delete" }),
      !kind && order && button("Cancel order", cancelOrder, { title: "Delete" }),
      !kind &&
        parent &&
        isMine(parent) &&
        button(`▴ ${board.formations[parent].short}`, () => select(parent), {
          "aria-label": `Select ${board.formations[parent].name}`,
          title: `Select ${board.formations[parent].name}`,
        }),
      !kind && button("All orders", () => select(""), { title: "Back to the whole side (Esc)" }),
      button(round.length ? "Skip" : "Next", () => step(1), { title: "The next formation (])" }),
      closeButton(),
    ),
    el(
      "div",
      { class: "line" },
      el("div", { role: "group", "aria-label": "Order" }, oneOf(kinds, kind, 1, begin)),
      el("div", { role: "group", "aria-label": "Stance" }, oneOf(STANCES, shown, 7, setStance)),
      boundaryButtons(),
      turnChooser(),
    ),
  ];
}

const closeButton = () => button("×", close, { "aria-label": "Close the orders", title: "Close (I)" });

function sideRows() {
  const hasRest = [...forces().keys()].some(isByHand);
  return [
    el(
      "div",
      { class: "line" },
      el(
        "p",
        { role: "status" },
        el("strong", {}, "Orders"),
        byTouch.matches
          ? " Pick a formation by its flag, by one of its counters, or under Forces."
          : " Drag an arrow from a flag, or pick a formation by its flag, by a counter or under Forces.",
      ),
      closeButton(),
    ),
    el(
      "div",
      { class: "line" },
      button("Order each in turn", beginRound),
      suggested().length > 0 && button("Take the scenario's orders", takeSuggested),
      button("Leave the rest to the staff", () => appoint("", "staff"), {
        disabled: !hasRest,
        title: "It plays every formation that you have not ordered, and sees to the side's chores",
      }),
      button("Teach me", startLesson, { class: "link" }),
      turnChooser(),
    ),
  ];
}

watch(() => [
  ...Object.values(drawing),
  state.formation,
  state.scene.turn,
  book(),
  canOrder(),
  JSON.stringify(newest()?.commanders),
], () => {
  bar.hidden = !drawing.open;
  byId("give-orders").ariaPressed = String(drawing.open);
  byId("give-orders").parentElement?.toggleAttribute("hidden", !canOrder());
  byId("map").classList.toggle("drawing", Boolean(drawing.kind));
  const rows = () => drawing.open && (selected() ? formationRows(selected()) : sideRows());
  keepingFocus(bar, () => fill(bar, rows()), byId("map"));
}, ["game", "command", "staff"]);
