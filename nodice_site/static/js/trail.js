// Times each quick fact, from when it is drawn until it is answered. No clock is ever shown.

// A fact that came with the page may have been seen before a reload, so it has no time.
let timed = null;
// A second tap or Enter that was meant for Check must not dismiss the picture of a miss.
const SECOND_TAP_MS = 500;
let drawnAt = -SECOND_TAP_MS;

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.requestConfig.swapsTable) return;
  drawnAt = performance.now();
  const box = document.querySelector("[name=took_ms]");
  timed = box && { box, since: performance.now() };
});

document.addEventListener(
  "click",
  (event) => {
    const isSecondTap = performance.now() - drawnAt < SECOND_TAP_MS;
    if (isSecondTap && event.target.closest(".missed #roll")) event.preventDefault();
  },
  true,
);

// An answer that is sent again keeps its first time.
document.addEventListener(
  "submit",
  () => {
    if (timed && !timed.box.value) timed.box.value = Math.round(performance.now() - timed.since);
  },
  true,
);
