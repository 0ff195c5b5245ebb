// Typing answers, with the number pad or a keyboard. The page needs a `.keypad`, a `#check` button,
// and a step for each `.answer` box (see wanted.js).

import * as Wanted from "../wanted.js";

const checkButton = () => document.getElementById("check");
const emptyBox = () => Wanted.boxes().find(Wanted.isEmpty);

// Moves the focus to the box that is wanted first. An old answer in it is selected, so that typing
// replaces it.
export function startAnswering() {
  Wanted.forgetChosenBox();
  const box = Wanted.boxForKeys();
  box?.focus({ preventScroll: true });
  box?.setSelectionRange(0, box.value.length);
}

function boxToTypeIn() {
  const box = Wanted.boxForKeys();
  // After a reload or a hint, typing starts afresh and does not add to the old answer.
  if (!Wanted.chosenBox()) box?.setSelectionRange(0, box.value.length);
  return box;
}

// Marks the box that the keys will fill, and labels Check as "Next" while it leads to another box.
export function refresh() {
  const takesKeys = Wanted.now()?.isDice ? null : Wanted.boxForKeys();
  for (const box of Wanted.boxes()) {
    box.classList.toggle("long", box.value.length > 4);
    box.classList.toggle("takes-keys", box === takesKeys);
  }
  const check = checkButton();
  if (!check?.dataset.nextLabel) return;
  check.dataset.label ??= check.textContent;
  const goesOn = emptyBox() && takesKeys?.value;
  const label = goesOn ? check.dataset.nextLabel : check.dataset.label;
  // Safari drops a click if the button's text is replaced while it is being pressed.
  if (check.textContent !== label) check.textContent = label;
}

// Shows the named extra keys, such as the minus sign, and hides the other extra ones.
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

// The pad must not take the focus from the box that it types in.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest(".keypad")) event.preventDefault();
});

// This listens in the capture phase, so that htmx sends nothing while a box is still empty.
document.addEventListener(
  "click",
  (event) => {
    const key = event.target.closest(".keypad button");
    if (key) return press(key, event.detail > 0);
    if (event.target.closest("#check") && emptyBox()) {
      event.preventDefault();
      event.stopPropagation();
      emptyBox().focus({ preventScroll: true });
    }
  },
  true,
);

for (const name of ["input", "focusin", "table-drawn"]) document.addEventListener(name, refresh);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Enter" && event.repeat) return event.preventDefault();
  if (key === "Enter" && target.matches(".answer")) {
    event.preventDefault();
    if (emptyBox()) emptyBox().focus();
    else target.form.requestSubmit(checkButton());
  } else if (/^\S$/.test(key) && !target.matches("input, textarea, select")) {
    boxToTypeIn()?.focus({ preventScroll: true });
  }
});
