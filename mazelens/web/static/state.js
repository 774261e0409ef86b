// The open sheet, the maze chosen on it, and the queue that keeps requests about it in order.

import { post } from "./api.js";
import { $, toast } from "./dom.js";

export const state = {
  sheet: null, // as the server's Sheet.view gives it
  number: 0,
  revealed: 1, // the share of the route on show
};

/** "change" when the sheet is corrected, and "tool" with the name of a tool that a remedy asks for. */
export const events = new EventTarget();

export const maze = () => state.sheet.mazes[state.number];
export const isOpen = (view) => state.sheet !== null && maze() === view;
export const sheetPath = () => `api/sheets/${state.sheet.id}`;
export const mazePath = () => `${sheetPath()}/mazes/${state.number}`;

let queue = Promise.resolve();
let waiting = 0;

export const isBusy = () => waiting > 0;

/** Run a task after those before it, unless another maze has been opened by then. */
export function inTurn(task, onError = toast) {
  const asked = mazePath();
  count(1);
  queue = queue
    .then(() => state.sheet && asked === mazePath() && task())
    .catch((error) => onError(error.message))
    .finally(() => count(-1));
  return queue;
}

export const correct = (correction, onError) => change(`${mazePath()}/corrections`, correction, onError);
export const undo = () => state.sheet.corrections && change(`${sheetPath()}/undo`);

/** Resolves to whether the change was made. */
async function change(path, fields, onError) {
  const changed = await inTurn(async () => {
    const sheet = await post(path, fields);
    if (sheet.id !== state.sheet?.id) return false;
    state.sheet = sheet;
    return true;
  }, onError);
  // Also after a refusal, to put back whatever was dragged.
  if (state.sheet) events.dispatchEvent(new Event("change"));
  return changed === true;
}

function count(more) {
  waiting += more;
  $("#workspace").dataset.busy = isBusy();
}
