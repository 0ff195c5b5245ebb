// The bench's answer boxes: which of them the laid dice call for, and the working beside each.

import * as Announcer from "./announcer.js";
import { Draft } from "./draft.js";
import * as Keypad from "./keypad.js";

const find = (selector) => document.querySelector(`#felt ${selector}`);
const findAll = (selector) => [...document.querySelectorAll(`#felt ${selector}`)];

let secondStep = null;

function span(className, text) {
  return Object.assign(document.createElement("span"), { className, textContent: text });
}

// A sign that is left over is drawn as what it counts, with the sign in its corner.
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
  find("#first").required = hasFirst && asksEachStep;
  find("#total").required = hasTotal && "everyBox" in find(".bench").dataset;
  find("#value").required = hasFirst || find("#total").required;
  const firstStep = faces.slice(bracketsStart, bracketsStart + 3).join(" ");
  find(".first-step .to-work-out").textContent = `${firstStep} =`;
  secondStep = (first) =>
    (bracketsStart ? [...faces.slice(0, 2), first] : [first, ...faces.slice(3)]).join(" ");
  const added = leftOver.flatMap((die) => [" + ", counted(die, signValue)]);
  find(".total .to-work-out").replaceChildren(span("so-far", ""), ...(hasTotal ? added : []), " =");
  // Only taking away can go below 0, and only dividing can make a fraction. Such a play
  // may not count, but without its key a child could only give a wrong answer. The signs alone
  // decide, so the keys give no answer away.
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
  showTip();
  Keypad.refresh();
}

function showTip() {
  const waiting = ["first", "value", "total"].find(
    (id) => !find(`#${id}`).closest("label").hidden && !Draft.typed[id],
  );
  let step = Draft.isComplete() ? (waiting ?? "check") : "lay";
  if (find(".talk > [data-say]:not(.tip)")) step = null;
  // The laid equation is being read out as these two appear.
  const isSpoken = !["first", "value"].includes(step);
  for (const tip of findAll("[data-tip]")) {
    if (tip.hidden && tip.dataset.tip === step && isSpoken) Announcer.say(tip.textContent);
    tip.hidden = tip.dataset.tip !== step;
  }
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("#felt .answer") || !find(".equation")) return;
  Draft.typed[target.id] = target.value;
  // An answer that was built on another value would only be one more wrong answer.
  if (target.id === "value") delete Draft.typed.total;
  const asked = find("[data-about=first]");
  if (target.id === "first" && asked) {
    delete Draft.typed.value;
    delete asked.dataset.about;
  }
  fill();
  Draft.save();
});
