// The hex cursor: the keyboard's way of pointing at the map.

import { board, distance, hexAt } from "../board.js";
import { chosenUnits, offers } from "../offers.js";
import { clickMap } from "../orders.js";
import { sayHex } from "../speech.js";
import { changed, state } from "../state.js";
import { camera, canvas, keepInView } from "./camera.js";

const hexes = Object.keys(board.centres);

/** Across the grain of the hexes the cursor zigzags about this point, and so does not drift. */
let course = { hex: "", axis: 0, at: [0, 0] };

/** @param {Hex} hex */
export function pointAt(hex) {
  Object.assign(state, { pointed: hex, byKeys: true, spotlight: [] });
  keepInView(hex);
  changed("pointer");
  sayHex(hex);
}

/** Where the cursor appears: on the unit in hand, or else in the middle of the screen. */
function home() {
  /** @type {Point} */
  const middle = [camera.x, camera.y];
  const inHand = state.units.get(chosenUnits()[0])?.hex;
  return inHand ?? hexAt(middle) ?? least(hexes, (hex) => distance(board.centres[hex], middle));
}

/** @type {(among: Hex[], cost: (hex: Hex) => number) => Hex} */
const least = (among, cost) => among.reduce((best, hex) => (cost(hex) < cost(best) - 0.5 ? hex : best));

/**
 * One hex on, or over a gap in the map.
 * @param {0 | 1} axis
 * @param {-1 | 1} sign
 */
export function stepCursor(axis, sign) {
  const from = state.pointed;
  canvas.focus();
  if (!from) return pointAt(home());
  const at = course.hex === from && course.axis === axis ? course.at : board.centres[from];
  const along = (/** @type {Hex} */ hex) => sign * (board.centres[hex][axis] - board.centres[from][axis]);
  const aside = (/** @type {Hex} */ hex) => Math.abs(board.centres[hex][1 - axis] - at[1 - axis]);
  const ahead = hexes.filter((hex) => along(hex) > board.radius && aside(hex) < 2 * board.radius);
  const hex = ahead.length ? least(ahead, (each) => along(each) + 1.5 * aside(each)) : from;
  course = { hex, axis, at };
  pointAt(hex);
}

/**
 * To the next hex that is on offer or, if none is, the next with a unit that may act.
 * @param {-1 | 1} sign
 */
export function jumpCursor(sign) {
  const { hexes: places, hexsides, units, members } = offers().now;
  const offered = [...places.keys(), ...hexsides.flatMap((option) => option.hexside?.[0] ?? [])];
  const held = [...units.keys(), ...members].flatMap((unit) => state.units.get(unit)?.hex ?? []);
  const stops = [...new Set(offered.length ? offered : held)].sort();
  if (!stops.length) return;
  const here = stops.indexOf(state.pointed ?? "");
  canvas.focus();
  pointAt(stops.at((here < 0 ? Math.min(sign, 0) : here + sign) % stops.length) ?? stops[0]);
}

/** @param {boolean} wholeStack */
export function pressCursor(wholeStack) {
  // Space meant for the computer's turn, and pressed too late, must not click where the mouse lies.
  if (!state.pointed || !state.byKeys) return pointAt(state.pointed ?? home());
  keepInView(state.pointed);
  clickMap(board.centres[state.pointed], { by: "keys", wholeStack });
}
