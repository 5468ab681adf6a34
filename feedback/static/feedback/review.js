// A key presses the control whose aria-keyshortcuts names it. Someone who dictates can turn that off.
const OFF = "axiom.no-shortcuts";
const TYPING = "textarea, select, input:not([type=checkbox])";
const editor = document.getElementById("correction");

function showShortcuts() {
  const isOff = OFF in localStorage;
  document.documentElement.classList.toggle("no-shortcuts", isOff);
  document.getElementById("shortcuts").checked = !isOff;
}
showShortcuts();

document.addEventListener("change", ({ target }) => {
  if (target.id !== "shortcuts") return;
  if (target.checked) localStorage.removeItem(OFF);
  else localStorage.setItem(OFF, "");
  showShortcuts();
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const withCommand = event.ctrlKey || event.metaKey;
  if (target.matches(TYPING)) {
    if (key === "Enter" && withCommand) target.form.requestSubmit();
    if (key === "Escape") target.blur();
    return;
  }
  // A key that is held down must not decide the next card too.
  if (withCommand || event.altKey || event.repeat || OFF in localStorage) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key.toLowerCase())}"]`);
  if (control) {
    event.preventDefault();
    control.click();
  }
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("#start-correcting")) {
    editor.open = true;
    editor.querySelector("textarea").focus();
  }
  if (target.closest("#tick-all")) {
    for (const box of document.querySelectorAll(".queue [type=checkbox]")) box.checked = true;
  }
});

// The decisions stay in view above the editor, where Approve would approve the old answer.
editor?.addEventListener("input", () => editor.classList.add("changed"));
document.addEventListener("click", (event) => {
  const drops = event.target.closest("[aria-keyshortcuts]:not(#start-correcting)");
  if (!drops || !editor?.matches(".changed")) return;
  if (!confirm("Your correction is not published. Drop it, and go on?")) event.preventDefault();
});

// A second press while the first is on its way would be told that the card is already decided.
let isLeaving = false;
document.addEventListener("submit", (event) => {
  if (isLeaving) event.preventDefault();
  isLeaving = true;
  setTimeout(() => (isLeaving = false), 3000);
});

// After a warning, carry on from the field that it is about.
document.querySelector("[aria-invalid=true]")?.focus();
