// While orders are being given: a flag on each formation, by which it is selected.

import { board } from "../../map/board.js";
import { camera } from "../../map/camera.js";
import { overlap } from "../../map/extent.js";
import { hexagons, line, through, wash } from "../../map/ink.js";
import { GOLD, INK, PALE } from "../../map/palette.js";
import { isSeen, pen } from "../../map/surface.js";
import { forces } from "../chain.js";
import { isMine } from "../command/commanders.js";
import { orderOver } from "./book.js";
import { commands, drawing, fromTurn, selected, subordinates } from "./drawing.js";

/** In pixels of the screen. */
const [LETTERING, HEIGHT] = [13, matchMedia("(pointer: coarse)").matches ? 32 : 24];

/** @type {{ id: string, bounds: Bounds }[]} */
export const flags = [];

/** @param {Point} point */
export const flagAt = ([x, y]) =>
  flags.find(({ bounds: [left, top, right, bottom] }) => x > left && x < right && y > top && y < bottom)?.id;

/** The selected one, its sisters and those under it, and the commands. A click that draws must meet no flag. */
function flagged() {
  const force = forces().get(selected());
  if (!force || drawing.kind) return force ? [force] : commands();
  const parent = forces().get(force.parent ?? "");
  const sisters = parent && isMine(parent.id) ? subordinates(parent) : [];
  return [...new Set([force, ...commands(), ...subordinates(force), ...sisters])];
}

/** It lies under the counters. */
export function drawSelected() {
  const hexes =
    (drawing.open &&
      forces()
        .get(selected())
        ?.all.map(({ hex }) => hex)) ||
    [];
  const path = hexagons(new Set(hexes));
  wash(pen, path, "rgb(255 232 31 / 55%)");
  line(pen, path, INK, Math.max(2, 1 / camera.scale));
}

export function drawFlags() {
  flags.length = 0;
  if (!drawing.open) return;
  const pixel = 1 / camera.scale;
  Object.assign(pen, { font: `bold ${LETTERING * pixel}px ${board.fonts.sans}`, textAlign: "center" });
  const poles = new Path2D();
  for (const { id, centre } of flagged()) {
    if (!centre || !isSeen(board.centres[centre])) continue;
    const [x, y] = board.centres[centre];
    const [width, height] = [pen.measureText(wordsOf(id)).width + 14 * pixel, HEIGHT * pixel];
    const clear = board.radius * 0.7 + 4 * pixel;
    const places = [0, 1, 2].flatMap((row) =>
      [y - clear - height * (row + 1), y + clear + height * row].flatMap((top) =>
        [x, x - width].map((left) => /** @type {Bounds} */ ([left, top, left + width, top + height])),
      ),
    );
    const isFree = (/** @type {Bounds} */ place) =>
      isSeen([place[0], place[1]], 0) &&
      isSeen([place[2], place[3]], 0) &&
      !flags.some(({ bounds }) => overlap(place, bounds));
    const bounds = places.find(isFree);
    if (!bounds) continue;
    flags.push({ id, bounds });
    through(
      [
        [x, y + Math.sign(bounds[1] - y) * board.radius * 0.55],
        [x, bounds[1]],
      ],
      poles,
    );
  }
  line(pen, poles, INK, 2 * pixel, { casing: PALE });
  for (const {
    id,
    bounds: [left, top, right, bottom],
  } of flags) {
    const cloth = new Path2D();
    cloth.rect(left, top, right - left, bottom - top);
    const isSelected = id === selected();
    wash(pen, cloth, isSelected ? INK : PALE);
    line(pen, cloth, isSelected ? GOLD : INK, 2 * pixel);
    pen.fillStyle = isSelected ? GOLD : INK;
    pen.fillText(wordsOf(id), (left + right) / 2, (top + bottom) / 2 + 0.36 * LETTERING * pixel);
  }
}

/** A tick shows which have their orders. @param {string} id */
const wordsOf = (id) => `${board.formations[id].short}${orderOver(id, fromTurn()) ? " ✓" : ""}`;
