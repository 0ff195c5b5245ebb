// Reports: replaying a turn one step at a time.

function replayStep(button) {
  const steps = [...button.closest("section").querySelectorAll(".replay > li, [data-ending]")];
  if (!steps.some((step) => step.classList.contains("to-come"))) {
    for (const step of steps) step.classList.add("to-come");
  }
  const [next, ...later] = steps.filter((step) => step.classList.contains("to-come"));
  next.classList.remove("to-come");
  button.textContent = later.length ? button.dataset.next : button.dataset.again;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-replay]");
  if (button) replayStep(button);
});
