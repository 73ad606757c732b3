// Reading the map: the owner marks a few examples, and then looks over what is least certain.

import { button, byId, el, muted } from "../../common/dom.js";
import { grouped } from "../../common/groups.js";
import { post } from "../../common/http.js";
import { refusalText } from "../../common/notices.js";
import { changed } from "../../common/topics.js";
import { counted } from "../../common/words.js";
import { board, gameUrl, middleOf, sideBetween } from "../../map/board.js";
import { closeIn } from "../../map/camera.js";
import { hexagons, line, tag, through } from "../../map/ink.js";
import { GOLD, INK } from "../../map/palette.js";
import { isSeen, pen } from "../../map/surface.js";
import { draft, during, edit, hexRow, indexOf, OFF_MAP, palette, sideKey, wordsOf } from "../draft/draft.js";
import { save } from "../draft/saving.js";
import { select } from "../fields.js";
import { brushes, featureInHand, inHand } from "../tabs/painting.js";
import { noted } from "./examples.js";
import { readerIsReady } from "./reader.js";

/** @import { Mode, Row } from "../draft/draft.js" */

const [ENOUGH, SHOWN, DOUBTFUL, CLOSE_UP, REMEMBERED] = [5, 8, 0.05, 104, 20];
/** After a correction, the reader waits so many milliseconds for another. */
const PAUSE = 900;
const PINK = "#e0007a";

const state = {
  /** The last reading. @type {Server.MapReading | null} */
  reading: null,
  /** Least certain first. @type {Server.Found[]} */
  doubts: [],
  /** As they were with each set of examples, for Undo to bring back. @type {Map<string, Server.Found[]>} */
  earlier: new Map(),
  /** The last correction, with which what is learnt from it is undone. */
  gesture: {},
  status: "",
  /** How many steps had been undone when that was said. */
  undone: 0,
  isBusy: false,
  timer: 0,
  /** The hex or the hexside that is being looked at. @type {Hex[]} */
  place: [],
};

/** @type {(row: { hex?: string, neighbour?: string }) => Hex[]} */
const placeOf = ({ hex = "", neighbour }) => (neighbour ? [hex, neighbour] : [hex]);

/** @param {Hex[]} place */
const isShown = (place) => place.every((hex) => Object.hasOwn(board.centres, hex)) && isSeen(middleOf(place));

/** @param {Hex[]} place */
const wordsAt = ([hex, neighbour]) =>
  wordsOf(
    neighbour ? indexOf(draft.now.hexsides).get(sideKey(hex, neighbour))?.features : hexRow(hex).terrain,
  );

/** The draft's sheets with what was found in place of the `sought` words. @type {(found: Server.Found[], sought: Record<string, string[]>) => Partial<Server.Parts>} */
function withFound(found, sought) {
  const by = new Map(found.map((each) => [sideKey(each.hex, each.neighbour), each]));
  /** @type {(row: Row, column: string) => Row} */
  const read = (row, column) => {
    const key = sideKey(row.hex, row.neighbour ?? "");
    const [each, old] = [by.get(key), wordsOf(row[column])];
    by.delete(key);
    const words = each
      ? [...new Set([...each.words, ...old.filter((word) => !sought[column].includes(word))])]
      : old;
    return words.toSorted().join() === old.toSorted().join() ? row : { ...row, [column]: words.join(" ") };
  };
  const hexes = draft.now.hexes.map((row) => read(row, "terrain"));
  const kept = draft.now.hexsides.map((row) => read(row, "features"));
  const added = [...by.values()]
    .filter(({ neighbour }) => neighbour)
    .map(({ hex, neighbour, words }) => ({ hex, neighbour, features: words.join(" ") }));
  return { hexes, hexsides: [...kept, ...added].filter((row) => row.features) };
}

const examplesNow = () =>
  draft.now.examples.map(({ hex, neighbour, has, lacks }) => ({ hex, neighbour, has, lacks }));

/** @param {Server.Found[]} doubts */
function keepDoubts(doubts) {
  state.doubts = doubts;
  state.earlier = new Map([...state.earlier].slice(-REMEMBERED)).set(JSON.stringify(examplesNow()), doubts);
}

/** @param {string} status */
function say(status) {
  Object.assign(state, { status, undone: draft.redos.length });
  const shown = document.getElementById("map-reading");
  if (shown) shown.textContent = status;
}

/** Towns and the like lie on the ground, so they make no second kind of it. @param {Server.MapReading} reading */
function groundUnread({ sought }) {
  const grounds = palette.terrain.filter(({ adds, word }) => !adds && word !== OFF_MAP);
  if (grounds.length < 2 || grounds.some(({ word }) => sought.terrain.includes(word))) return "";
  return ` If the map has more than one kind of ground, such as ${grounds[0].name} and ${grounds[1].name}, mark each.`;
}

