// Drawing an order: which formation it is for, what kind it is, and the hexes so far.

import { board, isAttacker, isSpectator } from "../../map/board.js";
import { bringIntoView, camera, canvas, moveTo, takeIn, toScreen } from "../../map/camera.js";
import { isAxis, isLine } from "../../map/staff.js";
import { forces } from "../chain.js";
import { isMine, isWithStaff, newest } from "../command/commanders.js";
import { changed, state, watch } from "../state.js";
import { changeOrder, endOrder, giveOrder, orderOf, placed, standing } from "./book.js";

/** @typedef {Server.ShownOperation["order"]} Kind */
/** @typedef {"left" | "right"} Flank */
/** @typedef {Server.ShownOperation["stance"]} Stance */
/** @typedef {import("../chain.js").Force} Force */

/** Each order's button, its words before a place, and what to click for it. @type {Record<Kind, [string, string, string]>} */
export const KINDS = {
  attack: ["Attack", "Attack toward", "the objective"],
  hold: ["Hold", "Hold a line that ends at", "one end of the line to hold"],
  "fall-back": ["Fall back", "Fall back to a line that ends at", "one end of the line to fall back to"],
  move: ["Move", "Move by road to", "the end of the march"],
  reserve: ["Reserve", "Go into reserve at", "where it is to wait"],
  rest: ["Rest", "Rest at", "where it is to rest"],
};
/** The same for an order's boundaries. @type {Record<Flank, [string, string, string]>} */
export const FLANKS = {
  left: ["Left", "End the left boundary at", "one end of its left boundary"],
  right: ["Right", "End the right boundary at", "one end of its right boundary"],
};
export const WORDS = { ...KINDS, ...FLANKS };
/** @type {Record<Stance, string>} */
export const STANCES = { cautious: "Cautious", normal: "Normal", "all-costs": "At all costs" };

/** More formations than this are too many for one commander to give orders to. */
const SPAN = 16;

export const drawing = {
  /** Whether the bar and the formations' flags are shown. */
  open: false,
  /** Whether the player asked for them, so that even a counter played by hand stands for its formation. */
  asked: false,
  /** While it is set, a click on the map draws. @type {Kind | Flank | null} */
  kind: null,
  /** Whether the kind is only a round's guess, which the way that the player drags may overrule. */
  guessed: false,
  /** Whether a stroke is under way. */
  stroking: false,
  /** The later turn for which orders are shown and given, or else 0. */
  turn: 0,
  /** @type {Stance} */
  stance: "normal",
  /** @type {Hex[]} */
  hexes: [],
  /** While each is given its order in turn, all of them. @type {string[]} */
  round: [],
};

/** @param {Partial<typeof drawing>} changes */
function set(changes) {
  Object.assign(drawing, changes);
  changed("staff", "map");
}

/** The turn from which the next order or change holds. */
export const fromTurn = () => Math.max(drawing.turn, state.scene.turn);

/** @type {(kind: string | null) => kind is Flank} */
export const isFlank = (kind) => kind === "left" || kind === "right";

/** @param {string | null} kind */
export const hasTwoEnds = (kind) => isLine(kind ?? "") || isFlank(kind);

export const canOrder = () =>
  !isSpectator && !state.scene.result && ["orders", "sending", "watching"].includes(state.mode);

/** The selected formation, if it is the player's to order. */
export const selected = () => (state.formation && isMine(state.formation) ? state.formation : "");

/** Its own order on the turn that is shown. */
export const selectedOrder = () => orderOf(selected(), fromTurn());

/** @param {Force} force */
export const subordinates = (force) => force.under.filter(({ id, all }) => all.length && isMine(id));

/** The player's formations on the map, at the lowest level that one commander can manage. */
export function commands() {
  let level = [...forces().values()].filter(
    ({ id, parent, all }) => all.length && isMine(id) && !(parent && isMine(parent)),
  );
  for (;;) {
    const next = level.flatMap((force) => {
      const under = subordinates(force).filter(({ minor }) => !minor);
      return under.length ? under : force;
    });
    if (next.length > SPAN || next.every((force, i) => force === level[i])) return level;
    level = next;
  }
}

