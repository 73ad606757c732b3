// What `hexfront check` finds, as the scenario changes.

import { byId, el, fill } from "../common/dom.js";
import { draft } from "./draft.js";

const MOST = 50;

/**
 * A problem in the editor's words, with the unit (by row) and column or the hex that it is about.
 * @param {string} problem
 * @returns {{ text: string, unit?: number, column?: string, hex?: Hex }}
 */
export function located(problem) {
  const [, sheet, number, id, column, text] =
    problem.match(/^(units|hexes|hexsides)\.csv, (?:row (\d+)|unit (\S+))(?:, column (\S+))?: (.*)/) ?? [];
  if (!sheet) return { text: problem.replace(/^units\.csv: /, "") };
  const rows = draft.saved[/** @type {"units" | "hexes" | "hexsides"} */ (sheet)];
  const row = id ? rows.find((each) => each.id === id) : rows[Number(number) - 2];
  if (!row) return { text: problem };
  if (sheet !== "units") return { text: `Hex ${row.hex}: ${text}`, hex: row.hex };
  return { text: `${row.name || row.id}: ${text}`, unit: rows.indexOf(row), column };
}

/** @param {(problem: ReturnType<typeof located>) => void} visit */
export function listProblems(visit) {
  const { length } = draft.problems;
  const items = draft.problems
    .slice(0, MOST)
    .map(located)
    .map((problem) => {
      const leads = problem.hex !== undefined || problem.unit !== undefined;
      return el(
        "li",
        {},
        leads ? el("button", { onclick: () => visit(problem) }, problem.text) : problem.text,
      );
    });
  const verdict = length ? `${length} problem${length > 1 ? "s" : ""}` : "No problems: ready to play";
  // It is read out when it is written, so it is written only when it changes.
  if (byId("verdict").textContent !== verdict) fill(byId("verdict"), verdict);
  byId("verdict").classList.toggle("wrong", length > 0);
  fill(
    byId("findings"),
    draft.advice.length > 0 &&
      el(
        "ul",
        { class: "muted" },
        draft.advice.map((text) => el("li", {}, text)),
      ),
    length > 0 && el("ul", {}, items, length > MOST && el("li", {}, `and ${length - MOST} more`)),
  );
}
