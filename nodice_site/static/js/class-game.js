// Runs the class game's timer, takes a presenter's clicker, and notices an answer that was lost.

import { isSecondClick } from "./double-taps.js";

// The page only shows the time. The server decides when it is up.
const endsAt = new WeakMap();

setInterval(() => {
  for (const timer of document.querySelectorAll("[data-seconds]")) {
    if (!endsAt.has(timer)) endsAt.set(timer, Date.now() + timer.dataset.seconds * 1000);
    timer.textContent = Math.max(0, Math.round((endsAt.get(timer) - Date.now()) / 1000));
  }
}, 250);

document.addEventListener("keydown", ({ key, repeat }) => {
  const goesOn = ["PageDown", "ArrowRight"].includes(key) && !repeat;
  if (goesOn) document.querySelector(".big-screen #next")?.click();
});

// Polls name a hand whose answer got no reply, so that the child is told if it never arrived.
let unheard = null;
const handShown = () => document.querySelector("#move [name=hand]")?.value;
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id === "move") unheard = handShown();
  else if (unheard) detail.parameters.unheard = unheard;
});
document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, xhr } }) => {
  const isSettled = requestConfig.verb === "post" || handShown() !== unheard;
  if (xhr.status === 200 && isSettled) unheard = null;
});

// The second click of a double click could land on the next page's button, and skip a step.
document.addEventListener("click", (event) => {
  if (isSecondClick(event) && event.target.closest("#lead #next")) event.preventDefault();
});
