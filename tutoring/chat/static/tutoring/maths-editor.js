// Lets a student type maths as it looks. Each editor writes plain text into the box that it
// stands in for, so forms, drafts and marking are the same in both ways of typing.
(() => {
  const source = document.currentScript.dataset.mathlive;
  const CHOICE = "maths-editor";
  const isTouch = matchMedia("(pointer: coarse)");
  const NEW_LINE = { label: "↵", tooltip: "New line", command: "commit", class: "action" };
  const MATHS_KEYS = {
    id: "maths-keys",
    rows: [
      ["x", "y", "7", "8", "9", "\\div", { latex: "\\frac{#@}{#?}", class: "small" }, "\\sqrt{#0}"],
      ["(", ")", "4", "5", "6", "\\times", "#@^2", "#@^{#?}"],
      ["<", ">", "1", "2", "3", "-", "\\pi", "\\pm"],
      ["\\le", "\\ge", "0", ".", "=", "+", ":", ","],
      ["\\%", "\\degree", { label: "␣", tooltip: "Space", insert: "\\ " }, "[left]", "[right]", { label: "[backspace]", width: 1 }, NEW_LINE, { label: "[hide-keyboard]", width: 1 }],
    ],
  };
  // MathLive's own list would turn the letters of words and units into symbols.
  const SHORTCUTS = {
    sqrt: "\\sqrt{#?}", pi: "\\pi", theta: "\\theta", "<=": "\\le", ">=": "\\ge", "+-": "\\pm", "*": "\\times", "%": "\\%",
  };

  const RELATIONS = ["=", "<", ">", "\\le", "\\ge"];

  const isChosen = () => localStorage.getItem(CHOICE) === "on";
  const editorOf = (box) => box.parentElement.querySelector("math-field");
  let loading;

  function load() {
    return (loading ??= new Promise((resolve, reject) => {
      document.head.append(Object.assign(document.createElement("script"), { src: source, onload: resolve, onerror: reject }));
    }).then(() => {
      // Its fonts are KaTeX's, which every page has.
      Object.assign(MathfieldElement, { fontsDirectory: null, soundsDirectory: null, computeEngine: null });
    }));
  }

  let hasKeyboard = false;
  function setUpKeyboard() {
    if (hasKeyboard) return;
    hasKeyboard = true;
    Object.assign(mathVirtualKeyboard, { layouts: [{ label: "123", layers: [MATHS_KEYS] }, "alphabetic"], editToolbar: "none" });
    mathVirtualKeyboard.addEventListener("geometrychange", () => {
      const { height } = mathVirtualKeyboard.boundingRect;
      document.documentElement.style.setProperty("--keyboard", `${height}px`);
      if (height) document.activeElement.closest("math-field")?.scrollIntoView({ block: "nearest" });
    });
  }

  function attach(box) {
    const editor = new MathfieldElement({ mathVirtualKeyboardPolicy: "sandboxed" }); // or in an LMS's frame it asks the LMS for one
    const kept = `${location.pathname}#${box.id}-latex`;
    const hadFocus = document.activeElement === box;
    editor.ariaLabel = box.labels[0].textContent;
    box.after(editor);
    box.hidden = true;
    Object.assign(editor, { inlineShortcuts: SHORTCUTS, menuItems: [], mathModeSpace: "\\ ", smartSuperscript: false, popoverPolicy: "off" });
    // Escape and the backslash would start a LaTeX command, which a student cannot tell from maths.
    editor.keybindings = editor.keybindings.filter(({ command }) => !String(command).startsWith("switchMode,latex"));
    editor.shadowRoot.querySelector("[part=keyboard-sink]").ariaLabel = editor.ariaLabel;
    setUpKeyboard();

    function show() {
      const latex = sessionStorage.getItem(kept) ?? "";
      editor.setValue(asPlainText(latex) === box.value ? latex : asLatexText(box.value), { silenceNotifications: true, mode: "math" });
      editor.executeCommand("moveToMathfieldEnd");
      editor.executeCommand(["switchMode", "math"]);
    }
    function write() {
      sessionStorage.setItem(kept, editor.value);
      box.value = asPlainText(editor.value);
      box.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: editor }));
    }
    function addLine() {
      editor.executeCommand("moveToMathfieldEnd"); // inside a power or a fraction there is no row to add to
      editor.executeCommand("addRowAfter");
    }
    // No equation stands in a power or under a fraction bar, so its sign goes after them.
    function stepOut() {
      const place = editor.position;
      editor.executeCommand("moveAfterParent");
      const left = editor.position !== place && editor.getElementInfo(editor.position)?.latex;
      if (left && /^(\^|\\frac|\\sqrt)/.test(left)) stepOut();
      else editor.position = place;
    }
    function send() {
      write(); // MathLive tells of the last key only after a delay
      box.form.querySelector("button.primary").click();
    }
    show();
    box.addEventListener("input", ({ detail }) => detail !== editor && editor.isConnected && show());
    editor.addEventListener("input", write);
    for (const start of ["focusin", "pointerup"]) editor.addEventListener(start, () => isTouch.matches && mathVirtualKeyboard.show());
    editor.addEventListener("beforeinput", (event) => {
      if (RELATIONS.includes(event.data) && editor.selectionIsCollapsed) stepOut();
      if (event.inputType !== "insertLineBreak") return;
      event.preventDefault();
      const sends = box.localName === "input" || ("enterSends" in box.dataset && !isTouch.matches);
      if (sends) send();
      else addLine();
    });
    editor.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !event.shiftKey || box.localName === "input") return;
      event.preventDefault();
      event.stopPropagation();
      addLine();
    }, { capture: true });
    if (hadFocus && !isTouch.matches) editor.focus(); // its keyboard would cover the page unasked
  }

  async function apply() {
    if (isChosen()) {
      await load().catch(() => {
        loading = null;
        localStorage.removeItem(CHOICE);
        document.getElementById("ask-status").textContent = "The maths editor did not load. You can still type in plain text.";
      });
    }
    for (const box of document.querySelectorAll("[data-takes-keys]")) {
      if (isChosen() && !editorOf(box)) attach(box);
      if (!isChosen()) editorOf(box)?.remove();
      box.hidden = isChosen();
    }
    for (const button of document.querySelectorAll("[data-maths-editor]")) button.ariaPressed = isChosen();
    if (!document.querySelector("math-field:focus-within")) window.mathVirtualKeyboard?.hide();
  }

  document.addEventListener("click", async ({ target }) => {
    // Not on losing focus, which would move a button from under the finger before its click.
    if (isTouch.matches && target.closest("button, summary, a")) window.mathVirtualKeyboard?.hide();
    const form = target.closest("[data-maths-editor]")?.form;
    if (!form) return;
    localStorage.setItem(CHOICE, isChosen() ? "off" : "on");
    await apply();
    const box = form.querySelector("[data-takes-keys]");
    (editorOf(box) ?? box).focus();
  });
  document.addEventListener("htmx:afterSettle", ({ target }) => target.querySelector?.("[data-takes-keys]") && apply());
  document.addEventListener("DOMContentLoaded", apply);
})();
