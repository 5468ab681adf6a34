// What is typed outlives a reload, a visit to the chat, and signing in again.
const draftOf = (box) => `${location.pathname}#${box.id}`;
function restoreDrafts() {
  for (const box of document.querySelectorAll("[data-takes-keys]")) {
    box.value = sessionStorage.getItem(draftOf(box)) ?? box.value;
    if (box.value) box.closest("details")?.setAttribute("open", "");
  }
}
restoreDrafts();
document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-takes-keys]")) sessionStorage.setItem(draftOf(target), target.value);
});

// The next question takes the place of this one, and brings its own address.
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  const address = detail.xhr?.getResponseHeader("Content-Location");
  if (!address) return;
  history.replaceState(null, "", address);
  restoreDrafts();
  scrollTo(0, 0);
  // A screen reader starts from the heading, unless the box then takes the focus.
  Object.assign(document.querySelector("#task h1"), { tabIndex: -1 }).focus();
});

// A plain number, or "x = 7", looks the same when it is typeset.
document.addEventListener("htmx:confirm", (event) => {
  if (event.target.id !== "preview" || !/^([a-z] ?= ?)?-?[0-9.]*$/.test(document.getElementById("answer").value)) return;
  event.preventDefault();
  htmx.trigger(event.target, "htmx:abort");
  event.target.replaceChildren();
});

// Next appears where Check was, so the second click of a double click would skip the mark.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button.big")) event.preventDefault();
});
