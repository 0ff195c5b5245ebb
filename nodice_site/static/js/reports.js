// Reports: menus that close when left, and replaying a turn one step at a time.
"use strict";

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (menu !== except) menu.open = false;
  }
}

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
  closeMenus(target.closest(".menu"));
  const button = target.closest("[data-replay]");
  if (button) replayStep(button);
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  document.querySelector(".menu[open] > summary")?.focus();
  closeMenus(null);
});
