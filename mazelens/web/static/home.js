// The ways to give a maze: the camera, a file, a drop, a paste or a sample. And turning its pages.

import { getFile, post, upload } from "./api.js";
import { $, html, onPress, toast } from "./dom.js";
import { mayLeave, open } from "./screens.js";
import { draftPath, state } from "./state.js";

let limit = null;

export function setUpHome(home) {
  limit = home.limit;
  $("#samples").replaceChildren(...home.samples.map(sampleButton));
}

export function showError(sentence) {
  if (state.draft) toast(sentence);
  else $("#home-error").textContent = sentence;
  $("#home-error").scrollIntoView({ block: "center" });
}

function sampleButton({ name, title }) {
  const source = `samples/${name}`;
  const click = () => read(name, async (signal) => new File([await getFile(source, signal)], name));
  return html("button", { click }, html("img", { src: source, alt: "" }), title);
}

const readFile = (file) => file && read(file.name, () => file);

async function read(name, fetchFile) {
  if (!mayLeave()) return;
  $("#home-error").replaceChildren();
  const fetchDraft = async (signal) => {
    const file = await fetchFile(signal);
    if (limit && file.size > limit.bytes) throw new Error(`${name}: ${limit.error}`);
    return upload(file, signal);
  };
  await open(`Reading ${name}`, fetchDraft).catch((error) => showError(error.message));
}

async function turnTo(page) {
  const fetchDraft = (signal) => post(`${draftPath()}/pages/${page}`, {}, signal);
  await open(`Reading page ${page}`, fetchDraft).catch((error) => showError(error.message));
  if (state.draft) $("#page-chooser select").value = state.draft.page;
}

onPress($("#take-photo"), () => $("#camera").click());
onPress($("#choose-file"), () => $("#file").click());
for (const input of [$("#camera"), $("#file")]) {
  input.addEventListener("change", () => {
    readFile(input.files[0]);
    input.value = ""; // so that the same file can be chosen again
  });
}
$("#page-chooser").addEventListener("change", ({ target }) => turnTo(target.value));
onPress($("#page-back"), () => turnTo(state.draft.page - 1));
onPress($("#page-next"), () => turnTo(state.draft.page + 1));

document.addEventListener("paste", ({ target, clipboardData }) => {
  if (target.closest?.("dialog, #title")) return;
  const text = clipboardData.getData("text/plain");
  readFile(clipboardData.files[0] ?? (text.trim().includes("\n") && new File([text], "pasted.txt")));
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") readFile(event.dataTransfer.files[0]);
  });
}

try {
  const storage = localStorage;
  $("#unspoiled").checked = storage.getItem("unspoiled") === "true";
  $("#unspoiled").addEventListener("change", ({ target }) => storage.setItem("unspoiled", target.checked));
} catch {
  // A browser that blocks cookies has no storage either, so the choice lasts only as long as the page.
}
