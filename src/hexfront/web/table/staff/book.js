// The orders that the side's formations have been given.

import { between, board, isSpectator } from "../../map/board.js";
import { isAxis } from "../../map/staff.js";
import { forces } from "../chain.js";
import { branchOf, isMine, newest, send, teammates } from "../command/commanders.js";
import { on, state } from "../state.js";
import { asking } from "./asking.js";

/** @typedef {Server.ShownOperation} Operation */

/** @type {Server.OrderBook} */
const EMPTY = { given: [], suggested: [], changes: { turn: 0, posts: [], spared: [], kept: [] } };

/** The version at which the book may last have changed. */
let changedAt = 0;

// Any order makes the staff wait, so a game that is played by hand need not ask after every action.
const asked = asking("operations", () => {
  const update = newest();
  if (!update || isSpectator) return false;
  if (update.awaits_go || (!update.computer && (hasOrders || teammates().length))) changedAt = update.version;
  return `${state.scene.turn} ${changedAt}`;
});
let hasOrders = false;
on(["staff"], () => {
  hasOrders = book().given.length > 0;
});

/** @returns {Server.OrderBook} */
export const book = () => asked().answer ?? EMPTY;

/** Those that hold on a turn. */
export const standing = (turn = state.scene.turn) =>
  book().given.filter(({ first_turn, last_turn }) => first_turn <= turn && turn <= last_turn);

/** A formation's own order. @type {(id: string, turn?: number) => Operation | undefined} */
export const orderOf = (id, turn) => standing(turn).findLast(({ formation }) => formation === id);

/** The order that it acts on: its own, or a higher formation's. @type {(id?: string | null, turn?: number) => Operation | undefined} */
export const orderOver = (id, turn) =>
  id ? (orderOf(id, turn) ?? orderOver(forces().get(id)?.parent, turn)) : undefined;

/** A formation's own orders for this turn and the later ones. @param {string} id */
export const ordersOf = (id) =>
  book()
    .given.filter(({ formation }) => formation === id)
    .sort((a, b) => a.first_turn - b.first_turn);

/** @param {Server.Draft[]} give */
const giveOrders = (give) => send({ order: "operations", give });

/**
 * From its first turn until the formation's next order, which must be sent again to outlast it.
 * @param {Server.Draft & { first_turn: number }} draft
 */
export function giveOrder(draft) {
  const later = ordersOf(draft.formation).filter(({ first_turn }) => first_turn > draft.first_turn);
  giveOrders([draft, ...later.map(draftOf)]);
}

/** @type {(operation: Operation, turn: number, changes: Partial<Server.Draft>) => void} */
export const changeOrder = (operation, turn, changes) =>
  giveOrder({ ...draftOf(operation), ...changes, first_turn: turn });

/**
 * It ends before that turn. If it was only to begin then, the order before it runs on in its place.
 * @param {Operation} operation
 * @param {number} turn
 */
export function endOrder(operation, turn) {
  const isDropped = turn === Math.max(operation.first_turn, state.scene.turn);
  const give = ordersOf(operation.formation).flatMap((each) => {
    if (each === operation) return isDropped ? [] : { ...draftOf(each), last_turn: turn - 1 };
    return { ...draftOf(each), last_turn: (each.last_turn === turn - 1 ? operation : each).last_turn };
  });
  send({ order: "operations", lift: [operation.formation], give });
}

/** @param {string[]} formations */
export const lift = (formations) => send({ order: "operations", lift: formations });

/** Those under a formation that have orders of their own, which come before its order. @param {string} id */
export function orderedApart(id) {
  const under = forces().get(id)?.under.flatMap(branchOf) ?? [];
  return under.map((each) => each.id).filter((each) => isMine(each) && orderOf(each));
}

/** @type {(operation: Operation) => Server.Draft} */
const draftOf = ({ name, short, text, ...draft }) => draft;

export const suggested = () => book().suggested.filter(({ formation }) => isMine(formation));

export const takeSuggested = () => giveOrders(suggested().map(draftOf));

/**
 * An order as it is drawn: an axis begins where the formation is now, and an order with no place lies there.
 * @template {import("../../map/staff.js").Order & { formation: string }} T
 * @param {T} operation
 * @returns {T}
 */
export function placed(operation) {
  const [from, { hexes, order }] = [forces().get(operation.formation)?.centre, operation];
  if (!from || (hexes.length && !isAxis(order))) return operation;
  const isPassed = (/** @type {Hex} */ hex, /** @type {number} */ i) =>
    i + 1 < hexes.length && between(from, hexes[i + 1]) < between(hex, hexes[i + 1]) + board.radius;
  const ahead = hexes.findIndex((hex, i) => !isPassed(hex, i));
  return { ...operation, hexes: [from, ...hexes.slice(ahead)] };
}
