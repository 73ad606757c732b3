// The list of games: resume, download and delete.

import { goTo, rooted } from "../common/address.js";
import { button, byId, el, fill, linkButton } from "../common/dom.js";
import { get, post, request } from "../common/http.js";
import { ask, report } from "../common/notices.js";
import { dated, dotted, timeLeft, victoryOf, withName } from "../common/words.js";
import { linksOf, showLinks } from "../sharing/links.js";
import { HUMAN } from "./seating.js";

/** @param {Server.GameSummary} game */
const isWaiting = ({ host, names, sides }) =>
  Boolean(host) && Object.keys(sides).some((side) => !names[side]);

/** A side with no teammates lists no seats. @type {(seat: string, seats: string[]) => boolean} */
const isAmong = (seat, seats) => !seats.length || seats.includes(seat);

/** Whether a shared game waits for the host: for their move, or their answer. @param {Server.GameSummary} game */
const isHostsMove = ({ host, awaited, asking }) =>
  Boolean(
    host &&
      ((awaited?.side === host && isAmong(host, Object.keys(awaited.seats))) || (asking && asking !== host)),
  );

/** @param {Server.GameSummary} game */
export function progress(game) {
  const { sides, turn, turns, turn_name, to_act, result } = game;
  if (isWaiting(game)) return "Waiting for both players to join";
  if (result)
    return `${result.winner ? victoryOf(sides[result.winner], result.grade) : "Drawn"} on turn ${turn}`;
  return `${withName(`Turn ${turn} of ${turns}`, turn_name)}: ${sides[to_act ?? ""]} to act`;
}

/** @param {Server.GameSummary} game */
function particulars({ sides, players, options, played, host, names, awaited }) {
  const people = Object.keys(players).filter((side) => players[side] === HUMAN);
  const computer = Object.values(players).find((player) => player !== HUMAN);
  const friend = Object.keys(names).find((seat) => seat in sides && seat !== host);
  const shared = host && `${sides[host]} against ${friend ? names[friend] : "a friend"}`;
  const who = shared || (computer ? `${sides[people[0]]} against ${computer}` : "Hot-seat");
  return dotted(
    who,
    ...options.map((option) => option.replace("=", " ")),
    `last played ${dated(played)}`,
    awaited?.due && timeLeft(awaited.due),
  );
}

/** @param {Server.GameSummary} game */
async function remove(game) {
  if (!(await ask(`Delete “${game.title}” (${progress(game)}) for good?`, "Delete", "Keep it"))) return;
  await request("DELETE", `/_api/games/${game.id}`).then(listGames, report);
}

/** @param {Server.GameSummary} game */
const gameItem = (game) =>
  el(
    "li",
    { class: `card row${isHostsMove(game) ? " waits" : ""}` },
    el(
      "div",
      {},
      isHostsMove(game) && el("span", { class: "status" }, "Waiting for you · "),
      el("strong", {}, game.title),
      ` · ${progress(game)}`,
      el("div", { class: "muted" }, particulars(game)),
    ),
    linkButton(game.result ? "Review" : "Resume", rooted(`/games/${game.id}`), { class: "button primary" }),
    game.names[game.host ?? ""] && button("Links", () => showLinks(linksOf(`games/${game.id}`))),
    !isWaiting(game) && linkButton("Download", rooted(`/_api/games/${game.id}/file`), { download: true }),
    button("Delete", () => remove(game)),
  );

export async function listGames() {
  /** @type {Server.GameSummary[]} */
  const games = (await get("/_api/games").catch(report)) ?? [];
  games.sort((a, b) => Number(isHostsMove(b)) - Number(isHostsMove(a)));
  fill(byId("games"), games.map(gameItem));
  byId("my-games").hidden = !games.some((game) => game.host);
  byId("saved").hidden = !games.length;
}

byId("my-games").addEventListener("click", () =>
  post("/_api/players", {}).then(({ page }) => goTo(page), report),
);
