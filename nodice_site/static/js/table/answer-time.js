// Times an answer, for any question whose form has a `took_ms` field. No clock is ever shown.
//
// The time runs while the question is on the screen, except while the voice is speaking or the page
// is hidden. A pause takes the question off the screen, so it stops the time too.

const field = () => document.querySelector("#felt [name=took_ms]");
const felt = () => document.getElementById("felt");

// The felt's key when it last showed a question, and the time spent on that question.
let question = null;
let spentMs = 0;
let runningSince = null;
let isSpeaking = false;
// A question that was open when the page loaded may have been seen before, so it gets no time.
let isTimed = true;
let nextWasAlreadyOpen = Boolean(field()) || felt().matches(".paused");

function update() {
  const now = performance.now();
  if (runningSince !== null) spentMs += now - runningSince;
  if (field() && felt().dataset.key !== question) {
    [question, spentMs, isTimed] = [felt().dataset.key, 0, !nextWasAlreadyOpen];
  }
  if (!felt().matches(".paused")) nextWasAlreadyOpen = false;
  runningSince = field() && !isSpeaking && !document.hidden ? now : null;
}

document.addEventListener("table-drawn", update);
document.addEventListener("visibilitychange", update);
document.addEventListener("speaking", ({ detail }) => {
  isSpeaking = detail;
  update();
});

// An answer that is sent again, after a lost connection, keeps its first time.
function fillIn() {
  update();
  if (isTimed && field()?.value === "") field().value = Math.round(spentMs);
}
document.addEventListener("submit", fillIn, true);

update();
