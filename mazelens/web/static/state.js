// The open draft, what this window has done with it, and the queue that keeps requests about it in order.

import { get, post } from "./api.js";
import { $, toast } from "./dom.js";

const REMEMBER_MS = 400; // Safari refuses more than 100 changes of history in 30 seconds

export const state = {
  draft: null, // as the server's Draft.view gives it
  number: 0,
  mode: "solve",
  revealed: [], // for each maze, the share of its route on show
  walks: {}, // for each maze, its `stamp` and a walk's `progress`
  formerRule: null, // its words, if the last correction has changed the rule unasked
};

/** "change" when the draft is corrected, and "tool" with the name of a tool that a remedy asks for. */
export const events = new EventTarget();

export const maze = () => state.draft.mazes[state.number];
export const draftPath = () => `api/drafts/${state.draft.id}`;
/** It names the maze as this window sees it, so it changes with each correction. */
export const mazePath = (what = "") => `${draftPath()}/mazes/${state.number}/${what}?stamp=${maze()?.stamp}`;

let queue = Promise.resolve();
let waiting = 0;
let remembering = null;

export const isBusy = () => waiting > 0;

/** Keep this window's progress in its own history entry, which outlasts a reload and needs no cookie. */
export function remember() {
  remembering ??= setTimeout(writeHistory, REMEMBER_MS);
}

export function writeHistory() {
  clearTimeout(remembering);
  remembering = null;
  const { draft, number, mode, revealed, walks } = state;
  if (location.hash === `#${draft?.id}`)
    history.replaceState({ id: draft.id, number, mode, revealed, walks }, "");
}

/** Run a task after those before it, unless another maze has been opened by then. */
export function inTurn(task, onError = toast) {
  const chosen = () => state.draft && `${state.draft.id}/${state.number}`;
  const asked = chosen();
  count(1);
  queue = queue
    .then(() => asked === chosen() && task())
    .catch(async (error) => {
      if (error.isConflict) await catchUp();
      onError(error.message);
    })
    .finally(() => count(-1));
  return queue;
}

export const correct = (correction, onError) => change("corrections", correction, onError);
export const undo = () => maze().corrections && change("undo");

/** Resolves to whether the change was made. */
async function change(what, fields, onError) {
  const changed = await inTurn(async () => {
    const [before, number] = [maze(), state.number];
    const draft = await post(mazePath(what), fields);
    if (draft.id !== state.draft?.id) return false;
    const unasked = fields && fields.type !== "rule" && wholeRule(draft.mazes[number]) !== wholeRule(before);
    Object.assign(state, {
      draft,
      formerRule: unasked && number === state.number ? wholeRule(before) : null,
    });
    return true;
  }, onError);
  // Also after a refusal, to put back whatever was dragged.
  if (state.draft) events.dispatchEvent(new Event("change"));
  return changed === true;
}

/** With its order spelled out, since a sequence otherwise takes in every symbol of the grid. */
function wholeRule({ rule, order }) {
  return order?.length && !/order=|count-by=/.test(rule.words)
    ? `${rule.words},order=${order.join("-")}`
    : rule?.words;
}

/** Another window has corrected the draft, or a reply was lost. */
async function catchUp() {
  const draft = state.draft && (await get(draftPath()).catch(() => null));
  if (!draft || draft.id !== state.draft?.id) return;
  state.draft = draft;
  events.dispatchEvent(new Event("change"));
}

function count(more) {
  waiting += more;
  $("#workspace").dataset.busy = isBusy();
}

window.addEventListener("beforeunload", writeHistory);
