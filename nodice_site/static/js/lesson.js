// The teacher's lesson pages: forms follow their choices, and live pages change in place.

// Of a year's weeks, only those that a repeating session reaches are shown.
function showWeeks() {
  const fields = document.querySelector("[name=weeks]")?.form.elements;
  if (!fields) return;
  const weekBefore = Date.parse(fields.first_day.value) - 7 * 24 * 60 * 60 * 1000;
  for (const week of fields.weeks) {
    const monday = Date.parse(week.value);
    week.closest("div").hidden = monday <= weekBefore || monday > Date.parse(fields.last_day.value);
  }
}
document.addEventListener("input", showWeeks);
window.addEventListener("pageshow", showWeeks);

// Clears the worksheet as soon as a choice changes, so that the old one is never printed.
document.addEventListener("input", ({ target }) => {
  if (!target.form?.dataset.empties) return;
  document.getElementById(target.form.dataset.empties).replaceChildren();
  for (const errors of target.form.querySelectorAll(".errorlist")) errors.remove();
  // The address follows the choices, so that a reload or a bookmark gives the same sheet.
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(target.form))}`);
});

// Makes `shown` match `fresh` by changing only what differs, which keeps the focus and open folds.
function patch(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  const alike =
    shown.nodeType === Node.ELEMENT_NODE &&
    shown.nodeName === fresh.nodeName &&
    shown.id === fresh.id &&
    shown.childNodes.length === fresh.childNodes.length;
  if (!alike && !(shown.id && shown.id === fresh.id) && shown.role !== "status") {
    shown.replaceWith(fresh);
    return;
  }
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (fresh.hasAttribute(name)) shown.setAttribute(name, fresh.getAttribute(name));
    else if (name !== "open") shown.removeAttribute(name);
  }
  const children = [...fresh.childNodes];
  if (alike) {
    for (const [place, child] of [...shown.childNodes].entries()) patch(child, children[place]);
  } else {
    shown.replaceChildren(...children);
  }
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || !detail.target.matches("[data-patched]")) return;
  detail.shouldSwap = false;
  const page = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  const fresh = page.getElementById(detail.target.id);
  if (!fresh) return;
  const focused = document.activeElement;
  patch(detail.target, fresh);
  // A child joining the class rebuilds the tiles.
  if (!focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
});
