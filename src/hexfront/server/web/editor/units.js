// The table of units, the tray of spare pieces, and placing units on the map.

import { byId, el, fill } from "../common/dom.js";
import { keepingFocus } from "../common/focus.js";
import { board } from "../table/board.js";
import { bringIntoView } from "../table/map/camera.js";
import { announce, draft, edit, freshId, hear, palette } from "./draft.js";
import { faceOf } from "./faces.js";
import { advice, input, remover, select } from "./fields.js";
import { located } from "./problems.js";

/** @import { Mode, Row } from "./types" */

const PAGE = 60;
/** The columns, each with its width in letters. @type {Record<string, number>} */
const WIDTHS = {
  name: 19,
  formation: 15,
  kind: 8,
  attack: 7,
  defence: 7,
  move: 4,
  range: 4,
  steps: 4,
  hex: 7,
  turn: 3,
  entry: 10,
  mobility: 6,
  symbol: 9,
  size: 8,
  label: 6,
  id: 9,
};
const HIDDEN = ["group"];

const shown = { filter: "", page: 0, pieces: "" };
/** The ids of the units that one entry fills in together. @type {Set<string>} */
const ticked = new Set();
const sheet = byId("units");

/** @type {(row: Row, filter: string) => boolean} */
const matches = (row, filter) => Object.values(row).join(" ").toLowerCase().includes(filter.toLowerCase());
const listed = () => [...draft.now.units.keys()].filter((i) => matches(draft.now.units[i], shown.filter));

/** A unit starts on the map or arrives later, never both. @type {(row: Row, column: string, value: string) => Row} */
function withCell(row, column, value) {
  if (value && column === "hex") return { ...row, hex: value, turn: "", entry: "" };
  return { ...row, [column]: value, ...(value && column === "entry" ? { hex: "" } : {}) };
}

/** @type {(index: number, column: string, value: string) => void} */
function enter(index, column, value) {
  const { units } = draft.now;
  const together = ticked.has(units[index].id) && !["id", "name"].includes(column);
  const filled = units.map((row, i) =>
    i === index || (together && ticked.has(row.id)) ? withCell(row, column, value) : row,
  );
  edit({ units: filled }, { typed: true });
  refresh();
}

/** @type {(index: number, column: string) => HTMLElement} */
function cell(index, column) {
  const [row, { formation, entry }] = [draft.now.units[index], draft.now.settings];
  const change = (/** @type {string} */ value) => enter(index, column, value);
  const named = { formation, entry }[column];
  const control = named
    ? select(
        row[column] ?? "",
        [["", ""], ...named.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]))],
        change,
      )
    : input(row[column], change, column in palette.words ? { list: `words-${column}` } : {});
  Object.assign(control, { name: column, ariaLabel: `${column} of ${row.name}` });
  control.style.width = `${(WIDTHS[column] ?? 9) + (column in palette.words ? 4 : 1.5)}ch`;
  return el("td", {}, control);
}

/** @type {(ids: string[], name: string) => HTMLElement} */
function box(ids, name) {
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    for (const id of ids) ticked[target.checked ? "add" : "delete"](id);
    if (ids.length > 1) drawTable();
  };
  return el("input", {
    type: "checkbox",
    "aria-label": name,
    checked: ids.length > 0 && ids.every((id) => ticked.has(id)),
    onchange,
  });
}

/** Ticked units go together, and wait among the spare pieces. @param {number} index */
function remove(index) {
  const { units, pieces } = draft.now;
  const goes = (/** @type {Row} */ row) =>
    row === units[index] || (ticked.has(units[index].id) && ticked.has(row.id));
  draft.unit = -1;
  edit({
    units: units.filter((row) => !goes(row)),
    pieces: [...units.filter(goes).map((row) => ({ ...row, hex: "" })), ...pieces],
  });
}

function drawTable() {
  const { units } = draft.now;
  const all = listed();
  const columns = [...new Set([WIDTHS, palette.words, ...units].flatMap(Object.keys))].filter(
    (c) => !HIDDEN.includes(c),
  );
  const pages = Math.ceil(all.length / PAGE);
  shown.page = Math.max(0, Math.min(shown.page, pages - 1));
  const rows = all.slice(shown.page * PAGE, (shown.page + 1) * PAGE).map((index) => {
    const { id, name } = units[index];
    const onclick = () => choose(draft.unit === index ? -1 : index);
    return el(
      "tr",
      { "data-index": index },
      el("td", {}, box([id], `Tick ${name}`)),
      el(
        "td",
        {},
        el("button", { class: "pick", "aria-label": `Place ${name}`, title: "Place it", onclick }),
      ),
      el(
        "td",
        {},
        remover(name, () => remove(index)),
      ),
      columns.map((column) => cell(index, column)),
    );
  });
  const pager = Array.from(
    { length: pages },
    (_, page) => /** @type {[string, string]} */ ([String(page), `Page ${page + 1} of ${pages}`]),
  );
  const turnTo = (/** @type {string} */ page) => {
    shown.page = Number(page);
    drawTable();
  };
  const header = el(
    "tr",
    {},
    el(
      "th",
      { colspan: 3 },
      box(
        all.map((index) => units[index].id),
        "Tick all",
      ),
    ),
    columns.map((column) => el("th", { scope: "col" }, column)),
  );
  fill(
    sheet,
    el("table", {}, header, rows),
    pages > 1 && select(String(shown.page), pager, turnTo, "Page"),
    Object.entries(palette.words).map(([column, words]) =>
      el(
        "datalist",
        { id: `words-${column}` },
        words.map((value) => el("option", { value })),
      ),
    ),
  );
  refresh();
}

