// Shows a banner when a request fails, and takes it away when the connection is back.

function showTrouble(kind) {
  for (const banner of document.querySelectorAll("[data-trouble]")) {
    banner.hidden = banner.dataset.trouble !== kind;
  }
}

document.addEventListener("htmx:sendError", () => showTrouble("offline"));
document.addEventListener("htmx:timeout", () => showTrouble("offline"));
document.addEventListener("htmx:responseError", () => showTrouble("busy"));

// A web filter or a Wi-Fi sign-in page may answer in our place, and call it a success.
function isSomeoneElses({ xhr, requestConfig }) {
  const text = xhr.responseText;
  const sendsElsewhere = /^hx-(redirect|refresh):/im.test(xhr.getAllResponseHeaders());
  if (sendsElsewhere || text.includes('name="htmx-config"')) return false;
  if (requestConfig.elt.id === "move") return !text.includes('id="felt"');
  return /<(!doctype|html|body)\b/i.test(text);
}

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr, requestConfig } = event.detail;
  if (xhr.status >= 400) return;
  if (isSomeoneElses(event.detail)) {
    event.preventDefault();
    return showTrouble(requestConfig.verb === "get" ? "offline" : "blocked");
  }
  // A poll with no news clears "No connection", but leaves a banner about a move that failed.
  const turnedAway = document.querySelector("[data-trouble]:not([hidden], [data-trouble=offline])");
  if (!(turnedAway && xhr.status === 204)) showTrouble(null);
});
window.addEventListener("offline", () => showTrouble("offline"));
window.addEventListener("online", () => showTrouble(null));
