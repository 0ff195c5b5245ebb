// The pages between a platform and the game. They may be in the platform's frame.

const isFramed = window.top !== window.self;
const enter = document.querySelector("#enter");

function showOpened() {
  document.querySelector("[data-before-opening]").hidden = true;
  document.querySelector("[data-after-opening]").hidden = false;
}

if (enter && isFramed) {
  // Safari gives a frame no cookies, so the game gets a window of its own.
  enter.elements.framed.value = "yes";
  enter.target = `nodice-${Date.now()}`;
  // A ticket works once, so the button goes when it has been pressed.
  enter.addEventListener("submit", () => setTimeout(showOpened));
  if ("atOnce" in enter.dataset && window.open("", enter.target)) enter.requestSubmit();
} else if (enter) {
  enter.submit();
  document.querySelector("[data-before-opening]").hidden = true;
}

for (const form of document.querySelectorAll("[data-send-after]")) {
  setTimeout(() => form.submit(), Number(form.dataset.sendAfter));
}
