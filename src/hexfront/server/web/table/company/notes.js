// Notes pinned to hexes, for the player alone or for everyone.

import { byId, el, fill } from "../../common/dom.js";
import { showDialog } from "../../common/notices.js";
import { board, facts, hexName, isSpectator } from "../board.js";
import { camera, toScreen } from "../map/camera.js";
import { on, state } from "../state.js";
import { deal, playerName, talk } from "./talk.js";

const [layer, button] = [byId("notes"), byId("add-note")];
/** Each side has one note to a hex for itself, and one for everyone. @type {Map<string, Message>} */
const notes = new Map();
/** @type {(side: string | undefined, hex: Hex | undefined, own: boolean | undefined) => string} */
const slot = (side, hex, own) => `${side} ${hex} ${Boolean(own)}`;

/** @param {boolean} picking */
function pick(picking) {
  button.ariaPressed = String(picking);
  button.textContent = picking ? "Pick a hex" : "Note";
  state.picker = picking ? write : null;
}

/** @param {Hex} hex */
async function write(hex) {
  pick(false);
  const old = notes.get(slot(state.seat, hex, true)) ?? notes.get(slot(state.seat, hex, false));
  const text = el("input", { maxlength: 120, value: old?.text, "aria-label": "Note" });
  const open = el("input", { type: "checkbox", checked: old && !old.private, disabled: Boolean(old) });
  const close = el("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const form = el(
    "form",
    { method: "dialog" },
    el("h3", {}, `A note at ${hexName(hex)}`),
    text,
    el("p", {}, el("label", {}, open, " Show it to my opponent and spectators")),
    el(
      "div",
      { class: "row" },
      el("button", { class: "primary", value: "pin" }, "Pin"),
      old && el("button", { value: "rub" }, "Rub out"),
      close,
    ),
  );
  /** @type {HTMLDialogElement} */
  const dialog = el("dialog", { class: "note-form", "aria-label": "Note" }, form);
  const answer = await showDialog(dialog);
  if (answer && (old || text.value.trim())) {
    deal({ do: "note", hex, text: answer === "pin" ? text.value : "", private: !open.checked });
  }
}

/** @param {Message} note */
function slip({ text, side = "", private: own }) {
  const by = own ? "" : el("strong", {}, `${playerName(side)}: `);
  return el("p", { class: own ? "own" : null }, by, text);
}

function place() {
  for (const pin of layer.querySelectorAll("div")) {
    const [x, y] = toScreen(board.centres[pin.dataset.hex ?? ""]);
    pin.style.translate = `calc(${x}px - 50%) ${y + board.radius * 0.62 * camera.scale}px`;
  }
}

if (facts.shared) {
  button.parentElement?.toggleAttribute("hidden", isSpectator);
  button.addEventListener("click", () => pick(button.ariaPressed !== "true"));
  addEventListener("keydown", (event) => event.key === "Escape" && state.picker === write && pick(false));
  on(["talk"], () => {
    for (const message of talk.messages.filter(({ kind }) => kind === "note")) {
      const key = slot(message.side, message.hex, message.private);
      if (message.text) notes.set(key, message);
      else notes.delete(key);
    }
    const all = [...notes.values()];
    const pin = (/** @type {Hex | undefined} */ hex) =>
      el("div", { "data-hex": hex }, all.filter((note) => note.hex === hex).map(slip));
    fill(layer, [...new Set(all.map((note) => note.hex))].map(pin));
    place();
  });
  on(["camera"], place);
  on(["map"], () => layer.classList.toggle("lifted", state.countersHidden));
  new ResizeObserver(place).observe(layer);
}
