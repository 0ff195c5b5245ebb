// Tells whether a click is the second of a double click or a double tap.
// An iPad reports every tap as a first click, so double taps are found by their time and place.
// The last tap is kept in storage, because the second one may land on the next page.

const WITHIN_MS = 400;
const WITHIN_PIXELS = 30;
let isSecondTap = false;

function notice({ pointerType, clientX: x, clientY: y }) {
  isSecondTap = false;
  if (pointerType !== "touch") return;
  try {
    const last = JSON.parse(sessionStorage.getItem("tap"));
    const at = Date.now();
    sessionStorage.setItem("tap", JSON.stringify({ x, y, at }));
    const isNear = last !== null && Math.hypot(x - last.x, y - last.y) < WITHIN_PIXELS;
    isSecondTap = isNear && Math.abs(at - last.at) < WITHIN_MS;
  } catch {
    // With storage switched off, only the browser's own count is known.
  }
}

window.addEventListener("pointerdown", notice, true);

export const isSecondClick = ({ detail }) => detail > 1 || (detail === 1 && isSecondTap);
