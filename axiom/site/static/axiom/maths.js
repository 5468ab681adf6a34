// Typesets each .maths element, on load and as htmx adds more. Its text is LaTeX, never HTML.
function typeset() {
  for (const element of document.querySelectorAll(".maths:not([data-typeset])")) {
    const isLine = element.classList.contains("line");
    element.dataset.typeset = "";
    // Not display mode, which never wraps, and a long line must fit a phone.
    katex.render((isLine ? "\\displaystyle " : "") + element.textContent, element, {
      throwOnError: false,
      strict: "ignore",
      maxSize: 10,
    });
  }
  requestAnimationFrame(letKeysScroll);
}

// A formula that is too long to wrap scrolls, which a keyboard can do only if it takes focus.
function letKeysScroll() {
  const boxes = ".line, .reading, .checks li, .final p, .offer p, .asked, .posed";
  for (const box of document.querySelectorAll(`:is(${boxes}):not([tabindex])`)) {
    const isCut = box.scrollWidth > box.clientWidth + 1 || (box.matches(".asked") && box.scrollHeight > box.clientHeight + 1);
    if (isCut) box.tabIndex = 0;
  }
}
document.fonts.addEventListener("loadingdone", letKeysScroll);

document.addEventListener("DOMContentLoaded", () => {
  typeset();
  // An observer runs before the next paint, so raw LaTeX never flashes.
  new MutationObserver(typeset).observe(document.body, { childList: true, subtree: true });
});
