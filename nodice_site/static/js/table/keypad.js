// Typing answers, with the number pad or a keyboard. It needs only a page with a `.keypad`, one
// or more `.answer` boxes and a `#check` button.

const byId = (id) => document.getElementById(id);
const isShown = (box) => Boolean(box?.offsetParent);
let current = null;

// In the order that they are worked out. The brackets' box is drawn after the answer's.
function boxes() {
  const all = new Set([byId("first"), ...document.querySelectorAll(".answer")]);
  return [...all].filter(isShown);
}

const stillNeeded = () => boxes().find((box) => box.required && !box.value);

// The box that the table's message is about, or else the first that is empty.
export function nextBox() {
  const asked = byId(document.querySelector("[data-about]")?.dataset.about);
  return [asked, boxes().find((box) => !box.value), byId("value"), boxes()[0]].find(isShown);
}

function boxToTypeIn() {
  if (isShown(current)) return current;
  // After a reload, a hint or a pause, typing starts afresh and does not run on from an old answer.
  current = nextBox();
  current?.setSelectionRange(0, current.value.length);
  return current;
}

// Check reads "Next" while it would only go on to another box.
export function refresh() {
  for (const box of boxes()) box.classList.toggle("long", box.value.length > 4);
  const check = byId("check");
  if (!check?.dataset.nextLabel) return;
  check.dataset.label ??= check.textContent;
  const goesOn = stillNeeded() && boxes().some((box) => box.value);
  check.textContent = goesOn ? check.dataset.nextLabel : check.dataset.label;
}

// Show just these of the keys that only some answers need.
export function offer(keys) {
  for (const key of document.querySelectorAll(".keypad [data-extra]")) {
    key.hidden = !keys.includes(key.dataset.key);
  }
}

function press(key, byPointer) {
  const box = boxToTypeIn();
  if (!box) return;
  const kept = box.selectionEnd - box.selectionStart === box.value.length ? "" : box.value;
  const typed = "delete" in key.dataset ? kept.slice(0, -1) : kept + key.dataset.key;
  box.value = box.maxLength > 0 ? typed.slice(0, box.maxLength) : typed;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  if (byPointer) box.focus({ preventScroll: true });
  box.setSelectionRange(box.value.length, box.value.length);
}

function enter(box) {
  const following = boxes()[boxes().indexOf(box) + 1];
  // Nobody is asked to add dice to a negative or a fraction: the table says why it won't count.
  const isWhole = /^[\d\s]+$/.test(box.value);
  const goesOn = isWhole && following && !following.value;
  const next = stillNeeded() ?? (goesOn ? following : null);
  if (next) next.focus();
  else box.form.requestSubmit(byId("check"));
}

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".answer")) current = target;
});

// The pad must not take the focus from the box that it types in.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest(".keypad")) event.preventDefault();
});

// This captures, so that htmx never hears of a press that only goes on to another box.
document.addEventListener(
  "click",
  (event) => {
    const key = event.target.closest(".keypad button");
    if (key) return press(key, event.detail > 0);
    if (event.target.closest("#check") && stillNeeded()) {
      event.preventDefault();
      event.stopPropagation();
      stillNeeded().focus({ preventScroll: true });
    }
  },
  true,
);

document.addEventListener("input", refresh);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Enter" && event.repeat) return event.preventDefault();
  if (key === "Enter" && target.matches(".answer")) {
    event.preventDefault();
    enter(target);
  } else if (/^\S$/.test(key) && !target.matches("input, textarea, select")) {
    boxToTypeIn()?.focus({ preventScroll: true });
  }
});
