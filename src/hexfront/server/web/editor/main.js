// The scenario editor: its tabs, its commands and its keys.

import "./keys.js";
import "./pointer.js";
import "./view.js";
import { byId, el, fill } from "../common/dom.js";
import { arrowsThrough, keepingFocus } from "../common/focus.js";
import { report } from "../common/notices.js";
import { HUMAN } from "../home/seating.js";
import { board, gameUrl } from "../table/board.js";
import { bringIntoView, showWholeMap, zoomBy } from "../table/map/camera.js";
import { announce, draft, hear, notes, palette, redo, save, undo } from "./draft.js";
import { lines, terrain } from "./painting.js";
import { places } from "./places.js";
import { listProblems } from "./problems.js";
import { scenario } from "./settings.js";
import { startGame } from "./start.js";
import { choose, units } from "./units.js";

/** @import { Mode } from "./types" */

/** @param {Mode} mode */
function switchTo(mode) {
  Object.assign(draft, { mode, hex: null, unit: -1 });
  announce("panels");
}

/** @param {{ unit?: number, hex?: Hex }} problem */
function visit({ unit, hex }) {
  switchTo(hex ? terrain : units);
  if (unit !== undefined && unit < draft.now.units.length) choose(unit);
  if (hex && Object.hasOwn(board.centres, hex)) {
    draft.hex = hex;
    bringIntoView([hex]);
  }
}

function showStatus() {
  const status =
    draft.now === draft.saved ? "Saved" : draft.trouble ? `Not saved: ${draft.trouble}` : "Saving…";
  fill(byId("saving"), status);
  fill(byId("game-title"), draft.now.settings.title);
  byId("undo").toggleAttribute("disabled", !draft.undos.length);
  byId("redo").toggleAttribute("disabled", !draft.redos.length);
}

/** Both sides at this screen, which is how a designer tries a scenario. The home page offers the rest. */
const play = () => startGame(gameUrl, { side: Object.keys(palette.sides)[0], opponent: HUMAN }).catch(report);

const COMMANDS = {
  undo,
  redo,
  play: async () => (await save()) && play(),
  download: async () => (await save()) && el("a", { href: `${gameUrl}/file`, download: true }).click(),
  "zoom-in": () => zoomBy(Math.SQRT2),
  "zoom-out": () => zoomBy(Math.SQRT1_2),
  "whole-map": showWholeMap,
};
for (const [id, run] of Object.entries(COMMANDS)) byId(id).addEventListener("click", () => run());

addEventListener("keydown", (event) => {
  if (event.key === "Escape") return switchTo(draft.mode);
  const typing = event.target instanceof HTMLInputElement && event.target.type !== "checkbox";
  const key = event.key.toLowerCase();
  if (typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
});
addEventListener("beforeunload", (event) => draft.now !== draft.saved && event.preventDefault());

hear(["panels"], () => {
  const tab = (/** @type {Mode} */ mode) =>
    el(
      "button",
      {
        role: "tab",
        "aria-selected": String(mode === draft.mode),
        tabindex: mode === draft.mode ? 0 : -1,
        onclick: () => switchTo(mode),
      },
      mode.name,
    );
  keepingFocus(byId("modes"), () => fill(byId("modes"), [terrain, lines, places, units, scenario].map(tab)));
  keepingFocus(byId("panel"), () => fill(byId("panel"), ...draft.mode.panel()));
  byId("panel").ariaLabel = draft.mode.name;
});
arrowsThrough(byId("modes"), ["ArrowLeft", "ArrowRight"], { press: true });
hear(["edit", "checked"], showStatus);
hear(["checked"], () => listProblems(visit));

showWholeMap();
switchTo(notes.length && !draft.now.hexsides.length ? scenario : terrain);
announce("checked");
