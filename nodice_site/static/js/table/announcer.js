// Tells a screen reader what has happened. speech.js says the same to a child who is read to.

const region = document.getElementById("announcer");
export const words = region.dataset;

// `parts` are the elements and strings that the text was made from.
export const say = (text, parts = [text]) => {
  region.textContent = text;
  document.dispatchEvent(new CustomEvent("announced", { detail: parts }));
};
