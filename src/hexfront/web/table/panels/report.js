// The Report tab: a turn, or all since some moment, by formation.

import { rooted } from "../../common/address.js";
import { button, byId, el, fill, linkButton, muted, optionsOf } from "../../common/dom.js";
import { report as complain } from "../../common/notices.js";
import { counted, withName } from "../../common/words.js";
import { board, gameUrl, isSpectator, sideName } from "../../map/board.js";
import { fetchForSeat } from "../session/api.js";
import { playback } from "../session/playback.js";
import { startReplay } from "../session/replay.js";
import { state, watch } from "../state.js";
import { sideTag } from "./parts.js";
import { reportLines } from "./report-lines.js";

/** Each side's formations that are listed before the rest are folded away. */
const FEW = 6;
/** @type {[Exclude<keyof Server.SideTally, "side">, string][]} */
const TALLIES = [
  ["attacks", "Attacks"],
  ["places_taken", "Places taken"],
  ["steps_lost", "Steps lost"],
  ["units_lost", "Units lost"],
  ["cut_off", "Now cut off"],
];

const pane = byId("report");
/** "latest", "looked", "order", or the number of a turn. */
let period = "latest";
/** Whose report is shown, and the entry up to which they had read when they opened it. */
let reader = { seat: "", looked: 0 };
/** How far the page has shown the game. A replay does not take it back. */
let reached = { number: 0, turn: 0 };
let shown = "";
let asks = 0;

const chooser = el("select", { "aria-label": "Period", onchange: (event) => choose(event.target.value) });
const body = el("div");
const bookmark = () => `${gameUrl}/${state.seat}/report`;

/** @param {import("../../common/dom.js").Attributes} [attributes] */
export function afterActionLink(attributes) {
  const number = Math.max(reached.number, state.number);
  return linkButton("After-action report", rooted(`${gameUrl}/${state.seat}/after-action?number=${number}`), {
    download: true,
    title: "The whole game so far, in one file to share",
    ...attributes,
  });
}

/** @param {string} [wanted] a period */
export function openReport(wanted = period) {
  period = wanted;
  if (pane.hidden || !pane.closest(".raised")) byId("report-tab").click();
  refresh();
}

/** @param {string} wanted */
function choose(wanted) {
  period = wanted;
  refresh();
}

/** @type {() => [string, string][]} */
function periods() {
  const turns = board.turn_names.map((name, i) => [String(i + 1), withName(`Turn ${i + 1}`, name)]);
  return /** @type {[string, string][]} */ ([
    ["latest", "The latest turn"],
    ["looked", "Since you last looked"],
    ...(isSpectator || state.since > reached.number ? [] : [["order", "Since your last order"]]),
    ...turns.slice(board.first_turn - 1, reached.turn).reverse(),
  ]);
}

async function refresh() {
  const asked = ++asks;
  if (reader.seat !== state.seat) {
    reader = { seat: state.seat, looked: Number(localStorage.getItem(bookmark())) };
    shown = "";
    fill(body);
  }
  if (state.mode !== "replay" || state.number > reached.number)
    reached = { number: state.number, turn: state.scene.turn };
  if (pane.hidden || ["handover", "loading"].includes(state.mode)) return;
  const [offered, { seat }] = [periods(), state];
  if (!offered.some(([id]) => id === period)) period = "latest";
  if (chooser.childElementCount !== offered.length) fill(chooser, optionsOf(offered));
  chooser.value = period;
  const { number } = period === "latest" ? state : reached;
  const since = { looked: reader.looked, order: state.since }[period];
  /** @type {Server.Report | undefined} */
  const report = await fetchForSeat("report", { number, since, turn: Number(period) || undefined }).catch(
    complain,
  );
  if (!report || asked !== asks || seat !== state.seat) return;
  if (state.mode !== "replay") localStorage.setItem(bookmark(), String(number));
  fill(
    byId("report-ways"),
    button("Replay from its start", () => startReplay(since ?? { turn: report.turn }), { class: "link" }),
    afterActionLink({ class: null }),
  );
  // A list that is drawn again would lose its place.
  const told = JSON.stringify([period, report]);
  if (told !== shown) fill(body, sections(report, since === undefined));
  shown = told;
}

/** @type {(report: Server.Report, isTurn: boolean) => HTMLElement[]} */
function sections({ title, headlines, tallies, formations, score, score_change: change }, isTurn) {
  const heading = isTurn ? [el("h3", {}, title)] : [];
  if (!formations.length) return [...heading, muted("There is nothing to report.")];
  const isBusy = formations.flatMap(({ lines }) => lines).length > headlines.length;
  const trend = `, ${change > 0 ? "up" : "down"} ${Math.abs(change)}`;
  const sides = Object.keys(board.sides).sort((a, b) => Number(b === state.seat) - Number(a === state.seat));
  return [
    ...heading,
    ...(isBusy ? [reportLines(headlines, true)] : []),
    tally(tallies),
    muted(`${sideName(tallies[0].side)} score ${score}${change ? trend : ""}`),
    ...[...sides, ""].flatMap((side) => {
      const its = formations.filter((each) => each.side === side).map(formation);
      if (!its.length) return [];
      const rest = its.length > FEW + 1 ? its.splice(FEW) : [];
      const folded = el("details", {}, el("summary", {}, counted(rest.length, "more formation")), rest);
      return [el("h4", {}, side ? sideTag(side) : "Elsewhere"), ...its, ...(rest.length ? [folded] : [])];
    }),
  ];
}

/** @param {Server.FormationReport} report */
const formation = ({ name, lines }) => el("div", {}, name && el("h5", {}, name), reportLines(lines, false));

/** @param {Server.SideTally[]} sides */
function tally(sides) {
  const columns = TALLIES.filter(([part]) => sides.some((side) => side[part]));
  const row = (/** @type {Server.SideTally} */ side) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, sideName(side.side)),
      columns.map(([part]) => el("td", {}, side[part])),
    );
  const heads = el(
    "tr",
    {},
    el("td"),
    columns.map(([, name]) => el("th", { scope: "col" }, name)),
  );
  return el("table", { hidden: !columns.length }, heads, sides.map(row));
}

fill(pane, chooser, el("p", { id: "report-ways" }), body);
// Each time that the tab is opened is a new look.
new MutationObserver(() => {
  if (!pane.hidden) reader.looked = Number(localStorage.getItem(bookmark()));
  refresh();
}).observe(pane, { attributeFilter: ["hidden"] });

const isAtRest = () =>
  state.mode === "replay"
    ? playback.paused
    : state.mode !== "watching" || state.number === state.heard?.latest;

// While moves are played out it keeps up segment by segment, and not with each.
watch(
  () => [state.seat, state.mode, state.scene.turn, state.scene.segment, isAtRest() && state.log],
  refresh,
  ["game", "playback"],
);
