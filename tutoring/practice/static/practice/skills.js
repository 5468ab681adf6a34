// Searches and ticks the list of skills. What is typed here never leaves the page.
const strands = [...document.querySelectorAll("[data-strand]")];
const boxesIn = (strand) => [...strand.querySelectorAll("li:not([hidden]) input")];

// Without their endings, "fractions" finds "Simplify a fraction", and "rounding" finds "Round".
const stems = (text) => (text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).map((word) => word.replace(/(?<=...)(s|ing)$/, ""));
const FILLER = new Set(stems("a and the of to how do i find finding solve solving work working out"));
const names = new Map(strands.flatMap((strand) => [...strand.querySelectorAll("li")].map(
  (row) => [row, stems(`${strand.dataset.strand} ${row.querySelector("[data-name]").textContent}`).join(" ")],
)));
const vocabulary = [...new Set([...names.values()].join(" ").split(" "))];

// Two words are one typo apart if dropping at most a letter from each makes them the same.
const shortened = (word) => [word, ...[...word].map((_, at) => word.slice(0, at) + word.slice(at + 1))];
function spellings(word) {
  if (word.length < 5 || vocabulary.some((known) => known.includes(word))) return [word];
  const near = new Set(shortened(word));
  return vocabulary.filter((known) => shortened(known).some((each) => near.has(each)));
}

document.getElementById("find-skill").addEventListener("input", ({ target }) => {
  const typed = stems(target.value);
  const telling = typed.filter((word) => !FILLER.has(word));
  const words = (telling.length ? telling : typed).map(spellings);
  for (const strand of strands) {
    for (const row of strand.querySelectorAll("li")) {
      row.hidden = !words.every((word) => word.some((spelling) => names.get(row).includes(spelling)));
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
