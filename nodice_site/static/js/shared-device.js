// Stops the next person at a shared device from seeing or using the last person's page.

const who = document.querySelector("[data-drawn-for]")?.dataset;
const isSignedIn = who && who.drawnFor !== "visitor";

// The server refuses a move or a poll from a page that was drawn for someone else.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (who) detail.headers["X-Drawn-For"] = who.drawnFor;
});

// Reloads when the child's language or supports have changed, as those affect the whole page.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const supports = detail.xhr.getResponseHeader("X-Supports");
  if (who && supports && supports !== who.supports) location.reload();
});

// Each page stores who is signed in. A tab that was drawn for someone else then goes to sign-in.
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

// Some browsers keep even no-store pages for Back. Blank those, and reload them on return.
window.addEventListener("pagehide", ({ persisted }) => {
  if (persisted) document.body.hidden = true;
});
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});
