// Entries of the log, each with its reasons and the means to correct it.

import { el, muted } from "../common/dom.js";
import { get, post } from "../common/http.js";
import { ask, report } from "../common/notices.js";
import { withName } from "../common/words.js";
import { lineForm, openDialog } from "./forms/dialogs.js";
import { formView } from "./forms/forms.js";
import { noteList } from "./forms/notes.js";
import { api, send } from "./record.js";

const FEW = 4;

/**
 * @param {Server.ShownEntry} entry
 * @param {boolean} open
 */
export function entryView(entry, open, where = "") {
  const overridden = entry.warnings.map((note) => ({ ...note, text: `Overridden: ${note.text}` }));
  const isVoid = entry.struck || entry.lapsed;
  const label = `${entry.number}. ${where}${entry.title}${entry.struck ? " (struck)" : ""}`;
  const change = !entry.struck && (entry.change ?? entry.history);
  return el(
    "details",
    { class: `entry ${entry.kind}${isVoid ? " struck" : ""}`, open },
    el("summary", {}, el("small", {}, label), el("strong", {}, entry.text), change && el("em", {}, change)),
    entry.details.length > 0 && muted(entry.details.join(" · ")),
    noteList(overridden, "warnings"),
    noteList(entry.reasons),
    el(
      "div",
      { class: "row end", "data-once": true },
      entry.can_correct && el("button", { onclick: () => correct(entry).catch(report) }, "Correct"),
      entry.can_strike && el("button", { onclick: () => strike(entry).catch(report) }, "Strike"),
    ),
  );
}

/** @param {Server.ShownEntry} entry */
async function correct(entry) {
  const form = await get(`${api}/entries/${entry.number}`);
  const kept = muted("It is filled in as things stood then. What was rolled or drawn here stays the same.");
  openDialog(`Correct entry ${entry.number}: ${form.title}`, (close) => [kept, formView(form, close)]);
}

/** @param {Server.ShownEntry} entry */
async function strike(entry) {
  const action = { do: "strike", entry: entry.number };
  /** @type {Server.ShownEntry[]} */
  const later = await post(`${api}/preview`, action);
  const named = later.slice(0, FEW).map(({ number, title }) => `${number} (${title})`);
  const more = later.length > FEW ? ` and ${later.length - FEW} more` : "";
  const changes = later.length ? ` That changes entry ${named.join(", ")}${more}.` : "";
  const question = `Strike “${entry.text}”? The ledgers will be as if it had never been made.${changes}`;
  if (await ask(question, "Strike it")) await send(action);
}

export async function logPanel() {
  const list = el("div", { class: "entries" });
  const more = el("button", { onclick: () => load().catch(report) }, "Earlier entries");
  let before = "";
  let turn = 0;

  async function load() {
    /** @type {Server.ShownEntry[]} */
    const entries = await get(`${api}/entries${before}`);
    for (const entry of entries) {
      if (entry.turn !== turn)
        list.append(el("h2", {}, withName(`Turn ${entry.turn}`, entry.turn_name, ": ")));
      turn = entry.turn;
      list.append(entryView(entry, false, `${entry.where}: `));
    }
    const earliest = entries.at(-1)?.number ?? 1;
    before = `?before=${earliest}`;
    more.hidden = earliest === 1;
  }

  await load();
  const note = lineForm("A note for the log", "Add note", { maxlength: 2000 }, (text) =>
    send({ do: "note", text }),
  );
  return el("div", { class: "panel" }, note, list, more);
}
