// Laying dice into an equation, and picking those to roll again. This needs no request, and
// judges nothing: the server does.

import * as Sounds from "../sounds.js";
import * as Wanted from "../wanted.js";
import * as Announcer from "./announcer.js";
import * as Boxes from "./boxes.js";
import { Draft } from "./draft.js";
import * as Keypad from "./keypad.js";
import * as Motion from "./motion.js";

const { PLACES } = Draft;
const find = (selector) => document.querySelector(`#felt ${selector}`);
const findAll = (selector) => [...document.querySelectorAll(`#felt ${selector}`)];

let dice = [];
// The server's rules for signs and brackets. Null while there is nowhere to lay dice.
let notation = null;
let picked = null;
let justRolled = null;

const isSign = (die) => dice[die].classList.contains("sign");
const fits = (die, place) => (place % 2 === 1) === isSign(die);
export const isComplete = () => Boolean(notation) && Draft.isComplete();
const faceAt = (place) => dice[Draft.places[place]]?.textContent ?? "";
const rightFirst = () =>
  showsBrackets() && (Draft.rightFirst ?? notation.rightFirst.includes(faceAt(1) + faceAt(3)));
const bracketsStart = () => (rightFirst() ? 2 : 0);
// The youngest read + and − from the left, and are shown no brackets.
const showsBrackets = () => Draft.size() === 5 && !find(".bench[data-no-brackets]");

function written(word, open, close) {
  const words = Draft.places.slice(0, Draft.size()).map((die) => word(dice[die]));
  if (showsBrackets()) {
    words.splice(bracketsStart() + 3, 0, close);
    words.splice(bracketsStart(), 0, open);
  }
  return words.join(" ");
}

export function announceEquation() {
  const { laid, open, close, gap } = Announcer.words;
  const name = (die) => die?.getAttribute("aria-label") ?? gap;
  Announcer.say(`${laid} ${written(name, open, close)}`);
}

// Marks the dice that could go in the next gap. If a hint has picked some of them, only those.
function markDiceThatFit() {
  const gap = Draft.isComplete() ? -1 : Draft.places.indexOf(null);
  const fitting = dice.filter(
    (_, die) => gap >= 0 && !Draft.places.includes(die) && fits(die, gap),
  );
  const hinted = (mark) => fitting.filter((die) => die.classList.contains(mark));
  const marked = [hinted("first"), hinted("use")].find((some) => some.length) ?? fitting;
  for (const die of dice) die.classList.toggle("fits", marked.includes(die));
  find(".equation").classList.toggle("unfinished", gap >= 0);
}

export function draw({ sliding = true } = {}) {
  const focused = document.activeElement;
  const from = dice.map((die) => die.getBoundingClientRect());
  const places = findAll(".place");
  const wells = findAll(".well");
  dice.forEach((die, number) => {
    const home = places[Draft.places.indexOf(number)] ?? wells[number];
    if (die.parentNode !== home) home.append(die);
    die.style.translate = "";
    if (picked) die.setAttribute("aria-pressed", picked.has(number));
    else die.removeAttribute("aria-pressed");
  });
  const start = Draft.size() === 5 ? bracketsStart() : NaN;
  places.forEach((place, at) => {
    place.hidden = at >= Draft.size();
    place.classList.toggle("opens", showsBrackets() && at === start);
    place.classList.toggle("closes", showsBrackets() && at === start + 2);
  });
  find(".equation").classList.toggle("five", Draft.size() === 5);
  find("#brackets").hidden = !showsBrackets();
  // An equation with a gap is not sent, because the server could read it as a shorter one.
  find("[name=equation]").value = isComplete() ? written((die) => die.textContent, "(", ")") : "";
  find("[name=dice]").value = [...(picked ?? [])].join("");
  document.getElementById("felt").classList.toggle("picking", Boolean(picked));
  find("#roll-picked")?.setAttribute("aria-disabled", !picked?.size);
  if (Draft.rearranged) for (const stale of findAll("[data-about-equation]")) stale.remove();
  markDiceThatFit();
  Boxes.draw({
    faces: PLACES.map(faceAt),
    bracketsStart: start,
    leftOver: dice.filter((_, number) => !Draft.places.includes(number)),
    signValue: notation.signValue,
  });
  if (sliding) for (const [number, die] of dice.entries()) Motion.slide(die, from[number]);
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
  Draft.save();
}

function finishMoving(byPointer) {
  find("#typing").value = "";
  Wanted.forgetChosenBox();
  draw();
  announceEquation();
  Sounds.play("lay");
  if (byPointer && isComplete()) Keypad.startAnswering();
}

