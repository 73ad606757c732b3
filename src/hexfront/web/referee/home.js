// The list of records, and the set-up of a new one.

import { goTo, rooted } from "../common/address.js";
import { byId, el, fill, labelled, linkButton, muted } from "../common/dom.js";
import { onPick } from "../common/files.js";
import { get, post, request } from "../common/http.js";
import { ask, refusalText, report } from "../common/notices.js";
import { withName } from "../common/words.js";
import { checkedForm, textField } from "./forms/dialogs.js";
import { control } from "./forms/fields.js";
import { rosterEditor } from "./forms/roster.js";

const API = "/_api/referee";

/** @param {{ id: string }} record */
const open = (record) => goTo(`/referee/${record.id}`);

/** @param {Server.ListedRecord} record */
function recordView(record) {
  const remove = async () => {
    if (!(await ask(`Delete “${record.title}” and its log for good?`, "Delete"))) return;
    await request("DELETE", `${API}/${record.id}`).then(load, report);
  };
  const file = `${API}/${record.id}/download/json`;
  const played = new Date(record.changed).toLocaleDateString(undefined, { dateStyle: "medium" });
  const about = `${record.game} · ${withName(`turn ${record.turn}`, record.turn_name)} · last played ${played}`;
  return el(
    "li",
    { class: "card row" },
    el(
      "a",
      { href: rooted(`/referee/${record.id}`) },
      el("strong", {}, record.title),
      el("small", {}, about),
    ),
    linkButton("Download", rooted(file), { download: true, "aria-label": `Download ${record.title}` }),
    el("button", { onclick: remove, "aria-label": `Delete ${record.title}` }, "Delete"),
  );
}

/** @param {Server.RefereedGame} game */
function setUp(game) {
  const roster = structuredClone(game.roster);
  /** @type {Record<string, unknown>} */
  const typedIn = {};
  /** @type {string[]} */
  let keys = [];
  let asked = 0;
  const title = el("input", { class: "words", value: game.title, maxlength: 200 });
  const turn = el("input", { class: "words", value: 1, oninput: () => refresh() });
  const charts = el("select", { onchange: () => refresh() }, el("option", { value: "" }, "Ours"));
  const ownTables = () => (charts.value ? get(`/_api/drafts/${charts.value}/tables`) : {});
  const chartsField = labelled("Charts", charts, { class: "field", hidden: true });
  get("/_api/drafts").then((/** @type {Server.DraftShelf} */ { drafts }) => {
    const own = drafts.filter((draft) => draft.game === game.id && draft.charts.length);
    charts.append(...own.map(({ id, title }) => el("option", { value: id }, `Your own: ${title}`)));
    chartsField.hidden = !own.length;
  }, report);
  const turnName = el("p", { class: "lead", role: "status" });
  const balances = el("div", { class: "balances" });
  const sheet = el("a", { target: "_blank" }, "Or just print this turn's sheet");

  /** @param {Server.ShownLedger} ledger */
  function balancesView({ title, lines }) {
    const fields = lines.map(({ field, value }) => {
      const each = control(field, typedIn[field.name] ?? value, () => {
        typedIn[field.name] = each.get();
      });
      return each.element;
    });
    return el("fieldset", {}, el("legend", {}, title), el("div", { class: "fields" }, fields));
  }

  async function refresh() {
    const mine = ++asked;
    try {
      const own = await ownTables();
      /** @type {Server.OpeningLedgers} */
      const opening = await post(`${API}/opening`, { game: game.id, turn: turn.value, roster, own });
      if (mine !== asked) return;
      keys = opening.ledgers.flatMap((ledger) => ledger.lines.map((line) => line.field.name));
      fill(turnName, withName(`Turn ${opening.turn}`, opening.turn_name, ": "));
      fill(balances, opening.ledgers.map(balancesView));
      sheet.href = rooted(`/referee/sheet/${game.id}?turn=${opening.turn}`);
    } catch (error) {
      if (mine === asked) fill(turnName, el("span", { class: "fault" }, refusalText(error)));
    }
  }

  async function start() {
    const values = Object.fromEntries(Object.entries(typedIn).filter(([key]) => keys.includes(key)));
    const own = await ownTables();
    open(await post(API, { game: game.id, title: title.value, turn: turn.value, roster, values, own }));
    // Start stays spent while the record's page loads, or another tap would make a second record.
    await new Promise((back) => window.addEventListener("pageshow", back, { once: true }));
  }

  const form = checkedForm(
    "Start",
    start,
    el(
      "div",
      { class: "fields" },
      textField("Title", title),
      textField("Start on turn: a number, or a date", turn),
      chartsField,
    ),
    turnName,
    el(
      "details",
      {},
      el("summary", {}, "Roster"),
      muted("Ours is only a start: make it match your counters, now or later."),
      rosterEditor(game.kinds, roster, refresh),
    ),
    el("details", {}, el("summary", {}, "Opening balances and options"), balances),
    sheet,
    game.printed && el("a", { href: rooted(`/printed?game=${game.id}`) }, `Type in ${game.printed.title}`),
  );
  fill(byId("set-up"), form).hidden = false;
  for (const button of byId("games").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button.value === game.id));
  }
  byId("set-up").scrollIntoView({ block: "nearest" });
  refresh();
}

async function load() {
  /** @type {Server.RecordShelf} */
  const { records, games } = await get(API);
  byId("kept").hidden = records.length === 0;
  fill(byId("records"), records.map(recordView));
  fill(
    byId("games"),
    games.map((game) => el("button", { value: game.id, onclick: () => setUp(game) }, game.title)),
  );
}

onPick(byId("upload"), (file) => post(`${API}/upload`, file).then(open));
// Coming back with the browser's own button shows the page as it was left.
window.addEventListener("pageshow", () => load().catch(report));
