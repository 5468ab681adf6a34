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
  if (key === "Enter" && withCommand && target.closest("details form")) {
    event.preventDefault();
    if (!event.repeat) target.closest("form").requestSubmit();
    return;
  }
  if (target.matches(TYPING)) {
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
  if (target.closest("[data-tick-all]")) {
    for (const box of target.form.querySelectorAll("[type=checkbox]")) box.checked = true;
  }
});

// A card has several forms, and a decision sends only one. The text in the others would be lost.
document.addEventListener("input", ({ target }) => {
  if (target.matches(TYPING)) target.closest("details")?.classList.add("changed");
});
function askBeforeDropping(event, sent) {
  const drops = [...document.querySelectorAll("details.changed")].some(
    (part) => !part.contains(sent) && [...part.querySelectorAll("textarea, [type=text]")].some((box) => box.value.trim()),
  );
  const dropsValue = [...document.querySelectorAll("#reading [type=number]")].some((box) => box.form !== sent && box.value !== box.defaultValue);
  if (drops && !confirm("What you typed has not been sent. Drop it, and go on?")) event.preventDefault();
  else if (dropsValue && !confirm("You changed a value, but did not choose “Work it again”. Drop the change, and go on?")) event.preventDefault();
}
document.addEventListener("submit", (event) => askBeforeDropping(event, event.target));
document.addEventListener("click", (event) => {
  if (event.target.closest("a[aria-keyshortcuts]")) askBeforeDropping(event, null);
});

// After a warning, carry on from the field that it is about.
document.querySelector("[aria-invalid=true]")?.focus();
