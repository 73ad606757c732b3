// What the player leaves to the computer.

import { button, byId, el, fill } from "../../common/dom.js";
import { ask, report } from "../../common/notices.js";
import { facts, isSpectator, sideName } from "../../map/board.js";
import { postOrder } from "../session/api.js";
import { reseat } from "../session/computer.js";
import { give } from "../session/session.js";
import { onlyOnTurn, state, watch } from "../state.js";

/** In a shared game, those that go by when a decision comes up. */
const WHILE_AWAY = {
  "out-of-turn": "Everything that I am asked in my opponent's turn, such as losses, retreats and reactions",
  "between-turns": "My chores between the turns, if I would be called back for them",
  ...(facts.shared?.has_chits && {
    "later-chits": "My later chits in a turn, once I have played one and then my opponent has",
  }),
};
/** @param {string} value */
const boxFor = (value) => el("input", { type: "checkbox", value, onchange: delegate });
const [whileAway, chores] = [Object.keys(WHILE_AWAY).map(boxFor), facts.routines.map(boxFor)];
const emptySteps = boxFor("empty-steps");
const boxes = [...whileAway, emptySteps, ...chores];
/** Against the computer, such steps always pass. */
const isWatched = facts.fog && (Boolean(facts.shared) || facts.seats.length > 1);
const finish = button("Finish this segment for me", finishSegment);

/** The picture lags behind the game, and its older word must not untick a box. @type {Server.Update | null} */
let newest = null;
let unanswered = 0;

// The page hears of the change as it hears of any other, so what it is playing out goes on undisturbed.
function delegate() {
  const routines = boxes.filter((box) => box.checked).map((box) => box.value);
  unanswered++;
  postOrder({ order: "delegate", routines })
    .then(hear, report)
    .then(() => {
      unanswered--;
      tick();
    });
}

/** @type {(label: string, checked: boolean) => HTMLElement} */
function tickEvery(label, checked) {
  const onclick = () => {
    for (const box of chores) box.checked = checked;
    delegate();
  };
  return button(label, onclick);
}

/** A way out of a chore, offered where it comes up. @param {string} routine */
export function leaveItButton(routine) {
  const onclick = () => boxes.find((box) => box.value === routine)?.click();
  const title = "Take it back under Standing orders";
  return button(`Always leave this to the computer (${routine.toLowerCase()})`, onclick, {
    class: "link leave-it",
    title,
  });
}

/** The order that lets the opponent play their turn in one sitting, unless it has been given. */
export const outOfTurnButton = () =>
  !state.update?.routines.includes(whileAway[0].value) &&
  button(
    "Let the computer answer for me in my opponent's turn",
    () => whileAway[0].checked || whileAway[0].click(),
    {
      class: "link leave-it",
      title: "Take it back under Standing orders",
    },
  );

/** Offered in a step that fog of war has kept from passing by itself. */
export const emptyStepsButton = () =>
  isWatched &&
  !emptySteps.checked &&
  state.choice?.decision.options.length === 1 &&
  state.choice.decision.options[0].action === "done" &&
  button("Always pass when I have nothing to do", () => emptySteps.checked || emptySteps.click(), {
    class: "link leave-it",
    title: "Your opponent may notice how soon you answer. Take it back under Standing orders",
  });

/** @param {Server.Update | null} update */
function hear(update) {
  if (update && update.version >= (newest?.version ?? 0)) newest = update;
}

function tick() {
  if (unanswered) return;
  for (const box of boxes) box.checked = Boolean(newest?.routines.includes(box.value));
}

let hasAgreed = false;

async function finishSegment() {
  const question =
    "The computer will play the rest of this segment for you, and roll any dice that it needs.";
  hasAgreed ||= await ask(question, "Finish the segment");
  if (hasAgreed) give({ order: "finish" });
}

/** Where one person plays both sides, as after taking over from the computer. */
function handBack() {
  const player = el(
    "select",
    { "aria-label": "Computer player" },
    facts.computers.map((name) => el("option", {}, name)),
  );
  const buttons = facts.seats.map((side) =>
    button(`play ${sideName(side)}`, () => reseat(side, player.value)),
  );
  return el("p", { class: "row" }, "Let", player, buttons);
}

fill(
  byId("standing-orders"),
  el("p", {}, finish),
  el("p", { class: "muted" }, "The orders to your formations are on the map, under Give orders."),
  facts.shared && [
    el("p", {}, "So that my opponent need not wait for me, let the computer answer:"),
    Object.values(WHILE_AWAY).map((text, i) => el("label", {}, whileAway[i], text)),
  ],
  isWatched &&
    el(
      "label",
      {},
      emptySteps,
      "Pass the steps in which I have nothing to do, though my opponent may notice",
    ),
  chores.length > 0 && el("p", {}, "From now on, let the computer decide my:"),
  chores.map((box) => el("label", {}, box, box.value)),
  chores.length > 1 && el("p", { class: "row" }, tickEvery("All of these", true), tickEvery("None", false)),
  facts.seats.length > 1 && handBack(),
);

document.querySelector("[aria-controls=standing-orders]")?.toggleAttribute("hidden", isSpectator);

watch(
  () => [state.seat, state.update?.routines.join()],
  () => {
    hear(state.update);
    tick();
  },
);
onlyOnTurn(finish);
