// Stepping through a collection's mazes, and saving the corrections into it.

import { post } from "./api.js";
import { $, counted, enable, html, onPress, toast } from "./dom.js";
import { showError } from "./home.js";
import { mayLeave, open, screens, toHome } from "./screens.js";
import { inTurn, sheetPath, state } from "./state.js";

const STATUSES = { unsure: "Unsure", "no-route": "No route", solved: "Solved" };

let lists = []; // as they stood on the first page, so that saving a maze does not renumber the rest

export function showCollection(collection) {
  $("#collection").hidden = !collection;
  if (!collection) return;
  const { doubtful, others } = collection;
  lists = [doubtful, others];
  const all = counted(doubtful.length + others.length, "maze");
  $("#collection-summary").textContent = doubtful.length
    ? `${doubtful.length} of ${all} ${doubtful.length === 1 ? "needs" : "need"} a look.`
    : `${all}, and none in doubt.`;
  $("#review-begin").hidden = !doubtful.length;
  $("#doubtful").replaceChildren(...doubtful.map(item));
  $("#others").replaceChildren(...others.map(item));
  $("#others-fold summary").textContent = counted(others.length, "solved maze");
  $("#others-fold").hidden = !others.length;
}

function item(entry) {
  const status = html("span", { "data-status": entry.status }, STATUSES[entry.status]);
  const doubt = entry.doubts.length ? [html("span", { class: "quiet" }, entry.doubts[0])] : [];
  return html(
    "li",
    {},
    html("button", { click: () => openEntry(entry) }, html("span", {}, entry.label), status, doubt),
  );
}

function openEntry(entry) {
  const fetchSheet = (signal) => post(`api/entries/${entry.id}/sheet`, {}, signal);
  return open(`Opening ${entry.label}`, fetchSheet).catch((error) => showError(error.message));
}

/** The list that holds the open maze, and its place there. */
function place() {
  const isOpen = ({ id }) => id === state.sheet.entry;
  const list = lists.find((entries) => entries.some(isOpen)) ?? [];
  return [list, list.findIndex(isOpen)];
}

function step(by) {
  const [list, index] = place();
  return list[index + by] ? openEntry(list[index + by]) : toHome();
}

async function saveAndStep() {
  if (state.sheet.unsaved) {
    const saved = await post(`${sheetPath()}/save`);
    state.sheet.unsaved = false;
    toast(`Saved ${saved.label}.`);
  }
  await step(1);
}

screens.addEventListener("home", () => ($("#review").hidden = true));
screens.addEventListener("sheet", () => {
  const [list, index] = place();
  $("#review").hidden = !state.sheet.entry;
  $("#review-place").textContent = `${index + 1} of ${list.length}`;
  $("#review-save").textContent = index + 1 < list.length ? "Save and next" : "Save and finish";
  enable($("#review-back"), index > 0);
  enable($("#review-skip"), index + 1 < list.length);
});
onPress($("#review-begin"), () => openEntry(lists[0][0]));
onPress($("#review-back"), () => mayLeave() && step(-1));
onPress($("#review-skip"), () => mayLeave() && step(1));
onPress($("#review-save"), () => inTurn(saveAndStep));
window.addEventListener("beforeunload", (event) => state.sheet?.unsaved && event.preventDefault());
