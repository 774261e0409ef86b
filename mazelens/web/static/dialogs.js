// Choosing a cell's symbol, and the rule.

import { $, html } from "./dom.js";
import { withPictures } from "./panel.js";
import { correct, maze } from "./state.js";

const SPECIAL = { "*": ["✱", "wildcard"], "@": ["●", "goal"], "": ["·", "empty"] };
const MOST_LISTED = 12; // with more rules than this, those that differ only in their order are left out
const ORDER = /,order=[^,]*/;

const [symbolDialog, symbolForm] = [$("#symbol-dialog"), $("#symbol-form")];
const [ruleDialog, ruleForm] = [$("#rule-dialog"), $("#rule-form")];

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
  form.reset();
  $(".error", dialog).replaceChildren();
  dialog.showModal();
}

async function submit(dialog, correction) {
  if (await correct(correction, (sentence) => $(".error", dialog).replaceChildren(sentence))) dialog.close();
}

for (const dialog of [symbolDialog, ruleDialog]) {
  dialog.addEventListener("click", ({ target, clientX, clientY }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (clientX < left || clientX > right || clientY < top || clientY > bottom))
      dialog.close();
  });
}
