// Says what the page wants the child to do next. The hand, the voice and the keypad all ask here.
//
// A template declares its steps, in the order that they are to be done:
//
//   <p data-wants="#value" hidden>Type the answer.</p>   A CSS selector, and what the voice says.
//   <button data-next>Roll the dice</button>             Short for a step that wants this button.
//
// The step that is wanted is the first with something to do: its selector finds something that is
// shown, and if that is an `.answer` box, the box still needs an answer. `data-when` marks a step
// that is outside this order: "between-boxes" for moving on from a box, "stuck" for help, and
// "impatient" for a button that Enter presses but that nobody is led to.

// The ID of the box that the child is typing in. An ID outlives a pause, which redraws the box.
let chosenId = null;
const typedIn = new WeakSet();

const isShown = (element) => Boolean(element?.offsetParent);
const all = (selector) => [...document.querySelectorAll(selector)];

function readStep(element) {
  const { wants } = element.dataset;
  const targets = (wants ? all(wants) : [element]).filter(isShown);
  const box = targets.find((target) => target.matches(".answer"));
  return { element, targets, box, isDice: targets.some((target) => target.matches(".die")) };
}

const stepsMatching = (selector) =>
  all(selector)
    .map(readStep)
    .filter(({ targets }) => targets.length);
const stepsInOrder = () => stepsMatching(":is([data-wants], [data-next]):not([data-when])");

// A message names a box with `data-about` when the answer in it was wrong.
const wasMissed = (box) =>
  document.querySelector("[data-about]")?.dataset.about === box.id && !typedIn.has(box);
export const isEmpty = (box) => box.required && !box.value;
const needsAnswer = (box) => isEmpty(box) || wasMissed(box);

// Returns the step as { element, targets, box, isDice }, or undefined if nothing is wanted.
export function now() {
  const toDo = stepsInOrder().filter(({ box }) => !box || needsAnswer(box));
  const chosen = chosenBox();
  if (!toDo[0]?.box || !chosen) return toDo[0];
  // Only the child knows whether a 1 is the start of 12, so the next box waits until they move on.
  const [moveOn] = stepsMatching("[data-when=between-boxes]");
  return toDo.find(({ box }) => box === chosen) ?? moveOn ?? toDo[0];
}

export const whenStuck = () => stepsMatching("[data-when=stuck]")[0];

// The answer boxes that are shown, in the order that they are filled in.
export const boxes = () => stepsInOrder().flatMap(({ box }) => box ?? []);
export const chosenBox = () => boxes().find((box) => box.id === chosenId);
// The box that the next key would type in.
export const boxForKeys = () => chosenBox() ?? boxes().find(needsAnswer) ?? boxes()[0];

export function forgetChosenBox() {
  chosenId = null;
}

function noticeBox({ type, target }) {
  if (!target.matches(".answer")) return;
  chosenId = target.id;
  if (type === "input") typedIn.add(target);
}

document.addEventListener("focusin", noticeBox, true);
document.addEventListener("input", noticeBox, true);
