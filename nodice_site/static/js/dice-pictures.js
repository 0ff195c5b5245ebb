// Dots or ten-frames under the number on each die, for a child who has that support.

const inFrames = document.documentElement.dataset.dicePictures === "frames";
const MOST = 20;
const ACROSS = 5;
const CELL = 10;
const TO_WORK_WITH = ".die, .asked .face, .checking .face";

function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function picture(count) {
  const places = inFrames ? Math.max(Math.ceil(count / 10), 1) * 10 : count;
  const rows = Math.max(Math.ceil(places / ACROSS), 2);
  // A gap keeps the two tens apart.
  const top = (place) => Math.floor(place / ACROSS) * CELL + (place >= 10 ? 3 : 0);
  const svg = shape("svg", {
    viewBox: `-1 -1 ${ACROSS * CELL + 2} ${top((rows - 1) * ACROSS) + CELL + 2}`,
    "aria-hidden": "true",
  });
  for (let place = 0; place < places; place += 1) {
    const [x, y] = [(place % ACROSS) * CELL, top(place)];
    if (inFrames) svg.append(shape("rect", { x, y, width: CELL, height: CELL }));
    if (place < count) svg.append(shape("circle", { cx: x + CELL / 2, cy: y + CELL / 2, r: 3.8 }));
  }
  return svg;
}

function draw() {
  for (const die of document.querySelectorAll(`#felt :is(${TO_WORK_WITH}):not(.pictured)`)) {
    const count = Number(die.textContent);
    if (!(count <= MOST)) continue;
    die.classList.add("pictured");
    die.append(picture(count));
  }
}

document.addEventListener("htmx:afterRequest", draw);
draw();
