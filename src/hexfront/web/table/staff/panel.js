// Beside the map: the staff's notices, its plan in words, and the player's changes to it.

import { button, byId, el, fill, muted } from "../../common/dom.js";
import { keepingFocus } from "../../common/focus.js";
import { counted } from "../../common/words.js";
import { board, hexName } from "../../map/board.js";
import { closeIn } from "../../map/camera.js";
import { newest } from "../command/commanders.js";
import { locate } from "../map/follow.js";
import { previewCard } from "../orders/preview.js";
import { give } from "../session/session.js";
import { state, watch } from "../state.js";
import { asking } from "./asking.js";
import { book } from "./book.js";
import { drawing, select } from "./drawing.js";
import { attackOn, changePlan, hasPlan, isPlanDue, isPlanning, plan, sending } from "./plan.js";

const HEADINGS = {
  "cut-off": "Cut off",
  endangered: "In danger",
  impossible: "Impossible",
  held: "Waiting",
  done: "Done",
};

const isWaiting = () => Boolean(state.update?.awaits_go) && ["orders", "sending"].includes(state.mode);
const asked = asking("notices", () => isWaiting() && !drawing.round.length && String(newest()?.version));

/** @returns {Server.Notice[] | undefined} */
const notices = () => (isWaiting() && heardOn === state.scene.turn ? asked().answer : undefined);
/** The turn of the latest notices, and what they were about. */
let [heardOn, told] = [0, new Set()];

// The map goes to the most pressing news, but not again while it stays the same.
watch(() => [asked().answer], () => {
  /** @type {Server.Notice[]} */
  const all = asked().answer ?? [];
  const about = (/** @type {Server.Notice} */ { formation, kind }) => `${formation} ${kind}`;
  const news = all.find((notice) => !told.has(about(notice)) && notice.hexes.length);
  [heardOn, told] = [state.scene.turn, new Set(all.map(about))];
  if (news && isWaiting() && !drawing.open) locate(news.hexes);
}, ["staff"]);

/** @param {Server.Notice} notice */
function noticeItem({ formation, kind, text, hexes }) {
  const show = () => {
    select(formation);
    if (hexes.length) locate(hexes);
  };
  const tone = kind === "done" ? "good" : "bad";
  return el(
    "li",
    {},
    button([el("span", { class: `badge ${tone}` }, HEADINGS[kind]), " ", text], show, { class: "line" }),
  );
}

/** @type {(words: import("../../common/dom.js").Child, hex: Hex | undefined, label: string, about: string, run: () => unknown) => HTMLElement} */
function item(words, hex, label, about, run) {
  const show = () => {
    if (!hex) return;
    state.pointed = hex;
    closeIn([hex]);
    locate([hex]);
    showOdds();
  };
  // The second half of a double click would meet the next line's button.
  const press = (/** @type {MouseEvent} */ { detail }) => detail < 2 && run();
  return el(
    "li",
    {},
    button(words, show, { class: "line" }),
    button(label, press, { class: "link", "aria-label": `${label}: ${about}` }),
  );
}

/** @param {Server.PlannedAttack} attack */
function attackItem({ target, odds, chance, attackers, preview }) {
  // Where each side has a roll of its own, the defender's does not say who wins.
  const prospect = `${Math.round(100 * chance)}% to ${preview.further?.length ? "hit" : "win"}`;
  const rest = ` ${hexName(target)}: ${counted(attackers.length, "unit")}, ${prospect}`;
  const words = [el("strong", {}, odds), rest];
  return item(words, target, "Call off", hexName(target), () => changePlan({ spare: [target] }));
}

function changeItems() {
  const { posts, spared, kept } = book().changes;
  const name = (/** @type {string} */ unit) => board.counters[unit].name;
  const hexOf = (/** @type {string} */ unit) => state.units.get(unit)?.hex;
  /** @type {(words: string, hex: Hex | undefined, what: string) => HTMLElement} */
  const change = (words, hex, what) =>
    item(words, hex, "Restore", words, () => changePlan({ restore: [what] }));
  return [
    ...posts.map(([unit, hex]) =>
      change(`${name(unit)} ${hex === hexOf(unit) ? "stays in" : "goes to"} ${hexName(hex)}`, hex, unit),
    ),
    ...spared.map((hex) => change(`No attack on ${hexName(hex)}`, hex, hex)),
    ...kept.map((unit) => change(`You play ${name(unit)}`, hexOf(unit), unit)),
  ];
}

function summary() {
  if (sending.length)
    return `Click where to send ${sending.map((unit) => board.counters[unit].name).join(", ")}.`;
  const { moves = [], attacks = [] } = plan() ?? {};
  if (isPlanning()) return "The staff is planning…";
  if (!moves.length && !attacks.length) return "The staff waits for your Go.";
  const fighting = attacks.length ? counted(attacks.length, "attack") : "no attack";
  return `The staff plans ${moves.length ? `${counted(moves.length, "move")} and ` : ""}${fighting}.`;
}

function planParts() {
  const [attacks, changes] = [plan()?.attacks.toSorted((a, b) => a.chance - b.chance) ?? [], changeItems()];
  // Where the sides take turns by formation, the sequence of play does not say whose a move is.
  const hasMoreMoves = !state.scene.sequence.find(({ key }) => key === state.scene.segment)?.side;
  const oneMove = button("Go for this move only", () => give({ order: "go", one_move: true }), {
    title: "The staff shows its next plan too. The red Go lets it play the rest of the turn",
  });
  return [
    el("strong", { role: "status", "aria-busy": String(isPlanning()) }, summary()),
    hasPlan() && muted("Click a ghost counter or an attack to change it."),
    attacks.length > 0 &&
      el(
        "ul",
        { class: "log plan", "aria-label": "Planned attacks, the riskiest first" },
        attacks.map(attackItem),
      ),
    changes.length > 0 && el("ul", { class: "log plan changes", "aria-label": "Your changes" }, changes),
    hasMoreMoves && !isPlanning() && state.choice?.opens_orders && el("p", {}, oneMove),
  ];
}

watch(() => [notices(), isPlanDue() && !drawing.kind, isPlanning(), plan(), book(), sending], () => {
  const list =
    notices()?.length &&
    el("ul", { class: "log notices", "aria-label": "The staff's notices" }, notices()?.map(noticeItem));
  const parts = isPlanDue() && !drawing.kind && planParts();
  keepingFocus(byId("staff"), () => fill(byId("staff"), list || null, parts), byId("map"));
}, ["game", "command", "staff"]);

const showOdds = () =>
  fill(byId("planned-odds"), previewCard(attackOn(state.pointed)?.preview, state.pointed));
watch(() => [attackOn(state.pointed)], showOdds, ["game", "pointer", "staff"]);
