// Tapping the three pictures on a card. The third sends the form.

document.addEventListener("click", ({ target }) => {
  const pad = target.closest("[data-picture-pad]");
  const button = target.closest("[data-picture], [data-undo-picture]");
  if (!pad || !button) return;
  const slots = [...pad.querySelectorAll("[data-slot]")];
  pad.chosen ??= [];
  const chosen = pad.chosen;
  if (!button.dataset.picture) chosen.pop();
  else if (chosen.length < slots.length && !chosen.includes(button)) chosen.push(button);
  else return; // No card has a picture twice, so this was a double tap.

  slots.forEach((slot, index) => {
    const picture = chosen[index]?.firstElementChild;
    if (picture?.src !== slot.firstElementChild?.src)
      slot.replaceChildren(picture?.cloneNode() ?? "");
  });
  for (const key of pad.querySelectorAll("[data-picture]")) {
    key.setAttribute("aria-pressed", chosen.includes(key));
  }
  const secret = pad.querySelector("input");
  secret.value = chosen.map((key) => key.dataset.picture).join(" ");
  if (chosen.length < slots.length) return;
  if (secret.form.requestSubmit) secret.form.requestSubmit();
  else secret.form.submit(); // iPads before version 16
});
