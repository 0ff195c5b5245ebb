// Chooses one of the device's voices, and speaks with it.
// It sends a "speaking" event on the document when the voice starts, and again when it stops.

const RATE = 0.9;
// Lines that are asked for this close together come from one tap, so they are all said.
const ONE_MOMENT_MS = 150;
// Apple's joke voices and robotic ones, which its devices list first.
const NOVELTY = /^com\.apple\.(speech\.synthesis\.voice|eloquence)\./;

const speech = window.speechSynthesis;
let voice = null;
let waiting = [];
let askedAt = 0;
let hasEverSpoken = false;

// Android writes en_GB where others write en-GB.
const languageOf = ({ lang }) => lang.replaceAll("_", "-");

function merit(candidate) {
  const isSerious = !NOVELTY.test(candidate.voiceURI);
  const isFromHere = languageOf(candidate) === navigator.language;
  return 4 * isSerious + 2 * Boolean(candidate.default) + isFromHere;
}

// Only voices that claim to be on the device are used. Android claims that of all its voices.
function chooseVoice() {
  const [language] = document.documentElement.lang.split("-");
  const usable = (speech?.getVoices() ?? []).filter(
    (each) => each.localService && languageOf(each).toLowerCase().split("-")[0] === language,
  );
  [voice] = usable.sort((one, other) => merit(other) - merit(one));
}

// Calls `listener` now, and whenever the device's voices change, with whether there is one to use.
export function watchForAVoice(listener) {
  const look = () => {
    chooseVoice();
    listener(Boolean(voice));
  };
  if (speech) speech.onvoiceschanged = look;
  look();
}

function report(isSpeakingNow) {
  document.dispatchEvent(new CustomEvent("speaking", { detail: isSpeakingNow }));
}

function speak(line) {
  const utterance = new SpeechSynthesisUtterance(line);
  const onstart = () => {
    hasEverSpoken = true;
    if (waiting.includes(utterance)) report(true);
  };
  const onend = () => {
    waiting = waiting.filter((each) => each !== utterance);
    if (!waiting.length) report(false);
  };
  Object.assign(utterance, { voice, lang: languageOf(voice), rate: RATE });
  waiting.push(Object.assign(utterance, { onstart, onend, onerror: onend }));
  speech.speak(utterance);
}

// Says the lines, in place of whatever was being said.
export function say(lines) {
  if (!voice) return;
  if (Date.now() - askedAt > ONE_MOMENT_MS) stop();
  askedAt = Date.now();
  for (const line of lines) speak(line);
}

export function stop() {
  waiting = [];
  speech?.cancel();
  report(false);
}

export const isSpeaking = () => speech.speaking;
export const hasSpoken = () => hasEverSpoken;
