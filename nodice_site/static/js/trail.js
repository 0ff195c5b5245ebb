// Keeps the picture of a miss on the screen when a child taps Check, or presses Enter, twice.

const SECOND_TAP_MS = 500;
let drawnAt = -SECOND_TAP_MS;

document.addEventListener("table-drawn", () => {
  drawnAt = performance.now();
});

document.addEventListener(
  "click",
  (event) => {
    const isSecondTap = performance.now() - drawnAt < SECOND_TAP_MS;
    if (isSecondTap && event.target.closest(".missed #roll")) event.preventDefault();
  },
  true,
);
