// Numbers, dates and lists, in words.

/** @typedef {(string | number | false | null | undefined)[]} Parts */

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {string} time */
export const dated = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** How long ago or how soon, in round figures: "3 days ago", "in 5 hours". @param {string} time */
export function fromNow(time) {
  const minutes = (Date.parse(time) - Date.now()) / 60_000;
  if (Math.abs(minutes) < 1) return "just now";
  /** @type {[number, Intl.RelativeTimeFormatUnit]} */
  const [size, unit] =
    Math.abs(minutes) < 90 ? [1, "minute"] : Math.abs(minutes) < 2160 ? [60, "hour"] : [1440, "day"];
  return new Intl.RelativeTimeFormat("en").format(Math.round(minutes / size), unit);
}

/** @param {string} due */
export const timeLeft = (due) => `time ${Date.parse(due) < Date.now() ? "ran" : "runs"} out ${fromNow(due)}`;

/** The parts that are there, on one line. @param {Parts} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** The parts that are there, each with a full stop, at which a screen reader pauses. @param {Parts} parts */
export const sentences = (...parts) =>
  parts.flatMap((part) => (part ? String(part).replace(/(?<![.?!…])$/, ".") : [])).join(" ");

/**
 * Without accents or capitals, and with "oe" the same as "ö".
 * @param {string} text
 */
export const plain = (text) =>
  text
    .normalize("NFD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replaceAll("ß", "ss")
    .replaceAll("ł", "l")
    .replace(/([aou])e/g, "$1");

/** "Marginal Soviet victory". @param {string} side its name @param {string} [grade] */
export const victoryOf = (side, grade = "") =>
  `${grade.slice(0, 1).toUpperCase()}${grade.slice(1)} ${side} victory`.trim();

/**
 * A turn's number and then its name, which a game with no dates does not have.
 * @type {(number: string, name: string, between?: string) => string}
 */
export const withName = (number, name, between = ", ") => (name ? number + between + name : number);