/** Bring the table's values, faces and marks up to date, and leave the focus where it is. */
function refresh() {
  const problems = draft.problems.map(located);
  for (const line of sheet.querySelectorAll("tr[data-index]")) {
    const index = Number(line.getAttribute("data-index"));
    const [row, pick] = [draft.now.units[index], line.querySelector(".pick")];
    if (!row || !pick) continue;
    line.classList.toggle("chosen", index === draft.unit);
    pick.ariaPressed = String(index === draft.unit);
    fill(pick, faceOf(row));
    for (const control of /** @type {NodeListOf<HTMLInputElement>} */ (line.querySelectorAll("[name]"))) {
      if (control !== document.activeElement) control.value = row[control.name] ?? "";
      const problem = problems.find(
        ({ unit, column }) => unit === index && (column ?? "name") === control.name,
      );
      Object.assign(control, { ariaInvalid: String(Boolean(problem)), title: problem?.text ?? "" });
    }
  }
}

/** Show a unit in the table and on the map, ready to be placed. @param {number} index */
export function choose(index) {
  draft.unit = index;
  if (index >= 0) {
    if (!listed().includes(index)) shown.filter = "";
    shown.page = Math.floor(listed().indexOf(index) / PAGE);
    const { hex } = draft.now.units[index];
    if (Object.hasOwn(board.centres, hex)) bringIntoView([hex]);
  }
  announce("panels");
  sheet.querySelector(".chosen .pick")?.scrollIntoView({ block: "nearest" });
}

/** @type {(row: Row, pieces?: Row[]) => void} */
function add(row, pieces = draft.now.pieces) {
  const { units } = draft.now;
  edit({ units: [...units, { ...row, id: freshId(row.id, units) }], pieces });
  choose(units.length);
}

function tray() {
  const found = draft.now.pieces.filter((piece) => matches(piece, shown.pieces));
  const buttons = found.slice(0, PAGE).map((piece) => {
    const onclick = () =>
      add(
        piece,
        draft.now.pieces.filter((each) => each !== piece),
      );
    return el("button", { title: `${piece.name} ${piece.group ?? ""}`, onclick }, faceOf(piece), piece.name);
  });
  return [...buttons, found.length > PAGE && el("small", {}, `and ${found.length - PAGE} more`)];
}

/** @type {(name: string, key: "filter" | "pieces", redraw: () => unknown) => HTMLElement} */
function search(name, key, redraw) {
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    shown[key] = target.value;
    redraw();
  };
  return el("input", { type: "search", placeholder: name, "aria-label": name, value: shown[key], oninput });
}

/** @type {Mode} */
export const units = {
  name: "Units",
  panel() {
    const [unit, spare] = [draft.now.units[draft.unit], el("div", { class: "tray" }, tray())];
    const { formation = "" } = draft.now.units.at(-1) ?? {};
    const blank = { id: "unit", name: "New unit", formation, kind: "combat", symbol: "infantry" };
    return [
      unit
        ? el(
            "p",
            {},
            el("strong", {}, `Click a hex to put ${unit.name} there.`),
            " ",
            el("button", { title: "Esc", onclick: () => choose(-1) }, "Leave it"),
          )
        : advice("Click a counter, in the table or on the map, and then its hex."),
      el(
        "div",
        { class: "line" },
        search("Find units", "filter", drawTable),
        el("button", { onclick: () => add(blank) }, "New unit"),
      ),
      advice(
        "Give one attack and one defence a step: 8 6 3. A reinforcement has a turn and an entry. What you enter for one ticked unit goes to them all.",
      ),
      draft.now.pieces.length > 0 && [
        el("h3", {}, "Spare pieces"),
        el(
          "div",
          { class: "line" },
          search("Find pieces", "pieces", () => fill(spare, tray())),
        ),
        spare,
      ],
    ];
  },
  click(hex) {
    const { units } = draft.now;
    const [index, unit] = [draft.unit, units[draft.unit]];
    const stack = [...units.keys()].filter((i) => units[i].hex === hex).reverse();
    if (!unit || unit.hex === hex) return choose(stack[stack.indexOf(index) + 1] ?? -1);
    draft.unit = -1;
    edit({ units: units.with(index, withCell(unit, "hex", hex)) });
  },
};

hear(["panels"], () => {
  sheet.hidden = draft.mode !== units;
  if (!sheet.hidden) keepingFocus(sheet, drawTable);
});
hear(["checked"], refresh);
