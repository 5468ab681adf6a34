// The chat's focus and reconnection. The server renders everything that is shown.
const SIGNED_OUT = 4403;
const TOO_MANY = 4429;
const chat = document.getElementById("chat");
const offline = document.getElementById("offline");
const outage = document.getElementById("outage");

// What is scrolled to must clear the dock, which grows with the working.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--dock", `${target.offsetHeight}px`);
}).observe(document.querySelector(".dock"));

function showLatest() {
  document.querySelector("#turns > .turn:last-child")?.scrollIntoView({ block: "start" });
}

// Each time the socket opens, ask for the events that this page has not had.
chat.addEventListener("htmx:wsOpen", (event) => {
  offline.hidden = true;
  outage.replaceChildren();
  const after = Number(document.getElementById("cursor").dataset.seq);
  event.detail.socketWrapper.send(JSON.stringify({ after }));
});
chat.addEventListener("htmx:wsClose", (event) => {
  if (event.detail.event.code === SIGNED_OUT) location.reload();
  if (event.detail.event.code === TOO_MANY) offline.textContent = "Axiom is open in too many tabs. Close some, wait a minute, and reload this one.";
  offline.hidden = false;
});
// When an outage ends, so does what a failed request said of it.
new MutationObserver(() => {
  if (!outage.children.length) document.querySelector("[data-outage]")?.remove();
}).observe(outage, { childList: true });
htmx.config.wsReconnectDelay = (tries) => Math.min(2 ** tries, 8) * (500 + 500 * Math.random());

// A reply is replaced whole, which would drop the focus and a comment that is being typed.
let before;
chat.addEventListener("htmx:wsBeforeMessage", () => {
  const focused = document.activeElement;
  before = {
    focused,
    reply: focused.closest(".reply"),
    wasWaiting: document.querySelector("#turns > .turn:last-child .working") !== null,
  };
});
chat.addEventListener("htmx:wsAfterMessage", () => {
  // What is too much for the socket comes with the page. The composer keeps what is typed.
  if (document.getElementById("cursor").dataset.event === "reload") return location.reload();
  const { focused, reply, wasWaiting } = before;
  if (reply && !focused.isConnected) {
    const twin = document.getElementById(focused.id);
    if (twin instanceof HTMLTextAreaElement) {
      twin.value = focused.value;
      twin.closest("details").open = true;
    }
    (twin ?? reply).focus({ preventScroll: !twin });
  }
  if (wasWaiting || document.getElementById("cursor").dataset.event === "asked") {
    requestAnimationFrame(showLatest);
  }
  // The suggestion that was chosen is hidden once a later turn arrives.
  if (focused.isConnected && !focused.checkVisibility()) {
    document.querySelector("#turns > .turn:last-child .reply").focus({ preventScroll: true });
  }
  noteRead();
});

// A teacher's reply stays unread until their words, or else the card's tag, have been on the screen.
let onScreen;
function markRead(entries) {
  for (const { target, isIntersecting } of entries) {
    const tag = target.closest(".reply")?.querySelector("[data-unread]");
    if (!tag || !isIntersecting || document.hidden) continue;
    htmx.ajax("POST", tag.dataset.unread, { source: tag, swap: "none" });
    tag.removeAttribute("data-unread");
  }
}

function noteRead() {
  onScreen?.disconnect();
  const covered = Math.max(innerHeight - document.querySelector(".dock").getBoundingClientRect().top, 0);
  onScreen = new IntersectionObserver(markRead, { rootMargin: `0px 0px -${Math.round(covered)}px 0px` });
  for (const tag of chat.querySelectorAll("[data-unread]")) {
    onScreen.observe(tag.closest(".reply").querySelector("blockquote:last-of-type") ?? tag);
  }
}
document.addEventListener("visibilitychange", noteRead);
chat.addEventListener("htmx:load", ({ target }) => target.matches(".loaded") && noteRead());

addEventListener("load", () => {
  if (!location.hash) showLatest();
  noteRead();
});
