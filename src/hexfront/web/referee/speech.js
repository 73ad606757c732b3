// What a screen reader hears: the step that play has come to, or the result that has just been logged.

import { byId } from "../common/dom.js";
import { sentences, withName } from "../common/words.js";
import { placeKey, view } from "./record.js";

let last = { place: "", entry: 0 };

export function sayWhatIsNew() {
  const { step, news, latest } = view;
  const place = placeKey(view.position);
  const lines = [];
  if (last.place && latest.number > last.entry) {
    lines.push(`${latest.title}: ${latest.text}`, ...latest.details);
    lines.push(view.forms.find((form) => form.prompt)?.prompt);
    if (view.to_check.length) lines.push(`Entries to look at after a correction: ${view.to_check.length}`);
  }
  if (last.place && place !== last.place) {
    lines.push(
      news
        ? withName(`Turn ${view.turn}`, view.turn_name, ": ")
        : [step.name, step.side].filter(Boolean).join(", "),
    );
    lines.push(step.text, ...(news?.new ?? step.now).map((note) => note.text));
  }
  last = { place, entry: latest.number };
  // A node of its own, so that the same result twice is read twice.
  if (lines.length) byId("spoken").replaceChildren(sentences(...lines));
}
