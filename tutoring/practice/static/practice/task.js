// What is typed outlives a reload, a visit to the chat, and signing in again.
const draftOf = (box) => `${location.pathname}#${box.id}`;
for (const box of document.querySelectorAll("[data-takes-keys]")) {
  box.value = sessionStorage.getItem(draftOf(box)) ?? box.value;
  if (box.value) box.closest("details")?.setAttribute("open", "");
}
document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-takes-keys]")) sessionStorage.setItem(draftOf(target), target.value);
});

// Next appears where Check was, so the second click of a double click would skip the mark.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button.big")) event.preventDefault();
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target }) => {
    if (!target.matches("#answering")) return;
    const notice = document.createElement("p");
    notice.className = "notice error";
    notice.textContent = "That was not sent. Check your connection, and try again.";
    document.getElementById("ask-status").replaceChildren(notice);
  });
}
