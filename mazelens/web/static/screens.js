// Going between the first page and a draft. The address names the draft, so Back and Reload work.

import { $ } from "./dom.js";
import { state, writeHistory } from "./state.js";
import { hideDraft, showDraft } from "./workspace.js";

/** "home" whenever the first page is shown, and "draft" whenever a draft is. */
export const screens = new EventTarget();

const waiting = $("#waiting");

/** Show a draft once `fetchDraft(signal)` gives it, unless the user cancels. Its errors are the caller's. */
export async function open(words, fetchDraft) {
  if (waiting.open) return;
  const request = new AbortController();
  const cancel = () => waiting.open || request.abort();
  $("#waiting-words").textContent = words;
  waiting.addEventListener("close", cancel);
  waiting.showModal();
  try {
    const draft = await fetchDraft(request.signal);
    waiting.close();
    toDraft(draft);
  } catch (error) {
    waiting.close();
    if (error.name !== "AbortError") throw error;
  } finally {
    waiting.removeEventListener("close", cancel);
  }
}

function toDraft(draft) {
  const remembered = history.state?.id === draft.id ? history.state : {};
  history[location.hash ? "replaceState" : "pushState"](null, "", `#${draft.id}`);
  document.title = `${draft.name} · mazelens`;
  $("#home").hidden = true;
  $("#new").hidden = Boolean(draft.entry || draft.boxable);
  const revealed = draft.mazes.map(() => ($("#unspoiled").checked && !draft.entry ? 0 : 1));
  const { number = 0, mode = draft.entry ? "correct" : "solve", walks = {} } = remembered;
  showDraft({ draft, number, mode, walks, revealed: remembered.revealed ?? revealed });
  writeHistory();
  screens.dispatchEvent(new Event("draft"));
}

export function toHome() {
  const wasOpen = state.draft;
  writeHistory();
  if (location.hash) history.pushState(null, "", location.pathname);
  hideDraft();
  document.title = "mazelens";
  $("#home").hidden = false;
  $("#new").hidden = true;
  if (wasOpen) $("section:not([hidden]) h1", $("#home")).focus();
  screens.dispatchEvent(new Event("home"));
}

/** Corrections to a collection's maze are not left behind unasked. */
export const mayLeave = () =>
  !state.draft?.unsaved || confirm("Leave this maze without saving its corrections?");