/**
 * Select a formation for an order. The map keeps its scale, since orders are drawn from afar.
 * @param {string} id
 * @param {boolean} [isStill] whether the map must not shift under the pointer, as in a round
 */
export function select(id, isStill = drawing.round.length > 0) {
  const centre = forces().get(id)?.centre;
  if (centre && !(isStill && isOnScreen(centre))) bringIntoView([centre]);
  Object.assign(state, { formation: id, spotlight: [] });
  changed("command");
  set({ open: true, kind: null, guessed: false, hexes: [], stance: selectedOrder()?.stance ?? "normal" });
}

/** @param {number} turn */
export function showTurn(turn) {
  drawing.turn = turn;
  set({ kind: null, hexes: [], round: [], stance: selectedOrder()?.stance ?? "normal" });
}

/** @param {Hex} hex */
function isOnScreen(hex) {
  const [x, y] = toScreen(board.centres[hex]);
  return x > 0 && y > 0 && x < canvas.clientWidth && y < canvas.clientHeight;
}

/** Where the player was looking before a round drew back, and the scale that it drew back to. */
let before = { ...camera, far: 0 };

export function close() {
  if (camera.scale === before.far) moveTo(before.x, before.y, before.scale);
  before.far = 0;
  state.formation = "";
  set({ open: false, asked: false, kind: null, hexes: [], round: [], turn: 0 });
  changed("command");
}

export const toggle = () => (drawing.open ? close() : canOrder() && set({ open: true, asked: true }));

/** @type {(kind: Kind | Flank, guessed?: boolean) => void} */
export function begin(kind, guessed = false) {
  if (!selected() || !canOrder() || (isFlank(kind) && !selectedOrder())) return;
  canvas.focus({ preventScroll: true });
  // The stance of the attack before it should not become that of a rest.
  const stance = isAxis(kind) || hasTwoEnds(kind) ? drawing.stance : "normal";
  set({ open: true, kind, guessed, hexes: [], stance });
}

/** What a stroke has made of the order so far. @type {(changes: Partial<typeof drawing>) => void} */
export const sketch = set;

/** @param {Stance} stance */
export function setStance(stance) {
  if (!selected() || !canOrder()) return;
  const order = selectedOrder();
  if (order && (!drawing.kind || isFlank(drawing.kind))) changeOrder(order, fromTurn(), { stance });
  set({ open: true, stance });
}

/** Whether a plain click would end the order. */
export const isLastPoint = () => !hasTwoEnds(drawing.kind) || drawing.hexes.length > 0;

/** Whether the order can go through more hexes. */
export const canBend = () => isAxis(drawing.kind ?? "") || hasTwoEnds(drawing.kind);

/** @type {(hex: Hex, more: boolean) => void} */
export function addPoint(hex, more) {
  const ends = isLastPoint() && !(more && canBend());
  set({ hexes: hex === drawing.hexes.at(-1) ? drawing.hexes : [...drawing.hexes, hex] });
  if (ends) finish();
}

/** Whether what has been drawn so far is an order, or a boundary. */
export const canFinish = () =>
  Boolean(drawing.kind) && drawing.hexes.length >= (isFlank(drawing.kind) ? 2 : Number(canBend()));

export function finish() {
  const [{ kind, hexes, stance, round }, old] = [drawing, selectedOrder()];
  if (!kind || !canFinish()) return;
  if (isFlank(kind)) return setBoundary(hexes);
  const boundaries = old?.order === kind ? { left: old.left, right: old.right } : {};
  giveOrder({ formation: selected(), order: kind, hexes, stance, first_turn: fromTurn(), ...boundaries });
  if (round.length) step(1);
  else set({ kind: null, hexes: [] });
}

/** The one that is being drawn. With no hexes it is removed. @param {Hex[]} hexes */
function setBoundary(hexes) {
  const order = selectedOrder();
  if (order && isFlank(drawing.kind)) changeOrder(order, fromTurn(), { [drawing.kind]: hexes });
  if (drawing.round.length) step(1);
  else set({ kind: null, hexes: [] });
}