function takeBack(number) {
  const places = Draft.places.map((die) => (die === number ? null : die));
  const rest = places.filter((die) => die !== null);
  if (rest.length < 3) Draft.needsFive = false;
  // Taking a number and its sign out of five dice leaves an equation of three, which closes up.
  const closesUp = !Draft.needsFive && String(rest.map(isSign)) === "false,true,false";
  if (closesUp) Draft.rearrange(rest);
  else Draft.rearrange(places, Draft.keptOrder(places));
}

// Puts a die in a place. If another die is there, the two swap.
function put(number, place) {
  const places = Draft.places.map((die) => (die === number ? Draft.places[place] : die));
  places[place] = number;
  Draft.rearrange(places, Draft.keptOrder(places));
}

function tap(number, byPointer) {
  if (picked) {
    if (!picked.delete(number)) picked.add(number);
    return draw();
  }
  const free = PLACES.find((place) => Draft.places[place] === null && fits(number, place));
  if (Draft.places.includes(number)) takeBack(number);
  else if (free !== undefined) put(number, free);
  else {
    draw();
    return Motion.shake(dice[number]);
  }
  finishMoving(byPointer);
}

// Ends a drag. `place` is the place that the die was dropped on, or −1 for none.
export function drop(die, place, onBench) {
  const number = dice.indexOf(die);
  const isLaid = Draft.places.includes(number);
  if (place >= 0 && fits(number, place)) {
    put(number, place);
    finishMoving(true);
  } else if (onBench !== isLaid) tap(number, true);
  if (die.style.translate) draw();
}

function startPicking() {
  const coached = "coached" in document.getElementById("felt").dataset;
  const stays = (n) => (coached ? dice[n].classList.contains("keep") : Draft.places.includes(n));
  picked = new Set(PLACES.filter((number) => !stays(number)));
  draw();
  Announcer.say(find("#pick-prompt").textContent);
  find("#roll-picked").focus();
}

export function stopPicking() {
  picked = null;
  draw();
  find("#roll-again").focus();
}

// Lays these signs for the child. The numbers that they kept stay, if there is still room for them.
function laySigns([first, second = null]) {
  const [a, , b, , c] = Draft.places;
  Draft.lay([a, first, b, second, second === null ? null : c]);
  draw({ sliding: false });
}

// Lays the dice as the server has them: for a new hint, or for an answer from another device.
function follow(sent, isNewRoll) {
  const isNewHint = Boolean(sent.hint) && sent.hint !== Draft.hint;
  const isUnseenAnswer = !sent.hint && isNewRoll;
  if (!isNewHint && !isUnseenAnswer) return;
  Draft.lay(sent.places, sent.rightFirst);
  Draft.needsFive = sent.places.includes(null);
  Draft.hint = sent.hint ?? 0;
  if (sent.typed) Draft.typed = sent.typed;
  draw();
}

// Takes over a felt that the server has just sent, and lays the child's draft on it.
// Returns whether its dice are newly rolled.
export function attach(felt) {
  const { turn, roll, layout, notation: signs } = felt.dataset;
  dice = findAll(".tray .die");
  notation = find(".equation") && JSON.parse(signs);
  picked = null;
  if (!notation) Boxes.restoreOtherAnswer();
  if (roll === "0" || !dice.length) return false;
  if (Draft.turn !== turn) Draft.start(turn);
  const isNewRoll = Draft.roll !== roll;
  if (isNewRoll) {
    const rolled = PLACES.filter((n) => justRolled?.has(n) || faces()[n] !== Draft.faces[n]);
    Draft.roll = roll;
    Draft.afterRoll(faces(), rolled);
    for (const die of rolled) Motion.tumble(dice[die]);
    Sounds.play("roll");
  }
  justRolled = null;
  if (notation) {
    draw({ sliding: false });
    const sent = JSON.parse(layout);
    if (sent?.places) follow(sent, isNewRoll);
    else if (sent && isNewRoll) laySigns(sent.signs);
  }
  Draft.save();
  return isNewRoll;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("#felt button");
  if (!button || !notation) return;
  if (dice.includes(button)) tap(dice.indexOf(button), event.detail > 0);
  else if (button.id === "roll-again") startPicking();
  else if (button.id === "stop-picking") stopPicking();
  else if (button.id === "roll-picked" && !picked?.size) event.preventDefault();
  else if (button.id === "roll-picked") justRolled = new Set(picked);
  else if (button.id === "hint") Draft.hint = 0;
  else if (button.id === "brackets") {
    Draft.rearrange(Draft.places, !rightFirst());
    finishMoving(event.detail > 0);
  }
});

document.getElementById("move").addEventListener("htmx:beforeSend", () => {
  Draft.rearranged = false;
  Draft.save();
});

export const tapDie = (die) => tap(dice.indexOf(die), true);
export const isPicking = () => Boolean(picked);
export const canBeLaid = () => Boolean(notation) && !picked;
export const faces = () => dice.map((die) => die.textContent);
export const signSpelt = (text) => notation.spellings[text];
