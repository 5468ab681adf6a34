// The box that a student types in, and the ways of filling it.
const form = document.getElementById("ask");
const question = document.getElementById("question");
const keys = document.getElementById("keys");

function write(text) {
  question.value = text;
  question.dispatchEvent(new Event("input", { bubbles: true }));
}

const focusBox = () => (form.querySelector("math-field") ?? question).focus();

// A phone has no Shift+Enter, so there Enter makes a new line and the button sends.
question.addEventListener("keydown", (event) => {
  if (matchMedia("(pointer: coarse)").matches) return;
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    form.requestSubmit();
  }
});

// What is typed outlives a reload, and signing in again. Today has one address for a whole class,
// who may share a computer, so a draft is kept under its writer too.
const draft = `${location.pathname}#${form.dataset.writer}`;
const keepDraft = () => sessionStorage.setItem(draft, question.value);
question.value ||= sessionStorage.getItem(draft) ?? "";
question.addEventListener("input", keepDraft);

// The text stays until the server has accepted it, so a failure loses nothing.
form.addEventListener("htmx:afterRequest", (event) => {
  if (event.target !== form) return;
  const sent = event.detail.requestConfig.formData.get("text").replaceAll("\r\n", "\n");
  if (event.detail.xhr.status === 202 && question.value.startsWith(sent)) {
    write(question.value.slice(sent.length));
  }
});

for (const example of document.querySelectorAll("[data-example]")) {
  example.addEventListener("click", () => {
    write(example.textContent);
    form.requestSubmit();
    focusBox();
  });
}

document.addEventListener("click", (event) => {
  if (!event.target.dataset.edit) return;
  write(event.target.dataset.edit);
  focusBox();
});

document.getElementById("show-keys").addEventListener("click", (event) => {
  keys.hidden = !keys.hidden;
  event.target.ariaExpanded = !keys.hidden;
});

const photo = document.getElementById("photo");
document.getElementById("choose-photo")?.addEventListener("click", () => photo.click());
photo?.addEventListener("htmx:afterRequest", () => {
  const text = form.querySelector("[data-transcription]")?.dataset.transcription;
  photo.value = "";
  if (!text) return;
  write([question.value.trim(), text].filter(Boolean).join("\n"));
  focusBox();
});

// The server reads both ends of a text that is too long, but not of a body that is too large.
const READ_FROM_EACH_END = 100000;
document.addEventListener("htmx:configRequest", ({ detail: { parameters } }) => {
  for (const name of ["text", "comment"]) {
    const text = parameters[name];
    if (text?.length > 2 * READ_FROM_EACH_END) {
      parameters[name] = `${text.slice(0, READ_FROM_EACH_END)}\n${text.slice(-READ_FROM_EACH_END)}`.toWellFormed();
    }
  }
});

// A caring reply comes with the response, in case the socket is down, and goes once its turn is here.
for (const arrival of ["htmx:afterSwap", "htmx:wsAfterMessage"]) {
  document.addEventListener(arrival, () => {
    const notice = form.querySelector("[data-until]");
    if (notice && document.querySelector(`#${notice.dataset.until} .reason`)) notice.remove();
  });
}
