// How far the marks of a drawing reach, so that a tile paints only what touches it.

/** How far a stamp's shapes reach from each of its points. */
export const STAMP_REACH = 64;
/** How many numbers each command of SVG path data takes. @type {Record<string, number>} */
const ARITY = { m: 2, l: 2, t: 2, h: 1, v: 1, q: 4, s: 4, c: 6, a: 7, z: 0 };
/** A figure is cut into runs of about this many characters. */
const RUN = 400;

/**
 * A stretch of path data, which leaves the pen at `end`. Its bounds are those of its control points.
 * @typedef {{ d: string, bounds: Bounds, end: Point }} Run
 * @typedef {{ bounds: Bounds, runs: Run[] }} Figure
 */

/** @type {(a: Bounds, b: Bounds) => boolean} */
export const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** @type {(a: Bounds, b: Bounds) => Bounds} */
const union = (a, b) => [
  Math.min(a[0], b[0]),
  Math.min(a[1], b[1]),
  Math.max(a[2], b[2]),
  Math.max(a[3], b[3]),
];

/** @type {(bounds: Bounds, by: number) => Bounds} */
const widened = ([left, top, right, bottom], by) => [left - by, top - by, right + by, bottom + by];

/**
 * Path data as the art writes it: a letter before every command, and numbers without exponents.
 * It is read by character, since a big map has megabytes of it.
 * @param {string} d
 */
function figuresOf(d) {
  /** @type {Figure[]} */
  const figures = [];
  const numbers = new Float64Array(7);
  let [i, x, y, startX, startY] = [0, 0, 0, 0, 0];

  function number() {
    while (d[i] === " ") i++;
    const sign = d[i] === "-" ? -1 : 1;
    if (sign < 0) i++;
    let value = 0;
    let divisor = 0;
    for (let code = d.charCodeAt(i); code >= 46 && code <= 57; code = d.charCodeAt(++i)) {
      if (code === 46) divisor = 1;
      else {
        value = 10 * value + code - 48;
        divisor *= 10;
      }
    }
    return (sign * value) / (divisor || 1);
  }

  /** Follow one command, and widen `bounds` to hold it. @param {Bounds} bounds */
  function follow(bounds) {
    const command = d[i++];
    const kind = command.toLowerCase();
    const count = ARITY[kind];
    for (let j = 0; j < count; j++) numbers[j] = number();
    const fromX = x;
    const fromY = y;
    const relative = command === kind;
    if (kind === "z") [x, y] = [startX, startY];
    for (let j = kind === "a" ? 5 : 0; j < (count || 1); j += 2) {
      if (count && kind !== "v") x = (relative ? fromX : 0) + numbers[j];
      if (count && kind !== "h") y = (relative ? fromY : 0) + numbers[kind === "v" ? j : j + 1];
      // Arcs and smooth curves swing out beyond the points that they name.
      const swing = kind === "a" || kind === "t" || kind === "s";
      const radius = kind === "a" ? Math.max(numbers[0], numbers[1]) : 0;
      const bulge = swing ? 2 * Math.max(radius, Math.hypot(x - fromX, y - fromY)) : 0;
      bounds[0] = Math.min(bounds[0], x - bulge);
      bounds[1] = Math.min(bounds[1], y - bulge);
      bounds[2] = Math.max(bounds[2], x + bulge);
      bounds[3] = Math.max(bounds[3], y + bulge);
    }
    if (kind === "m") [startX, startY] = [x, y];
  }

  while (i < d.length) {
    const [from, opens] = [i, d[i] === "M"];
    /** @type {Bounds} */
    const bounds = opens ? [Infinity, Infinity, -Infinity, -Infinity] : [x, y, x, y];
    do follow(bounds);
    while (i < d.length && d[i] !== "M" && (i - from < RUN || !"LQC".includes(d[i])));
    if (opens) figures.push({ bounds, runs: [] });
    const figure = figures[figures.length - 1];
    figure.runs.push({ d: d.slice(from, i), bounds, end: [x, y] });
    if (!opens) figure.bounds = union(figure.bounds, bounds);
  }
  return figures;
}

/**
 * A figure with straight lines in place of the runs that miss some bounds. Inside them it looks the same.
 * @type {(figure: Figure, bounds: Bounds) => string}
 */
function shortened({ runs }, bounds) {
  let d = "";
  /** The runs passed over since the last line. @type {Bounds | undefined} */
  let skipped;
  runs.forEach((run, i) => {
    const kept = i === 0 || i === runs.length - 1 || overlap(bounds, run.bounds);
    if (skipped && (kept || overlap(bounds, union(skipped, run.bounds)))) {
      d += `L${runs[i - 1].end.join(" ")}`;
      skipped = undefined;
    }
    if (kept) d += run.d;
    else skipped = union(skipped ?? run.bounds, run.bounds);
  });
  return d;
}

/**
 * A function that gives the part of a mark that touches some bounds, or null if none does.
 * One shape may hold every wood on the map, so shapes are cut into their separate figures.
 * @param {Mark} mark
 * @param {Map<string, Figure[]>} [read] path data that has been read, as a road's is for its casing
 * @returns {(bounds: Bounds) => Mark | null}
 */
export function cutter(mark, read = new Map()) {
  if (mark.kind === "picture") return () => mark;
  if (mark.kind === "text") {
    const length = mark.text.length * (mark.size + (mark.spacing ?? 0));
    const [wide, tall] = [length, mark.angle ? length : 1.2 * mark.size];
    /** @type {Bounds} */
    const own = [mark.x - wide, mark.y - tall, mark.x + wide, mark.y + tall];
    return (bounds) => (overlap(bounds, own) ? mark : null);
  }
  if (mark.kind === "stamp") {
    return (bounds) => {
      const [left, top, right, bottom] = widened(bounds, STAMP_REACH);
      const at = mark.at.filter((p) => p[0] > left && p[0] < right && p[1] > top && p[1] < bottom);
      return at.length ? { ...mark, at } : null;
    };
  }
  const figures = read.get(mark.d) ?? figuresOf(mark.d);
  read.set(mark.d, figures);
  return (bounds) => {
    const near = widened(bounds, (mark.width ?? 1) + 2);
    const touching = figures.filter((figure) => overlap(near, figure.bounds));
    // A short cut would put the dashes out of step from tile to tile.
    const parts = mark.dash
      ? touching.flatMap((figure) => figure.runs.map((run) => run.d))
      : touching.map((figure) => shortened(figure, near));
    return parts.length ? { ...mark, d: parts.join("") } : null;
  };
}
