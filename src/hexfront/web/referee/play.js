// The step that play stands at: what to do, its forms, and what has been done there.

import { rooted } from "../common/address.js";
import { byId, el, fill, linkButton, tabButton } from "../common/dom.js";
import { arrowsThrough, keepingFocus } from "../common/focus.js";
import { ask } from "../common/notices.js";
import { withName } from "../common/words.js";
import { entryView } from "./entries.js";
import { formView } from "./forms/forms.js";
import { citation, noteList } from "./forms/notes.js";
import { act, id, placeKey, view } from "./record.js";

const ROOM_FOR_CHANCES = 130;
const ROOM_FOR_LABEL = 50;
let chosen = { step: "", form: "" };
let rulesOpen = false;

export function stepView() {
  const { step, news } = view;
  const latest = view.entries.filter((entry) => entry.kind !== "set-up").toReversed();
  const asking = view.forms.some((form) => form.prompt);
  return [
    view.winner && el("p", { class: "winner" }, `${view.winner} victory. You can still step on, or back.`),
    el("p", { class: "trail" }, step.trail.join(" › ")),
    el("h1", {}, news ? withName(`Turn ${view.turn}`, view.turn_name, ": ") : step.name, " ", sideTag(step)),
    step.text && el("p", { class: "lead" }, step.text, " ", step.cited && citation(step.cited)),
    noteList(step.now, "now"),
    news && newsView(news),
    latest.length > 0 && el("div", { class: "entries", id: "latest" }, entryView(latest[0], !asking)),
    view.forms.length > 0 && formsView(view.forms),
    el(
      "div",
      { class: "entries" },
      latest.slice(1).map((entry) => entryView(entry, false)),
    ),
    step.rules.length > 0 && rulesView(step.rules),
    !news && hiding(step),
  ];
}

/** @param {Server.ShownStep} step */
const sideTag = (step) => step.side && el("span", { class: `side ${step.side.toLowerCase()}` }, step.side);

/** @param {Server.News} news */
function newsView(news) {
  /**
   * @param {string} heading
   * @param {Server.Citation[]} notes
   */
  const part = (heading, notes, kind = "") =>
    notes.length > 0 &&
    el("section", { "aria-label": heading }, el("h2", {}, heading), noteList(notes, kind));
  return [
    part("New this turn", news.new, "now") || el("p", { class: "lead" }, "No rule changes this turn."),
    part("Coming", news.coming),
    part("Still in force", news.standing),
    el("p", {}, linkButton("This turn's sheet", rooted(`/referee/${id}/sheet`), { target: "_blank" })),
  ];
}

/** @param {Server.ShownForm[]} forms */
function formsView(forms) {
  // The player's own choice of form holds until the next one is filled in.
  const step = `${placeKey(view.position)} ${view.entries.findLast((entry) => entry.kind === "form")?.number}`;
  const card = el("section", { class: "card forms" });
  // On a short screen the chances lie out of sight, so typing brings them up.
  card.addEventListener("input", () => {
    const main = byId("main").getBoundingClientRect();
    const field = document.activeElement;
    if (!field?.matches(".procedure [type=text]")) return;
    const room = field.getBoundingClientRect().top - main.top - ROOM_FOR_LABEL;
    const chances = card.querySelector(".submit + *")?.getBoundingClientRect().top ?? 0;
    const by = Math.min(room, chances + ROOM_FOR_CHANCES - main.bottom);
    if (by > 0) byId("main").scrollBy(0, by);
  });
  /** @param {string} name */
  function open(name) {
    const form = forms.find((each) => each.name === name) ?? forms[0];
    chosen = { step, form: form.name };
    const tabs = forms.map((each) => tabButton(each.title, each === form, () => open(each.name)));
    const hidden = forms.length < 2 && form.title === view.step.name;
    const list = el("div", { class: "tabs", role: "tablist", "aria-label": "Forms", hidden }, tabs);
    arrowsThrough(list, ["ArrowLeft", "ArrowRight"], { press: true });
    keepingFocus(card, () => fill(card, list, formView(form)));
  }
  open(chosen.step === step ? chosen.form : view.open_form);
  return card;
}

/** @param {Server.Citation[]} rules */
function rulesView(rules) {
  // A step with no form has the room for them.
  const isBare = !view.forms.length;
  const remember = () => {
    if (!isBare) rulesOpen = !rulesOpen;
  };
  const summary = el("summary", { onclick: remember }, "Rules for this step");
  return el("details", { class: "rules", open: rulesOpen || isBare }, summary, noteList(rules));
}

/** @param {Server.ShownStep} step */
function hiding(step) {
  /** @param {{ id: string, name: string }} what */
  const hide = async (what) => {
    if (!(await ask(`Hide ${what.name} on every turn? You can show it again under House rules.`, "Hide")))
      return;
    await act({ do: "correct", values: { [`step/${what.id}/hidden`]: true } });
    if (view.next) await act({ do: "move", way: "next" });
  };
  const { phase } = step;
  return el(
    "div",
    { class: "row end quiet", "data-once": true },
    !step.id.startsWith("own-") && el("button", { onclick: () => hide(step) }, "Hide this step"),
    phase && !phase.whole && el("button", { onclick: () => hide(phase) }, `Hide ${phase.name}`),
  );
}

/** @param {() => void} [moved] */
export function outlineView(moved) {
  /** @type {string[]} */
  let above = [];
  return view.outline.map(({ position, trail, name, used }) => {
    const shared = trail.findIndex((phase, depth) => phase !== above[depth]);
    const headings = shared < 0 ? [] : trail.slice(shared);
    above = trail;
    const here = placeKey(position) === placeKey(view.position);
    const onclick = () => act({ do: "go", ...position }).then(moved);
    return [
      ...headings.map((phase, n) => el("h2", { style: `--depth: ${shared + n}` }, phase)),
      el(
        "button",
        {
          style: `--depth: ${trail.length}`,
          "aria-current": here && "step",
          tabindex: here ? 0 : -1,
          onclick,
        },
        name,
        used && el("span", { role: "img", "aria-label": "has entries" }, " ✓"),
      ),
    ];
  });
}
