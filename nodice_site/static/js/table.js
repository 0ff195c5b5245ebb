// Runs the table's page: sends moves, polls for news, and moves the focus after each redraw.
// It sends a "table-drawn" event on the document whenever a new felt is ready.

import { isSecondClick } from "./double-taps.js";
import * as Live from "./live.js";
import * as Announcer from "./table/announcer.js";
import * as Dice from "./table/dice.js";
import * as Keypad from "./table/keypad.js";
import * as Wanted from "./wanted.js";
import "./table/answer-time.js";
import "./table/dragging.js";
import "./table/typing.js";

const RETRY_MS = 2000;
const APPLAUSE_MS = 1200;
const byId = (id) => document.getElementById(id);
const form = byId("move");
const formText = () => String(new URLSearchParams(new FormData(form)));
const version = () => Number(form.elements.version?.value ?? 0);
const isLive = () => Number(byId("poll")?.dataset.live) > 0;
// A table that records nothing has no poll of its own, and uses #follow as other pages do.
const isForTheTable = ({ requestConfig }) => requestConfig.elt.id !== "follow";

let timer = null;
let connected = true;
// The last move sent, until the server has answered it.
let unanswered = null;
let keepsTable = false;
let hadFocus = null;
let toldTurn;

function schedulePoll() {
  clearTimeout(timer);
  if (!connected) timer = setTimeout(poll, RETRY_MS);
  if (!byId("poll")) return;
  byId("poll").dataset.live = byId("version").dataset.pollMs;
  Live.startNewParts();
}

function poll() {
  if (form.classList.contains("htmx-request")) return schedulePoll();
  // Sending a move again is safe, as its version lets it count only once.
  if (unanswered && unanswered.text === formText()) return form.requestSubmit(unanswered.button);
  unanswered = null;
  connected = true;
  if (isLive()) Live.restart("poll");
  else if (byId("poll")) htmx.trigger("#poll", "live");
}

// The reply to a move brings the new table, so no poll runs while a move is on its way.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target === form && byId("poll")?.matches("[data-hears-moves]")) Live.stop("poll");
  if (event.target.id === "poll" && form.matches(".htmx-request")) event.preventDefault();
});

const names = (dice) => dice.map((die) => die.getAttribute("aria-label")).join(", ");

// Lines are kept apart, or "7 × 5 = 35" would run into the "7 × 3" below it.
function linesOf(node) {
  if (!node.matches) return node.data.replace(/\s+/g, " ");
  const inside = [...node.childNodes].map(linesOf).join("");
  return node.matches("p, li, h2") ? `\n${inside}\n` : inside;
}

// Joins the lines, with a full stop after each that has no mark of its own.
const asSentences = (lines) =>
  lines
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter(Boolean)
    .join("\n")
    .replace(/([^.!?:…])\n/g, "$1. ")
    .replaceAll("\n", " ");

function spoken(part) {
  if (typeof part === "string") return part;
  return names([...part.querySelectorAll(".die")]) || asSentences(linesOf(part).split("\n"));
}

// Announces the parts marked `data-say`. Those marked "roll" are said only with new dice, and a
// finished turn is said only once.
function tell(isNewRoll) {
  const parts = [...byId("felt").querySelectorAll("[data-say]:not([hidden])")].filter(
    (part) => (isNewRoll || part.dataset.say !== "roll") && part.textContent !== toldTurn,
  );
  toldTurn = byId("felt").querySelector(".played")?.textContent;
  if (isNewRoll && byId("die-0")) {
    const afterHeading = parts.filter((part) => part.closest(".heading")).length;
    parts.splice(afterHeading, 0, names([0, 1, 2, 3, 4].map((die) => byId(`die-${die}`))));
  }
  Announcer.say(asSentences(parts.map(spoken)), parts);
}

