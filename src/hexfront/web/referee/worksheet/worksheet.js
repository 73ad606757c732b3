// A worksheet: a long form in parts, with its figures and chances always in view at the foot.

import { el, fill, muted } from "../../common/dom.js";
import { keepingFocus } from "../../common/focus.js";
import { ask } from "../../common/notices.js";
import { submitting } from "../forms/dialogs.js";
import { tapControl } from "../forms/fields.js";
import { fault, filling, foresee, isBlank, TYPING_PAUSE, tablesButton } from "../forms/filling.js";
import { recall, remember } from "../forms/memory.js";
import { noteList } from "../forms/notes.js";
import { unitsControl } from "./units.js";

/** @import { Values } from "../forms/filling.js" */

/**
 * @param {Server.ShownForm} form
 * @param {Server.Layout} layout
 * @param {() => void} done
 * @returns {HTMLElement}
 */
export function worksheetView(form, layout, done) {
  const { draft, keep, sendFilled } = filling(form);
  const fields = new Map(form.inputs.map((field) => [field.name, field]));
  /** What the players have put in. The record fills in the rest. @type {Values} */
  const typed = Object.fromEntries(
    Object.entries({ ...draft, ...structuredClone(form.filled) }).filter(([name]) => fields.has(name)),
  );
  const outlook = el("div", { class: "figures", "aria-live": "polite" });
  const odds = el("div", { class: "odds" });
  const why = el("section", { class: "working", "aria-label": "The working" });
  const submit = el("button", { class: "primary" }, form.corrects ? "Correct" : "Roll");
  /** Each brings a part of the page up to date with the working. @type {((working: Server.Working) => void)[]} */
  const updates = [];
  /** @type {Server.Working | undefined} */
  let latest;
  let asked = 0;
  let timer = 0;

  /** @param {string} name */
  const isOffered = (name) => !layout.sometimes.includes(name) || Boolean(latest?.shown.includes(name));

  /** @param {string} name */
  function changed(name) {
    for (const [follower, leader] of Object.entries(layout.follows))
      if (leader === name) delete typed[follower];
    keep(typed);
    clearTimeout(timer);
    asked += 1;
    timer = setTimeout(preview, document.activeElement?.matches("[type=text]") ? TYPING_PAUSE : 0);
  }

  /** @param {Server.Input} field */
  function unitsView(field) {
    typed[field.name] ??= [];
    const control = unitsControl(field, layout, typed[field.name], () => changed(field.name));
    updates.push((working) => control.show(/** @type {Values[]} */ (working.filled[field.name] ?? [])));
    return control.element;
  }

  /** @param {Server.Input} field */
  function fieldView(field) {
    const { name } = field;
    const slot = el("div", { class: "slot", hidden: !isOffered(name) });
    /** @param {Server.Input} shown */
    const build = (shown) => {
      const made = tapControl(shown, typed[name] ?? field.default, () => {
        typed[name] = made.get();
        if (isBlank(typed[name])) delete typed[name];
        changed(name);
      });
      keepingFocus(slot, () => fill(slot, made.element));
      return made;
    };
    let control = build(field);
    let offered = "";
    updates.push((working) => {
      const options = working.options[name];
      if (options && String(options) !== offered) {
        control = build({ ...field, kind: "choice", options: Object.fromEntries(options) });
        offered = String(options);
      }
      slot.hidden = !isOffered(name);
      const isOwn = name in typed && (!options || options.some(([id]) => id === typed[name]));
      if (name in working.filled && !isOwn && !slot.querySelector("[type=text]:focus")) {
        control.set(working.filled[name]);
      }
    });
    return slot;
  }

  /** @param {Server.Part} part */
  function partView({ title, inputs, folded }) {
    const own = inputs.flatMap((name) => fields.get(name) ?? []);
    const views = own.map((field) => (field.kind === "units" ? unitsView(field) : fieldView(field)));
    const body = el("div", { class: "fields" }, views);
    if (folded) {
      const open = Boolean(recall(`part ${title}`)) || inputs.some((name) => typed[name]);
      const summary = el("summary", { onclick: () => remember(`part ${title}`, !details.open) }, title);
      /** @type {HTMLDetailsElement} */
      const details = el("details", { class: "part", open }, summary, body);
      return details;
    }
    const hidden = !inputs.some(isOffered);
    const section = el("section", { class: "part", "aria-label": title, hidden }, el("h2", {}, title), body);
    updates.push(() => section.toggleAttribute("hidden", !inputs.some(isOffered)));
    return section;
  }

  /** @param {Server.Working} working */
  function show(working) {
    latest = working;
    for (const update of updates) update(working);
    const figures = working.figures.map(([name, value]) =>
      el("p", {}, el("small", {}, name), " ", el("b", {}, value)),
    );
    fill(outlook, working.missing ? muted(working.missing) : figures);
    fill(odds, noteList(working.warnings, "warnings"), working.chances.map(chancesView));
    fill(why, working.reasons.length > 0 && [el("h2", {}, "The working"), noteList(working.reasons)]);
    const rolls = working.shown.some((name) => fields.get(name)?.kind === "die" && !(name in typed));
    if (!form.corrects) submit.textContent = rolls || working.missing ? "Roll" : "Record";
  }

  /** @param {unknown} error */
  function refuse(error) {
    fill(outlook, fault(error));
    fill(odds);
  }

  function preview() {
    const mine = asked;
    const lacking = form.inputs.flatMap(({ name, fields }) =>
      fields.filter(
        (each) => isNeeded(each) && typed[name].some((/** @type {Values} */ row) => isBlank(row[each.name])),
      ),
    );
    if (lacking.length) {
      fill(outlook, muted(`Fill in: ${lacking.map((each) => each.label).join(", ")}.`));
      fill(odds);
      return;
    }
    foresee(form, typed).then(
      (working) => mine === asked && show(working),
      (error) => mine === asked && refuse(error),
    );
  }

  const onsubmit = submitting(submit, async () => {
    clearTimeout(timer);
    asked += 1;
    const given = Object.entries(typed).filter(([name]) => !latest || isOffered(name));
    await sendFilled(Object.fromEntries(given)).then((taken) => (taken ? done() : preview()), refuse);
  });

  async function clear() {
    if (!(await ask("Clear this worksheet?", "Clear it"))) return;
    keep();
    sheet.replaceWith(worksheetView(form, layout, done));
  }

  const sheet = el(
    "form",
    { class: "worksheet", "aria-label": form.title, onsubmit },
    layout.parts.map(partView),
    why,
    el(
      "div",
      { class: "row end" },
      tablesButton(form),
      !form.corrects && el("button", { type: "button", onclick: clear }, "Clear the worksheet"),
    ),
    el("div", { class: "foot" }, outlook, submit, odds),
  );
  // A tablet's Go key ends a name or a number. It must not roll a worksheet that is half filled in.
  sheet.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
  });
  preview();
  return sheet;
}

/** @param {Server.Input} field */
const isNeeded = (field) => field.default == null && !field.optional;

/** @param {[string, Server.Chance[]]} row */
function chancesView([title, chances]) {
  const cells = chances.map(({ text, ways, out_of }) => {
    const percent = (100 * ways) / out_of;
    const figure = percent < 0.5 ? "<1%" : `${Math.round(percent)}%`;
    return el("li", { style: `flex-grow: ${percent}` }, el("b", {}, text), " ", el("small", {}, figure));
  });
  return el("div", {}, el("span", {}, title), el("ul", { "aria-label": `Chances: ${title}` }, cells));
}
