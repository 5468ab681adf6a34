// What is typed outlives a reload, a slow reply, a visit to the chat, and signing in again.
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
function arriveAt(address) {
  history.replaceState(null, "", address);
  restoreDrafts();
  scrollTo(0, 0);
  // A screen reader starts from the heading, unless the box then takes the focus.
  Object.assign(document.querySelector("#task h1"), { tabIndex: -1 }).focus();
}
document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  const address = detail.xhr?.getResponseHeader("Content-Location");
  if (address) arriveAt(address);
  else if (detail.xhr && target.querySelector("[data-takes-keys]")) restoreDrafts();
});
// After a right answer in homework, the page has it already.
document.addEventListener("htmx:confirm", (event) => {
  const following = document.getElementById("following");
  if (!following || !event.target.matches("#task form")) return;
  event.preventDefault();
  htmx.swap("#task", following.innerHTML, { swapStyle: "innerHTML" }, { afterSwapCallback: () => arriveAt(following.dataset.address) });
});

// "12 cm" or "x = 7" looks the same when it is typeset, so it needs no preview.
const PLAIN_NUMBER = /^([a-z] *= *)?[-£$]?[0-9.]*( *[%°]| +[a-z]+)?$/;
document.addEventListener("htmx:confirm", (event) => {
  if (event.target.id !== "preview" || !PLAIN_NUMBER.test(document.getElementById("answer").value)) return;
  event.preventDefault();
  htmx.trigger(event.target, "htmx:abort");
  event.target.replaceChildren();
});

// A new hint takes the focus, to be read out. Typing still belongs in the box.
document.addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => {
  if (target.matches(".hints li") && key.length === 1 && !ctrlKey && !metaKey) {
    const box = document.getElementById("answer");
    box.focus();
    box.selectionStart = box.value.length;
  }
});

// Next appears where Check was, so the second click of a double click would skip the mark.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button.big")) event.preventDefault();
});
