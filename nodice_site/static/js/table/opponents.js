// Tells the server that the player is still there, and lets a tap on the felt hurry a robot.

import * as Live from "../live.js";

// This is much shorter than the wait before a player is warned that they may be skipped.
const BETWEEN_REPORTS_MS = 15000;
const BETWEEN_ANSWERS_TO_A_WARNING_MS = 1000;
const form = document.getElementById("move");
const presence = () => document.getElementById("presence").dataset;
const isAsked = () => ["warned", "skipped"].includes(presence().presence);
let reportedAt = Number.NEGATIVE_INFINITY;

async function report() {
  const wasAsked = isAsked();
  const gap = wasAsked ? BETWEEN_ANSWERS_TO_A_WARNING_MS : BETWEEN_REPORTS_MS;
  if (!presence().presence || Date.now() - reportedAt < gap) return;
  reportedAt = Date.now();
  const headers = { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value };
  const answer = await fetch(presence().url, { method: "POST", headers }).catch(() => null);
  if (answer?.status !== 204) reportedAt = Number.NEGATIVE_INFINITY;
  else if (wasAsked) Live.restart("poll");
}

// A screen reader sends a click with no pointer.
for (const name of ["pointerdown", "keydown", "click"]) {
  document.addEventListener(name, report, true);
}
// A skipped player who opens the page has come back.
if (isAsked()) report();

form.addEventListener("click", ({ target, detail }) => {
  if (detail === 1 && !target.closest("a, button")) document.getElementById("hurry")?.click();
});
