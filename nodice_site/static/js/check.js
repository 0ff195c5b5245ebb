// Runs a check on the child's device. It keeps the time, and judges nothing.
//
// A question's clock starts only when it is on the screen. From then on, what has been typed is kept
// on the device until the server has it, so neither a reload nor a lost connection loses it.

import { forget, keep, kept, send } from "./check/replies.js";

// After a longer wait for the network the child may have looked away, so they press to go on.
const LONGEST_UNANNOUNCED_WAIT_MS = 3000;
const TICK_MS = 50;

const form = document.getElementById("check");
const [box, clock] = ["typed", "clock"].map((id) => document.getElementById(id));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// The question on the screen: { reply, limitMs, spentMs, typedAtMs, since, isTimed, resolve }.
let showing = null;
let isSpeaking = false;

function show(panel) {
  document.body.dataset.check = panel;
  for (const each of form.querySelectorAll("[data-panel]")) {
    each.hidden = each.dataset.panel !== panel;
  }
}

function pressed(panel) {
  show(panel);
  const part = form.querySelector(`[data-panel=${panel}]`);
  const button = part.querySelector("button");
  button.focus();
  if (panel !== "start") announce(...part.querySelectorAll("h1, p"));
  return new Promise((resolve) => button.addEventListener("click", resolve, { once: true }));
}

// speech.js says this aloud for a child who has that support.
const announce = (...detail) => document.dispatchEvent(new CustomEvent("announced", { detail }));

const classIsPaused = () => Boolean(document.querySelector(".class-pause"));

// Takes the question away unanswered, so that a teacher's interruption costs no mark. The server
// then gives a stand-in for a timed question. One with no time limit comes back as it was left.
function withdraw() {
  if (!showing) return;
  if (showing.limitMs) forget();
  showing.resolve(null);
  showing = null;
}

// Brings the clock up to date. It stands still while the voice speaks or the page is hidden.
function tick() {
  if (classIsPaused()) withdraw();
  if (!showing) return;
  const now = performance.now();
  if (showing.since !== null) showing.spentMs += now - showing.since;
  showing.since = isSpeaking || document.hidden ? null : now;
  if (!showing.limitMs) return;
  clock.value = 1 - showing.spentMs / showing.limitMs;
  if (showing.spentMs >= showing.limitMs) end("out_of_time");
}

function type(text) {
  tick();
  if (!showing) return;
  box.value = text.normalize("NFKC").replace(/\D/g, "").slice(0, box.maxLength);
  showing.reply.typed = box.value;
  showing.typedAtMs = showing.spentMs;
  keep(showing.reply);
}

function end(how) {
  if (!showing) return;
  const { reply, spentMs, typedAtMs, isTimed, resolve } = showing;
  showing = null;
  // A child need not press Enter, so the wait after their last key is not thinking time.
  const tookMs = how === "entered" ? spentMs : typedAtMs;
  Object.assign(reply, { ended: how, took_ms: isTimed ? Math.round(tookMs) : "" });
  keep(reply);
  resolve(reply);
}

// Returns the reply, or null if the question was withdrawn.
function ask({ place, text, seconds, heading }) {
  // Only a question with no time limit comes twice. It keeps what was typed, but gets no time.
  const before = kept();
  const isAgain = before?.place === place && before.question === text;
  // Should the page go away now, this is what the next one sends.
  const reply = { place, question: text, typed: isAgain ? before.typed : "" };
  if (seconds) reply.ended = "interrupted";
  keep(reply);
  document.getElementById("heading").textContent = heading;
  document.getElementById("question").textContent = text;
  document.getElementById("skip").hidden = Boolean(seconds);
  clock.hidden = !seconds;
  box.value = reply.typed;
  show("question");
  box.focus();
  return new Promise((resolve) => {
    const limitMs = seconds * 1000;
    showing = { reply, limitMs, spentMs: 0, typedAtMs: 0, since: null, isTimed: !isAgain, resolve };
    tick();
    if (showing) announce(`${text} =`);
  });
}

// Sends a reply, and returns the next question once the rest between two is over.
async function next(reply, restMs) {
  show("rest");
  const began = performance.now();
  const [question] = await Promise.all([send(reply, true, () => show("waiting")), sleep(restMs)]);
  const wasLong = performance.now() - began > restMs + LONGEST_UNANNOUNCED_WAIT_MS;
  if (question.endsPractice && reply) await pressed("ready");
  else if (wasLong || document.hidden || reply?.ended === "interrupted") await pressed("resume");
  return question;
}

async function afterTheTeacher() {
  show("waiting");
  while (classIsPaused()) await sleep(TICK_MS);
  await pressed("resume");
  return next(null, 0);
}

async function run() {
  const unsent = kept();
  if (unsent?.ended) await send(unsent, false, () => show("waiting"));
  if ("stopped" in form.dataset) return show("start");
  await pressed("start");
  let question = await next(null, 0);
  for (;;) {
    const reply = await ask(question);
    question = await (reply ? next(reply, Number(form.dataset.restMs)) : afterTheTeacher());
  }
}

box.addEventListener("input", () => type(box.value));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  tick();
  if (box.value) end("entered");
});
// A tap on a key leaves the cursor in the box.
form.querySelector(".keypad").addEventListener("mousedown", (event) => event.preventDefault());
form.addEventListener("click", ({ target }) => {
  const key = target.closest(".keypad button");
  if (key) type("delete" in key.dataset ? box.value.slice(0, -1) : box.value + key.dataset.key);
  if (target.id !== "skip") return;
  type("");
  end("entered");
});
document.addEventListener("keydown", ({ key, target }) => {
  if (showing && (/^\d$/.test(key) || target === document.body)) box.focus();
});
document.addEventListener("speaking", ({ detail }) => {
  isSpeaking = detail;
  if (showing && isSpeaking) showing.reply.spoken = true;
  tick();
});
document.addEventListener("visibilitychange", () => {
  tick();
  if (document.hidden && showing?.limitMs) end("interrupted");
});
// The teacher has called the child away, as for a class game.
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.getResponseHeader("HX-Redirect")) withdraw();
});
setInterval(tick, TICK_MS);

run();
