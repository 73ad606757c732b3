// Turns what the player clicks into orders.

import { ask, report } from "../common/notices.js";
import { fetchForSeat } from "./api.js";
import { board, distance, hexAt, hexName, middleOf } from "./board.js";
import { forces } from "./chain.js";
import { bringIntoView, closeIn } from "./map/camera.js";
import { formationAt, isFarOut } from "./map/situation.js";
import { canDrop, canPick, chosenUnits, formationInHand, noteOf, offers } from "./offers.js";
import { closeFan, openFan } from "./panels/fan.js";
import { closeTip, proposal, showMenu, showTip } from "./panels/tip.js";
import { give } from "./session.js";
import { changed, stackAt, state } from "./state.js";

/** @typedef {import("./panels/tip.js").Item} Item */

/**
 * @param {Offer} option
 * @param {{ cancel?: boolean, join?: string[] | "all" }} [how]
 */
export async function take(option, how = {}) {
  if (option.warning && !(await ask(option.warning, option.label, "Go back"))) return;
  give({ order: "act", actions: [option.action], ...how });
}

/**
 * Take the one option, or let the player say which of several.
 * @param {Offer[]} options
 * @param {Parameters<typeof take>[1]} how
 */
function choose(options, how) {
  if (options.length === 1) take(options[0], how);
  else showMenu(options.map((option) => ({ label: option.label, run: () => take(option, how) })));
}

/** Esc: close what has popped up, or else take back a half-given order. */
export function backOut() {
  const closed = [closeFan(), closeTip()];
  if (!closed.includes(true) && state.choice?.taken.length) give({ order: "act", cancel: true });
}

export function undo() {
  if (state.choice?.can_undo || state.choice?.taken.length) {
    give(state.choice.taken.length ? { order: "act", cancel: true } : { order: "undo" });
  }
}

/** @param {Offer} option */
function inWords(option) {
  const { action, label, hex, note } = option;
  const verb = action.split(" ")[0].replaceAll("-", " ");
  const named = hex && label === hexName(hex) ? `${verb[0].toUpperCase()}${verb.slice(1)}: ${label}` : label;
  return note && hex ? `${named} · ${noteOf(option)}` : named;
}

/**
 * A click, a tap or a press of Space on the map.
 * A tap first shows what an order would do, and a second tap or the button beside it gives the order.
 * @param {Point} point
 * @param {{ by: "mouse" | "touch" | "keys", wholeStack?: boolean }} how
 */
export function clickMap(point, { by, wholeStack = false }) {
  const [hex, proposed] = [hexAt(point), proposal()];
  closeFan();
  closeTip();
  Object.assign(state, { pointed: hex, byKeys: by === "keys", spotlight: [] });
  changed("pointer");
  if (!hex) return;
  if (state.picker) return state.picker(hex);

  /** @type {(option: Offer, how: Parameters<typeof take>[1], others?: Item[]) => unknown} */
  const propose = (option, how, others = []) => {
    const run = () => take(option, how);
    const asks = by === "touch" || others.length > 0 || (by === "keys" && option.hexside);
    if (proposed === option.action || !asks) return run();
    showMenu([{ label: inWords(option), run, primary: true }, ...others], option.action);
  };
  if (state.mode === "orders" && state.choice?.anywhere) {
    return propose({ action: `${state.choice.decision.hex_verb} ${hex}`, label: hexName(hex), hex }, {});
  }
  if (isFarOut()) {
    const formation = formationAt(point);
    return formation ? pickFormation(formation) : closeIn([hex]);
  }
  const stack = state.countersHidden ? [] : stackAt(hex).map((unit) => unit.id);
  if (state.mode !== "orders") return void (stack.length > 1 && state.mode !== "sending" && openFan(hex));

  const { now, beneath } = offers();
  const sides = hexsidesAt(point, hex, by);
  const onHex = sides.length ? sides : (now.hexes.get(hex) ?? beneath.hexes.get(hex));
  const live = stack.filter((unit) => canPick(unit) || canDrop(unit));
  const onUnit = live.length === 1 ? now.units.get(live[0]) : undefined;
  if (onHex) {
    /** @type {Parameters<typeof take>[1]} */
    const how = { cancel: !sides.length && !now.hexes.has(hex), join: "all" };
    if (onHex.length > 1) choose(onHex, how);
    else propose(onHex[0], how, how.cancel ? [] : insteadOf(stack));
  } else if (wholeStack && live.length > 1) pickStack(live);
  // A step lost or a unit advanced is a whole order, where picking a unit to move only begins one.
  else if (onUnit?.length === 1 && !state.choice?.opens_orders && !state.choice?.taken.length)
    propose(onUnit[0], {});
  else if (live.length === 1) clickUnit(live[0]);
  else {
    if (stack.length > 1) openFan(hex);
    if (!live.length && stack.length === 1 && isElsewhere(stack[0])) clickUnit(stack[0]);
    else if (!live.length && !stack.some(isElsewhere)) explain(hex, stack[0]);
  }
}

/**
 * The options on the hexside that was pressed. The cursor cannot rest on one, so it gets all of its hex's.
 * @param {Point} point
 * @param {Hex} hex
 * @param {string} by
 */
