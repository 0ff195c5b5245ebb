// Keeps an answer, or the robot's turn, on the screen when a child presses Check or Enter twice.

const SECOND_TAP_MS = 500;
let drawnAt = -SECOND_TAP_MS;

document.addEventListener("table-drawn", () => {
  drawnAt = performance.now();
});

document.addEventListener(
  "click",
  (event) => {
    const isSecondTap = performance.now() - drawnAt < SECOND_TAP_MS;
    if (isSecondTap && event.target.closest(":is(.missed, .led, .robots-turn) #roll"))
      event.preventDefault();
  },
  true,
);
