// Operation orders as a staff officer draws them: arrows for axes, toothed lines to hold, and boundaries.

import { board, distance } from "./board.js";
import { camera } from "./camera.js";
import { centresOf, line, tag, through, wash } from "./ink.js";
import { BLUE, INK, PALE, RED } from "./palette.js";
import { isSeen, pen } from "./surface.js";

/** @typedef {Pick<Server.ShownOperation, "name" | "short" | "hexes" | "left" | "right"> & { order: string, stance: string }} Order */

/** From this scale on there is room for an order in words. */
const CLOSE = 0.45;

/** Lines stay in sight as the map shrinks. */
const unit = () => Math.max(1, 0.4 / camera.scale);
/** The thin ones need more. */
const thin = () => Math.max(1, 0.65 / camera.scale);
/** @param {Order} operation */
const colourOf = ({ order }) => (order === "attack" ? RED : BLUE);
/** @param {string} order */
export const isAxis = (order) => order === "attack" || order === "move";
/** @param {string} order */
export const isLine = (order) => order === "hold" || order === "fall-back";
/** @param {Hex[]} hexes */
const pointsOf = (hexes) => centresOf(hexes.filter((hex, i) => hex !== hexes[i - 1]));

/** The point `far` along from `a` towards `b`, and `aside` to the right. @type {(a: Point, b: Point, far: number, aside?: number) => Point} */
function towards(a, b, far, aside = 0) {
  const [dx, dy] = [0, 1].map((axis) => (b[axis] - a[axis]) / distance(a, b));
  return [a[0] + dx * far - dy * aside, a[1] + dy * far + dx * aside];
}

/** An open curve that rounds off the corners between its ends. @param {Point[]} points */
function curve(points) {
  const path = through(points.slice(0, 1));
  for (let i = 1; i < points.length - 1; i++) {
    const gap = Math.min(distance(points[i - 1], points[i]), distance(points[i], points[i + 1]));
    path.lineTo(...towards(points[i], points[i - 1], gap * 0.4));
    path.quadraticCurveTo(...points[i], ...towards(points[i], points[i + 1], gap * 0.4));
  }
  path.lineTo(...points[points.length - 1]);
  return path;
}

/** An attack's is broad, and a move's thin and broken. It stops at the ring round its objective. @type {(points: Point[], operation: Order) => void} */
function drawAxis(points, operation) {
  const [[before, end], colour] = [points.slice(-2), colourOf(operation)];
  const isAttack = operation.order === "attack";
  const width = (isAttack ? 13 : 6) * unit();
  const short = 0.6 * board.radius;
  const length = Math.min(2.6 * Math.max(width, 9), distance(before, end) - short - 1);
  const base = (/** @type {number} */ aside) => towards(end, before, short + length, aside);
  const head = through([towards(end, before, short), base(width * 1.4), base(-width * 1.4)]);
  head.closePath();
  line(pen, head, PALE, 3);
  const dash = isAttack ? [] : [3 * width, 1.5 * width];
  line(pen, curve([...points.slice(0, -1), base(0)]), colour, width, { casing: PALE, dash });
  wash(pen, head, colour);
}

/** A line to hold is solid, and one to fall back to broken. Both are crossed by short bars. @type {(points: Point[], operation: Order) => void} */
function drawPosition(points, operation) {
  const [path, bars, pitch] = [through(points), new Path2D(), 30 * thin()];
  points.slice(1).forEach((b, i) => {
    for (let far = pitch / 2; far < distance(points[i], b); far += pitch)
      through([towards(points[i], b, far, -pitch / 3), towards(points[i], b, far, pitch / 3)], bars);
  });
  const dash = operation.order === "hold" ? [] : [pitch / 2, pitch / 4];
  line(pen, bars, BLUE, 3 * thin(), { casing: PALE });
  line(pen, path, BLUE, 6 * thin(), { casing: PALE, dash });
}

