// Keeps a check's latest reply on the device, and sends it until the server has it.

const GIVE_UP_AFTER_MS = 20000;
const TRY_AGAIN_MS = 2000;

const form = document.getElementById("check");
// It names the child and the game, so the next child at this device never sends it.
const KEY = `check ${form.elements.drawn_for.value} ${form.dataset.url}`;
const never = new Promise(() => {});

// With storage switched off nothing is kept, and after a reload the server asks another question.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export const keep = (reply) => stored((storage) => storage.setItem(KEY, JSON.stringify(reply)));
export const kept = () => stored((storage) => JSON.parse(storage.getItem(KEY)));
export const forget = () => stored((storage) => storage.removeItem(KEY));

function leaveFor(address) {
  location.assign(address);
  return never;
}

// Returns the server's answer, or null if it did not get through.
async function post(reply, wantsNext) {
  const body = new URLSearchParams(reply ?? {});
  for (const name of ["csrfmiddlewaretoken", "drawn_for"])
    body.set(name, form.elements[name].value);
  if (wantsNext) body.set("next", "");
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), GIVE_UP_AFTER_MS);
  try {
    // With this header, a sign-in that has ended is answered with the address to go to.
    const options = { method: "POST", body, headers: { "HX-Request": "true" } };
    const response = await fetch(form.dataset.url, { ...options, signal: request.signal });
    const elsewhere = response.status === 404 ? "/" : response.headers.get("HX-Redirect");
    if (elsewhere) return leaveFor(elsewhere);
    // The server can't read the reply, so sending it again would hold the check up for ever.
    if (response.status === 400 && (await response.json()).errors) return post(null, wantsNext);
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// Returns the next question, if one is wanted. It calls `onWait` whenever it has to try again,
// which it also does while the class is paused. Once the check is over, it loads the page afresh.
export async function send(reply, wantsNext, onWait) {
  for (;;) {
    const answer = await post(reply, wantsNext);
    if (answer?.status) {
      if (reply) forget();
      if (answer.status === "finished" || (answer.status === "stopped" && wantsNext)) {
        location.reload();
        return never;
      }
      if (answer.question || !wantsNext) return answer.question;
    }
    onWait();
    await new Promise((resolve) => setTimeout(resolve, TRY_AGAIN_MS));
  }
}
