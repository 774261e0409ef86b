// Which way a key points. Headings are radians clockwise from the right, as on the screen.

export const EIGHTH = Math.PI / 4;

/** Clockwise from the right. Letters go by their place on the keyboard; the rest suit a number pad. */
export const COMPASS = [
  { name: "right", keys: ["ArrowRight", "KeyD"] },
  { name: "down-right", keys: ["PageDown", "KeyC"] },
  { name: "down", keys: ["ArrowDown", "KeyS", "KeyX"] },
  { name: "down-left", keys: ["End", "KeyZ"] },
  { name: "left", keys: ["ArrowLeft", "KeyA"] },
  { name: "up-left", keys: ["Home", "KeyQ"] },
  { name: "up", keys: ["ArrowUp", "KeyW"] },
  { name: "up-right", keys: ["PageUp", "KeyE"] },
];

/** A key's place on the compass, or -1. */
export const compassPoint = ({ key, code }) =>
  COMPASS.findIndex(({ keys }) => keys.includes(key) || keys.includes(code));

export const arrowHeading = (event) =>
  event.key.startsWith("Arrow") ? compassPoint(event) * EIGHTH : undefined;
