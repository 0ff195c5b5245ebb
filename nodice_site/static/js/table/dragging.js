// Dragging a die to a place, or back. A tap does the same, so nobody has to drag.

import * as Dice from "./dice.js";

// A finger that moves less than this many pixels is tapping.
const WOBBLE = 10;
let drag = null;
let hasJustDropped = false;

function isOver(element, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= x && x <= right && top <= y && y <= bottom;
}

document.addEventListener("pointerdown", (event) => {
  hasJustDropped = false;
  const die = event.target.closest("#felt button.die");
  if (!die || !event.isPrimary || event.button || !Dice.canBeLaid()) return;
  drag = { die, pointer: event.pointerId, x: event.clientX, y: event.clientY, began: false };
});

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.pointer) return;
  const [across, down] = [event.clientX - drag.x, event.clientY - drag.y];
  drag.began ||= Math.hypot(across, down) > WOBBLE;
  if (!drag.began) return;
  drag.die.classList.add("dragged");
  drag.die.style.translate = `${across}px ${down}px`;
});

function letGo(event) {
  if (event.pointerId !== drag?.pointer) return;
  const { die, began } = drag;
  drag = null;
  if (!began || !die.isConnected) return;
  die.classList.remove("dragged");
  if (event.type === "pointercancel") return Dice.draw();
  hasJustDropped = true;
  // A die that never left its own spot was tapped by an unsteady finger.
  if (isOver(die.parentNode, event)) return Dice.tapDie(die);
  const places = [...document.querySelectorAll("#felt .place")];
  const place = places.findIndex((each) => !each.hidden && isOver(each, event));
  Dice.drop(die, place, isOver(document.querySelector("#felt .bench"), event));
}

document.addEventListener("pointerup", letGo);
document.addEventListener("pointercancel", letGo);

// A mouse clicks at the end of a drag, which would move the die once more.
window.addEventListener(
  "click",
  (event) => {
    if (hasJustDropped && event.detail > 0) event.stopPropagation();
    hasJustDropped = false;
  },
  true,
);
