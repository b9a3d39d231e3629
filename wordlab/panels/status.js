/* global keepManners, revive -- manners.js goes before this file. */
function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function render({ model, el }) {
  keepManners();
  el.classList.add("wordlab-status");
  const lines = add(el, "div", { role: "status" });
  const controls = add(el, "div", { className: "wordlab-buttons" });
  const bar = add(controls, "progress", { ariaLabel: "Progress" });
  const [stop, yes, no] = ["cancel", "yes", "no"].map((action) =>
    add(controls, "button", { className: "wordlab-button", value: action, onclick: ({ target }) => model.send(target.value) }),
  );
  yes.classList.add("wordlab-risky");
  no.textContent = "Leave it";

  function update() {
    const [kind, notice] = [model.get("kind"), model.get("notice")];
    const all = [[model.get("text"), kind], ...model.get("warnings").map((text) => [text, "warning"]), [notice.text, notice.kind]];
    lines.replaceChildren();
    for (const [textContent, kind] of all) if (textContent) add(lines, "p", { textContent }).dataset.kind = kind;
    el.dataset.quiet = all.every(([text, kind]) => !text || kind === "info");
    bar.hidden = kind !== "busy";
    if (model.get("fraction") === null) bar.removeAttribute("value");
    else bar.value = model.get("fraction");
    stop.hidden = kind !== "busy" && kind !== "cancelled";
    [stop.textContent, stop.value] = kind === "busy" ? ["Cancel", "cancel"] : ["Run again", "again"];
    yes.hidden = no.hidden = !notice.yes;
    yes.textContent = notice.yes ?? "";
  }
  for (const name of ["text", "kind", "fraction", "warnings", "notice"]) model.on(`change:${name}`, update);
  update();
  // The button that was pressed may be far from the answer.
  model.on("change:notice", () => {
    if (!model.get("notice").text || !el.closest(".wordlab-panel")?.contains(document.activeElement)) return;
    el.scrollIntoView({ block: "nearest" });
    if (model.get("notice").yes) no.focus();
  });

  model.widget_manager.get_model(model.get("panel")).then(revive).catch(() => {
    add(el, "p", { className: "wordlab-error", textContent: "Part of this panel may not have started. Run its cell again." });
  });
}

export default { render };
