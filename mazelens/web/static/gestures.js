// Fingers, mouse and wheel on the stage. A mode may take taps and drags; the rest pans and zooms.

import { between, distance } from "./geometry.js";
import { pan, stage, toPicture, zoom } from "./stage.js";

const TAP_SLACK = 7; // screen pixels
const WHEEL_DOUBLING = 300; // pixels of scrolling
const PINCH_DOUBLING = 70; // a touchpad's pinch comes as a wheel with Ctrl
const LINE = 30;

/**
 * The `listener` has `tap(point)`, and `drag(point, target)`, which claims a drag by
 * returning `{move(point), end(point), cancel()}`.
 */
export function listenForGestures(listener) {
  const pointers = new Map();
  let press = null; // one pointer that may still be a tap
  let drag = null;

  stage.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    stage.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, onScreen(event));
    drag?.cancel?.();
    drag = null;
    const alone = pointers.size === 1 && event.button === 0;
    press = alone ? { at: onScreen(event), point: toPicture(event), target: event.target } : null;
  });

  stage.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    if (press && distance(press.at, onScreen(event)) < TAP_SLACK) return;
    if (press) [drag, press] = [listener.drag(press.point, press.target), null];
    const before = [...pointers.values()];
    pointers.set(event.pointerId, onScreen(event));
    if (drag) drag.move(toPicture(event));
    else moveView(before, [...pointers.values()]);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    stage.addEventListener(type, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      if (type === "pointercancel") drag?.cancel?.();
      else if (drag) drag.end?.(toPicture(event));
      else if (press) listener.tap(press.point);
      drag = press = null;
    });
  }

  // Left to the browser, a tap would also click any dialog that it opens, and a quick drag would start an
  // unseen fling that swallows the next tap.
  stage.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault(), {
    passive: false,
  });
  stage.addEventListener("wheel", onWheel, { passive: false });
}

const onScreen = (event) => [event.clientX, event.clientY];

function moveView(before, after) {
  const [from, to] = [before, after].map((points) => between(points[0], points.at(-1), 0.5));
  pan(to[0] - from[0], to[1] - from[1]);
  if (after.length === 2) {
    const spread = Math.max(1, distance(...after)) / Math.max(1, distance(...before));
    zoom(spread, toPicture({ clientX: to[0], clientY: to[1] }));
  }
}

function onWheel(event) {
  event.preventDefault();
  const scrolled = event.deltaY * (event.deltaMode ? LINE : 1);
  zoom(2 ** (-scrolled / (event.ctrlKey ? PINCH_DOUBLING : WHEEL_DOUBLING)), toPicture(event));
}
