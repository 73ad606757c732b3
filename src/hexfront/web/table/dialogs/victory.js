// The end of the game.

import { rooted } from "../../common/address.js";
import { button, el, linkButton, muted } from "../../common/dom.js";
import { grouped } from "../../common/groups.js";
import { dotted, victoryOf, withName } from "../../common/words.js";
import { board, facts, gameUrl, sideName } from "../../map/board.js";
import { ruleLink, sideTag } from "../panels/parts.js";
import { afterActionLink } from "../panels/report.js";
import { startReplay } from "../session/replay.js";
import { on, state } from "../state.js";
import { openSheet } from "./sheet.js";

export function showVictory() {
  const { result, panels } = state.scene;
  if (!result) return;
  // The score panel's rows say who holds each place, and what counts for less through want of supply.
  const rows = panels.find(({ id }) => id === "objectives")?.rows ?? [];
  const places = grouped(rows, ({ hex, value }) => (hex ? value : undefined));
  const holdings = [...places]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([standing, its]) => {
      const side = Object.keys(board.sides).find((id) => sideName(id) === standing);
      const names = its.map(({ label }) => label).join(", ");
      return el("tr", {}, el("th", {}, side ? sideTag(side) : standing), el("td", {}, names));
    });
  const others = rows.filter(({ hex, lit, value }) => !hex && !lit && value !== "0");
  const replay = () => {
    sheet.close();
    startReplay();
  };
  const sheet = openSheet(
    result.winner ? victoryOf(sideName(result.winner), result.grade) : "A draw",
    muted(withName(`${board.title} · turn ${result.turn}`, board.turn_names[result.turn - 1])),
    el("p", {}, `${result.reason} `, ruleLink(result.rule)),
    rows.length > 0 && el("table", {}, holdings),
    muted(dotted(...others.map(({ label, value }) => `${label}: ${value}`))),
    el(
      "p",
      { class: "row end" },
      linkButton("Download", rooted(`${gameUrl}/file`), { download: true }),
      afterActionLink(),
      button("Watch the replay", replay),
      facts.shared?.is_host !== false && linkButton("New game", rooted("/"), { class: "button primary" }),
    ),
  );
  sheet.classList.add("victory");
}

let shown = false;
on(["game"], () => {
  if (state.mode !== "over" || shown) return;
  shown = true;
  showVictory();
});
