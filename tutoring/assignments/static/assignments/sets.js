document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-due]")) target.form.elements.due_at.value = target.dataset.due;
  if (target.matches("[data-print]")) print();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submits]")) target.form.requestSubmit();
});

// Enter in the search box must not set the homework.
document.getElementById("find-skill")?.addEventListener("keydown", (event) => {
  if (event.key === "Enter") event.preventDefault();
});

// A search hides skills that are ticked, so they are listed under its box.
function listChosen() {
  const names = [...document.querySelectorAll("[name=skills]:checked + [data-name]")].map((name) => name.textContent);
  const tags = (names.length > 6 ? [`${names.length} skills`] : names).map(
    (textContent) => Object.assign(document.createElement("span"), { textContent }),
  );
  document.getElementById("chosen")?.replaceChildren(...tags);
}
document.addEventListener("change", listChosen);
listChosen();