function hexsidesAt(point, hex, by) {
  const { hexsides } = offers().now;
  if (by === "keys") return hexsides.filter((option) => option.hexside?.includes(hex));
  const near = board.radius / (by === "touch" ? 1.8 : 2.5);
  return hexsides.filter((option) => distance(middleOf(option.hexside ?? []), point) < near);
}

/**
 * With a unit in hand, a click on friends who have yet to act may mean "go there" or "now these".
 * @param {string[]} stack
 * @returns {Item[]}
 */
function insteadOf(stack) {
  const waiting = stack.filter((unit) =>
    offers()
      .beneath.units.get(unit)
      ?.some((option) => !option.spent),
  );
  return waiting.map((unit) => ({
    label: `Pick ${board.counters[unit].name} instead`,
    run: () => clickUnit(unit),
  }));
}

/**
 * Pick a unit, add it to the order, or take it out again.
 * @param {string} unit
 */
export function clickUnit(unit) {
  if (state.mode !== "orders") return;
  const { now, beneath } = offers();
  const options = now.units.get(unit) ?? beneath.units.get(unit);
  const dropped = state.choice?.taken.find((option) => option.unit === unit);
  if (dropped && !now.units.has(unit)) drop(dropped);
  else if (options) choose(options, { cancel: !now.units.has(unit) });
  else if (now.members.has(unit) || isElsewhere(unit)) give({ order: "pick", unit });
  else explain(state.units.get(unit)?.hex, unit);
}

/**
 * Whether a unit is the player's, but not of the formation in hand.
 * @param {string} unit
 */
function isElsewhere(unit) {
  const formation = formationInHand();
  if (!formation || state.choice?.taken.length || board.counters[unit].side !== state.seat) return false;
  return !forces()
    .get(formation)
    ?.own.some(({ id }) => id === unit);
}

/**
 * Show a formation on the map, and take it up if orders now go by formation.
 * @param {string} formation
 */
export function pickFormation(formation) {
  const force = forces().get(formation);
  const hexes = [...new Set((force?.own.length ? force.own : force?.all)?.map((unit) => unit.hex))];
  state.spotlight = hexes;
  if (force?.centre) closeIn([force.centre]);
  changed("map");
  const inHand = formationInHand();
  const another = inHand && inHand !== formation && !force?.minor && force?.own[0]?.side === state.seat;
  if (another || offers().now.formations.has(formation)) give({ order: "pick", formation });
}

/**
 * Pick the first of these units, with the others joining it.
 * @param {string[]} units
 */
export function pickStack([first, ...join]) {
  const { now, beneath } = offers();
  if (now.members.has(first)) return void give({ order: "pick", unit: first, join });
  const fresh = beneath.units.get(first);
  const option = (fresh ?? now.units.get(first))?.[0];
  if (option) take(option, { cancel: Boolean(fresh), join });
  else give({ order: "act", join });
}

/**
 * Give the half-given order again without one of its parts.
 * @param {Offer} part
 */
export function drop(part) {
  const [first, ...rest] = state.choice?.taken ?? [];
  const others = rest.flatMap((option) => option.unit ?? []);
  if (part !== first) {
    const actions = [first, ...rest].filter((option) => option !== part).map((option) => option.action);
    give({ order: "act", cancel: true, actions });
  } else if (offers().beneath.units.has(others[0])) pickStack(others);
  else give({ order: "act", cancel: true });
}

/** Go to the next unit that has not acted, and pick it if that commits to nothing. */
export function nextUnit() {
  const { now, beneath } = offers();
  const [formation] = now.formations.keys();
  if (formation) return pickFormation(formation);
  const picking = beneath.units.size ? beneath : now;
  const waiting = [...picking.units].filter(([unit, [option]]) => !option.spent && state.units.has(unit));
  if (state.mode !== "orders" || !waiting.length) return;
  const last = waiting.findIndex(([unit]) => unit === (chosenUnits()[0] ?? visited));
  const [unit, options] = waiting[(last + 1) % waiting.length];
  const hex = state.units.get(unit)?.hex ?? "";
  visited = unit;
  Object.assign(state, { pointed: hex, spotlight: [hex] });
  bringIntoView([hex]);
  changed("pointer");
  if (state.choice?.opens_orders && options.length === 1) take(options[0], { cancel: picking === beneath });
}
let visited = "";

/**
 * Ask why a click did nothing.
 * @param {Hex | undefined} hex
 * @param {string | undefined} unit
 */
async function explain(hex, unit) {
  if (!state.choice) return;
  const { decision, beneath } = state.choice;
  const own = unit && board.counters[unit].side === state.seat;
  const cancel = Boolean(!decision.hex_verb && !own && beneath?.hex_verb);
  const { unit_verb, hex_verb } = cancel && beneath ? beneath : decision;
  // With a unit in hand, a click on a stack is a try at going there.
  const aboutUnit = own && unit_verb && !(hex_verb && decision.tentative);
  const action = aboutUnit ? `${unit_verb} ${unit}` : hex_verb && hex ? `${hex_verb} ${hex}` : "";
  if (!action) return;
  const refusal = await fetchForSeat("why", { action, cancel }).catch(report);
  if (refusal && !proposal()) showTip(refusal.text, refusal.rule);
}
