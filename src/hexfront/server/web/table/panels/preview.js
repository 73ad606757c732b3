// An attack before it is made: the strengths, each modifier with its rule, and the exact chances.

import { el } from "../../common/dom.js";
import { reasonList, ruleLink } from "./parts.js";

/** @type {Record<string, [string, string]>} */
const FAVOURS = {
  attacker: ["▲", "Good for the attacker"],
  defender: ["▼", "Good for the defender"],
  neither: ["◆", "Mixed"],
};

/** @param {Outcome} outcome */
function outcomeRow({ text, ways, of, rolls, result, favours = "neither" }) {
  const [sign, title] = FAVOURS[favours];
  const percent = Math.round((100 * ways) / of);
  const code = result && result !== "-" && result.toLowerCase() !== text.toLowerCase() && `${result} `;
  return el(
    "tr",
    { class: favours },
    el("td", { class: "rolls" }, rolls),
    el("td", {}, el("span", { class: "sign", title }, sign), code && el("strong", {}, code), text),
    el(
      "td",
      { class: "chance" },
      ways < of && of !== 100 && `${ways}/${of} `,
      el("strong", {}, `${percent}%`),
    ),
  );
}

/** @param {Preview | undefined} preview */
export function previewCard(preview) {
  if (!preview) return null;
  const { attack, defence, column, reasons, outcomes = [], refusal } = preview;
  const header = el(
    "tr",
    {},
    ["Die", "Result", "Chance"].map((name) => el("th", {}, name)),
  );
  return [
    el(
      "p",
      { class: "odds" },
      (attack > 0 || defence > 0) &&
        el(
          "span",
          {},
          "Attack ",
          el("strong", {}, attack),
          defence > 0 && [" against ", el("strong", {}, defence)],
        ),
      column && el("strong", { class: "column" }, column),
    ),
    refusal && el("p", { class: "refusal" }, `${refusal.text} `, ruleLink(refusal.rule, refusal.source)),
    outcomes.length > 0 && el("table", { class: "outcomes" }, header, outcomes.map(outcomeRow)),
    reasonList(reasons),
  ];
}