// After an answer, the focus goes to what is wanted next. After any other move at the bench it stays
// where it was, so that a keyboard can ask for another hint.
function restoreFocus(move, isNewRoll) {
  const hasBench = Boolean(byId("felt").querySelector(".equation"));
  const isCorrecting = move === "check" && Dice.isComplete() && !isNewRoll;
  const follows = isCorrecting || (move && !hasBench);
  const wanted = Wanted.now();
  if (follows && Wanted.boxForKeys() && !wanted?.isDice) return Keypad.startAnswering();
  let target = hadFocus?.id && !isNewRoll ? byId(hadFocus.id) : null;
  if (follows) target = wanted?.targets[0];
  if (!target?.offsetParent) target = byId("felt").querySelector("h1");
  target.focus({ preventScroll: true });
}

// Shows praise for the answer that this page has just sent. It goes after a moment, or at the first
// key, so that it never stands over the next answer.
function applaud() {
  const applause = byId("felt").querySelector("[data-applause]");
  if (!applause) return;
  applause.hidden = false;
  setTimeout(() => applause.remove(), APPLAUSE_MS);
  byId("felt").addEventListener("input", () => applause.remove());
}

form.addEventListener(
  "submit",
  (event) => {
    if (!form.classList.contains("htmx-request")) {
      unanswered = { button: event.submitter, text: formText() };
    }
  },
  true,
);

// Names the move. htmx does that only for a click, and not for Enter or a move that is sent again.
form.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.parameters.move = unanswered.button?.value ?? "";
});

// The second click of a double click would land on whatever button came next.
form.addEventListener(
  "click",
  (event) => {
    if (isSecondClick(event) && event.target.closest(".actions")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || !isForTheTable(detail)) return;
  const sent = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  const isPoll = detail.requestConfig.verb === "get";
  const sentVersion = Number(sent.querySelector("[name=version]")?.value ?? 0);
  if (isPoll && form.matches(".htmx-request")) detail.shouldSwap = false;
  if (!sent.getElementById("felt") || sentVersion < version()) detail.shouldSwap = false;
  const sameTable = sent.getElementById("felt")?.dataset.key === byId("felt").dataset.key;
  keepsTable = sameTable && (isPoll || Boolean(sent.querySelector("[data-stale]")));
  hadFocus = byId("felt").contains(document.activeElement) ? document.activeElement : null;
  if (!detail.shouldSwap) return;
  detail.requestConfig.swapsTable = !keepsTable;
  detail.requestConfig.sendAgain = keepsTable && !isPoll && sentVersion > version();
});

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (keepsTable && detail.target.id === "felt") detail.shouldSwap = false;
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!isForTheTable(detail)) return;
  const { status } = detail.xhr;
  const { verb, swapsTable, sendAgain } = detail.requestConfig;
  const button = verb === "post" ? unanswered?.button : null;
  if (verb === "post" || !isLive()) connected = status > 0 && ![502, 504].includes(status);
  if (connected && verb === "post") unanswered = null;
  // The game has gone, or whoever is now signed in has no seat in it.
  if (status === 404) return location.assign("/");
  if (swapsTable) {
    const wasPlayed = button && !("stale" in byId("version").dataset);
    if (wasPlayed) Wanted.forgetChosenBox();
    if (wasPlayed && !byId("felt").querySelector(".message")) applaud();
    const isNewRoll = Dice.attach(byId("felt"));
    tell(isNewRoll);
    if (button || hadFocus) restoreFocus(button?.value, isNewRoll);
    document.dispatchEvent(new Event("table-drawn"));
  }
  // The move was turned away because of a change that doesn't affect it, such as a player leaving.
  if (sendAgain && button?.isConnected) setTimeout(() => form.requestSubmit(button));
  schedulePoll();
  if (verb === "post") Live.hurry("poll");
});

document.addEventListener("visibilitychange", () => document.hidden || wake());
window.addEventListener("online", wake);

function wake() {
  if (!byId("felt").classList.contains("over")) poll();
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.repeat && event.target.matches("body, #felt h1")) {
    byId("felt").querySelector("button[data-next]")?.click();
  }
});

Dice.attach(byId("felt"));
Keypad.refresh();
schedulePoll();
