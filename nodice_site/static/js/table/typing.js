// Laying dice by typing the equation.

import * as Wanted from "../wanted.js";
import * as Dice from "./dice.js";
import { Draft } from "./draft.js";
import * as Keypad from "./keypad.js";

const byId = (id) => document.getElementById(id);

// Lays as much of the typed text as these dice can. Returns whether that was all of it.
function layTyped(text) {
  const plain = text.normalize("NFKC").replace(/(\d)[.,]0+(?!\d)/g, "$1");
  const places = [];
  let rightFirst = null;
  let shape = "";
  for (const token of plain.match(/\d+|\S/g) ?? []) {
    if ("()[]".includes(token)) {
      if ("([".includes(token)) rightFirst = places.length > 0;
      shape += "([".includes(token) ? "(" : ")";
      continue;
    }
    const sign = Dice.signSpelt(token);
    const wanted = sign ?? String(Number(token));
    const die = Dice.faces().findIndex((face, n) => face === wanted && !places.includes(n));
    if (die < 0 || Boolean(sign) !== (places.length % 2 === 1)) shape += "?";
    if (shape.includes("?")) break;
    places.push(die);
    shape += "d";
  }
  Draft.needsFive = false;
  Draft.rearrange(places, rightFirst);
  Wanted.forgetChosenBox();
  Dice.draw();
  return /^(ddd|ddddd|\(ddd\)(dd)?|dd\(ddd\)?)$/.test(shape);
}

function finishTyping() {
  const text = byId("typing").value;
  if (!text.trim() || layTyped(text)) {
    Dice.announceEquation();
    return Keypad.startAnswering();
  }
  // These dice can't lay it. Send the text as it is, so that the server says why.
  byId("move").elements.equation.value = text;
  byId("value").value = "";
  byId("move").requestSubmit(byId("check"));
}

document.addEventListener("input", ({ target }) => {
  if (target.id !== "typing") return;
  const finished = target.value.includes("=");
  target.value = target.value.replaceAll("=", "");
  if (finished) finishTyping();
  else layTyped(target.value);
});

// This listens in the capture phase, so that keys go to an unfinished equation and not to a box.
document.addEventListener(
  "keydown",
  (event) => {
    const { key, target } = event;
    const typing = byId("typing");
    if (!typing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (Dice.isPicking()) {
      if (key === "Escape") Dice.stopPicking();
    } else if (key === "Enter" && target === typing) {
      event.preventDefault();
      finishTyping();
    } else if (key === "Escape") {
      typing.value = "";
      layTyped("");
      typing.focus();
    } else if (/^\S$/.test(key) && !Dice.isComplete() && !target.matches("input")) {
      typing.focus({ preventScroll: true });
      event.stopPropagation();
    }
  },
  true,
);
