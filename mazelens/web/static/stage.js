// The window on the picture: what part of it is in view, and how closely.

import { $, svg } from "./dom.js";

const MARGIN = 0.07; // of the maze's box, on each side
const CLOSEST = 160; // screen pixels for a corridor or a cell
const BITMAP_UNIT = 4; // a maze with narrower corridors than this is not smoothed when enlarged
const EDGE = 0.08; // of the window: `follow` keeps a point this far in

export const stage = $("#stage");
let centre = [0, 0];
let pixel = 1; // the picture's pixels for each of the screen's
let limits = { width: 1, height: 1, unit: 1 };
let fitted = null; // the whole maze's box, while just that is in view

export const screenPixel = () => pixel;
export const isFitted = () => fitted !== null;

export function setLimits({ width, height }, unit) {
  limits = { width, height, unit };
  stage.style.setProperty("--unit", `${unit}px`);
}

/** Where on the picture a pointer event is. */
export function toPicture({ clientX, clientY }) {
  const { x, y, width, height } = stage.getBoundingClientRect();
  return [centre[0] + (clientX - x - width / 2) * pixel, centre[1] + (clientY - y - height / 2) * pixel];
}

/** The box of the picture that the window shows. */
export function inView() {
  const { left, top, right, bottom } = stage.getBoundingClientRect();
  return [toPicture({ clientX: left, clientY: top }), toPicture({ clientX: right, clientY: bottom })];
}

/** Show a box: the whole maze, or a part of it. */
export function fit(box, { isWhole = true } = {}) {
  const [[left, top], [right, bottom]] = box;
  const { width, height } = stage.getBoundingClientRect();
  if (!width || !height) return;
  const margin = 2 * MARGIN * Math.max(right - left, bottom - top);
  const wanted = Math.max((right - left + margin) / width, (bottom - top + margin) / height);
  look([(left + right) / 2, (top + bottom) / 2], wanted);
  fitted = isWhole ? box : null;
  stage.classList.toggle("fitted", isWhole);
}

export function zoom(factor, about = centre) {
  const ratio = allowed(pixel / factor) / pixel;
  look(
    centre.map((value, axis) => about[axis] + (value - about[axis]) * ratio),
    pixel * ratio,
  );
}

/** Move the picture by so many pixels of the screen. */
export const pan = (right, down) => look([centre[0] - right * pixel, centre[1] - down * pixel], pixel);

/** Bring a point into view, if it is not. */
export function follow(point) {
  if (fitted) return;
  const { width, height } = stage.getBoundingClientRect();
  const outside = [width, height].some(
    (side, axis) => Math.abs(point[axis] - centre[axis]) > side * pixel * (0.5 - EDGE),
  );
  if (outside) look(point, pixel);
}

/** Come closer to a point if a corridor or cell is narrower on the screen than this. */
export function closeUpOn(point, narrowest) {
  if (limits.unit / pixel < narrowest) look(point, limits.unit / (2 * narrowest));
}

/** Shapes at a point of the picture, measured in the screen's pixels at any zoom. */
export const pinned = (point, attributes, ...shapes) =>
  svg("g", { ...attributes, transform: `translate(${point})` }, svg("g", { class: "on-screen" }, ...shapes));

function allowed(wanted) {
  const { width, height } = stage.getBoundingClientRect();
  const furthest = 1.5 * Math.max(limits.width / width, limits.height / height);
  return Math.min(furthest, Math.max(limits.unit / CLOSEST, wanted));
}

function look([x, y], wanted) {
  const { width, height } = stage.getBoundingClientRect();
  if (!width || !height) return;
  centre = [Math.max(0, Math.min(limits.width, x)), Math.max(0, Math.min(limits.height, y))];
  [pixel, fitted] = [allowed(wanted), null];
  stage.classList.remove("fitted");
  stage.classList.toggle("blocky", limits.unit < BITMAP_UNIT && pixel < 1);
  const size = [width * pixel, height * pixel];
  stage.setAttribute("viewBox", [centre[0] - size[0] / 2, centre[1] - size[1] / 2, ...size].join(" "));
  stage.style.setProperty("--px", pixel);
}

new ResizeObserver(() => (fitted ? fit(fitted) : look(centre, pixel))).observe(stage.parentElement);
