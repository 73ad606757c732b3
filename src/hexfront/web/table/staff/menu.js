// The menu that opens where a stroke pauses: each kind of order that the stroke could be, in each stance.

import { button, el, fill } from "../../common/dom.js";
import { KINDS } from "./drawing.js";

/** @typedef {{ kind: import("./drawing.js").Kind, stance: import("./drawing.js").Stance }} Choice */

/** In pixels: from the pointer to the menu, and how far from it the pointer may stray. */
const [GAP, REACH] = [16, 48];
const WAYS = /** @type {const} */ ([
  ["normal", ""],
  ["cautious", "with caution"],
  ["all-costs", "at all costs"],
]);

const menu = el("div", { id: "order-menu", role: "group", "aria-label": "Order and stance", hidden: true });
document.body.append(menu);
/** @type {Map<Element, Choice>} */
const choices = new Map();

/**
 * Its first row is level with a mouse. A finger would hide that, so then it lies above.
 * @param {Choice["kind"][]} kinds
 * @param {PointerEvent} at
 * @param {(choice: Choice) => void} choose
 */
export function openMenu(kinds, { clientX: x, clientY: y, pointerType }, choose) {
  choices.clear();
  for (const kind of kinds)
    for (const [stance, way] of WAYS) {
      const [choice, name] = [{ kind, stance }, KINDS[kind][0]];
      choices.set(
        button(way || name, () => choose(choice), { "aria-label": `${name} ${way}`.trim() }),
        choice,
      );
    }
  fill(menu, [...choices.keys()]).hidden = false;
  const [width, height] = [menu.offsetWidth, menu.offsetHeight];
  const beside = [x + GAP + width < innerWidth ? x + GAP : x - GAP - width, y - GAP];
  const above = [x - width / 2, y > height + 2 * GAP ? y - height - 2 * GAP : y + 2 * GAP];
  const [left, top] = pointerType === "mouse" ? beside : above;
  const within = (/** @type {number} */ place, /** @type {number} */ room) =>
    Math.max(0, Math.min(place, room));
  menu.style.translate = `${within(left, innerWidth - width)}px ${within(top, innerHeight - height)}px`;
}

export const isMenuOpen = () => !menu.hidden;

export function closeMenu() {
  menu.hidden = true;
}

/** The choice under a pointer that the map has captured. The menu closes if that has left it behind. @param {PointerEvent} at */
export function pointInMenu({ clientX: x, clientY: y }) {
  if (menu.hidden) return undefined;
  const { left, top, right, bottom } = menu.getBoundingClientRect();
  if (Math.max(left - x, x - right, top - y, y - bottom) > REACH) closeMenu();
  const pointed = document.elementFromPoint(x, y);
  for (const each of choices.keys()) each.classList.toggle("pointed", each === pointed);
  return pointed ? choices.get(pointed) : undefined;
}
