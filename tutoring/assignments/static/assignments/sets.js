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
