// Searches and ticks the list of skills. What is typed here never leaves the page.
const strands = [...document.querySelectorAll("[data-strand]")];
const boxesIn = (strand) => [...strand.querySelectorAll("li:not([hidden]) input")];

document.getElementById("find-skill").addEventListener("input", ({ target }) => {
  // Without its "s", "fractions" finds "Simplify a fraction" too.
  const words = (target.value.toLowerCase().match(/\S+/g) ?? []).map((word) => word.replace(/(?<=...)s$/, ""));
  for (const strand of strands) {
    for (const row of strand.querySelectorAll("li")) {
      const name = `${strand.dataset.strand} ${row.querySelector("[data-name]").textContent}`.toLowerCase();
      row.hidden = !words.every((word) => name.includes(word));
    }
    strand.hidden = !strand.querySelector("li:not([hidden])");
    strand.open = words.length > 0;
  }
  document.getElementById("for-you")?.toggleAttribute("hidden", words.length > 0);
  document.getElementById("no-skill").hidden = strands.some((strand) => !strand.hidden);
});

document.addEventListener("change", ({ target }) => {
  const strand = target.closest("[data-strand]");
  if (!strand) return;
  if (target.matches("[data-all]")) boxesIn(strand).forEach((box) => (box.checked = target.checked));
  strand.querySelector("[data-all]").checked = boxesIn(strand).every((box) => box.checked);
  const ticked = strand.querySelectorAll("li :checked").length;
  strand.querySelector("[data-ticked]").textContent = ticked ? `${ticked} ticked` : "";
});
