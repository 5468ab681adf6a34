// Reads a question, hint or step aloud with the browser's own speech. Maths is said from KaTeX's MathML.
(() => {
  const READABLE = ".posed, .reading, .steps > li, .hints > li, .next-step, .said, .in-hand .problem";
  const SIGNS = {
    "+": "plus", "−": "minus", "×": "times", "⋅": "times", "÷": "divided by", "/": "over", "±": "plus or minus",
    "=": "equals", "≠": "is not equal to", "≈": "is about", "≡": "is identical to", "∝": "is proportional to",
    "<": "is less than", ">": "is greater than", "≤": "is less than or equal to", "≥": "is greater than or equal to",
    "(": ", open bracket,", ")": ", close bracket,", "[": ", open bracket,", "]": ", close bracket,", "{": "", "}": "",
    ":": "to", "%": "percent", "!": "factorial", "°": "degrees", "∘": "degrees", "′": "prime", "∞": "infinity",
    "→": "goes to", "⇒": "so", "⇌": "is in equilibrium with", "∠": "angle", "∫": "the integral of", "∑": "the sum of",
    "∪": "union", "∩": "intersection", "∈": "is in", "…": "and so on", "\u2061": "",
    "π": "pi", "θ": "theta", "α": "alpha", "β": "beta", "λ": "lambda", "μ": "mu", "ρ": "rho", "σ": "sigma", "ω": "omega", "Δ": "delta",
    sin: "sine", cos: "cosine", tan: "tan", ln: "natural log of", lim: "the limit", a: "A",
  };
  const UNITS = {
    mm: "millimetres", cm: "centimetres", m: "metres", km: "kilometres", g: "grams", kg: "kilograms", s: "seconds",
    min: "minutes", h: "hours", ml: "millilitres", mL: "millilitres", L: "litres", dm: "decimetres", N: "newtons", J: "joules",
    kJ: "kilojoules", W: "watts", kW: "kilowatts", V: "volts", A: "amps", Hz: "hertz", Pa: "pascals", K: "kelvin", mol: "moles", "Ω": "ohms",
  };
  const POWERS = { 2: "squared", 3: "cubed" };
  const PARTS = { 2: "half", 3: "third", 4: "quarter", 5: "fifth", 6: "sixth", 7: "seventh", 8: "eighth", 9: "ninth", 10: "tenth" };
  const UNIT = Object.keys(UNITS).join("|");
  const MEASURE = new RegExp(`(?<=\\d)\\s+(${UNIT})(?:\\s*(?:/|over)\\s*(${UNIT}))?(?![\\p{L}'’])`, "gu");

  const isOneThing = (node) => !node.children.length || (node.localName !== "mfrac" && node.children.length === 1 && isOneThing(node.firstChild));
  const isSimpleFraction = (node) => node.localName === "mfrac" && [...node.children].every((each) => /^\d+$/.test(each.textContent));

  function sayFraction(top, bottom) {
    const part = /^\d+$/.test(top.textContent) && PARTS[bottom.textContent];
    if (part && top.textContent === "1") return `1 ${part}`;
    if (part && part !== "half") return `${top.textContent} ${part}s`;
    if (isOneThing(top) && isOneThing(bottom)) return `${say(top)} over ${say(bottom)}`;
    return `the fraction, ${say(top)}, over, ${say(bottom)}, end of fraction,`;
  }

  function sayPower(power) {
    const text = power.textContent;
    if (/^[∘′]$/.test(text)) return SIGNS[text];
    return POWERS[power.localName !== "mfrac" && text] ?? `to the power ${say(power)}${isOneThing(power) ? "" : ", end of power,"}`;
  }

  function sayRow(nodes) {
    let bars = 0;
    return nodes.map((node, at) => {
      if (/^[|∣]$/.test(node.textContent)) return bars++ % 2 ? "," : "the absolute value of";
      return (nodes[at - 1]?.localName === "mn" && isSimpleFraction(node) ? "and " : "") + say(node);
    }).join(" ").replace(/(?<=\d)\s+(?=\d{3}(?!\d))|(?<=\d\.) (?=\d)/g, ""); // the parts of one number
  }

  function say(node) {
    const children = [...node.children];
    const [first, second, third] = children;
    const text = node.textContent;
    // An upright letter may be a unit, but one in italics is a variable: a mark keeps them apart.
    const isUpright = node.localName === "mtext" || node.getAttribute("mathvariant") === "normal";
    if (!first) return SIGNS[text] ?? (node.localName === "mi" && !isUpright ? `\u2060${text}` : text);
    switch (node.localName) {
      case "semantics": return say(first);
      case "mphantom": return "";
      case "mfrac": return node.getAttribute("linethickness") ? `${say(first)} choose ${say(second)}` : sayFraction(first, second);
      case "msqrt": return `the square root of ${sayRow(children)}${isOneThing(node) ? "" : ", end of root,"}`;
      case "mroot": return `${second.textContent === "3" ? "the cube root" : `root ${say(second)}`} of ${say(first)}${isOneThing(first) ? "" : ", end of root,"}`;
      case "msup": return `${say(first)} ${sayPower(second)}`;
      case "msub": case "munder": return `${say(first)} ${first.textContent.startsWith("log") ? "base " : ""}${say(second)}`;
      case "msubsup": case "munderover":
        if (/[∫∑]/.test(first.textContent)) return `${say(first).replace(" of", "")} from ${say(second)} to ${say(third)} of`;
        return `${say(first)} ${say(second)} ${sayPower(third)}`;
      case "mover": return { "˙": `${say(first)} recurring`, "ˉ": `${say(first)} bar`, "‾": `${say(first)} bar` }[second.textContent] ?? (/[→⃗]/.test(second.textContent) ? `vector ${say(first)}` : say(first));
      case "mtable": case "mtr": return children.map(say).join(", ");
      default: return children.every((each) => each.getAttribute("mathvariant") === "normal") && UNITS[text] ? text : sayRow(children);
    }
  }

  // Maths that was typed as plain text is not typeset.
  const sayPlain = (text) => text
    .replace(/\^([23])(?![\d.])|[²³]/g, (sign, digit) => ` ${POWERS[digit ?? sign.normalize("NFKC")]} `)
    .replace(/(?<=[\d)]|\s)-(?=[\s\d(])|(?<=\b\p{L})-(?=\d)/gu, "−")
    .replace(/<=|>=|[\^*√]/g, (sign) => ({ "<=": "≤", ">=": "≥", "^": " to the power ", "*": "×", "√": " the square root of " })[sign])
    .replace(/[+−×÷±=<>≤≥π]/g, (sign) => ` ${SIGNS[sign]} `);

  function wordsIn(node) {
    if (node.nodeType === Node.TEXT_NODE) return sayPlain(node.data);
    if (!node.matches?.(":not(button, details, svg, .eyebrow)")) return "";
    if (node.matches(".katex")) return ` ${say(node.querySelector("math"))} `;
    const words = node.alt ?? [...node.childNodes].map(wordsIn).join("");
    return node.matches("p, div") ? `${words}. ` : words;
  }

  const spoken = (element) => wordsIn(element)
    .replace(/(?<=\d) ?[\u2009\u202f] ?(?=\d{3}(?!\d))/g, "") // a thin space parts thousands
    .replace(MEASURE, (_, unit, per) => ` ${UNITS[unit]}${per ? ` per ${UNITS[per].replace(/s$/, "")}` : ""}`)
    .replaceAll("\u2060", "")
    .replace(/\s+/g, " ")
    .replace(/ ?([,.?:])(?: ?[,.](?!\d))+| ([,.])(?!\d)/g, "$1$2")
    .replace(/^[ ,]+|[ ,]+$/g, "");

  function read(button) {
    const wasReading = button.ariaPressed === "true";
    speechSynthesis.cancel();
    for (const each of document.querySelectorAll(".read-aloud")) each.ariaPressed = false;
    if (wasReading) return;
    const speech = new SpeechSynthesisUtterance(spoken(button.parentElement));
    // A voice on the device is preferred, as the others send the words to the browser's maker.
    const local = speechSynthesis.getVoices().filter((voice) => voice.localService && voice.lang.startsWith("en"));
    speech.voice = local.find((voice) => voice.lang === navigator.language) ?? local[0] ?? null;
    Object.assign(speech, { lang: speech.voice?.lang ?? "en", rate: 0.9, onend: () => (button.ariaPressed = false) });
    speech.onerror = ({ error }) => {
      button.ariaPressed = false;
      if (!["canceled", "interrupted"].includes(error)) document.getElementById("ask-status")?.replaceChildren("This browser has no voice to read with.");
    };
    button.ariaPressed = true;
    speechSynthesis.speak(speech);
  }

  function addButtons() {
    for (const element of document.querySelectorAll(`:is(${READABLE}):not(:has(> .read-aloud))`)) {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "read-aloud", title: "Read aloud", ariaLabel: "Read aloud", ariaPressed: false });
      button.addEventListener("click", () => read(button));
      element.prepend(button);
    }
  }

  if (!window.speechSynthesis) return;
  addButtons();
  new MutationObserver(addButtons).observe(document.body, { childList: true, subtree: true });
  addEventListener("pagehide", () => speechSynthesis.cancel());
})();