/** A reserve's place is a box and a resting place a tent. Any other is round. @type {(centre: Point, operation: Order) => void} */
function drawRing([x, y], operation) {
  const [ring, r] = [new Path2D(), board.radius * Math.max(0.95, 0.45 * unit())];
  if (operation.order === "reserve") ring.rect(x - 1.3 * r, y - r, 2.6 * r, 2 * r);
  else if (operation.order === "rest")
    through(
      [
        [x, y - 1.9 * r],
        [x + 1.65 * r, y + r],
        [x - 1.65 * r, y + r],
        [x, y - 1.9 * r],
      ],
      ring,
    );
  else ring.arc(x, y, r, 0, 2 * Math.PI);
  const dash = ["attack", "hold"].includes(operation.order) ? [] : [10 * unit(), 6 * unit()];
  line(pen, ring, colourOf(operation), 4 * unit(), { casing: PALE, dash });
}

/** @param {Order[]} operations */
export function drawOperations(operations, opacity = 1) {
  pen.globalAlpha = opacity;
  const dash = [16, 5, 3, 5].map((n) => n * thin());
  for (const boundary of operations.flatMap(({ left, right }) => [left, right]))
    if (boundary.length) line(pen, through(centresOf(boundary)), INK, 3 * thin(), { casing: PALE, dash });
  for (const operation of operations) {
    const [points, { order }] = [pointsOf(operation.hexes), operation];
    if (isLine(order) && points.length > 1) drawPosition(points, operation);
    else for (const point of isAxis(order) ? points.slice(-1) : points) drawRing(point, operation);
    if (isAxis(order) && points.length > 1) drawAxis(points, operation);
  }
  pen.globalAlpha = 1;
}

/** @param {Order} operation */
export const wordingOf = ({ name, order, stance }) =>
  `${name}: ${order.replace("-", " ")}${{ cautious: " with caution", "all-costs": " at all costs" }[stance] ?? ""}`;

/** Places for a label along the part of a line that is in sight, from its middle outwards. @type {(points: Point[]) => Point[]} */
function placesAlong(points) {
  const all = points.flatMap((a, i) => {
    const b = points[i + 1];
    const length = b ? Math.ceil(distance(a, b) / board.radius) : 1;
    return Array.from({ length }, (_, step) => (b ? towards(a, b, step * board.radius) : a));
  });
  const places = all.filter((place) => isSeen(place, 0));
  const fromMiddle = (/** @type {number} */ i) => Math.abs(i - (places.length - 1) / 2);
  return [...places.keys()].sort((i, j) => fromMiddle(i) - fromMiddle(j)).map((i) => places[i]);
}

/**
 * Each is named on or beside its own arrow or line, where that is in sight and free. From afar, without its order.
 * @param {Order[]} operations
 * @param {(point: Point) => boolean} [isCovered] by a counter, which a label hides only if it must
 */
export function labelOperations(operations, isCovered = () => false) {
  const size = 12.5 / Math.min(camera.scale, 0.8);
  /** @type {{ x: number, y: number, half: number }[]} */
  const taken = [];
  for (const operation of operations) {
    const text = camera.scale < CLOSE ? operation.short : wordingOf({ ...operation, name: operation.short });
    const [points, half] = [pointsOf(operation.hexes), (text.length + 1) * size * 0.29];
    const isRun = points.length > 1 && (isAxis(operation.order) || isLine(operation.order));
    const ends = isAxis(operation.order) ? points.toReversed() : points;
    const byRings = [0, -half, half].flatMap((aside) =>
      ends.flatMap(([x, y]) => [-1, 1].map((way) => [x + aside, y + way * (board.radius + size / 2)])),
    );
    // On a short arrow the label would hide the arrow.
    const isLong = isRun && distance(points[0], points[points.length - 1]) > 2 * half + 4 * board.radius;
    const along = isRun ? placesAlong(points) : [];
    const free = (isLong ? [...along, ...byRings] : [...byRings, ...along]).filter(
      ([x, y]) =>
        isSeen([x, y], -size) &&
        taken.every(
          (other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > 1.45 * size,
        ),
    );
    const isClear = (/** @type {number[]} */ [x, y]) =>
      [-1, -0.5, 0, 0.5, 1].every(
        (share) => isSeen([x + share * half, y], 0) && !isCovered([x + share * half, y]),
      );
    const place = free.find(isClear) ?? free[0];
    if (!place) continue;
    const [x, y] = place;
    taken.push({ x, y, half });
    tag(pen, text, [x, y], { size, ground: PALE, ink: colourOf(operation) });
  }
}
