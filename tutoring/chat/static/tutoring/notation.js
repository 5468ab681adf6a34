// Turns what MathLive holds into the plain notation that a student would type, which the server reads.
// MathLive's own plain text writes the mixed number 2⅓ as a product, so KaTeX parses the LaTeX instead.
const SIGNS = { "−": "-", "⋅": "×", "∗": "×", "∣": "|", "∘": "°", "\u2061": " " };
const MACROS = { "\\placeholder": "\\square", "\\mleft": "\\left", "\\mright": "\\right", "\\lbrack": "[", "\\rbrack": "]" };
const ENDS_A_TERM = /(^|[-+±=<>≤≥≠×,:([])\s*$/;
const STARTS_A_TERM = /^\s*($|[-+±=<>≤≥≠×,:)\]])/;
const ONE_THING = /^([\d.]+|\p{L})$/u;
const A_PRODUCT = /^[\d.]*\p{L}*$/u;
const A_POWER = /^([\d.]+|\p{L}(\^\d)?)$/u;

const isWhole = (text) => /^\d+$/.test(text);
const grouped = (text, bare = ONE_THING) => (bare.test(text) ? text : `(${text})`);

function plainRow(nodes) {
  const texts = nodes.map(plainNode);
  return nodes.reduce((before, node, at) => {
    const [text, after] = [texts[at], texts.slice(at + 1).join("")];
    const endsLoosely = ["msup", "msub", "msqrt"].includes(node.localName) && /[\d.\p{L}]$/u.test(text);
    if (node.localName !== "mfrac") return before + text + (endsLoosely && /^[\d.\p{L}]/u.test(after) ? " " : "");
    const whole = before.match(/(?<![\d.^_/])(\d+)\s*$/);
    const isMixed = whole && text.split("/").every(isWhole);
    const [start, number] = isMixed ? [before.slice(0, whole.index), `${whole[1]} ${text}`] : [before, text];
    const isUnit = /^\p{L}+\/\p{L}/u.test(text); // as in 60 km/h, where brackets would change nothing
    return start + (ENDS_A_TERM.test(isUnit ? start.replace(/[\d.]+\s*$/, "") : start) && STARTS_A_TERM.test(after) ? number : `(${number})`);
  }, "");
}

function plainNode(node) {
  const children = [...node.children];
  if (node.localName === "mspace") return " ";
  if (!children.length) return SIGNS[node.textContent] ?? node.textContent.replace(/\s/g, " ");
  const [first, second, third] = children;
  const part = (child) => grouped(plainNode(child).trim());
  const base = () => (first.localName === "mfrac" ? part(first) : plainNode(first));
  switch (node.localName) {
    case "semantics": return plainNode(first);
    case "mfrac": return `${grouped(plainNode(first).trim(), A_PRODUCT)}/${grouped(plainNode(second).trim(), A_POWER)}`;
    case "msqrt": return `√(${plainRow(children)})`;
    case "mroot": return `((${plainNode(first)})^(1/${part(second)}))`;
    case "msub": return `${base()}_${part(second)}`;
    case "msubsup": return `${base()}_${part(second)}^${part(third)}`;
    case "msup": return /^[°′]+$/.test(plainNode(second)) ? base() + plainNode(second) : `${base()}^${part(second)}`;
    default: return plainRow(children);
  }
}

function plainLine(latex) {
  const holder = document.createElement("div");
  katex.render(latex, holder, { output: "mathml", strict: "ignore", throwOnError: false, macros: { ...MACROS } });
  const maths = holder.querySelector("math");
  return maths ? plainNode(maths).replace(/ +/g, " ").trim() : `$${latex}$`;
}

function asPlainText(latex) {
  const lines = latex.match(/^\\displaylines\{(.*)\}$/s)?.[1] ?? latex;
  return lines.split("\\\\").map(plainLine).join("\n");
}

// Plain text is shown as it stands, since a guess at its layout could change its meaning.
function asLatexText(text) {
  const named = { "\\": "\\textbackslash ", "^": "\\textasciicircum ", "~": "\\textasciitilde " };
  const lines = text.split("\n").map((line) => line && `\\text{${line.replace(/[\\^~{}$%&#_]/g, (sign) => named[sign] ?? `\\${sign}`)}}`);
  return lines.length > 1 ? `\\displaylines{${lines.join("\\\\")}}` : lines[0];
}
