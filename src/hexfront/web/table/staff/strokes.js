// Drawing an order in one stroke. A finger must rest before it draws, and confirms in the menu, so that a pan gives no order.

import { between, board, distance, hexAt } from "../../map/board.js";
import { camera, toMap } from "../../map/camera.js";
import { placeOf, SLACK } from "../../map/drag.js";
import { isAxis, isLine } from "../../map/staff.js";
import { forces } from "../chain.js";
import { isMine } from "../command/commanders.js";
import { closeTip } from "../orders/tip.js";
import { setState, state, watch } from "../state.js";
import { drawing, finish, hasTwoEnds, isFlank, select, selected, selectedOrder, sketch } from "./drawing.js";
import { flagAt } from "./flags.js";
import { closeMenu, isMenuOpen, openMenu, pointInMenu } from "./menu.js";

/** @typedef {import("./drawing.js").Kind} Kind */

/** In milliseconds, the rest that opens the menu. */
const PAUSE = 400;
/** In hexes, how near its troops a drag must begin to be a formation's, in a round. */
const NEAR = 3;

/**
 * `before` is what was being drawn, `rest` where the pointer last came to rest, and `paused` how many of
 * the `points` it had passed when the menu opened.
 * @typedef {{ flag: string, points: Point[], before: Pick<typeof drawing, "kind" | "hexes" | "stance">,
 *   draws: boolean, rest: Point, paused: number }} Stroke
 * @type {Stroke | null}
 */
let stroke = null;
let timer = 0;

/** @type {(hex: Hex, units: { hex: Hex }[]) => number} */
const away = (hex, units) => Math.min(...units.map((unit) => between(hex, unit.hex))) / (1.75 * board.radius);

/** @param {Hex} hex */
function isEnemyGround(hex) {
  const units = [...state.units.values()];
  const [own, enemy] = [true, false].map((is) => units.filter(({ side }) => (side === state.seat) === is));
  return away(hex, enemy) < away(hex, own);
}

/** Whether a drag from here draws. Any other pans, since the objective may be out of sight. @param {Hex} hex */
function drawsFrom(hex) {
  const { kind, guessed, hexes } = drawing;
  if (hexes.length || !kind) return false;
  if (hasTwoEnds(kind) && !guessed) return true;
  const apart = away(hex, forces().get(selected())?.all ?? []);
  return guessed ? apart <= NEAR : isAxis(kind) && apart === 0;
}

/** The ends of a path and its corners, by Douglas and Peucker's method. @type {(points: Point[]) => Point[]} */
function corners(points) {
  if (points.length < 3) return points;
  const [a, b] = [points[0], points[points.length - 1]];
  const aside = points.map(([x, y]) =>
    distance(a, b)
      ? Math.abs((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])) / distance(a, b)
      : distance(a, [x, y]),
  );
  const at = aside.indexOf(Math.max(...aside));
  if (aside[at] < Math.max(board.radius, SLACK / camera.scale)) return [a, b];
  return [...corners(points.slice(0, at + 1)), ...corners(points.slice(at)).slice(1)];
}

/** @param {Point[]} points */
const hexesOf = (points) =>
  corners(points)
    .flatMap((point) => hexAt(point) ?? [])
    .filter((hex, i, all) => hex !== all[i - 1]);

/** A drag into the enemy's ground is an arrow, and one along the player's own a line. @type {(stroke: Stroke, hexes: Hex[]) => typeof drawing.kind} */
function kindOf({ flag, before: { kind } }, hexes) {
  if (kind && (hexes.length < 2 || (!drawing.guessed && (!flag || isAxis(kind))) || isFlank(kind)))
    return kind;
  const usual = kind ?? selectedOrder()?.order ?? "";
  if (flag || isEnemyGround(hexes[hexes.length - 1])) return usual === "move" ? usual : "attack";
  return usual === "fall-back" ? usual : "hold";
}

/** An axis begins at the formation, wherever the stroke did. @type {(stroke: Stroke, kind: string | null, hexes: Hex[]) => Hex[]} */
function shaped({ before }, kind, hexes) {
  if (hasTwoEnds(kind)) return [...before.hexes, ...hexes];
  return isAxis(kind ?? "")
    ? [...before.hexes, ...hexes.slice(Math.min(1, hexes.length - 1))]
    : hexes.slice(-1);
}

