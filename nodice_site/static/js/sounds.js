// Short, quiet sounds, made with Web Audio. They are off until someone turns them on.

const VOLUME = 0.06;
// Each note is its pitch in hertz, then its start and its length in seconds.
const TUNES = {
  lay: [[330, 0, 0.06]],
  roll: [220, 300, 190, 260, 170].map((pitch, n) => [pitch, n * 0.07, 0.05]),
  right: [659, 880].map((pitch, n) => [pitch, n * 0.1, 0.2]),
  wrong: [[294, 0, 0.22]],
  win: [523, 659, 784, 1047].map((pitch, n) => [pitch, n * 0.12, 0.3]),
};
// Devices are shared, so the choice holds only for whoever made it.
const listener = document.querySelector("[data-drawn-for]")?.dataset.drawnFor ?? "visitor";
let audio = null;
let isOn = false;

try {
  isOn = localStorage.getItem("sounds") === listener;
} catch {
  // With storage switched off, sounds start off on each page.
}

function turn(on) {
  isOn = on;
  showSwitches();
  wake();
  play("right");
  try {
    if (on) localStorage.setItem("sounds", listener);
    else localStorage.removeItem("sounds");
  } catch {
    // The choice lasts as long as the page.
  }
}

function showSwitches() {
  for (const button of document.querySelectorAll("[data-sound-switch]")) {
    button.hidden = !window.AudioContext;
    button.setAttribute("aria-pressed", isOn);
  }
}

// A browser lets a page make sound only once it has been touched.
function wake() {
  if (!isOn) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

export function play(name) {
  if (!isOn || !audio) return;
  for (const [frequency, delay, length] of TUNES[name]) {
    const start = audio.currentTime + delay;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio, { gain: VOLUME });
    loudness.gain.setValueAtTime(VOLUME, start);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + length);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}

document.addEventListener(
  "click",
  ({ target }) => {
    if (target.closest("[data-sound-switch]")) turn(!isOn);
    else wake();
  },
  true,
);
document.addEventListener("keydown", wake, true);
document.addEventListener("htmx:load", ({ target }) => {
  const source = target.querySelector("[data-sound]:not([hidden])");
  if (source) play(source.dataset.sound);
});

showSwitches();