/** Or only its boundary, if that is being drawn. */
export function cancelOrder() {
  const order = drawing.open && selectedOrder();
  if (isFlank(drawing.kind)) setBoundary([]);
  else if (order) endOrder(order, fromTurn());
}

/** With the whole front in sight, take up one formation after another. */
export function beginRound() {
  const all = commands();
  if (!all.length) return;
  const view = camera.scale === before.far ? before : { ...camera };
  takeIn([...all.flatMap((force) => force.all.map(({ hex }) => hex)), ...Object.keys(board.objectives)]);
  before = { ...view, far: view.scale === camera.scale ? 0 : camera.scale };
  drawing.round = all.map(({ id }) => id);
  takeUp(drawing.round[0]);
}

/** @param {string} id */
function takeUp(id) {
  select(id);
  begin(selectedOrder()?.order ?? (isAttacker(state.seat) ? "attack" : "hold"), true);
}

/** The commands or, if the selected formation is not one of them, its sisters. */
function peers() {
  const [all, force] = [commands(), forces().get(selected())];
  const parent = force && !all.includes(force) && forces().get(force.parent ?? "");
  return parent && subordinates(parent).length ? subordinates(parent) : all;
}

/** To the next formation or the last. A round ends after its last. @param {-1 | 1} way */
export function step(way) {
  if (!canOrder()) return;
  const all = drawing.round.length ? drawing.round : peers().map(({ id }) => id);
  const here = all.indexOf(state.formation);
  const to = here < 0 ? Math.min(way, 0) : here + way;
  if (!drawing.round.length) select(all.at(to % all.length) ?? "");
  else if (to < all.length) takeUp(all[Math.max(0, to)]);
  else {
    drawing.round = [];
    select("");
  }
}

/** Esc takes back a point, then the order that is being drawn, then the selection, and then shuts the bar. */
export function stepBack() {
  if (!drawing.open) return false;
  if (drawing.hexes.length) set({ hexes: drawing.hexes.slice(0, -1) });
  else if (drawing.kind) set({ kind: null, round: [] });
  else if (state.formation) select("");
  else close();
  return true;
}

/** The orders to show. The one that is being drawn runs on to the pointer, in place of the one that it will replace. */
export function ordersShown() {
  if (!canOrder()) return [];
  const { kind, stance, hexes } = drawing;
  const formation = kind && (hexes.length || state.pointed) ? selected() : "";
  // One that is not on the map shows its order only while it is selected.
  const isShown = (/** @type {string} */ id) => forces().get(id)?.centre || id === selected();
  const others = standing(fromTurn()).filter(
    (each) => each.formation !== formation && isShown(each.formation),
  );
  if (!kind || !formation) return others.map(placed);
  const [old, line] = [selectedOrder(), [...hexes, ...(state.pointed ? [state.pointed] : [])]];
  const { left = [], right = [] } = old?.order === kind ? old : {};
  const fresh = { ...board.formations[formation], formation, order: kind, stance, hexes: line, left, right };
  return [placed(isFlank(kind) && old ? { ...old, [kind]: line } : fresh), ...others.map(placed)];
}

// A formation that is picked in the tree, or that is with the staff, is picked to be given an order.
watch(() => [state.formation], () => {
  const id = selected();
  const isMeant = id && canOrder() && (isWithStaff(id) || !document.getElementById("forces")?.hidden);
  const round = drawing.round.includes(id) ? drawing.round : [];
  const stance = selectedOrder()?.stance ?? "normal";
  set({ open: drawing.open || Boolean(isMeant), kind: null, hexes: [], round, stance });
}, ["command"]);
watch(
  () => [state.seat, canOrder()],
  () => drawing.open && close(),
);
// A bar that only a look at the tree opened must not take the clicks of the steps that follow.
watch(
  () => [state.scene.turn, state.scene.segment],
  () => drawing.open && !drawing.asked && !drawing.kind && !isWithStaff(selected()) && close(),
);
// Go clears the map for the move.
watch(
  () => [newest()?.awaits_go],
  () => drawing.open && !newest()?.awaits_go && close(),
);
