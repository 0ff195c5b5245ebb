// Moves the dice of a puzzle. It judges nothing: the server does.

import * as Sounds from "./sounds.js";
import * as Announcer from "./table/announcer.js";
import * as Motion from "./table/motion.js";

const find = (selector) => document.querySelector(`.puzzle ${selector}`);
const findAll = (selector) => [...document.querySelectorAll(`.puzzle ${selector}`)];
const isSign = (element) => element.classList.contains("sign");
const isEmpty = (place) => !place.querySelector(".die");

// The hidden die shows the face that is picked, so that the child sees the hand that it makes.
function tryOn(face) {
  const die = find(".face-down");
  die.textContent = face;
  die.classList.toggle("long", face.length > 2);
  Sounds.play("lay");
}

// Returns the laid way with its brackets, in whichever words `word` gives for a die.
function written(word, open, close) {
  const parts = findAll(".way .place").flatMap((place) => [
    place.matches(".opens") ? open : "",
    word(place.querySelector(".die")),
    place.matches(".closes") ? close : "",
  ]);
  return parts.filter(Boolean).join(" ");
}

function noteTheWay() {
  const isWhole = !findAll(".way .place").some(isEmpty);
  find("[name=way]").value = isWhole ? written((die) => die.textContent, "(", ")") : "";
  // A way that is laid but not yet checked must not be thrown away as a miss.
  find("#that-is-all").disabled = isWhole;
  const { laid, open, close, gap } = Announcer.words;
  Announcer.say(`${laid} ${written((die) => die?.getAttribute("aria-label") ?? gap, open, close)}`);
  Sounds.play("lay");
}

// A die goes to the first empty place of its shape or, if it is laid, back to the tray.
function move(die) {
  const from = die.getBoundingClientRect();
  const homes = die.closest(".way")
    ? findAll(".to-lay .well")
    : findAll(".way .place").filter((place) => isSign(place) === isSign(die));
  homes.find(isEmpty).append(die);
  die.focus({ preventScroll: true });
  Motion.slide(die, from);
  noteTheWay();
}

function moveBrackets() {
  const places = findAll(".way .place");
  const start = places[0].matches(".opens") ? 2 : 0;
  places.forEach((place, at) => {
    place.classList.toggle("opens", at === start);
    place.classList.toggle("closes", at === start + 2);
  });
  noteTheWay();
}

document.addEventListener("change", ({ target }) => {
  if (target.matches(".its-faces input")) tryOn(target.value);
  if (target.matches(".to-roll input")) Sounds.play("lay");
});

document.addEventListener("click", ({ target }) => {
  const die = target.closest(".laying .die");
  if (die) move(die);
  if (target.closest("#move-brackets")) moveBrackets();
});

document.addEventListener("table-drawn", () => {
  for (const die of findAll(".turned-over .die")) Motion.tumble(die);
});
