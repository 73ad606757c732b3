// Panels are drawn afresh as the game goes on. This keeps the keyboard's place in them.

import { canvas } from "./map/camera.js";
import { on } from "./state.js";

/** @type {{ element: HTMLElement, panel: Element | null | undefined } | null} */
let last = null;

/** @param {HTMLElement} element */
const nameOf = (element) =>
  element.dataset.unit ?? element.dataset.formation ?? element.dataset.keep ?? element.textContent;

function restore() {
  if (!last || last.element.checkVisibility() || document.querySelector("dialog[open]")) return;
  const { element, panel } = last;
  if (![document.body, element].some((each) => each === document.activeElement)) return;
  const twins = [...(panel?.querySelectorAll(element.localName) ?? [])].filter(
    (each) => each instanceof HTMLElement,
  );
  const twin = twins.find((each) => nameOf(each) === nameOf(element) && each.checkVisibility());
  (twin && !twin.matches(":disabled") ? twin : canvas).focus();
}

addEventListener("focusin", ({ target }) => {
  if (!(target instanceof HTMLElement) || target.closest("dialog")) return;
  last = target.matches(":focus-visible")
    ? { element: target, panel: target.parentElement?.closest("[id]") }
    : null;
});
addEventListener("keyup", restore);
on(["game", "playback"], () => queueMicrotask(restore));