/** On the map. It gives the whole of what has been drawn. @type {(stroke: Stroke, choice?: import("./menu.js").Choice) => Hex[]} */
function show(stroke, choice) {
  const passed = hexesOf(choice ? stroke.points.slice(0, stroke.paused) : stroke.points);
  if (!passed.length) return [];
  const { kind, stance } = choice ?? { kind: kindOf(stroke, passed), stance: stroke.before.stance };
  const hexes = shaped(stroke, kind, passed);
  const shown = { kind, stance, hexes: hexes.slice(0, -1), stroking: true };
  if (Object.entries(shown).some(([name, value]) => `${value}` !== `${Reflect.get(drawing, name)}`))
    sketch(shown);
  setState({ pointed: hexes[hexes.length - 1], byKeys: false }, "pointer");
  return hexes;
}

/** @param {import("./menu.js").Choice} [choice] */
function give(choice) {
  const hexes = stroke ? show(stroke, choice) : [];
  if (hexes.length < (hasTwoEnds(drawing.kind) && !choice ? 2 : 1)) return void dropStroke();
  forget();
  sketch({ hexes });
  finish();
}

/** @type {(stroke: Stroke, event: PointerEvent) => void} */
function offer(stroke, event) {
  const passed = hexesOf(stroke.points);
  if (
    isFlank(stroke.before.kind) ||
    !passed.length ||
    (stroke.flag && !stroke.before.kind && passed.length < 2)
  )
    return;
  const isRun = passed.length + stroke.before.hexes.length > 1;
  /** @type {Kind[]} */
  const lines = isRun && !stroke.flag ? ["hold", "fall-back"] : [];
  /** @type {Kind[]} */
  const places = lines.length ? ["attack", "move"] : ["attack", "move", "reserve", "rest"];
  stroke.paused = stroke.points.length;
  openMenu(isLine(drawing.kind ?? "") ? [...lines, ...places] : [...places, ...lines], event, give);
}

/** @type {(stroke: Stroke, event: PointerEvent) => void} */
function awaitPause(stroke, event) {
  clearTimeout(timer);
  stroke.rest = placeOf(event);
  timer = setTimeout(() => {
    if (event.pointerType !== "mouse") stroke.draws = true;
    offer(stroke, event);
  }, PAUSE);
}

/** @param {PointerEvent} event */
export function beginStroke(event) {
  const point = toMap(placeOf(event));
  const [hex, flagged, { kind, hexes, stance }] = [hexAt(point), drawing.open && flagAt(point), drawing];
  const flag = flagged && isMine(flagged) && !hexes.length && !isFlank(kind) ? flagged : "";
  if (event.button || !hex || !(flag || kind)) return;
  const draws = event.pointerType === "mouse" && (Boolean(flag) || drawsFrom(hex));
  // The flag may lie over the end of a line that the player has asked to draw.
  const isOverLine = isLine(kind ?? "") && !drawing.guessed;
  stroke = {
    flag: isOverLine ? "" : flag,
    points: [point],
    before: { kind, hexes, stance },
    draws,
    rest: point,
    paused: 0,
  };
  awaitPause(stroke, event);
}

/** Whether the move is the stroke's, and not a pan. @type {(event: PointerEvent, isDrag: boolean) => boolean} */
export function moveStroke(event, isDrag) {
  const choice = pointInMenu(event);
  if (stroke && isDrag && !stroke.draws && !isMenuOpen()) dropStroke();
  if (!stroke || !isDrag) return false;
  closeTip();
  if (stroke.flag && stroke.flag !== selected()) takeUp(stroke);
  if (choice) clearTimeout(timer);
  else if (stroke.draws) {
    stroke.points.push(toMap(placeOf(event)));
    if (distance(stroke.rest, placeOf(event)) > SLACK) awaitPause(stroke, event);
  }
  show(stroke, choice);
  return true;
}

/** The formation from whose flag it began. @param {Stroke} begun */
function takeUp(begun) {
  stroke = null;
  select(begun.flag, true);
  stroke = Object.assign(begun, { before: { kind: null, hexes: [], stance: drawing.stance } });
}

/** Whether the press was the stroke's, and so no click. @param {PointerEvent} event */
export function endStroke(event) {
  if (!stroke) return false;
  clearTimeout(timer);
  const [choice, isDrawn, byMouse] = [
    pointInMenu(event),
    stroke.points.length > 1,
    event.pointerType === "mouse",
  ];
  const isTaken = Boolean(choice) || isDrawn || (!byMouse && isMenuOpen());
  if (!isTaken) dropStroke();
  else if (choice || byMouse || isFlank(drawing.kind)) give(choice);
  else offer(stroke, event);
  return isTaken;
}

function forget() {
  stroke = null;
  drawing.stroking = false;
  clearTimeout(timer);
  closeMenu();
}

/** Back to what was being drawn before. It says whether there was a stroke. */
export function dropStroke() {
  const before = stroke?.before;
  forget();
  if (before) sketch(before);
  return Boolean(before);
}

watch(() => [state.formation, drawing.open, drawing.turn], forget, ["command", "staff"]);