/** @param {boolean} isLearning from a correction, and not at the owner's asking */
async function read(isLearning) {
  if (state.isBusy) return;
  state.isBusy = true;
  try {
    if (!(await readerIsReady(say))) return;
    say(state.reading ? "Learning from that…" : "Reading the map. The first time takes longest…");
    let [asked, reading] = /** @type {[Row[], Server.MapReading | null]} */ ([[], null]);
    while (!reading || asked !== draft.now.examples) {
      await save();
      asked = draft.now.examples;
      reading = /** @type {Server.MapReading} */ (await post(`${gameUrl}/terrain`, examplesNow()));
    }
    const before = new Set([...draft.now.hexes, ...draft.now.hexsides]);
    const { found, sought } = reading;
    during(isLearning ? state.gesture : {}, () => edit(withFound(found, sought)));
    const isNew = (/** @type {Row} */ row) => !before.delete(row);
    const [hexes, sides] = [draft.now.hexes, draft.now.hexsides].map((rows) => rows.filter(isNew));
    const gone = [...before].filter((row) => row.neighbour && !wordsAt(placeOf(row)).length);
    keepDoubts(found.filter(({ doubt }) => doubt > 0).sort((a, b) => b.doubt - a.doubt));
    // The first reading moves its button, and what is said beside it, to the top.
    if (!state.reading && draft.mode === mapReading) byId("panel").scrollTo(0, 0);
    state.reading = reading;
    const changes = `${counted(hexes.length, "hex", "hexes")} and ${counted(sides.length + gone.length, "hexside")}`;
    const isSame = !hexes.length && !sides.length && !gone.length;
    say(
      `That changed ${isSame ? `nothing${isLearning ? " else" : ""}` : changes}.${isLearning ? "" : groundUnread(reading)}`,
    );
  } catch (error) {
    say(refusalText(error));
  } finally {
    state.isBusy = false;
    // An open menu would close under the owner's hand.
    if (draft.mode === mapReading && !document.activeElement?.matches(".doubts select")) changed("panels");
  }
}

/** Make an example or a correction, and soon learn from it. @param {() => unknown} change */
function teach(change) {
  state.gesture = {};
  during(state.gesture, change);
  changed("panels");
  clearTimeout(state.timer);
  if (state.reading) state.timer = setTimeout(() => read(true), PAUSE);
}

/** The words that were looked for there, in sets of which it can have one. @param {Hex[]} place */
function familiesAt(place) {
  const all = place.length > 1 ? palette.features : palette.terrain;
  /** @param {Server.TerrainBrush | Server.FeatureBrush} brush */
  const family = (brush) =>
    "family" in brush ? brush.family : brush.settlement ? "settlement" : brush.adds ? brush.word : "";
  const sought = all.filter(({ word }) =>
    state.reading?.sought[place.length > 1 ? "features" : "terrain"].includes(word),
  );
  return [...grouped(sought, family)];
}

/** @type {Map<string, HTMLImageElement>} */
const scans = new Map();

/** The picture there, with nothing over it but an outline. @param {Hex[]} place */
function closeUp(place) {
  const canvas = el("canvas", { width: 2 * CLOSE_UP, height: 2 * CLOSE_UP });
  const [[x, y], reach] = [middleOf(place), 1.3 * board.radius];
  const paint = () => {
    const ink = /** @type {Pen} */ (canvas.getContext("2d"));
    const scale = CLOSE_UP / reach;
    ink.setTransform(scale, 0, 0, scale, (reach - x) * scale, (reach - y) * scale);
    for (const mark of board.map.marks) {
      if (mark.kind !== "picture") continue;
      const image = scans.get(mark.file) ?? Object.assign(new Image(), { src: board.images[mark.file] });
      scans.set(mark.file, image);
      if (!image.complete) image.addEventListener("load", paint, { once: true });
      if (!image.naturalWidth) continue;
      const [left, top, width, height] = mark.box;
      ink.save();
      ink.translate(left + width / 2, top + height / 2);
      if (mark.upside_down) ink.rotate(Math.PI);
      ink.drawImage(image, -width / 2, -height / 2, width, height);
      ink.restore();
    }
    line(ink, outlineOf(place), PINK, 1.5, { dash: [5, 4] });
  };
  paint();
  return canvas;
}

/** A hexside's outline runs round it, so as to hide nothing. @param {Hex[]} place */
function outlineOf(place) {
  if (place.length < 2) return hexagons(place);
  const [[a, b], [c, d]] = [place.map((hex) => board.centres[hex]), sideBetween(place[0], place[1])];
  return through([a, c, b, d, a]);
}

