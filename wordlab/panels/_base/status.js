/* global keepManners, prepare -- manners.js goes before this file. */
function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function render({ model, el }) {
  keepManners();
  el.classList.add("wordlab-status");
  const lines = add(el, "div", { role: "status" });
  const controls = add(el, "div", { className: "wordlab-buttons" });
  const bar = add(controls, "progress", { ariaLabel: "Progress" });
  const [stop, yes, no, undo, redo] = ["cancel", "yes", "no", "undo", "redo"].map((action) =>
    add(controls, "button", { className: "wordlab-button", value: action, onclick: ({ target }) => model.send(target.value) }),
  );
  yes.classList.add("wordlab-risky");
  no.textContent = "Leave it";
  function offerSteps() {
    for (const [button, name, keys] of [[undo, "Undo", "Ctrl+Z"], [redo, "Redo", "Ctrl+Shift+Z"]]) {
      const step = model.get("steps")[button.value];
      button.classList.add("wordlab-repeats", "wordlab-step");
      // It is never disabled: it keeps the focus, and counts while a change is still on its way.
      Object.assign(button, { textContent: name, title: `${step ? `${name}: ${step}` : `Nothing to ${button.value}`} (${keys})` });
      button.classList.toggle("wordlab-stale", !step);
    }
  }
  model.on("change:steps", offerSteps);
  offerSteps();
  // The control at fault may be a screen away from the message lines.
  const echo = add(el, "p", { className: "wordlab-echo", popover: "auto", ariaHidden: true });
  let [inView, seen] = [true, ""];
  function repeatFault() {
    const text = model.get("kind") === "error" ? model.get("text") : model.get("warnings").join(" ");
    if (!text || inView) seen = model.get("kind") === "error" ? "" : text; // a warning is repeated only until it is seen
    const isWanted = !inView && text !== seen && el.closest(".wordlab-panel")?.contains(document.activeElement);
    echo.textContent = isWanted ? text : "";
    if (echo.isConnected) echo.togglePopover(Boolean(isWanted));
  }
  new IntersectionObserver((changes) => {
    inView = changes.at(-1).intersectionRatio >= 0.5;
    repeatFault();
  }, { threshold: 0.5 }).observe(lines);

  function update() {
    const [kind, notice] = [model.get("kind"), model.get("notice")];
    const all = [[model.get("text"), kind], ...model.get("warnings").map((text) => [text, "warning"]), [notice.text, notice.kind]];
    // Under the pointer the lines do not shrink, or the next click would miss.
    lines.style.minHeight = el.closest(".wordlab-panel:hover") && lines.offsetHeight <= 56 ? `${lines.offsetHeight}px` : "";
    lines.replaceChildren();
    for (const [textContent, kind] of all) if (textContent) add(lines, "p", { textContent }).dataset.kind = kind;
    el.dataset.quiet = all.every(([text, kind]) => !text || kind === "info" || kind === "step");
    bar.hidden = kind !== "busy";
    if (model.get("fraction") === null) bar.removeAttribute("value");
    else bar.value = model.get("fraction");
    stop.hidden = kind !== "busy" && kind !== "cancelled";
    [stop.textContent, stop.value] = kind === "busy" ? ["Cancel", "cancel"] : ["Run again", "again"];
    yes.hidden = no.hidden = !notice.yes;
    yes.textContent = notice.yes ?? "";
    repeatFault();
  }
  for (const name of ["text", "kind", "fraction", "warnings", "notice"]) model.on(`change:${name}`, update);
  update();
  // An error takes the result down, and the next result brings it back. Either may move the control in use out of view.
  let wasError = false;
  model.on("change:kind", () => {
    const kind = model.get("kind");
    if (kind === "busy" || wasError === (kind === "error")) return;
    wasError = !wasError;
    setTimeout(() => el.closest(".wordlab-panel")?.querySelector(":is(input, select, button):focus")?.scrollIntoView({ block: "nearest" }), 150);
  });
  // The button that was pressed may be far from the answer.
  model.on("change:notice", () => {
    if (model.get("notice").kind === "step" || !model.get("notice").text || !el.closest(".wordlab-panel")?.contains(document.activeElement)) return;
    el.scrollIntoView({ block: "nearest" });
    if (model.get("notice").yes) no.focus();
  });

  model.widget_manager.get_model(model.get("panel")).then(prepare).catch(() => {
    add(el, "p", { className: "wordlab-error", textContent: "Part of this panel may not have started. Run its cell again." });
  });
}

export default { render };
