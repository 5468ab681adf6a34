// Says why a request of htmx's failed. Nothing is swapped in, so what was typed stays.
function showFailure(place, xhr) {
  if (xhr.getResponseHeader("X-Axiom-Notice")) {
    place.innerHTML = xhr.responseText;
    return;
  }
  const notice = document.createElement("p");
  notice.className = "notice error";
  if ([413, 503].includes(xhr.status) && xhr.getResponseHeader("Content-Type") === "text/plain") {
    notice.textContent = xhr.responseText;
  } else if (xhr.status >= 500) {
    notice.textContent = "Axiom is not answering just now. The fault is ours, not yours. Try again in a minute.";
  } else if (xhr.status) {
    notice.textContent = "That could not be done. Reload the page, and try again.";
  } else if (navigator.onLine) {
    notice.textContent = "That was not sent, because Axiom could not be reached. Try again in a minute.";
  } else {
    notice.textContent = "That was not sent. Check your connection, and try again.";
  }
  place.replaceChildren(notice);
}

function banner() {
  const made = Object.assign(document.createElement("div"), { id: "failure", role: "alert" });
  return document.getElementById("failure") ?? document.querySelector("main").insertAdjacentElement("afterbegin", made);
}

// A preview or a count is fetched without anyone asking for it, and is fetched again.
const wasAskedFor = ({ verb, path, triggeringEvent }) =>
  !path.endsWith("/preview/") && (verb !== "get" || ["click", "submit"].includes(triggeringEvent?.type));

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target, detail }) => {
    if (!wasAskedFor(detail.requestConfig)) return;
    const own = target.querySelector("div[role=alert]") ?? document.getElementById("ask-status");
    showFailure(own ?? banner(), detail.xhr);
  });
}
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (wasAskedFor(detail.requestConfig)) document.getElementById("failure")?.remove();
});
