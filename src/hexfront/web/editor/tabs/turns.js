// The turn track: the calendar, what holds on each turn, and the dated rules.

import { el, muted } from "../../common/dom.js";
import { draft, edit } from "../draft/draft.js";
import { form } from "../sheet/form.js";
import { grid } from "../sheet/grid.js";
import { records } from "../sheet/records.js";
import { TIMELINE, trackColumns } from "../sheet/track.js";
import { turnsPlayed } from "./settings.js";

/** @import { Mode } from "../draft/draft.js" */

const CALENDAR = {
  start: "The first day, as in 1944-12-16. Under classic rules it may be left empty.",
  turns: "How many turns the track has.",
  days: "The days that a turn lasts.",
  parts: "The turns of one day, if it has several: AM, PM, night.",
  prelude: "Any turns that come before the first day's.",
  usual_end: "The turn on which a game ends, if the track runs on.",
};

function track() {
  const { first_turn: first, turns: last } = draft.now.settings;
  const turns = draft.forms.turns.slice(first - 1, last ?? undefined);
  const columns = trackColumns();
  return grid({
    name: "Turn track",
    columns,
    length: turns.length,
    nameOf: (row) => `turn ${first + row}`,
    head: (row) => [el("b", {}, first + row), " ", turns[row].name],
    text: (row, column) => columns[column].text(first + row),
    pathOf: (row, column) => columns[column].path(first + row),
    enter(entries) {
      let { tables } = draft.now;
      for (const [row, column, text] of entries) tables = columns[column].entered(tables, first + row, text);
      edit({ tables }, false);
    },
  });
}

/** @type {Mode} */
export const turns = {
  name: "Turn track",
  room: "whole",
  panel() {
    const { calendar, dated, values } = draft.forms.schemas[TIMELINE].fields ?? {};
    const explained = Object.entries(calendar.fields ?? {}).map(([key, field]) => [
      key,
      { ...field, about: CALENDAR[/** @type {"days"} */ (key)] },
    ]);
    const { first_turn } = draft.now.settings;
    const hasValues = Object.keys(values.fields ?? {}).length > 0;
    /** @type {Record<string, string>} */
    const titles = {
      first: "From turn",
      last: "To turn",
      text: "News",
      values: "Sets",
      part: "Only in",
      after: "News when it ends",
    };
    return [
      el("h3", {}, "Calendar"),
      el(
        "div",
        { class: "calendar" },
        ...form([TIMELINE, "calendar"], { ...calendar, fields: Object.fromEntries(explained) }),
        turnsPlayed(),
      ),
      el("h3", {}, "Turn by turn"),
      muted(
        "Type what the printed track says for each turn, or paste its columns.",
        !hasValues && " Weather and replacements have columns once they are added on the Rules tab.",
      ),
      track(),
      el("h3", {}, hasValues ? "Dated rules" : "News"),
      muted(
        "Each is announced on its first turn.",
        hasValues && " Where two set one value, the later stands.",
      ),
      records(hasValues ? "dated rule" : "line of news", [TIMELINE, "dated"], dated, {
        fields: (all) =>
          all
            .filter(({ keys }) => hasValues || !["values", "rule"].includes(keys[0]))
            .map((field) => ({
              ...field,
              title: titles[field.keys[0]] ?? field.title,
              width: field.keys[0] === "text" ? 60 : undefined,
            })),
        blank: () => ({ first: first_turn, rule: "" }),
      }),
    ];
  },
};
