// The screen of an open sheet: its picture, the choice of maze and of mode, and the keys they share.

import * as correct from "./correct.js";
import { $, $$, drawn, html, onPress, svg } from "./dom.js";
import * as explore from "./explore.js";
import { toward } from "./geometry.js";
import { listenForGestures } from "./gestures.js";
import { arrowHeading } from "./keys.js";
import * as solve from "./solve.js";
import { fit, pan, setSheet, stage, zoom } from "./stage.js";
import { events, maze, sheetPath, state } from "./state.js";
import * as walk from "./walk.js";

// A mode has show(), and may have enter(), leave(), undo(), key(event), and the gestures' tap and drag.
const MODES = { solve, correct, walk, explore };
const ZOOM_STEP = 1.5;
const PAN_STEP = 60; // screen pixels

let mode = solve;
let backdrop = null;

export function showSheet(sheet, { modeName = "solve", revealed = 1 } = {}) {
  Object.assign(state, { sheet, revealed });
  $("#workspace").hidden = false;
  $("#sheet-name").textContent = sheet.name;
  backdrop = null;
  fillChooser($("#maze-chooser"), sheet.mazes.length, 1);
  chooseMaze(0, modeName);
  stage.focus({ focusVisible: false });
}

export function hideSheet() {
  mode.leave?.();
  state.sheet = null;
  $("#workspace").hidden = true;
  $("#sheet-name").replaceChildren();
}

export function fillChooser(chooser, count, chosen) {
  const options = Array.from({ length: count }, (_, i) =>
    html("option", { value: i + 1 }, `${i + 1} of ${count}`),
  );
  $("select", chooser).replaceChildren(...options);
  $("select", chooser).value = chosen;
  chooser.hidden = count < 2;
}

function chooseMaze(number, modeName) {
  state.number = number;
  for (const part of $$("[data-kind]")) part.hidden = part.dataset.kind !== maze().kind;
  $('[data-mode="explore"]').hidden = maze().kind !== "walls";
  showBackdrop();
  fit(maze().bounds);
  chooseMode($(`[data-mode="${modeName}"]`).hidden ? "solve" : modeName);
}

function chooseMode(name) {
  mode.leave?.();
  mode = MODES[name];
  for (const button of $$("[data-mode]")) {
    button.setAttribute("aria-pressed", button.dataset.mode === name);
    $(`#${button.dataset.mode}`).hidden = button.dataset.mode !== name;
  }
  stage.dataset.cursor = "";
  $("#pen-layer").replaceChildren();
  mode.enter?.();
  mode.show();
}

const modeName = () => Object.keys(MODES).find((name) => MODES[name] === mode);

/** A picture is loaded once, but a clean drawing follows the corrections. */
function showBackdrop() {
  const { sheet } = state;
  setSheet(sheet, maze().unit);
  if (backdrop === sheet.backdrop) return;
  backdrop = sheet.backdrop;
  const whole = { x: -0.5, y: -0.5, width: sheet.width, height: sheet.height };
  $("#sheet-layer").replaceChildren(
    svg("rect", { ...whole, fill: "#fff" }),
    sheet.pictured
      ? svg("image", { ...whole, href: `${sheetPath()}/picture`, preserveAspectRatio: "none" })
      : drawn(backdrop),
  );
}

function handleKey(event) {
  if (event.ctrlKey || event.metaKey) return event.key === "z" && mode.undo && (mode.undo(), true);
  if (event.altKey) return false;
  if (mode.key?.(event)) return true;
  const heading = arrowHeading(event);
  if (["+", "="].includes(event.key)) zoom(ZOOM_STEP);
  else if (event.key === "-") zoom(1 / ZOOM_STEP);
  else if (event.key === "0") fit(maze().bounds);
  else if (heading !== undefined && event.target === stage) pan(...toward([0, 0], heading, -PAN_STEP));
  else return false;
  return true;
}

document.addEventListener("keydown", (event) => {
  if (state.sheet && !event.target.closest("input, select, dialog") && handleKey(event))
    event.preventDefault();
});
events.addEventListener("change", () => {
  showBackdrop();
  if (mode === walk || mode === explore) mode.enter();
  mode.show();
});
events.addEventListener("tool", ({ detail: { tool, at } }) => {
  chooseMode("correct");
  stage.focus();
  correct.takeUp(tool, at);
});
listenForGestures(() => mode);
for (const button of $$("[data-mode]")) onPress(button, () => chooseMode(button.dataset.mode));
$("#maze-chooser").addEventListener("change", ({ target }) => chooseMaze(target.value - 1, modeName()));
onPress($("#zoom-in"), () => zoom(ZOOM_STEP));
onPress($("#zoom-out"), () => zoom(1 / ZOOM_STEP));
onPress($("#zoom-fit"), () => fit(maze().bounds));
