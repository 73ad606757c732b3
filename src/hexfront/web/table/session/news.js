// The WebSocket on which the page hears of the game. Each question says where the page stands,
// so a socket that is lost is simply opened again, and nothing is missed.

import { rooted } from "../../common/address.js";
import { linkKey, Refusal } from "../../common/http.js";
import { gameUrl } from "../../map/board.js";
import { state } from "../state.js";

/** The server answers within 25 seconds, news or none. A line that a sleep has cut says nothing at all. */
const LONGEST_SILENCE = 45_000;
const LOST = "The server does not answer: is hexfront still running?";
const NEVER_OPENED = "No news can be had: is hexfront still running, and does its proxy pass WebSockets on?";

/** @type {WebSocket | undefined} */
let line;
let asked = 0;

function socketForSeat() {
  const url = location.origin.replace("http", "ws") + rooted(`${gameUrl}/${state.seat}/news`);
  if (line?.url === url && line.readyState <= WebSocket.OPEN) return line;
  line?.close();
  line = new WebSocket(url);
  return line;
}

/**
 * What has happened since the page stood there. Unless `wait` is false, it comes when there is some.
 * @param {{ version: number, number: number, talk?: number, wait?: boolean, at_once?: boolean }} place
 * @param {AbortSignal} signal
 * @returns {Promise<Server.Update>}
 */
export async function askForNews(place, signal) {
  signal.throwIfAborted();
  const [socket, serial, over] = [socketForSeat(), ++asked, new AbortController()];
  const meanwhile = { signal: over.signal };
  const isOpen = () => socket.readyState === WebSocket.OPEN;
  let [why, timer] = [NEVER_OPENED, 0];
  try {
    return await new Promise((resolve, reject) => {
      function ask() {
        why = LOST;
        socket.send(JSON.stringify({ ...place, serial, key: linkKey() }));
      }
      function giveUp(refusal = new Refusal(why, 0)) {
        socket.close();
        reject(refusal);
      }
      function hear(/** @type {MessageEvent} */ { data }) {
        const reply = JSON.parse(data);
        if (reply.error) giveUp(new Refusal(reply.error, reply.status));
        else if (reply.serial === serial) resolve(reply.answer);
      }
      function withdraw() {
        // Or the server would work out news for nobody, and count it as shown.
        if (isOpen()) socket.send("");
        over.abort();
        reject(signal.reason);
      }
      socket.addEventListener("message", hear, meanwhile);
      socket.addEventListener("close", () => giveUp(), meanwhile);
      signal.addEventListener("abort", withdraw, meanwhile);
      timer = setTimeout(() => giveUp(), LONGEST_SILENCE);
      if (isOpen()) ask();
      else socket.addEventListener("open", ask, meanwhile);
    });
  } finally {
    over.abort();
    clearTimeout(timer);
  }
}
