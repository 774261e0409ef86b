// The Explore mode: plays back the steps of the on-foot explorer, which the server has worked out.

import { get } from "./api.js";
import { $, counted, drawn, enable, icon, onPress, svg } from "./dom.js";
import { pathData } from "./geometry.js";
import { player, trail } from "./marks.js";
import { say } from "./panel.js";
import { follow } from "./stage.js";
import { inTurn, maze, mazePath } from "./state.js";

const LONGEST_FRAME_MS = 1000; // so that a tab in the background does not leap ahead
const DOINGS = {
  step: "It takes the first open way.",
  "dead-end": "A dead end: it steps back and walls it off.",
  loop: "That way meets its own path: it walls it off.",
};

const section = $("#explore");
const speed = $("#explore-speed");
let script = null; // as the server's explorer_view gives it
let scriptOf = null;
let hasFailed = false;
let scene;
let frame = null;

export function enter() {
  if (script && scriptOf === mazePath()) return;
  const asked = mazePath();
  [script, scriptOf, hasFailed] = [null, asked, false];
  rewind();
  say(section, "Getting ready", "");
  inTurn(
    async () => {
      const view = await get(mazePath("explorer"));
      if (asked !== scriptOf) return;
      script = view;
      show();
    },
    (sentence) => {
      hasFailed = true;
      const remedy = maze().start ? `${sentence} Reset tries again.` : "Place its start, under Correct.";
      say(section, "The explorer cannot set out", remedy);
      show();
    },
  );
}

export function leave() {
  cancelAnimationFrame(frame);
  frame = null;
}

export function show() {
  if (section.hidden) return;
  const label = frame ? "Stop" : "Play";
  // The button keeps its children between frames, or a press that spans two would be lost.
  if ($("#explore-play").textContent !== label)
    $("#explore-play").replaceChildren(icon(label.toLowerCase()), label);
  $("#explore-speed-words").textContent = `${counted(stepsASecond(), "step")} a second`;
  enable($("#explore-play"), script);
  enable($("#explore-step"), script && !isOver());
  enable($("#explore-again"), scene.done || hasFailed);
  // A playing explorer would otherwise be read aloud many times a second.
  $(".verdict", section).setAttribute("aria-live", frame ? "off" : "polite");
  if (!script) return $("#mode-layer").replaceChildren();
  const here = scene.path.at(-1)?.at(-1) ?? maze().start;
  if (!scene.walls.isConnected)
    $("#mode-layer").replaceChildren(scene.givenUp, scene.walls, drawn(maze().ends), scene.walker);
  scene.walker.replaceChildren(trail(scene.path), player(here));
  follow(here);
  return say(section, ...words());
}

const stepsASecond = () => 2 ** speed.value;
const isOver = () => scene.done === script.steps.length;

function rewind() {
  leave();
  scene = { done: 0, path: [], givenUp: svg("g", { class: "given-up" }), walls: svg("g"), walker: svg("g") };
}

function advance() {
  const { action, points } = script.steps[scene.done++];
  if (action === "step") return scene.path.push(points);
  if (action === "dead-end") scene.givenUp.append(svg("path", { d: pathData(scene.path.pop()) }));
  return scene.walls.append(svg("path", { class: "added-wall", pathLength: 12, d: pathData(points) }));
}

function play() {
  if (isOver()) rewind();
  let [before, owed] = [null, 1];
  const tick = (now) => {
    owed += (Math.min(now - (before ?? now), LONGEST_FRAME_MS) * stepsASecond()) / 1000;
    before = now;
    const due = owed >= 1;
    for (; owed >= 1 && !isOver(); owed--) advance();
    frame = isOver() ? null : requestAnimationFrame(tick);
    if (due) show();
  };
  frame = requestAnimationFrame(tick);
}

function words() {
  const walls = scene.walls.childElementCount;
  const effort = `${counted(walls, "wall")} added`;
  if (!isOver()) {
    const last = script.steps[scene.done - 1];
    return last
      ? [`Hike ${walls + 1}, ${effort}`, DOINGS[last.action]]
      : ["Escape on foot", "Watch someone find the way with no map."];
  }
  if (!script.whole) return ["Too long to show", "For the whole walk, use mazelens solve --method explore."];
  if (!scene.path.length && !maze().route.length)
    return ["There is no way through", `The start is walled in, with ${effort}.`, "no-route"];
  const compared =
    maze().moves === null
      ? ""
      : ` Its way takes ${counted(scene.path.length, "move")}, the shortest ${maze().moves}.`;
  return [`Through in ${counted(walls + 1, "hike")}`, `${effort}.${compared}`, "solved"];
}

function onControl(id, action) {
  onPress($(id), () => {
    action();
    show();
  });
}

onControl("#explore-play", () => (frame ? leave() : play()));
onControl("#explore-again", () => (script ? rewind() : enter()));
onControl("#explore-step", () => {
  leave();
  advance();
});
speed.addEventListener("input", show);
