// A worksheet's list of units: each with its ratings and conditions, picked from a tray or typed.

import { el, fill } from "../../common/dom.js";
import { keepingFocus } from "../../common/focus.js";
import { counted, dotted } from "../../common/words.js";
import { tapControl } from "../forms/fields.js";
import { isBlank } from "../forms/filling.js";
import { findUnit, trayView } from "./tray.js";

/** @import { Values } from "../forms/filling.js" */

/**
 * It changes `rows` in place. `show` takes what the record has filled in for each of them.
 * @param {Server.Input} field
 * @param {Server.Layout} layout
 * @param {Values[]} rows
 * @param {() => void} changed
 */
export function unitsControl(field, layout, rows, changed) {
  const trayName = layout.trays[field.name];
  const fields = Object.fromEntries(field.fields.map((each) => [each.name, each]));
  const conditions = field.fields.filter((each) => layout.conditions.includes(each.name));
  const ratings = field.fields.filter((each) => !conditions.includes(each));
  const list = el("div", { class: "units" });
  const together = el("details", { class: "together" });
  /** @type {WeakMap<Values, Values>} */
  const known = new WeakMap();
  /** The one whose ratings are open. @type {Values | undefined} */
  let opened;
  /** Each brings a part of the page up to date with the rows. @type {(() => void)[]} */
  let updates = [];

  /** @type {(row: Values, each: Server.Input) => any} */
  const current = (row, each) => row[each.name] ?? known.get(row)?.[each.name] ?? each.default;

  /** @type {(row: Values, each: Server.Input) => string | false} */
  function worded(row, each) {
    const value = current(row, each);
    const isUsual = conditions.includes(each) ? value === each.default : !value;
    if (isBlank(value) || isUsual || each.kind === "text" || each.name === "army") return false;
    if (each.kind === "flag") return Boolean(value) && each.label;
    if (each.name === "steps") return counted(Number(value), "step");
    if (each.kind === "number") return (each.name !== "stack" || value > 1) && `${each.label} ${value}`;
    const option = each.options[value]?.toLowerCase();
    return ["kind", "fuel", "mode"].includes(each.name) ? each.options[value] : `${each.label} ${option}`;
  }

  /** Controls that set these fields of all these rows. @type {(some: Server.Input[], own: Values[]) => HTMLElement} */
  function editor(some, own) {
    const controls = some.map((each) => {
      const control = tapControl(each, null, () => {
        const value = control.get();
        for (const row of own)
          set(row, each, each.kind === "number" && /^\d+$/.test(`${value}`) ? Number(value) : value);
        update();
        changed();
      });
      updates.push(() => {
        const [first, ...others] = own.map((row) => current(row, each));
        const isTyping = control.element.querySelector("[type=text]:focus");
        if (!isTyping) control.set(others.every((other) => other === first) ? first : null);
      });
      return control.element;
    });
    return el("div", { class: "fields" }, controls);
  }

  /** @type {(row: Values, each: Server.Input, value: unknown) => void} */
  function set(row, each, value) {
    row[each.name] = isBlank(value) && each.optional ? null : value;
    const strength = each.name === "steps" && findUnit(trayName, row.name)?.strengths[Number(value) - 1];
    if (fields.strength && typeof strength === "number") row.strength = strength;
  }

  /** @type {(row: Values, index: number) => HTMLElement} */
  function rowView(row, index) {
    const toggle = () => {
      opened = opened === row ? undefined : row;
      rebuild();
    };
    const head = el("button", { type: "button", "aria-expanded": String(row === opened), onclick: toggle });
    const remove = el("button", { type: "button", onclick: () => take(row) }, "✕");
    updates.push(() => {
      const name = row.name || `Unit ${index + 1}`;
      const marks = dotted(...conditions.map((each) => worded(row, each)));
      const printed = dotted(...ratings.map((each) => worded(row, each)));
      fill(head, el("b", {}, name), el("small", {}, printed), marks && el("mark", {}, marks));
      remove.ariaLabel = `Remove ${name}`;
    });
    const editors = row === opened && [editor(ratings, [row]), editor(conditions, [row])];
    return el("div", { class: "unit" }, el("div", { class: "row" }, head, remove), editors);
  }

  const update = () => {
    for (const each of updates) each();
  };

  function rebuild() {
    updates = [];
    const all = el("summary", {}, rows.length > 1 ? "Conditions of all these units" : "Conditions");
    keepingFocus(list, () => {
      fill(list, rows.map(rowView));
      fill(together, all, editor(conditions, rows)).hidden = !rows.length || !conditions.length;
      update();
    });
    tray.redraw();
  }

  /** @param {Values} row */
  function add(row) {
    rows.push(row);
    const isUnrated = fields.strength ? row.strength == null : !row.name;
    if (isUnrated) opened = row;
    rebuild();
    if (isUnrated) list.querySelector("input")?.focus();
    changed();
  }

  /** @param {Values} row */
  function take(row) {
    rows.splice(rows.indexOf(row), 1);
    rebuild();
    changed();
  }

  /** @param {Server.TrayUnit} unit */
  const rowOf = (unit) => rows.find((row) => row.name === unit.row.name);
  const tray = trayView(
    trayName,
    fields.kind?.options ?? {},
    {
      has: (unit) => Boolean(rowOf(unit)),
      toggle(unit) {
        const asked = Object.entries(unit.row).filter(([name, value]) => name in fields && !isBlank(value));
        const row = rowOf(unit);
        if (row) take(row);
        else add(Object.fromEntries(asked));
      },
    },
    el("button", { type: "button", onclick: () => add({}) }, "Type a unit"),
  );
  rebuild();
  return {
    element: el("div", { class: "stack" }, tray.element, list, together),
    /** @param {Values[]} filled */
    show(filled) {
      for (const [index, row] of rows.entries()) known.set(row, filled[index] ?? {});
      update();
    },
  };
}
