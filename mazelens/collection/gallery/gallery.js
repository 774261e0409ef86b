"use strict";
const byId = (id) => document.getElementById(id);
const [kind, state, words, answers] = ["kind", "status", "words", "answers"].map(byId);
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const cards = [...document.querySelectorAll("article")].map((element) => ({
  element,
  box: element.querySelector("input"),
  text: folded(`${element.querySelector("h2").textContent} ${element.querySelector(".source").textContent}`),
}));

function filter() {
  const wanted = folded(words.value).split(/\s+/);
  let shown = 0;
  for (const { element, text } of cards) {
    const fits =
      ["", element.dataset.kind].includes(kind.value) &&
      ["", element.dataset.status].includes(state.value) &&
      wanted.every((word) => text.includes(word));
    element.hidden = !fits;
    shown += fits;
  }
  byId("shown").value = shown < cards.length ? `${shown} of ${cards.length} shown` : "";
  byId("none").hidden = shown > 0 || cards.length === 0;
}

function reflectAnswers() {
  const showing = cards.filter(({ box }) => box.checked).length;
  answers.checked = showing === cards.length;
  answers.indeterminate = showing > 0 && !answers.checked;
}

answers.addEventListener("change", () => cards.forEach(({ box }) => (box.checked = answers.checked)));
document.querySelector("main").addEventListener("change", reflectAnswers);
for (const control of [kind, state, words]) control.addEventListener("input", filter);
// Coming back from an overlay, the browser restores the controls without telling them.
addEventListener("pageshow", () => setTimeout(() => (filter(), reflectAnswers())));
byId("controls").hidden = false;
