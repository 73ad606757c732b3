// The table's own commands, each with its button and its keys.

import { byId, el } from "../common/dom.js";
import { board } from "../map/board.js";
import { panBy, showWholeMap, zoomBy } from "../map/camera.js";
import { forces } from "./chain.js";
import { openTree } from "./command/tree.js";
import { openCharts } from "./dialogs/charts.js";
import { openDice } from "./dialogs/dice.js";
import { openRules } from "./dialogs/rules.js";
import { openSearch } from "./dialogs/search.js";
import { openSheet } from "./dialogs/sheet.js";
import { jumpCursor, pointAt, pressCursor, stepCursor } from "./map/cursor.js";
import { cycleOverlay } from "./map/overlays.js";
import { askGeneral } from "./orders/advice.js";
import { backOut } from "./orders/clicks.js";
import { goForward, nextFormation } from "./orders/forward.js";
import { nextUnit, take, undo } from "./orders/orders.js";
import { openTyping } from "./orders/typing.js";
import { openReport } from "./panels/report.js";
import { resumeAndSkip, toggleStop } from "./session/computer.js";
import { earlierTurn, laterTurn, leaveReplay, startReplay, step } from "./session/replay.js";
import {
  begin,
  cancelOrder,
  canFinish,
  drawing,
  finish,
  KINDS,
  STANCES,
  setStance,
  step as stepFormation,
  toggle,
} from "./staff/drawing.js";
import { changed, state } from "./state.js";

const PAN = 120;
const ZOOM = Math.SQRT2;

/** @type {Record<string, [axis: 0 | 1, sign: -1 | 1]>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [1, -1], ArrowDown: [1, 1] };

/** @type {{ keys: string[], named?: string, does: string, run: (event: KeyboardEvent) => unknown, button?: string }[]} */
const COMMANDS = [
  {
    keys: Object.keys(ARROWS),
    named: "Arrows",
    does: "Move the hex cursor. With Shift, pan the map",
    run: pressArrow,
  },
  {
    keys: [".", ","],
    named: ". ,",
    does: "Cursor to the next or the previous place on offer",
    run: ({ key }) => jumpCursor(key === "." ? 1 : -1),
  },
  {
    keys: [" "],
    named: "Space",
    does: "Click at the cursor. While watching, stop or resume",
    run: pressSpace,
  },
  { keys: ["t", ":"], does: "Type an order", run: openTyping, button: "type" },
  {
    keys: ["Enter"],
    does: "Press the prompt's last, red button",
    run: () => (canFinish() ? finish() : goForward()),
  },
  { keys: ["f"], does: "Leave the formation in hand, to pick another", run: leaveFormation },
  { keys: ["Escape"], does: "Take back a half-given order; leave the replay", run: leave },
  { keys: ["u"], does: "Undo, until a die is rolled (Ctrl+Z too)", run: undo },
  { keys: ["n"], does: "Next unit that has not acted", run: pressNext },
  { keys: ["g"], does: "Ask for advice", run: askGeneral, button: "ask-general" },
  { keys: ["h"], does: "Hide or show the counters", run: toggleCounters, button: "hide-counters" },
  { keys: ["o"], does: "Next overlay", run: cycleOverlay },
  { keys: ["s"], does: "Skip to your next decision", run: resumeAndSkip },
  { keys: ["+", "="], does: "Zoom in", run: () => zoomBy(ZOOM), button: "zoom-in" },
  { keys: ["-"], does: "Zoom out", run: () => zoomBy(1 / ZOOM), button: "zoom-out" },
  { keys: ["0"], does: "Show the whole map", run: showWholeMap, button: "whole-map" },
  { keys: ["/"], does: "Find a place, hex or unit", run: openSearch, button: "find" },
  { keys: ["b"], does: "The order of battle: who commands what. The arrows walk it", run: openTree },
  {
    keys: ["i"],
    does: "Give orders to formations, for the staff to carry out",
    run: toggle,
    button: "give-orders",
  },
  {
    keys: ["]", "["],
    named: "] [",
    does: "Select the next or the previous formation",
    run: ({ key }) => stepFormation(key === "]" ? 1 : -1),
  },
  {
    keys: [..."123456"],
    named: "1–6",
    does: "Draw its order: attack, hold, fall back, move, reserve or rest",
    run: pressKind,
  },
  {
    keys: [..."789"],
    named: "7–9",
    does: "Its stance: cautious, normal or at all costs",
    run: ({ key }) =>
      setStance(/** @type {import("./staff/drawing.js").Stance} */ (Object.keys(STANCES)[Number(key) - 7])),
  },
  { keys: ["Delete"], does: "Cancel its order", run: cancelOrder },
  { keys: ["c"], does: "Charts", run: openCharts, button: "charts" },
  { keys: ["r"], does: "Rules", run: () => openRules(), button: "rules" },
  { keys: ["d"], does: "Each side's dice", run: openDice, button: "dice" },
  { keys: ["p"], does: "Replay the game", run: () => startReplay(), button: "replay" },
  {
    keys: ["PageUp", "PageDown"],
    named: "PgUp PgDn",
    does: "In a replay, a turn back or on. Left and Right go one action",
    run: ({ key }) => state.mode === "replay" && (key === "PageUp" ? earlierTurn() : laterTurn()),
  },
  { keys: ["w"], does: "What has happened: the report", run: () => openReport() },
  { keys: ["?"], does: "This help", run: openHelp, button: "help" },
];

