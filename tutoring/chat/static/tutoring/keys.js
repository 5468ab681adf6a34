// The maths keyboard. It types into the box that was last in use, or else the first that takes it.
let boxInUse;
document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-takes-keys]")) boxInUse = target;
});

document.addEventListener("click", ({ target }) => {
  const key = target.closest("#keys button")?.dataset;
  if (!key) return;
  const box = boxInUse?.isConnected ? boxInUse : document.querySelector("[data-takes-keys]");
  const { selectionStart: start, selectionEnd: end, value } = box;
  const typed = value.slice(0, start) + key.before + (key.after ? value.slice(start, end) : "");
  box.value = typed + key.after + value.slice(end);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
  box.setSelectionRange(typed.length, typed.length);
});
