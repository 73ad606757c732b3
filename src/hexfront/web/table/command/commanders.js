// Who commands each of the player's formations, and handing them over.

import { report } from "../../common/notices.js";
import { board, ownSeat } from "../../map/board.js";
import { forces } from "../chain.js";
import { postOrder } from "../session/api.js";
import { give } from "../session/session.js";
import { changed, state } from "../state.js";

/** @typedef {import("../chain.js").Force} Force */

/** The answer to the last hand-over. The picture lags behind the game, and must not undo it. @type {Server.Update | null} */
let answered = null;
/** Hand-overs reach the server in the order in which they were made. @type {Promise<unknown>} */
let sent = Promise.resolve();

/** The server's newest word on who commands what. */
export function newest() {
  const { heard } = state;
  return answered && heard && answered.version > heard.version ? answered : heard;
}

/** @type {(id: string | null | undefined) => boolean} */
export function isWithStaff(id) {
  const { handed = [], kept = [] } = newest()?.commanders ?? {};
  if (!id || kept.includes(id)) return false;
  return handed.includes(id) || isWithStaff(forces().get(id)?.parent);
}

/** Whether a formation is of the player's side. @param {string} id */
export const isOwn = (id) => board.formations[id].side === state.seat;

/** The player's own seat. */
export const me = () => ownSeat ?? state.seat;

/** The seat that answers for one of the side's formations. @type {(id: string | null | undefined) => string} */
export const ownerOf = (id) =>
  id ? (newest()?.commanders.parts[id] ?? ownerOf(forces().get(id)?.parent)) : state.seat;

/** Whether a formation is the player's, in person or through the staff. @param {string} id */
export const isMine = (id) => isOwn(id) && ownerOf(id) === me();

/** Whether the player gives a formation's units their orders in person. @param {string} id */
export const isByHand = (id) => isMine(id) && !isWithStaff(id);

/** Each other player of the side, with their name. */
export const teammates = () =>
  Object.entries(newest()?.commanders.team ?? {}).filter(([seat]) => seat !== me());

/** @type {(force: Force) => Force[]} */
export const branchOf = (force) => [force, ...force.under.flatMap(branchOf)];

/**
 * The page hears of the change as it hears of any other, so what it is playing out goes on undisturbed.
 * @param {Server.Order} order
 */
export function send(order) {
  sent = sent
    .then(() => postOrder(order))
    .then((update) => {
      answered = update;
      changed("command");
    }, report);
}

/**
 * @param {string} formation a whole branch or, if empty, all of the player's
 * @param {string} to "me", "staff", "only" or a teammate's seat
 */
export const appoint = (formation, to) => send({ order: "appoint", formation, to });

export const allSent = () => sent;

export async function sayGo() {
  await allSent();
  if (state.mode === "orders" && state.version === newest()?.version) give({ order: "go" });
  else send({ order: "hold", held: false });
}
