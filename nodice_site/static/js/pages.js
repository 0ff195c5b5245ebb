// Runs menus, print buttons and small helps in forms. Every page loads it, except the table.

// A menu is a <details>, so it works with no script. This closes it when it is left.
function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (menu !== except) menu.open = false;
  }
}
document.addEventListener("click", ({ target }) => closeMenus(target.closest(".menu")));
document.addEventListener("keyup", ({ key, target }) => {
  if (key === "Tab") closeMenus(target.closest(".menu"));
});
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  document.querySelector(".menu[open] > summary")?.focus();
  closeMenus(null);
});

// Opens the folds around an invalid field, or the browser would refuse the form and not say why.
// The event does not bubble, so it is caught on the way down.
document.addEventListener(
  "invalid",
  ({ target }) => {
    target.dataset.refused = "";
    for (const fold of document.querySelectorAll("details")) {
      if (fold.contains(target)) fold.open = true;
    }
  },
  true,
);

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-select-all]")) target.select();
});

// A time zone that nobody has chosen yet starts as the browser's own.
const zone = document.querySelector("[data-browser-zone]");
if (zone) {
  const name = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...zone.options].some((option) => option.value === name)) zone.value = name;
}
