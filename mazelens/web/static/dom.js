// Small helpers for building the page. Users' text only ever becomes text nodes.

const TOAST_MS = 6000;
let toastTimer;

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat()) node.append(child);
  return node;
}

/** An element. An attribute whose value is a function is a listener. */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const icon = (name) => svg("svg", { "aria-hidden": true }, svg("use", { href: `icons.svg#${name}` }));

/** Shapes that the server has drawn, and escaped. */
export function drawn(markup, attributes = {}) {
  const group = svg("g", attributes);
  group.innerHTML = markup;
  return group;
}

export const enable = (button, enabled) => button.setAttribute("aria-disabled", !enabled);

/** A listener for a button that `enable` may have switched off. */
export function onPress(button, action) {
  button.addEventListener("click", () => button.getAttribute("aria-disabled") !== "true" && action());
}

export function toast(sentence) {
  $("#toast").textContent = sentence;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => $("#toast").replaceChildren(), TOAST_MS);
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
