// Keeps live parts of a page fresh: <div id hx-get hx-trigger="live" data-live="2000">.
// Each poll asks the server to hold it until there is news. Where that fails, the part is polled
// every `data-live` milliseconds instead. Without that attribute, or at 0, it is left alone.

const LONGEST_HOLD_SECONDS = 50;
const SHORTEST_HOLD_SECONDS = 5;
const TIME_TO_ANSWER_MS = 10000;
const TRY_HOLDING_AGAIN_MS = 60000;
// The wait between a reply and the next poll, unless `data-live-rest` asks for longer.
const REST_MS = 50;

// Each live part's { element, xhr, timer }. The key is its ID, as a reply may replace the element.
const parts = new Map();
let holdSeconds = LONGEST_HOLD_SECONDS;
let holdAgainAt = 0;
let serverHolds = true;

const interval = (element) => Number(element?.dataset.live ?? 0);
// Polls are not held while the "No connection" banner shows, because only a reply takes it away.
const mayHold = () =>
  Date.now() >= holdAgainAt && !document.querySelector("[data-trouble=offline]:not([hidden])");
const pause = (element) =>
  serverHolds && mayHold() ? Number(element?.dataset.liveRest ?? REST_MS) : interval(element);

export function stop(id) {
  const part = parts.get(id);
  parts.delete(id);
  clearTimeout(part?.timer);
  part?.xhr?.abort();
}

// Drops a poll that is under way, and starts the next after a delay.
export function restart(id, delay = 0) {
  stop(id);
  // A browser has six connections to a site, so a hidden tab must not keep one.
  if (document.hidden) return;
  const part = { element: null, xhr: null, timer: setTimeout(() => ask(id, part), delay) };
  parts.set(id, part);
}

function ask(id, part) {
  part.element = document.getElementById(id);
  if (!interval(part.element)) return stop(id);
  htmx.trigger(part.element, "live");
  // The page's own script may have put the poll off.
  if (part.xhr || parts.get(id) !== part) return;
  restart(id, interval(part.element));
}

// Call this after changing a part's `data-live`, so that the next poll does not wait the old time.
export function hurry(id) {
  if (!parts.get(id)?.xhr) restart(id, pause(document.getElementById(id)));
}

export function startNewParts() {
  for (const [id, { element, xhr }] of [...parts]) {
    if (xhr && xhr.readyState !== XMLHttpRequest.DONE && !element.isConnected) stop(id);
  }
  for (const element of document.querySelectorAll("[data-live]")) {
    if (interval(element) && !parts.has(element.id)) restart(element.id, REST_MS);
  }
}

// Shortens the hold after a proxy has cut a poll short. Below the shortest, it stops holding for a
// minute.
function holdLess(lastedMs) {
  holdSeconds = Math.min(Math.floor(lastedMs / 2000), Math.floor(holdSeconds / 2));
  if (holdSeconds >= SHORTEST_HOLD_SECONDS) return;
  holdSeconds = LONGEST_HOLD_SECONDS;
  holdAgainAt = Date.now() + TRY_HOLDING_AGAIN_MS;
}

const isPoll = ({ elt, triggeringEvent }) => triggeringEvent?.type === "live" && parts.has(elt.id);
const wasCutShort = ({ status }) => [0, 408, 502, 504].includes(status) || status >= 520;

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!isPoll(detail) || !mayHold()) return;
  detail.headers.Prefer = `wait=${holdSeconds}`;
  detail.timeout = holdSeconds * 1000 + TIME_TO_ANSWER_MS;
});

document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig, xhr } }) => {
  const id = requestConfig.elt.id;
  const part = isPoll(requestConfig) && parts.get(id);
  if (!part) return;
  const sentAt = Date.now();
  // The page or htmx may have sent this poll early, so cancel the timer that would send another.
  clearTimeout(part.timer);
  Object.assign(part, { xhr, element: requestConfig.elt });
  xhr.addEventListener("loadend", () => {
    if (parts.get(id) !== part || part.xhr !== xhr) return;
    part.xhr = null;
    const element = document.getElementById(id);
    if (xhr.status === 286 || xhr.getResponseHeader("HX-Redirect")) return;
    if (requestConfig.headers.Prefer && wasCutShort(xhr)) {
      holdLess(Date.now() - sentAt);
      return restart(id, REST_MS);
    }
    serverHolds = xhr.status < 400 && Boolean(xhr.getResponseHeader("Preference-Applied"));
    restart(id, pause(element));
  });
});

// A held poll that was cut short shows no banner. If the connection is down, the next poll will.
for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  const hush = (event) => {
    const { requestConfig, xhr } = event.detail;
    if (requestConfig?.headers.Prefer && wasCutShort(xhr)) event.stopPropagation();
  };
  window.addEventListener(name, hush, true);
}

function restartAll() {
  for (const id of [...parts.keys()]) stop(id);
  startNewParts();
}

document.addEventListener("htmx:afterSettle", startNewParts);
document.addEventListener("visibilitychange", restartAll);
window.addEventListener("online", restartAll);
window.addEventListener("pageshow", startNewParts);
window.addEventListener("pagehide", () => [...parts.keys()].forEach(stop));
document.addEventListener("DOMContentLoaded", startNewParts);
