// A lesson in giving orders. It follows what the player does, in whatever game is on the table.

import { button, byId, el, fill } from "../../common/dom.js";
import { gameUrl } from "../../map/board.js";
import { isLine } from "../../map/staff.js";
import { forces } from "../chain.js";
import { isByHand } from "../command/commanders.js";
import { changed, on, state } from "../state.js";
import { book, standing } from "./book.js";
import { canOrder, drawing, selected } from "./drawing.js";
import { hasPlan } from "./plan.js";

const hasChanges = () => {
  const { posts, spared, kept } = book().changes;
  return posts.length + spared.length + kept.length > 0;
};

/** What to do, and how to tell that it has been done. @type {[string, () => unknown][]} */
const STEPS = [
  [
    "You need not move every counter: tell each formation what you want, and your staff does the rest. Press Give orders, at the top left of the map.",
    () => drawing.open,
  ],
  ["Each of your formations now has a flag. Click one to select it, and its units light up.", selected],
  [
    "Press Attack, and click a town behind the enemy's line. The arrow is the order, and it stands from turn to turn.",
    () => standing().some(({ order }) => order === "attack"),
  ],
  [
    "The stance says what you will pay. Press At all costs to accept poor odds, or Cautious to spare your troops.",
    () => standing().some(({ stance }) => stance !== "normal"),
  ],
  [
    "Click another formation's flag. Press Hold, and drag a line along its front, or click its two ends.",
    () => standing().some(({ order }) => isLine(order)),
  ],
  [
    "Whatever has no order is still yours to play. Press All orders, and then Leave the rest to the staff.",
    () => ![...forces().keys()].some(isByHand),
  ],
  [
    "Nothing happens until you press the red Go. The staff then plays on to your first move, and stops to show you its plan.",
    hasPlan,
  ],
  [
    "This is the plan: pale counters show where your units would go, and red arrows the attacks, with their odds. Click a pale counter and send it elsewhere, or call off an attack.",
    () => hasChanges() || !state.update?.awaits_go,
  ],
  [
    "The staff has planned again round your change. Press Go to accept the plan, and watch it carried out.",
    () => !state.update?.awaits_go,
  ],
  [
    "That is all. From now on a turn takes one Go. The staff tells you here when an order is done or impossible, or a formation is in danger: click its notice, and draw a new order.",
    () => false,
  ],
];

const KEY = `lesson ${gameUrl}`;
const panel = byId("lesson");
/** Counted from 1. It is 0 when there is no lesson. */
let step = Number(sessionStorage.getItem(KEY) ?? location.search === "?lesson");
let shown = 0;

/** @param {number} to */
function goTo(to) {
  step = to;
  sessionStorage.setItem(KEY, String(step));
  changed("staff");
}

export const startLesson = () => goTo(1);

on(["game", "command", "staff"], () => {
  if (step && canOrder() && STEPS[step - 1][1]()) return goTo(step + 1);
  const now = canOrder() ? step : 0;
  if (now === shown) return;
  shown = now;
  panel.hidden = !now;
  if (!now) return;
  fill(
    panel,
    el("p", { role: "status" }, el("strong", {}, `Lesson, ${step} of ${STEPS.length} `), STEPS[step - 1][0]),
    step < STEPS.length && button("Skip this step", () => goTo(step + 1), { class: "link" }),
    button("End the lesson", () => goTo(0), { class: "link" }),
  );
});
