// The turn track and the score.

import { byId, el, fill } from "../../common/dom.js";
import { board, sideName } from "../../map/board.js";
import { state, watch } from "../state.js";

const MOST_BOXES = 10;

watch(
  () => [state.scene.turn, state.scene.turns, state.scene.score],
  () => {
    const { turn, turns, turn_name, score } = state.scene;
    const first = Math.max(board.first_turn, Math.min(turn - 3, turns - MOST_BOXES + 1));
    const boxes = Array.from({ length: Math.min(turns - first + 1, MOST_BOXES) }, (_, i) => first + i).map(
      (n) =>
        el(
          "li",
          {
            class: n < turn ? "past" : null,
            "aria-current": n === turn && "step",
            title: board.turn_names[n - 1],
          },
          n,
        ),
    );
    const target = board.points_to_win ? ` (${board.points_to_win} to win)` : "";
    fill(
      byId("turn-track"),
      el("ol", { "aria-label": "Turn track" }, boxes),
      turn_name
        ? el("span", {}, el("strong", {}, turn_name), ` · turn ${turn} of ${turns}`)
        : el("span", {}, el("strong", {}, `Turn ${turn}`), ` of ${turns}`),
      el(
        "span",
        { id: "score" },
        `${sideName(Object.keys(board.sides)[0])} score `,
        el("strong", {}, score),
        target,
      ),
    );
  },
);
