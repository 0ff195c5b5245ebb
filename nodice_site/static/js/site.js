// Starts what every page needs, and asks before a form marked `data-confirm` is sent.

import "./connection.js";
import "./double-taps.js";
import "./live.js";
import "./shared-device.js";

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});
