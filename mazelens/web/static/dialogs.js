// Choosing a cell's symbol, the rule, and what to make of another likely end.

import { $, $$, html } from "./dom.js";
import { distance, least } from "./geometry.js";
import { targets } from "./marks.js";
import { withPictures } from "./panel.js";
import { screenPixel } from "./stage.js";
import { correct, maze } from "./state.js";

const SPECIAL = { "*": ["✱", "wildcard"], "@": ["●", "goal"], "": ["·", "empty"] };
const MOST_LISTED = 12; // with more rules than this, those that differ only in their order are left out
const FINGER = 24; // screen pixels
const ORDER = /,order=[^,]*/;

const [symbolDialog, symbolForm] = [$("#symbol-dialog"), $("#symbol-form")];
const [ruleDialog, ruleForm] = [$("#rule-dialog"), $("#rule-form")];
const endDialog = $("#end-dialog");

/** The likely end under a finger, if there is one. */
export function targetAt(point) {
  const target = least(targets(), (at) => distance(at, point));
  return target && distance(target, point) < FINGER * screenPixel() ? target : undefined;
}

/** To prefer a target to one of the ends is to accept the other. */
export function offerTarget(point) {
  const [target, { start, goal }] = [targetAt(point), maze()];
  if (!target) return;
  for (const button of $$("[data-makes]")) {
    button.onclick = () => submit(endDialog, { type: "ends", start, goal, [button.dataset.makes]: target });
  }
  open(endDialog);
}

export function askForSymbol(cell) {
  const set = (symbol) => submit(symbolDialog, { type: "symbol", cell: cell.name, symbol });
  const buttons = maze().palette.map((symbol) => {
    const [colour, body] = symbol.includes(":") ? symbol.split(":") : ["", symbol];
    const [face, note] = SPECIAL[symbol] ?? [body, colour];
    const label = SPECIAL[symbol] ? note : symbol;
    const attributes = {
      "aria-label": label,
      "aria-pressed": symbol === cell.symbol,
      click: () => set(symbol),
    };
    return html("button", attributes, withPictures(face), html("small", {}, note));
  });
  $("#symbol-title").textContent = `What is in ${cell.name}?`;
  $("#palette").replaceChildren(...buttons);
  symbolForm.onsubmit = (event) => {
    event.preventDefault();
    set(symbolForm.symbol.value);
  };
  open(symbolDialog, symbolForm);
  ($('#palette [aria-pressed="true"]') ?? buttons[0]).focus();
}

export function askForRule() {
  const { rule, rules, pictures, order } = maze();
  const orderOf = ({ words }) => words.match(ORDER)?.[0];
  const listed = rules.filter(
    (each) => rules.length <= MOST_LISTED || [undefined, orderOf(rule)].includes(orderOf(each)),
  );
  const choices = [...listed, { words: "", text: "Let mazelens work it out." }].map(({ words, text }) =>
    html(
      "label",
      {},
      html("input", { type: "radio", name: "words", value: words }),
      html("span", {}, withPictures(text)),
    ),
  );
  $("#rules").replaceChildren(...choices);
  $("#rule-key").replaceChildren(
    ...Object.keys(pictures).flatMap((name) => [...withPictures(name), ` is ${name}. `]),
  );
  ruleForm.order.placeholder = order.join(", ") || "red, blue";
  open(ruleDialog, ruleForm);
  ruleForm.words.value = rule.words;
  $(":checked", ruleForm).focus();
}

ruleForm.addEventListener("submit", (event) => {
  event.preventDefault();
  const chosen = ruleForm.words.value;
  const order = ruleForm.order.value
    .split(/[\s,;-]+/)
    .filter(Boolean)
    .join("-");
  const words = order ? `${(chosen || maze().rule.words).replace(ORDER, "")},order=${order}` : chosen;
  submit(ruleDialog, { type: "rule", words: words || null });
});

function open(dialog, form) {
  form?.reset();
  $(".error", dialog).replaceChildren();
  dialog.showModal();
}

async function submit(dialog, correction) {
  if (await correct(correction, (sentence) => $(".error", dialog).replaceChildren(sentence))) dialog.close();
}

for (const dialog of [symbolDialog, ruleDialog, endDialog]) {
  dialog.addEventListener("click", ({ target, clientX, clientY }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (clientX < left || clientX > right || clientY < top || clientY > bottom))
      dialog.close();
  });
}