const POINTER = [
  ["Click", "Pick a unit, a hex or a target, or learn why you cannot. A stack fans out"],
  ["Shift-click", "Pick a whole stack"],
  ["Right-click", "Take back a half-given order"],
  ["Drag, wheel, pinch", "Pan and zoom. They never move a unit"],
  ["Drag from a flag", "Draw a formation's order. Pause before you let go to choose its kind and stance"],
  ["Tap, tap again", "See a route or the odds, then confirm. The button beside the hex confirms too"],
];

/** @param {KeyboardEvent} event */
function pressArrow({ key, shiftKey, target, repeat }) {
  const [axis, sign] = ARROWS[key];
  if (target instanceof Element && target.closest("#fan, #tip .choices")) {
    const next = sign > 0 ? target.nextElementSibling : target.previousElementSibling;
    if (next instanceof HTMLElement) next.focus();
  } else if (shiftKey) panBy(axis ? 0 : -sign * PAN, axis ? -sign * PAN : 0);
  else if (state.mode === "replay" && !axis) step(sign < 0 ? "back" : "on", repeat);
  else stepCursor(axis, sign);
}

/** @param {KeyboardEvent} event */
function pressSpace({ shiftKey }) {
  if (!drawing.kind && (state.mode === "watching" || state.mode === "replay")) toggleStop();
  else pressCursor(shiftKey);
}

/** The cursor starts from the formation, unless the mouse is on the map. @param {KeyboardEvent} event */
function pressKind({ key }) {
  begin(/** @type {import("./staff/drawing.js").Kind} */ (Object.keys(KINDS)[Number(key) - 1]));
  const centre = forces().get(state.formation)?.centre;
  if (drawing.kind && centre && (state.byKeys || !state.pointed)) pointAt(centre);
}

function pressNext() {
  const before = state.pointed;
  nextUnit();
  if (state.pointed && state.pointed !== before) pointAt(state.pointed);
}

function leave() {
  if (state.mode === "replay") leaveReplay();
  else backOut();
}

function leaveFormation() {
  const option = nextFormation();
  if (option) take(option);
}

function toggleCounters() {
  state.countersHidden = !state.countersHidden;
  byId("hide-counters").setAttribute("aria-pressed", String(state.countersHidden));
  changed("map");
}

function openHelp() {
  const keys = COMMANDS.map(({ keys, named, does }) => el("li", {}, el("kbd", {}, named ?? keys[0]), does));
  openSheet(
    board.title,
    el("p", {}, board.summary),
    el("h3", {}, "Pointer"),
    el(
      "ul",
      { class: "keys" },
      POINTER.map(([how, does]) => el("li", {}, el("strong", {}, how), does)),
    ),
    el("h3", {}, "Keys"),
    el("ul", { class: "keys" }, keys),
    el("h3", {}, "Credits"),
    board.credits.map((credit) => el("p", { class: "credit" }, credit)),
  );
}

for (const { button, run, does, keys } of COMMANDS) {
  if (!button) continue;
  byId(button).title = `${does} (${keys[0].toUpperCase()})`;
  byId(button).addEventListener("click", () => run(new KeyboardEvent("keydown")));
}
const fold = byId("fold-tools").children[0];
fold.addEventListener("click", () => {
  fold.ariaExpanded = String(fold.ariaExpanded !== "true");
});
byId("menu").addEventListener("click", () => byId("menu").togglePopover(false), { capture: true });

// A button clicked with the mouse gives up the focus, or Enter and Space would press it again.
addEventListener("click", (event) => {
  if (event.detail && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
});

/**
 * Whether a key belongs to the control that has the focus.
 * @param {Element} control
 * @param {string} key
 */
function takes(control, key) {
  if (control.matches("textarea, input:not([type=checkbox], [type=range])")) return true;
  if (key === "Enter" || key === " ") return control.matches("button, a, input, select, summary");
  if (key.startsWith("Page")) return state.mode !== "replay";
  return key in ARROWS && control.matches("input, select, [role=tabpanel], #in-hand");
}

addEventListener("keydown", (event) => {
  const pressed = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const key = event.ctrlKey || event.metaKey ? (pressed === "z" ? "u" : "") : pressed;
  const isTaken = event.target instanceof Element && takes(event.target, key);
  if (!key || event.altKey || isTaken || document.querySelector("dialog[open], #menu:popover-open")) return;
  const option = state.choice?.decision.options.find((each) => each.key?.toLowerCase() === key);
  const command = COMMANDS.find(({ keys }) => keys.includes(key));
  if (!option && !command) return;
  event.preventDefault();
  // A key held down must not run on through the decisions that follow.
  if (event.repeat && (option || key === "Enter" || key === " ")) return;
  if (option) take(option);
  else command?.run(event);
});
