// The button beside a link that a teacher has to pass on.

document.addEventListener("click", ({ target }) => {
  const field = document.getElementById(target.dataset.copies);
  if (!field) return;
  field.select();
  // The clipboard's newer interface needs HTTPS, which a school's own server may lack.
  document.getElementById(`${field.id}-copied`).hidden = !document.execCommand("copy");
});
