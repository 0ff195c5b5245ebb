// Reading a child's page aloud. It speaks only when asked, and only with a voice that is on the
// device, so no words leave it.

import { isSecondClick } from "./double-taps.js";

const speaker = document.getElementById("speaker");
const words = speaker.dataset;
const SIGNS = {
  "+": words.plus,
  "−": words.minus,
  "×": words.times,
  "÷": words.divide,
  "=": words.equals,
};
// All that is shown is read, but for these.
const SILENT = `[aria-hidden=true], :disabled:not(.die), .speaker, .keypad, .typing, .value,
  .fact-grid, #felt :is(.button, .link), details:not([open]) > :not(summary)`;
// The voice stops after each, so that two sums never run into one.
const APART = "h1, h2, h3, p, li, tr, label, button, a, summary, .equation, .up-next > *, svg";
const speech = window.speechSynthesis;
let voice = null;
let warned = "";
let askedBy = null;

function inWords(text) {
  return text
    .replace(/\((?=\s*\d)/g, ` ${words.open} `)
    .replace(/(\d\s*)\)/g, `$1 ${words.close} `)
    .replace(/(\d)\/(?=\d)/g, `$1 ${words.over} `)
    .replace(/=\s*$/, "= ?")
    .replace(/([+−×÷=]\s*)\?|\?(?=\s*[+−×÷=])/g, `$1 ${words.what} `)
    .replace(/[+−×÷=]/g, (sign) => ` ${SIGNS[sign]} `)
    .replace(/(\S\s*)★/g, `$1 ${words.star} `)
    .replace(/[✓★‹›·]/g, " ")
    .replace(/\s+/g, " ")
    .replace(/ (?=[.,:!?])/g, "")
    .trim();
}

// Each line of it is said by itself.
function textOf(node) {
  if (!node.matches) return (node.data ?? node).replace(/\s+/g, " ");
  const { display, visibility } = getComputedStyle(node);
  if (display === "none" || visibility === "hidden" || node.matches(SILENT)) return "";
  // Dice that are not laid are a list. An equation has three dice, or else brackets.
  const isList = node.matches(".tray, .dice:not(:has(.bracket))") && node.children.length !== 3;
  if (isList) {
    const dice = [...node.querySelectorAll(".die, .face")].map((die) => die.textContent);
    return `\n${dice.join(", ")}\n`;
  }
  const inside = node.matches("[role=img], .stop-die")
    ? node.getAttribute("aria-label")
    : [...node.childNodes].map(textOf).join("");
  // The styles draw the brackets of a laid equation.
  if (node.matches(".place.opens")) return ` ( ${inside} `;
  if (node.matches(".place.closes")) return ` ${inside} ) `;
  return node.matches(APART) && !node.matches(".die") ? `\n${inside}\n` : ` ${inside} `;
}

function say(parts, button = null) {
  if (!voice) return;
  askedBy = button;
  speech.cancel();
  const lines = parts.flatMap((part) => textOf(part).split("\n"));
  for (const line of lines.map(inWords).filter(Boolean)) {
    const utterance = new SpeechSynthesisUtterance(line);
    speech.speak(Object.assign(utterance, { voice, lang: voice.lang, rate: 0.9 }));
  }
}

const all = (selector) => [...document.querySelectorAll(selector)];
const warnings = () => all("#connection, #presence");
const wholePage = () => document.getElementById("felt") ?? document.getElementById("main");

function findVoice() {
  const language = document.documentElement.lang.slice(0, 2);
  const own = (speech?.getVoices() ?? []).filter(
    (each) => each.localService && each.lang.toLowerCase().startsWith(language),
  );
  const isFirst = !voice;
  voice = own.find((each) => each.lang === navigator.language) ?? own[0];
  for (const button of all(".speaker")) button.hidden = !voice;
  document.getElementById("no-voice").hidden = Boolean(voice);
  if (isFirst && "always" in words) sayWhatIsNew();
}

// Away from the table, a whole page at every step would be too much.
function sayWhatIsNew() {
  if (wholePage().id === "felt") say([...all(".room > .notice"), wholePage()]);
  else say(all("main :is(.notice, h1, .errorlist)"));
}

function sayNewWarning() {
  const parts = [...warnings(), ...all(".class-pause, #lobby-news")];
  const warning = parts.map(textOf).join("").trim();
  if (warning && warning !== warned) say(parts);
  warned = warning;
}

for (const part of all("[data-read]")) {
  const button = speaker.cloneNode(true);
  button.removeAttribute("id");
  part.prepend(button);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest(".speaker");
  if (!button) return;
  // A page can be long, so the button that started the voice also stops it.
  if (button === askedBy && speech.speaking && !isSecondClick(event)) return speech.cancel();
  const part = button.closest("[data-read]");
  say(part ? [part] : [...warnings(), ...all(".room > .notice"), wholePage()], button);
});

if ("always" in words) {
  document.addEventListener("announced", ({ detail }) => say(detail));
  for (const event of ["htmx:afterRequest", "offline"]) {
    window.addEventListener(event, () => setTimeout(sayNewWarning));
  }
  // An iPad lets a page speak only after it has once spoken in answer to a tap.
  const unlock = () =>
    voice && speech.speak(Object.assign(new SpeechSynthesisUtterance(""), { voice }));
  document.addEventListener("touchend", unlock, { once: true });
}
window.addEventListener("pagehide", () => speech?.cancel());
if (speech) speech.onvoiceschanged = findVoice;
findVoice();
