// Reads a child's page aloud: when they press a speaker, or at every step if they have that support.

import { isSecondClick } from "./double-taps.js";
import * as Voice from "./voice.js";

const speaker = document.getElementById("speaker");
const words = speaker.dataset;
const SIGNS = {
  "+": words.plus,
  "−": words.minus,
  "×": words.times,
  "÷": words.divide,
  "=": words.equals,
};
// Everything that is shown is read, except these.
const SILENT = `[aria-hidden=true], :disabled:not(.die), .speaker, .keypad, .typing, .value,
  .fact-grid, #guide-says, #felt :is(.button, .link), details:not([open]) > :not(summary)`;
// The voice stops after each, so that two sums never run into one.
const APART = "h1, h2, h3, p, li, tr, label, button, a, summary, .equation, .up-next > *, svg";
let hasVoice = false;
let warned = "";
let askedBy = null;
let hasTriedAtATap = false;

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

// Returns the text of an element or a string, with a line break wherever the voice should stop.
function textOf(node) {
  if (!node.matches) return (node.data ?? node).replace(/\s+/g, " ");
  const { display, visibility } = getComputedStyle(node);
  if (display === "none" || visibility === "hidden" || node.matches(SILENT)) return "";
  // Dice that are not laid are a list. Three dice, or any with a value, are an equation.
  const mayBeAList = node.matches(".tray, .dice:not(:has(.bracket), .asked *, .laid:has(b) *)");
  const isList = mayBeAList && node.children.length !== 3;
  if (isList) {
    const dice = [...node.querySelectorAll(".die, .face")].map((die) => die.textContent);
    return `\n${dice.join(", ").replaceAll("?", words.what)}\n`;
  }
  const inside = node.matches("[role=img], .stop-die, .call .answer")
    ? node.getAttribute("aria-label")
    : [...node.childNodes].map(textOf).join("");
  // The styles draw the brackets of a laid equation.
  if (node.matches(".place.opens")) return ` ( ${inside} `;
  if (node.matches(".place.closes")) return ` ${inside} ) `;
  return node.matches(APART) && !node.matches(".die") ? `\n${inside}\n` : ` ${inside} `;
}

function say(parts, button = null) {
  askedBy = button;
  const lines = parts.flatMap((part) => textOf(part).split("\n"));
  Voice.say(lines.map(inWords).filter(Boolean));
}

const all = (selector) => [...document.querySelectorAll(selector)];
const warnings = () => all("#connection, #presence");
const wholePage = () => document.getElementById("felt") ?? document.getElementById("main");

function showSpeakers(isAVoice) {
  const isFirst = isAVoice && !hasVoice;
  hasVoice = isAVoice;
  for (const button of all(".speaker")) button.hidden = !hasVoice;
  for (const notice of all("#no-voice")) notice.hidden = hasVoice;
  if (isFirst && "always" in words) sayThePage();
}

// Reads the whole table. On other pages it reads only the heading, notices and what is wanted next.
function sayThePage() {
  if (wholePage().id === "felt") say([...all(".room > .notice"), wholePage()]);
  else say(all("main :is(.notice, h1, .errorlist, [data-wants])"));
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
  if (button === askedBy && Voice.isSpeaking() && !isSecondClick(event)) return Voice.stop();
  const part = button.closest("[data-read]");
  say(part ? [part] : [...warnings(), ...all(".room > .notice"), wholePage()], button);
});

// An iPad drops everything that a page says until the page speaks in answer to a tap.
function sayThePageIfSilent({ target }) {
  if (Voice.hasSpoken() || hasTriedAtATap || !hasVoice) return;
  hasTriedAtATap = true;
  if (!target.closest(".speaker")) sayThePage();
}

if ("always" in words) {
  document.addEventListener("announced", ({ detail }) => say(detail));
  for (const event of ["htmx:afterRequest", "offline"]) {
    window.addEventListener(event, () => setTimeout(sayNewWarning));
  }
  window.addEventListener("click", sayThePageIfSilent);
  // An iPad sends no click for a tap on plain text or on the background.
  window.addEventListener("touchend", (event) => {
    if (!event.target.closest("a, button, input, label")) sayThePageIfSilent(event);
  });
}
window.addEventListener("pagehide", Voice.stop);
// By this event the other scripts have laid the dice, and shown what is wanted next.
document.addEventListener("DOMContentLoaded", () => Voice.watchForAVoice(showSpeakers));
