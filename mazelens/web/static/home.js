// The ways to give a maze: the camera, a file, a drop, a paste or a sample.

import { getFile, upload } from "./api.js";
import { $, html, onPress, toast } from "./dom.js";
import { mayLeave, open } from "./screens.js";
import { state } from "./state.js";

const otherPage = $("#other-page");
let limit = null;
let lastFile = null;

export function setUpHome(home) {
  limit = home.limit;
  $("#samples").replaceChildren(...home.samples.map(sampleButton));
}

export function showError(sentence) {
  if (state.sheet) toast(sentence);
  else $("#home-error").textContent = sentence;
  $("#home-error").scrollIntoView({ block: "center" });
}

function sampleButton({ name, title }) {
  const source = `samples/${name}`;
  const click = () => read(name, async (signal) => new File([await getFile(source, signal)], name));
  return html("button", { click }, html("img", { src: source, alt: "" }), title);
}

const readFile = (file, page = 1) => file && read(file.name, () => file, page);

async function read(name, fetchFile, page = 1) {
  if (!mayLeave()) return;
  $("#home-error").replaceChildren();
  otherPage.hidden = true;
  let file;
  const fetchSheet = async (signal) => {
    file = await fetchFile(signal);
    if (limit && file.size > limit.bytes) throw new Error(`${name}: ${limit.error}`);
    const sheet = await upload(file, page, signal);
    lastFile = file;
    return sheet;
  };
  try {
    await open(`Reading ${name}`, fetchSheet, { turnable: true });
  } catch (error) {
    showError(error.message);
    if (error.pages > 1 && !state.sheet) offerOtherPages(file, page, error.pages);
  }
  if (state.sheet) $("#page-chooser select").value = state.sheet.page;
}

function offerOtherPages(file, page, count) {
  lastFile = file;
  Object.assign(otherPage.page, { max: count, value: (page % count) + 1 });
  $("span", otherPage).textContent = count;
  otherPage.hidden = false;
}

onPress($("#take-photo"), () => $("#camera").click());
onPress($("#choose-file"), () => $("#file").click());
for (const input of [$("#camera"), $("#file")]) {
  input.addEventListener("change", () => {
    readFile(input.files[0]);
    input.value = ""; // so that the same file can be chosen again
  });
}
otherPage.addEventListener("submit", (event) => {
  event.preventDefault();
  readFile(lastFile, otherPage.page.valueAsNumber);
});
$("#page-chooser").addEventListener("change", ({ target }) => readFile(lastFile, Number(target.value)));

document.addEventListener("paste", ({ target, clipboardData }) => {
  if (target.closest?.("dialog, [type=number]")) return;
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

$("#unspoiled").checked = localStorage.getItem("unspoiled") === "true";
$("#unspoiled").addEventListener("change", ({ target }) => localStorage.setItem("unspoiled", target.checked));
