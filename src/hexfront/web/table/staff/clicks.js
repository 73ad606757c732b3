// What a click on the map means to the staff: a point of an order, a formation, or a part of the plan.

import { board, hexName } from "../../map/board.js";
import { forces } from "../chain.js";
import { isMine, isWithStaff } from "../command/commanders.js";
import { formationAt, isFarOut } from "../map/situation.js";
import { canPick } from "../orders/offers.js";
import { clickUnit } from "../orders/orders.js";
import { showMenu } from "../orders/tip.js";
import { stackAt, state } from "../state.js";
import { addPoint, canBend, drawing, isLastPoint, select, stepBack, WORDS } from "./drawing.js";
import { flagAt } from "./flags.js";
import { ghostAt } from "./ghosts.js";
import { attackOn, changePlan, ghosts, sending, sendNext } from "./plan.js";
import { dropStroke } from "./strokes.js";

/** @typedef {import("../orders/tip.js").Item} Item */

/**
 * Whether the click was the staff's. As with any order, a tap only proposes, and a second one confirms.
 * @param {Point} point
 * @param {Hex} hex
 * @param {{ by: string, shifted: boolean, proposed: string }} how
 */
export function clickForStaff(point, hex, { by, shifted, proposed }) {
  /** @type {(order: Item, ...others: Item[]) => unknown} */
  const propose = (order, ...others) =>
    by === "touch" && proposed !== `staff ${hex}`
      ? showMenu([{ ...order, primary: true }, ...others], `staff ${hex}`)
      : order.run();
  const flag = by !== "keys" && drawing.open && (flagAt(point) ?? (isFarOut() && formationAt(point)));
  const ghost =
    !isFarOut() && !state.countersHidden && (by === "keys" ? ghosts().has(hex) && hex : ghostAt(point));
  if (drawing.kind && !isLastPoint()) addPoint(hex, true);
  else if (drawing.kind) {
    const order = { label: `${WORDS[drawing.kind][1]} ${hexName(hex)}`, run: () => addPoint(hex, shifted) };
    propose(order, ...(canBend() ? [{ label: "Through here, and on", run: () => addPoint(hex, true) }] : []));
  } else if (sending.length) {
    const send = Object.fromEntries(sending.map((unit) => [unit, hex]));
    propose({ label: `Send to ${hexName(hex)}`, run: () => changePlan({ send }) });
  } else if (flag && isMine(flag)) select(flag);
  else if (ghost) showMenu(ghostItems(ghost, by === "keys"));
  else if (attackOn(hex) && !isFarOut())
    showMenu([{ label: `Call off the attack on ${hexName(hex)}`, run: () => changePlan({ spare: [hex] }) }]);
  else if (drawing.open && !state.choice?.taken.length && formationIn(hex)) select(formationIn(hex));
  else return false;
  return true;
}

/** That of the hex's top counter, if a click on it is meant for the formation. @param {Hex} hex */
function formationIn(hex) {
  const [unit] = stackAt(hex);
  const force = [...forces().values()].find(({ minor, own }) => !minor && own.includes(unit));
  return force && isMine(force.id) && (drawing.asked || isWithStaff(force.id)) ? force.id : "";
}

/** @param {string} unit */
const nameOf = (unit) => board.counters[unit].name;

/** The cursor cannot tell a ghost from the counters in its hex, so it is offered both. @type {(hex: Hex, withCounters: boolean) => Item[]} */
function ghostItems(hex, withCounters) {
  const units =
    ghosts()
      .get(hex)
      ?.map(({ unit }) => unit) ?? [];
  const counters = withCounters ? stackAt(hex).filter(({ id }) => canPick(id)) : [];
  const byHand = counters.map(({ id }) => ({ label: `Pick ${nameOf(id)}`, run: () => clickUnit(id) }));
  if (units.length === 1) return [...changesTo(units, nameOf(units[0])), ...byHand];
  return [
    { label: `All ${units.length}…`, run: () => showMenu(changesTo(units, "them")) },
    ...units.map((unit) => ({
      label: `${nameOf(unit)}…`,
      run: () => showMenu(changesTo([unit], nameOf(unit))),
    })),
    ...byHand,
  ];
}

/** @type {(units: string[], name: string) => Item[]} */
function changesTo(units, name) {
  const stands = units.flatMap((unit) => (state.units.has(unit) ? [[unit, state.units.get(unit)?.hex]] : []));
  const stay = { label: `Do not move ${name}`, run: () => changePlan({ send: Object.fromEntries(stands) }) };
  return [
    { label: `Send ${name} elsewhere`, run: () => sendNext(units) },
    ...(stands.length ? [stay] : []),
    { label: `Play ${name} by hand this turn`, run: () => changePlan({ keep: units }) },
  ];
}

/** Whether Esc had anything of the staff's to take back. */
export function backOutForStaff() {
  if (dropStroke()) return true;
  if (!sending.length) return (Boolean(drawing.kind) || !state.choice?.taken.length) && stepBack();
  sendNext([]);
  return true;
}
