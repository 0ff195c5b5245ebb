// Shows and says what is wanted next, with a pointing hand and a sentence.
//
// It leads every step on a page marked `data-guided`. On other pages it helps only a child who has
// everything read aloud, once they seem to be stuck. It never points at a key of the number pad,
// and where there is a choice of dice it points at each in turn, so it gives no answer away.

import * as Wanted from "./wanted.js";

const LINGER_MS = 1300;
const BETWEEN_DIGITS_MS = 1200;
const STUCK_AFTER_MS = 20000;
// After this, the hand alone is enough.
const TIMES_TO_SAY_A_SENTENCE = 3;

const hand = document.querySelector(".pointing-hand");
const status = document.getElementById("guide-says");
const timesSaid = new Map();
let shownStep = null;
let wasLeading = false;
let beat = 0;
let activeAt = Date.now();
// Set while the child may be between the digits of an answer. The hand keeps still until then.
let typingTimer = null;

const isGuided = () => Boolean(document.querySelector("[data-guided]"));
const readsAloud = () => Boolean(document.querySelector("#speaker[data-always]"));
const isStuck = () => Date.now() - activeAt > STUCK_AFTER_MS;

function chooseStep() {
  const step = Wanted.now();
  const takesThought = step?.box || step?.isDice;
  if (takesThought && isGuided() && isStuck()) return Wanted.whenStuck() ?? step;
  return step;
}

function pointAt(target) {
  hand.hidden = !target;
  if (!target) return;
  const { left, top, width, height } = target.getBoundingClientRect();
  hand.style.left = `${left + width / 2}px`;
  const isAtABox = hand.classList.toggle("at-a-box", target.matches(".answer"));
  // It reaches further into an empty box, where it hides no number, to stay clear of the keys below.
  hand.style.top = `${top + height * (isAtABox && !target.value ? 0.3 : 0.7)}px`;
  hand.dataset.at = target.id;
}

// A box may carry its sum in `data-question`. That is said even to a child who is not being led.
function say(step, isLeading) {
  const sentence = step.element.textContent.trim();
  const times = timesSaid.get(sentence) ?? 0;
  const saysSentence = isLeading && (times < TIMES_TO_SAY_A_SENTENCE || isStuck());
  if (saysSentence) {
    timesSaid.set(sentence, times + 1);
    status.textContent = sentence;
  }
  const parts = [saysSentence && sentence, step.box?.dataset.question].filter(Boolean);
  if (parts.length) document.dispatchEvent(new CustomEvent("announced", { detail: parts }));
}

function update({ silently = false } = {}) {
  if (typingTimer) return;
  const step = chooseStep();
  // A child who is working out an answer is left to think.
  const isLeading = Boolean(step) && (isGuided() || (readsAloud() && isStuck() && !step.box));
  const isNews = step?.element !== shownStep || (isLeading && !wasLeading);
  [shownStep, wasLeading] = [step?.element, isLeading];
  for (const sentence of document.querySelectorAll("[data-wants]")) {
    sentence.hidden = sentence !== shownStep;
  }
  pointAt(isLeading ? step.targets[beat % step.targets.length] : null);
  if (step && isNews && !silently) say(step, isLeading);
}

// This waits for the other scripts to answer the same event.
function updateAfterAChange() {
  clearTimeout(typingTimer);
  [beat, activeAt, typingTimer] = [0, Date.now(), null];
  setTimeout(update);
}

for (const name of ["click", "keydown", "pointerup", "table-drawn"]) {
  window.addEventListener(name, updateAfterAChange, true);
}
window.addEventListener("input", ({ target }) => {
  if (!target.matches(".answer")) return;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(updateAfterAChange, BETWEEN_DIGITS_MS);
});
for (const name of ["scroll", "resize"]) window.addEventListener(name, () => update(), true);
setInterval(() => {
  // Time on another tab is not time spent stuck.
  if (document.hidden) activeAt = Date.now();
  beat += 1;
  update();
}, LINGER_MS);

// The first step is read aloud with the rest of the page.
update({ silently: true });
