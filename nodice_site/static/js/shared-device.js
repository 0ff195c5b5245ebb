// Keeps a page that was drawn for one person from the next one at the same device.

const who = document.querySelector("[data-drawn-for]")?.dataset;
const isSignedIn = who && who.drawnFor !== "visitor";

// The server refuses a move or a poll from a page that was drawn for someone else.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (who) detail.headers["X-Drawn-For"] = who.drawnFor;
});

// A part can't bring another language or other supports, so the whole page is drawn again.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const supports = detail.xhr.getResponseHeader("X-Supports");
  if (who && supports && supports !== who.supports) location.reload();
});

// Each new page tells the other tabs who is here, and a tab of the last person's leaves.
const leaveIfReplaced = () => {
  const here = isSignedIn && localStorage.getItem("here");
  if (!here || here === who.drawnFor) return;
  document.body.hidden = true;
  location.replace(`${who.signIn}?next=${encodeURIComponent(location.pathname + location.search)}`);
};
try {
  if (who) localStorage.setItem("here", who.drawnFor);
  window.addEventListener("storage", leaveIfReplaced);
  document.addEventListener("visibilitychange", () => document.hidden || leaveIfReplaced());
} catch {
  // With storage switched off, an old tab leaves at its next request instead.
}

// Some browsers keep even no-store pages for Back. Those are put away blank, and fetched anew.
window.addEventListener("pagehide", ({ persisted }) => {
  if (persisted) document.body.hidden = true;
});
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});
