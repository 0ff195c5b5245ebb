// A hand that points a new child through their first turn. Where there is a choice it goes from
// one thing to the next, as it must not choose for them.

import * as Dice from "./dice.js";
import * as Keypad from "./keypad.js";

const LINGER_MS = 1300;
const { picture } = document.querySelector("script[data-picture]").dataset;
const all = (selector) =>
  [...document.querySelectorAll(`#felt ${selector}`)].filter((each) => each.offsetParent);
let hand = null;
let beat = 0;

function diceToLay() {
  const [place] = all(".equation .place:not(:has(.die))");
  const wanted = place?.matches(".sign") ? ".sign" : ":not(.sign)";
  const hasAnEquation = all(".die.sign").length > 0 && all(".die:not(.sign)").length > 1;
  const dice = hasAnEquation ? all(`.tray .die${wanted}`) : [];
  return dice.length ? dice : all(":is(#roll-again, #no-equation)");
}

function targets() {
  if (!document.querySelector("[data-guided]")) return [];
  if (Dice.isPicking()) return [...all(".tray .die").slice(0, 1), ...all("#roll-picked")];
  if (all("#roll").length) return all("#roll");
  if (Dice.canBeLaid() && !Dice.isComplete()) return diceToLay();
  const box = Keypad.nextBox();
  if (box && !box.value) return [box, ...[1, 5, 9].flatMap((key) => all(`[data-key="${key}"]`))];
  return [...all("#check"), ...all("#roll-again")];
}

function point() {
  const found = targets();
  const target = found[beat % found.length];
  if (hand) hand.hidden = !target;
  if (!target) return;
  hand ??= document.body.appendChild(
    Object.assign(new Image(), { src: picture, alt: "", className: "pointing-hand" }),
  );
  const { left, top, width, height } = target.getBoundingClientRect();
  hand.style.left = `${left + width / 2}px`;
  hand.style.top = `${top + height * 0.7}px`;
  hand.dataset.at = target.id;
}

for (const change of ["click", "input", "htmx:afterRequest"]) {
  document.addEventListener(change, () => {
    beat = 0;
    // Once the other scripts have moved the dice.
    setTimeout(point);
  });
}
setInterval(() => {
  beat += 1;
  point();
}, LINGER_MS);
setTimeout(point);
