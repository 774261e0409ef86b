// Stepping through a collection's mazes, and saving what the curator decides into it.

import { post } from "./api.js";
import { chosenBox } from "./box.js";
import { $, counted, enable, html, onPress, toast } from "./dom.js";
import { showError } from "./home.js";
import { mayLeave, open, screens, toHome } from "./screens.js";
import { correct, draftPath, events, inTurn, maze, state } from "./state.js";

const STATUSES = { unsure: "Unsure", "no-route": "No route", solved: "Solved", "no-maze": "No maze" };
const OVERWRITE = "This maze has been changed elsewhere since you opened it. Replace that change with yours?";

let lists = []; // as they stood on the first page, so that saving a maze does not renumber the rest

export function showCollection(collection) {
  $("#collection").hidden = !collection;
  if (!collection) return;
  const { doubtful, others, rejected, blanks } = collection;
  lists = [doubtful, others, rejected];
  const all = counted(doubtful.length + others.length, "maze");
  $("#collection-summary").textContent = doubtful.length
    ? `${doubtful.length} of ${all} ${doubtful.length === 1 ? "needs" : "need"} a look.`
    : `${all}, and none in doubt.`;
  $("#review-begin").hidden = !doubtful.length;
  $("#doubtful").replaceChildren(...doubtful.map(entryItem));
  fillFold("#others", `${counted(others.length, "maze")} in no doubt`, others.map(entryItem));
  fillFold("#rejected", `${rejected.length} marked as no maze`, rejected.map(entryItem));
  fillFold("#blanks", `${counted(blanks.length, "page")} with no maze`, blanks.map(pageItem));
}

function fillFold(id, summary, items) {
  $("summary", $(id)).textContent = summary;
  $("ul", $(id)).replaceChildren(...items);
  $(id).hidden = !items.length;
}

const item = (click, label, ...rest) =>
  html("li", {}, html("button", { click }, html("span", {}, label), ...rest));

function entryItem(entry) {
  const status = html("span", { "data-status": entry.status }, STATUSES[entry.status]);
  const doubt = entry.doubts.slice(0, 1).map((words) => html("span", { class: "quiet" }, words));
  return item(() => openEntry(entry), entry.label, status, doubt);
}

const pageItem = ({ id, label }) =>
  item(() => openPosted(`Opening ${label}`, `api/pages/${id}/draft`), label);
const openEntry = ({ id, label }) => openPosted(`Opening ${label}`, `api/entries/${id}/draft`);

function openPosted(words, path, fields = {}) {
  return open(words, (signal) => post(path, fields, signal)).catch((error) => showError(error.message));
}

/** The list that holds the open maze, and its place there. */
function place() {
  const isOpen = ({ id }) => id === state.draft.entry;
  const list = lists.find((entries) => entries.some(isOpen)) ?? [];
  return [list, list.findIndex(isOpen)];
}

function step(by) {
  const [list, index] = place();
  return list[index + by] ? openEntry(list[index + by]) : toHome();
}

/** Resolves to the entry as it now stands, or to null if the user lets another window's change stand. */
async function decide(action) {
  const send = (overwrite) => post(`${draftPath()}/decision`, { action, overwrite });
  const entry = await send(false).catch((error) => {
    if (!error.isConflict) throw error;
    return confirm(OVERWRITE) ? send(true) : null;
  });
  if (entry) state.draft.unsaved = false;
  else toast("Nothing was saved. Open the maze again to see the other change.");
  return entry;
}

async function decideAndStep(action, done) {
  const entry = await decide(action);
  if (!entry) return;
  toast(`${done} ${entry.label}.`);
  await step(1);
}

async function revert() {
  const entry = confirm("Drop every correction of this maze?") && (await decide("revert"));
  if (entry) await openEntry(entry);
}

function showChoices() {
  const { entry, boxable, rejected, revertible } = state.draft;
  $("#curate").hidden = !entry;
  $("#title").value = maze()?.title ?? "";
  $("#review-reject").hidden = rejected;
  $("#review-restore").hidden = !rejected;
  $("#review-confirm").hidden = maze()?.status !== "no-route";
  $("#review-revert").hidden = !revertible || rejected;
  $("#review-box").hidden = !boxable;
}

events.addEventListener("change", showChoices);
screens.addEventListener("home", () => ($("#review").hidden = true));
screens.addEventListener("draft", () => {
  const [list, index] = place();
  $("#review").hidden = !state.draft.entry;
  $("#review-place").textContent = list.length ? `${index + 1} of ${list.length}` : "";
  $("#review-save").textContent = index + 1 < list.length ? "Save and next" : "Save and finish";
  enable($("#review-back"), index > 0);
  enable($("#review-skip"), index + 1 < list.length);
  showChoices();
});
$("#title").addEventListener("change", ({ target }) => correct({ type: "title", title: target.value }));
onPress($("#review-begin"), () => openEntry(lists[0][0]));
onPress($("#review-back"), () => mayLeave() && step(-1));
onPress($("#review-skip"), () => mayLeave() && step(1));
onPress($("#review-save"), () =>
  inTurn(() => (state.draft.unsaved ? decideAndStep("save", "Saved") : step(1))),
);
onPress($("#review-reject"), () => inTurn(() => decideAndStep("reject", "Left out")));
onPress($("#review-restore"), () => inTurn(() => decideAndStep("save", "Brought back")));
onPress($("#review-confirm"), () => inTurn(() => decideAndStep("confirm", "Confirmed")));
onPress($("#review-revert"), () => inTurn(revert));
onPress($("#box-read"), () => {
  if (mayLeave())
    openPosted("Reading the box", `api/pages/${state.draft.boxable}/mazes`, { box: chosenBox() });
});
window.addEventListener("beforeunload", (event) => state.draft?.unsaved && event.preventDefault());
