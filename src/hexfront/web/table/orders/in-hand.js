// The order in hand: the hint, the units in it or on offer, its other choices, and the odds.

import { byId, el, fill } from "../../common/dom.js";
import { board, facts } from "../../map/board.js";
import { isByHand } from "../command/commanders.js";
import { counterPicture, reasonList, ruleLink } from "../panels/parts.js";
import { showRecap } from "../panels/recap.js";
import { state, watch } from "../state.js";
import { nextFormation } from "./forward.js";
import { canDrop, chosenUnits, offers, pointedOffer } from "./offers.js";
import { clickUnit, drop, pickFormation, take } from "./orders.js";
import { previewCard } from "./preview.js";
import { emptyStepsButton, leaveItButton, outOfTurnButton } from "./standing-orders.js";

/** More units than this, all on the map, are picked there and not listed. */
const FEW = 8;

/** @type {(one: string, other: string) => number} */
function gunsLast(one, other) {
  const [a, b] = [board.counters[one], board.counters[other]];
  const kinds = Math.sign(a.range) - Math.sign(b.range);
  return kinds || a.formation.localeCompare(b.formation) || one.localeCompare(other);
}

/** @param {Server.SeatChoice} choice */
function unitButtons({ opens_orders, taken }) {
  const offered = [...offers().now.units.keys()];
  const listed =
    (opens_orders && !taken.length) || offered.length > FEW
      ? offered.filter((unit) => !state.units.has(unit))
      : offered;
  const chosen = (taken.length || !offered.length) && chosenUnits().length <= 2 * FEW ? chosenUnits() : [];
  const units = [...new Set([...chosen, ...listed])].sort(gunsLast);
  const button = (/** @type {string} */ unit) => {
    const option = offers().now.units.get(unit)?.[0];
    const isIn = chosen.includes(unit) && !option;
    const title = option?.label ?? board.counters[unit].name;
    if (!option && !canDrop(unit)) return el("span", { class: "named" }, counterPicture(unit, 40), title);
    const caption = isIn ? "✓ in" : option?.joins ? "+ add" : (option?.note ?? "");
    const attributes = {
      class: option ? "unit ready" : "unit",
      title,
      "aria-pressed": String(isIn),
      "data-unit": unit,
      onclick: () => clickUnit(unit),
    };
    return el("button", attributes, counterPicture(unit, 46), caption);
  };
  return units.length > 0 && el("div", { class: "units" }, units.map(button));
}

function formationButtons() {
  const buttons = [...offers().now.formations]
    .filter(([id]) => isByHand(id))
    .map(([id, [{ label, units = [] }]]) => {
      const attributes = { title: `${label}: ${units.length} ready`, "aria-label": label };
      return el("button", { ...attributes, onclick: () => pickFormation(id) }, board.formations[id].short);
    });
  return (
    buttons.length > 0 &&
    el("div", { class: "formations" }, el("span", { class: "muted" }, "Formations:"), buttons)
  );
}

/** @param {Server.SeatChoice} choice */
function otherButtons({ taken, decision }) {
  const leaving = nextFormation();
  const open = [
    ...offers().now.buttons.filter((option) => !option.primary),
    ...(leaving ? [{ ...leaving, key: "f" }] : []),
  ];
  const added = taken.slice(1).filter((option) => !option.unit);
  const buttons = [
    ...added.map((option) =>
      el("button", { "aria-pressed": "true", onclick: () => drop(option) }, `✓ ${option.label}`),
    ),
    ...open.flatMap((option) => [
      el(
        "button",
        // The second half of a double click was meant for the button that stood here before.
        { onclick: (/** @type {MouseEvent} */ event) => event.detail < 2 && take(option) },
        option.label,
        option.note && el("span", { class: "muted" }, option.note),
        option.key && el("kbd", {}, option.key.toUpperCase()),
      ),
      reasonList(option.reasons),
    ]),
    ...decision.withheld.map(({ label, why, rule }) =>
      el(
        "div",
        { class: "withheld" },
        el("button", { disabled: true }, label),
        el("p", {}, `${why} `, ruleLink(rule)),
      ),
    ),
  ];
  return buttons.length > 0 && el("div", { class: "choices" }, buttons);
}

watch(
  () => [state.choice],
  () => {
    const { choice } = state;
    const hint = choice?.decision.hint;
    fill(byId("hint"), hint && [el("strong", {}, "Hint "), hint]).hidden = !hint;
    const isOutOfTurn = facts.shared && state.update?.out_of_turn;
    const leaveIt =
      !choice?.taken.length &&
      !state.update?.awaits_go &&
      (emptyStepsButton() ||
        (isOutOfTurn ? outOfTurnButton() : choice?.routine && leaveItButton(choice.routine)));
    fill(byId("order"), choice && [formationButtons(), unitButtons(choice), otherButtons(choice), leaveIt]);
    // Not now, which would lay the page out once more, with the other panels still to change.
    requestAnimationFrame(() => byId("in-hand").scrollTo(0, 0));
  },
);

const preview = () => state.choice?.decision.focus.preview ?? pointedOffer()?.preview;
watch(
  () => [preview()],
  () => fill(byId("preview"), previewCard(preview(), pointedOffer()?.hex)),
  ["game", "pointer"],
);

const hasRecap = () => ["orders", "sending", "over"].includes(state.mode) && !preview();
watch(
  () => [hasRecap() && state.log, state.since],
  () => showRecap(hasRecap()),
  ["game", "pointer"],
);