/** @param {Hex[]} place */
function card(place) {
  const [families, name] = [familiesAt(place), place.join(" to ")];
  const menus = families.map(([family, all]) => {
    const none = family
      ? [["", `No ${all.length > 1 ? family.replace("water", "river") : all[0].name.toLowerCase()}`]]
      : [];
    const now = all.find(({ word }) => wordsAt(place).includes(word))?.word ?? "";
    const choices = [...none, ...all.map(({ word, name }) => [word, name])];
    return select(now, choices, () => {}, `${name}: ${family || "ground"}`);
  });
  const agree = () => {
    const words = menus.map((menu) => menu.value).filter(Boolean);
    const sought = families.flatMap(([, all]) => all.map(({ word }) => word));
    // One word stands for its family, so the sheet stays short.
    const settled = families.map(([, all], i) => menus[i].value || all[0].word);
    const found = { hex: place[0], neighbour: place[1] ?? "", words, doubt: 0 };
    teach(() => {
      edit({
        ...withFound([found], { terrain: sought, features: sought }),
        examples: noted(place, words, settled),
      });
      keepDoubts(state.doubts.filter((each) => `${placeOf(each)}` !== `${place}`));
    });
  };
  for (const menu of menus) menu.addEventListener("change", agree);
  const visit = () => {
    state.place = place;
    closeIn(place);
    changed("map");
  };
  return el(
    "li",
    {},
    button(closeUp(place), visit, { "aria-label": `Show ${name} on the map`, title: "Show it on the map" }),
    el("div", {}, el("strong", {}, name), menus),
    button("Right", agree, { "aria-label": `${name} is right` }),
  );
}

function doubts() {
  state.doubts = state.earlier.get(JSON.stringify(examplesNow())) ?? state.doubts;
  const many = state.doubts.filter(({ doubt }) => doubt >= DOUBTFUL).length;
  return [
    el("h3", {}, "Least certain first"),
    muted(
      many
        ? `${many} in doubt. Correct each one or press Right, and the rest are read again.`
        : "None in doubt. Look over the map for any river or road that you have not marked, since it was not looked for.",
    ),
    el("ul", { class: "doubts" }, state.doubts.slice(0, SHOWN).map(placeOf).map(card)),
  ];
}

/** Over a printed line ours is hard to see, so the kind in hand is picked out. */
function showFeature() {
  const feature = featureInHand();
  if (!feature) return;
  for (const row of draft.now.hexsides) {
    const place = placeOf(row);
    if (!wordsOf(row.features).includes(feature.word) || !isShown(place)) continue;
    const ends = feature.along ? sideBetween(row.hex, row.neighbour) : place.map((hex) => board.centres[hex]);
    line(pen, through(ends), PINK, 4, { casing: "white" });
  }
}

/** @type {Mode} */
export const mapReading = {
  name: "Read the map",
  panel() {
    /** @type {(isSide: boolean) => (word: string) => HTMLElement} */
    const tally = (isSide) => (word) => {
      const { length } = draft.now.examples.filter(
        (row) => Boolean(row.neighbour) === isSide && wordsOf(row.has).includes(word),
      );
      return el("small", { class: length < ENOUGH ? "tally" : "tally enough", title: "Examples" }, length);
    };
    const marking = [
      muted(
        `Choose each kind that your map has, and click ${ENOUGH} examples of it, well apart. For a river or a road, click a hexside that it follows or crosses.`,
      ),
      brushes(palette.terrain, "terrain", tally(false)),
      brushes(palette.features, "feature", tally(true)),
    ];
    const isMarked = draft.now.examples.some((row) => row.has);
    const go = [
      el(
        "p",
        { class: "reading" },
        button(state.reading ? "Read again" : "Read the map", () => read(false), {
          class: "primary",
          disabled: !isMarked,
        }),
        el(
          "span",
          { id: "map-reading", role: "status" },
          draft.redos.length > state.undone ? "" : state.status,
        ),
      ),
    ];
    if (!state.reading)
      return [...marking, ...go, muted("It fills in all that you have not marked. Undo takes it back.")];
    return [...go, ...doubts(), el("h3", {}, "More examples"), ...marking];
  },
  click(hex, point) {
    const { click, stroke } = inHand();
    teach(() => (click ? click(hex, point) : stroke?.()(point)));
  },
  sketch() {
    showFeature();
    for (const row of draft.now.examples) {
      const place = placeOf(row);
      if (isShown(place))
        tag(pen, row.has ? "✓" : "×", middleOf(place), { size: 18, ground: GOLD, ink: INK });
    }
    if (state.place.length) line(pen, outlineOf(state.place), GOLD, 4, { casing: INK });
  },
};
