// Keeps the page in step with the server: follows the game, sends orders, and changes seats.

import { Refusal, sleep } from "../../common/http.js";
import { report } from "../../common/notices.js";
import { facts } from "../../map/board.js";
import { handOver } from "../dialogs/handover.js";
import { showTip } from "../orders/tip.js";
import { applyFrame, changed, setState, state } from "../state.js";
import { fetchForSeat, postOrder } from "./api.js";
import { bookmark, markPlace } from "./bookmarks.js";
import { askForNews } from "./news.js";
import { playback, playFrame, showFrame, showStep } from "./playback.js";

const TIME_TO_READ_A_ROLL = 2500;

let following = new AbortController();

/** Take the seat, and play out whatever has happened since this browser last showed it. */
export function begin() {
  return run(async (signal) => {
    if (facts.fog && facts.seats.length > 1 && facts.to_act) await coverFor(state.seat);
    await resume(signal);
  });
}

/**
 * Show the game as it stood after an entry, or as it is now, and follow on from there.
 * @param {number} [number]
 */
export const jumpTo = (number) => run((signal) => open(signal, number));

/**
 * Hold the picture where it is while the game is changed, and then show the game as it stands.
 * @param {Promise<unknown>} change
 */
export const holdFor = (change) =>
  run(async (signal) => {
    await change;
    await open(signal);
  });

/**
 * Hold a replay until it is played on, and meanwhile take each step that is put into `steps`.
 * @param {("back" | "on")[]} steps
 * @param {() => void} ended
 * @param {number} [from] the entry to go to first
 */
export const stepThrough = (steps, ended, from) =>
  run(async (signal) => {
    try {
      if (from !== undefined) await open(signal, from);
      while (steps.length || playback.paused) {
        const [way, { version, number }] = [steps.shift(), state];
        /** @type {Server.Update | undefined} */
        const update = way && (await fetchForSeat("step", { version, number, back: way === "back" }, signal));
        update?.frames.forEach(showStep);
        if (update) arrive(update);
        else await sleep(30, signal);
      }
    } finally {
      ended();
    }
  });

/** Show at once everything up to the player's next decision. */
export function skip() {
  // Starting again at each press would get nowhere while the key is held down.
  if (playback.skipping) return;
  if (facts.shared && state.heard?.latest === state.number && !state.heard.computer) return;
  Object.assign(playback, { skipping: true, paused: false });
  changed("playback");
  return run(async () => {});
}

/**
 * Send an order. A refusal is shown, and the game stays as it was.
 * @param {Server.Order} order
 */
export function give(order) {
  if (state.mode !== "orders") return;
  state.mode = "sending";
  const answer = postOrder(order);
  changed("game");
  return run(async () => {
    try {
      const update = await answer;
      if (isWhole(order, update)) state.since = update.number;
      for (const frame of update.frames) showFrame(frame, order.order === "act" || order.order === "pick");
      if (update.choice?.decision.tentative && !document.hidden) {
        // A picked unit's reach is what the player waits for, so the panels follow a frame later.
        takeIn(update);
        changed("map");
        await new Promise(requestAnimationFrame);
        await sleep(1);
        changed("game");
      } else arrive(update);
    } catch (error) {
      const isRuling = error instanceof Refusal && error.rule;
      if (!isRuling) report(error);
      arrive(await loadWhole());
      if (isRuling) showTip(error.message, error.rule);
    }
  });
}

/**
 * Picking a unit or a formation, or putting it down again, is not yet an order.
 * @param {Server.Order} order
 * @param {Server.Update} update its answer
 */
function isWhole(order, { choice, frames }) {
  if (order.order === "act") return Boolean(order.actions?.length) && !choice?.decision.tentative;
  if (order.order === "pick") return frames.some((frame) => frame.log.length > 0);
  return order.order !== "undo";
}

/**
 * Stop whatever is being followed, do `first`, and follow the game from where that leaves the page.
 * @param {(signal: AbortSignal) => Promise<void>} first
 */
async function run(first) {
  following.abort();
  following = new AbortController();
  const { signal } = following;
  for (let step = first, more = true; more && !signal.aborted; ) {
    try {
      await step(signal);
      step = follow;
      const isAtEnd =
        state.mode === "over" || (state.mode === "replay" && state.number === state.update?.latest);
      more = !isAtEnd || Boolean(facts.shared);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      more = error.status === 0 || error.status === 429 || error.status >= 500;
      state.trouble = more ? `${error.message} Trying again…` : error.message;
      // The link has been ended, or the game deleted: nothing is on offer any longer.
      if (!more) Object.assign(state, { mode: "loading", choice: null, heard: null });
      changed("game");
      await sleep(1000);
      const keepsPlace = state.mode === "replay" || (facts.shared && state.update);
      step = (again) => (keepsPlace ? open(again, state.number, state.version) : open(again));
    }
  }
}

