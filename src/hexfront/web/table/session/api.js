// Requests on behalf of the seat that the page shows.

import { Refusal, randomHex, request, sleep } from "../../common/http.js";
import { gameUrl } from "../../map/board.js";
import { state } from "../state.js";

const RESENDS = 4;

/**
 * @param {"view" | "why" | "advice" | "answered" | "intentions" | "overlays" | "log" | "turns"
 *   | "talk" | "dice" | "report" | "step" | "operations" | "plan" | "notices"} route
 * @param {Record<string, string | number | boolean | undefined>} [query]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export function fetchForSeat(route, query = {}, signal) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return request("GET", `${gameUrl}/${state.seat}/${route}?${search}`, undefined, signal);
}

/**
 * @param {Server.Order} give
 * @returns {Promise<Server.Update>}
 */
export const postOrder = (give) =>
  postForSeat("orders", { version: state.version, request: randomHex(), give });

/**
 * A request whose answer is lost is sent again under the same name, so the server carries it out once.
 * @param {"orders" | "dealings"} route
 * @param {{ request: string } & Record<string, unknown>} body
 */
export async function postForSeat(route, body) {
  for (let resent = 0; ; resent++) {
    try {
      return await request("POST", `${gameUrl}/${state.seat}/${route}`, body);
    } catch (error) {
      if (!(error instanceof Refusal) || ![0, 429, 502, 504].includes(error.status) || resent === RESENDS)
        throw error;
      await sleep(700);
    }
  }
}
