// Going between the first page and a sheet. The address names the sheet, so Back and Reload work.

import { $ } from "./dom.js";
import { state } from "./state.js";
import { fillChooser, hideSheet, showSheet } from "./workspace.js";

/** "home" whenever the first page is shown, and "sheet" whenever a sheet is. */
export const screens = new EventTarget();

const waiting = $("#waiting");

/**
 * Show a sheet once `fetchSheet(signal)` gives it, unless the user cancels. Its errors are the caller's.
 * It is `turnable` if the other pages of its file can be had.
 */
export async function open(words, fetchSheet, { turnable = false } = {}) {
  if (waiting.open) return;
  const request = new AbortController();
  const cancel = () => waiting.open || request.abort();
  $("#waiting-words").textContent = words;
  waiting.addEventListener("close", cancel);
  waiting.showModal();
  try {
    const sheet = await fetchSheet(request.signal);
    waiting.close();
    toSheet(sheet, turnable ? sheet.pages : 1);
  } catch (error) {
    waiting.close();
    if (error.name !== "AbortError") throw error;
  } finally {
    waiting.removeEventListener("close", cancel);
  }
}

function toSheet(sheet, pages) {
  history[location.hash ? "replaceState" : "pushState"](null, "", `#${sheet.id}`);
  document.title = `${sheet.name} · mazelens`;
  $("#home").hidden = true;
  $("#new").hidden = Boolean(sheet.entry);
  fillChooser($("#page-chooser"), pages, sheet.page);
  const revealed = $("#unspoiled").checked && !sheet.entry ? 0 : 1;
  showSheet(sheet, { modeName: sheet.entry ? "correct" : "solve", revealed });
  screens.dispatchEvent(new Event("sheet"));
}

export function toHome() {
  const wasOpen = state.sheet;
  if (location.hash) history.pushState(null, "", location.pathname);
  hideSheet();
  document.title = "mazelens";
  $("#home").hidden = false;
  $("#new").hidden = true;
  if (wasOpen) $("section:not([hidden]) h1", $("#home")).focus();
  screens.dispatchEvent(new Event("home"));
}

/** Corrections to a collection's maze are not left behind unasked. */
export const mayLeave = () =>
  !state.sheet?.unsaved || confirm("Leave this maze without saving its corrections?");