/** @param {AbortSignal} signal */
async function follow(signal) {
  const last = state.update;
  const caughtUp = state.mode === "watching" && last?.latest === state.number && !last.computer;
  if (caughtUp && last.to_act && last.to_act !== state.seat && facts.seats.includes(last.to_act)) {
    return changeSeat(last.to_act, signal);
  }
  if (playback.skipping) await sleep(100, signal);
  const { version, number } = state;
  // After a skip the scene may be up to date while the decision that follows it has not been seen.
  const wait = last?.version === version && last.number === number;
  const update = await askForNews(
    { version, number, wait, at_once: playback.skipping, talk: state.heard?.talk },
    signal,
  );
  hear(update);
  if (wait && update.version === version && update.number === number && update.fault === state.trouble)
    return;
  if (facts.shared && document.hidden && update.frames.length) return keepWatch(update, signal);
  state.version = update.version;
  if (update.frames.length && state.mode !== "replay") {
    Object.assign(state, { mode: "watching", choice: null });
  }
  for (const frame of update.frames) {
    await playFrame(frame, signal);
  }
  arrive(update);
}

/** @param {Server.Update} update */
function hear(update) {
  setState({ heard: update }, "title");
}

/**
 * While nobody is looking only the title keeps up, so that the moves are played out when they return.
 * @param {Server.Update} update
 * @param {AbortSignal} signal
 */
async function keepWatch(update, signal) {
  const back = new AbortController();
  const either = AbortSignal.any([signal, back.signal]);
  document.addEventListener("visibilitychange", () => back.abort(), { once: true });
  try {
    for (let last = update; document.hidden; hear(last)) {
      const { version, latest: number, talk } = last;
      last = await askForNews({ version, number, talk, at_once: true }, either);
    }
  } catch (error) {
    if (signal.aborted || !back.signal.aborted) throw error;
  }
}

/**
 * @param {string} side
 * @param {AbortSignal} signal
 */
async function changeSeat(side, signal) {
  setState({ mode: "loading" }, "game");
  if (facts.fog && state.news.some((line) => line.die !== null)) await sleep(TIME_TO_READ_A_ROLL, signal);
  if (facts.fog) await coverFor(side);

  Object.assign(state, { seat: side, since: Infinity });
  // Without fog both players have watched it all; with fog, each is shown what they missed.
  await (facts.fog ? resume(signal) : open(signal));
}

/** @param {string} side */
async function coverFor(side) {
  setState({ mode: "handover", news: [], spotlight: [], pointed: null, overlay: null }, "game");
  await handOver(side);
}

/** @param {AbortSignal} signal */
async function resume(signal) {
  const { number, version, since, moved } = bookmark();
  state.since = since;
  const update = await loadWhole({ number, version }, signal);
  if (update.number === number) state.moved = new Set(moved);
  arrive(update);
}

/**
 * @param {AbortSignal} signal
 * @param {number} [number]
 * @param {number} [version] at which that entry was seen
 */
async function open(signal, number, version) {
  arrive(await loadWhole({ number, version }, signal));
}

/**
 * @param {{ number?: number, version?: number }} [at]
 * @param {AbortSignal} [signal]
 */
async function loadWhole(at, signal) {
  /** @type {Server.Update} */
  const update = await fetchForSeat("view", at, signal);
  update.frames.forEach(applyFrame);
  return update;
}

/** @param {Server.Update} update */
function arrive(update) {
  takeIn(update);
  changed("game");
}

/** @param {Server.Update} update */
function takeIn(update) {
  state.heard = update;
  Object.assign(state, { update, version: update.version, number: update.number, trouble: update.fault });
  if (state.mode !== "replay") {
    state.choice = update.choice;
    state.mode = update.choice ? "orders" : state.scene.result ? "over" : "watching";
    const isIdle = Boolean(facts.shared) && update.number === update.latest && !update.computer;
    if (state.mode !== "watching" || isIdle) Object.assign(playback, { skipping: false, paused: false });
    markPlace();
  }
}
