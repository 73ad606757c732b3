// Mouse, pen and touch on the map. A press that moves is a pan, a pinch or a stroke, and never a click.

import { distance, hexAt } from "../../map/board.js";
import { canvas, toMap } from "../../map/camera.js";
import { down, dragMap, placeOf, SLACK } from "../../map/drag.js";
import { backOut, clickMap } from "../orders/clicks.js";
import { proposal } from "../orders/tip.js";
import { beginStroke, dropStroke, endStroke, moveStroke } from "../staff/strokes.js";
import { setState, state } from "../state.js";

let dragged = false;
let byMouse = true;

/** @param {Hex | null} hex */
function point(hex) {
  if (hex === state.pointed) return;
  setState({ pointed: hex, byKeys: false }, "pointer");
}

canvas.addEventListener("pointerdown", (event) => {
  // A press that only puts the menu of orders away is no click.
  dragged = dropStroke() || down.size > 0;
  if (!dragged) beginStroke(event);
  byMouse = event.pointerType === "mouse";
  down.set(event.pointerId, placeOf(event));
});

canvas.addEventListener("pointermove", (event) => {
  const [last, now] = [down.get(event.pointerId), placeOf(event)];
  if (!last) return point(hexAt(toMap(now)));
  dragged ||= distance(last, now) > SLACK;
  if (!moveStroke(event, dragged) && dragged) dragMap(event);
});

canvas.addEventListener("pointerup", (event) => {
  dragged = endStroke(event) || dragged;
  const still = down.delete(event.pointerId) && !dragged;
  if (still && !byMouse) clickMap(toMap(placeOf(event)), { by: "touch" });
  else if (still && event.button === 2) backOut();
});

canvas.addEventListener("pointercancel", dropStroke);

// The second half of a double click would drop the unit that the first had picked.
canvas.addEventListener("click", (event) => {
  if (byMouse && !dragged && (event.detail < 2 || proposal()))
    clickMap(toMap(placeOf(event)), { by: "mouse", wholeStack: event.shiftKey });
});

canvas.addEventListener("pointerleave", (event) => {
  if (event.pointerType === "mouse" && !state.byKeys && !proposal()) point(null);
});
