// The answer boxes. At the bench it shows the boxes that the laid dice call for, each beside its sum.
// It also keeps what is typed in any box through a pause or a reload.

import { Draft } from "./draft.js";
import * as Keypad from "./keypad.js";

const find = (selector) => document.querySelector(`#felt ${selector}`);
const findAll = (selector) => [...document.querySelectorAll(`#felt ${selector}`)];
const feltKey = () => document.getElementById("felt").dataset.key;

// Writes the second step of five dice, given the value of the brackets.
let secondStep = null;

function span(className, text) {
  return Object.assign(document.createElement("span"), { className, textContent: text });
}

// Draws a die that is left over. A sign shows the number that it counts as, with itself in a corner.
function counted(die, signValue) {
  if (!die.classList.contains("sign")) return span("face", die.textContent);
  const face = span("face sign", signValue);
  face.dataset.sign = die.textContent;
  return face;
}

export function draw({ faces, bracketsStart, leftOver, signValue }) {
  const hasTotal = Draft.isComplete() && Draft.size() === 3;
  const hasBrackets = Draft.isComplete() && Draft.size() === 5;
  const asksEachStep = "eachStep" in find(".bench").dataset;
  if (find("[data-about=first]") || Draft.typed.first) Draft.askedForFirst = true;
  const hasFirst = hasBrackets && (asksEachStep || Draft.askedForFirst);

  find(".first-step").hidden = !hasFirst;
  find(".total").hidden = !hasTotal;
  find("#first").required = hasFirst;
  find("#value").required = Draft.isComplete();
  const firstStep = faces.slice(bracketsStart, bracketsStart + 3).join(" ");
  find(".first-step .to-work-out").textContent = `${firstStep} =`;
  secondStep = (first) =>
    (bracketsStart ? [...faces.slice(0, 2), first] : [first, ...faces.slice(3)]).join(" ");
  const added = leftOver.flatMap((die) => [" + ", counted(die, signValue)]);
  find(".total .to-work-out").replaceChildren(span("so-far", ""), ...(hasTotal ? added : []), " =");
  // A child who lays 3 − 5 or 3 ÷ 5 needs these keys to answer rightly. They are offered for every
  // − and ÷, so that they give no answer away.
  Keypad.offer([faces.includes("−") && "−", faces.includes("÷") && "/"]);
  fill();
}

function fill() {
  for (const box of findAll(".answer")) {
    const typed = Draft.typed[box.id] ?? "";
    if (box.value !== typed) box.value = typed;
  }
  find(".so-far").textContent = Draft.typed.value || "?";
  find(".value .to-work-out").textContent = secondStep(Draft.typed.first || "?");

  // No total is asked for after a negative answer or a fraction: the server says why those don't
  // count. A class game gives no verdict before the reveal, so it asks for every box.
  const isWhole = !/[−/-]/.test(find("#value").value);
  find("#total").required = isWhole || "everyBox" in find(".bench").dataset;

  const sumIn = (label) => find(`${label} .to-work-out`).textContent;
  find("#first").dataset.question = sumIn(".first-step");
  find("#value").dataset.question = find("#first").required ? `${sumIn(".value")} =` : "";
  find("#total").dataset.question = sumIn(".total");
  Keypad.refresh();
}

function keepAtTheBench(box) {
  Draft.typed[box.id] = box.value;
  // The total was worked out from the old value, and the value from the old brackets.
  if (box.id === "value") delete Draft.typed.total;
  const asked = find("[data-about=first]");
  if (box.id === "first" && asked) {
    delete Draft.typed.value;
    delete asked.dataset.about;
  }
  fill();
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("#felt .answer")) return;
  if (find(".equation")) keepAtTheBench(target);
  else {
    const typed = Object.fromEntries(findAll(".answer").map((box) => [box.id, box.value]));
    Draft.otherAnswer = { feltKey: feltKey(), typed };
  }
  Draft.save();
});

// Puts back what was typed for a question that has no dice to lay, such as a quick fact.
export function restoreOtherAnswer() {
  if (Draft.otherAnswer?.feltKey !== feltKey()) return;
  for (const box of findAll(".answer")) box.value = Draft.otherAnswer.typed[box.id] ?? "";
}
