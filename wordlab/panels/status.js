function keepKeys({ target }) {
  if (target.closest?.(".wordlab-panel") && !target.matches(":read-write")) target.dataset.lmSuppressShortcuts = "true";
}

function render({ model, el }) {
  // Without this, JupyterLab takes the letters and arrows that are meant for a list or a button as its own shortcuts.
  document.addEventListener("focusin", keepKeys);
  const text = document.createElement("span");
  const bar = document.createElement("progress");
  const button = document.createElement("button");
  text.setAttribute("role", "status");
  bar.setAttribute("aria-label", "Progress");
  button.className = "wordlab-button";
  button.addEventListener("click", () => model.send(model.get("kind") === "busy" ? "cancel" : "retry"));
  el.classList.add("wordlab-status");
  el.append(button, bar, text);

  function update() {
    const kind = model.get("kind");
    el.dataset.kind = kind;
    el.dataset.empty = !model.get("text");
    text.textContent = model.get("text");
    bar.hidden = kind !== "busy";
    if (model.get("fraction") === null) bar.removeAttribute("value");
    else bar.value = model.get("fraction");
    button.hidden = kind !== "busy" && kind !== "cancelled";
    button.textContent = kind === "busy" ? "Cancel" : "Run again";
  }
  for (const name of ["text", "kind", "fraction"]) model.on(`change:${name}`, update);
  update();
}

export default { render };
