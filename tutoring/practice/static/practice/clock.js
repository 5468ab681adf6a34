// Shows a test's time. The server keeps it: this only sends what is typed before it runs out.
const clock = document.querySelector("[data-seconds-left]");
const end = Date.now() + 1000 * clock.dataset.secondsLeft;
const ticking = setInterval(tick, 1000);
tick();

function tick() {
  const left = Math.max(Math.round((end - Date.now()) / 1000), 0);
  clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  clock.classList.toggle("short", left <= 120);
  if (left) return;
  clearInterval(ticking);
  const save = document.getElementById("to-overview");
  if (save) save.click();
  else location.reload();
}
