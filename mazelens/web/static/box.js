// A page with no maze on it, and boxing a maze that was missed on a page of the collection.

import { $ } from "./dom.js";
import { rectangle } from "./marks.js";
import { say } from "./panel.js";
import { inView, stage } from "./stage.js";
import { state } from "./state.js";

const section = $("#box");
let corners = null;

/** Left, top, right and bottom. Without a box it is all that is in view, which the keys can set. */
export const chosenBox = () => (corners ?? inView()).flat();

export function enter() {
  corners = null;
  stage.dataset.cursor = state.draft.boxable ? "aim" : "";
}

export function show() {
  const { boxable, mazes, page } = state.draft;
  $("#box-read").hidden = !boxable;
  $("#mode-layer").replaceChildren(...(corners ? [rectangle(corners, { class: "box" })] : []));
  const headline = mazes.length ? "Where is the other maze?" : `No maze was found on page ${page}`;
  const advice = boxable
    ? "Drag a box round one that was missed, or zoom in on it."
    : "Turn to another page.";
  say(section, headline, advice);
}

export function drag(from) {
  const move = (point) => {
    corners = [from, point];
    show();
  };
  return state.draft.boxable ? { move } : null;
}
