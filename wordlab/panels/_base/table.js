function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function render({ model, el }) {
  el.classList.add("wordlab-table");
  const ticks = model.get("ticks");
  const table = add(add(el, "div"), "table", { tabIndex: ticks ? -1 : 0 });
  const foot = add(el, "div", { className: "wordlab-buttons" });
  const count = add(foot, "span", { className: "wordlab-note" });
  const [back, on] = [-1, 1].map((turn) =>
    add(foot, "button", {
      className: "wordlab-button wordlab-repeats",
      textContent: turn < 0 ? "‹" : "›",
      ariaLabel: turn < 0 ? "Previous page" : "Next page",
      onclick: () => model.send({ turn }),
    }),
  );

  function set(name, value) {
    model.set(name, value);
    model.save_changes();
  }

  function tick(parent, keys, ariaLabel) {
    const checked = keys.every((key) => model.get("value").includes(key));
    const onchange = () => set("value", [...model.get("value").filter((key) => !keys.includes(key)), ...(checked ? [] : keys)]);
    return add(parent, "input", { type: "checkbox", checked, ariaLabel, onchange });
  }

  function draw() {
    const { columns, rows, order, span, empty } = model.get("page");
    if (!rows) return;
    el.toggleAttribute("data-takes-keys", Boolean(model.get("hotkeys")));
    const controls = () => [...table.querySelectorAll("button, input")];
    const focused = controls().indexOf(document.activeElement);
    table.replaceChildren();
    const head = add(add(table, "thead"), "tr");
    if (ticks) tick(add(head, "th"), rows.map(([key]) => key), "Choose this page");
    for (const [sort, label, isNumber] of columns) {
      const ariaSort = order?.[0] !== sort ? "none" : order[1] ? "ascending" : "descending";
      const cell = add(head, "th", { scope: "col", ariaSort, className: isNumber ? "number" : "" });
      add(cell, "button", { textContent: label, title: "Sort", onclick: () => model.send({ sort }) });
    }
    const body = add(table, "tbody");
    for (const [key, ...cells] of rows) {
      const line = add(body, "tr", { ariaSelected: ticks ? model.get("value").includes(key) : key === model.get("selected") });
      const box = ticks && tick(add(line, "td"), [key], `Choose ${key}`);
      cells.forEach((text, at) => add(line, "td", { textContent: text, title: text, className: columns[at][2] ? "number" : columns[at][0] }));
      line.onclick = ({ target }) => (ticks ? target === box || box.click() : set("selected", key));
    }
    controls()[focused]?.focus();

    const [first, total, size] = span;
    const range = `${(first + 1).toLocaleString("en")} to ${(first + rows.length).toLocaleString("en")} of ${total.toLocaleString("en")}`;
    count.textContent = total ? range : empty;
    back.hidden = on.hidden = total <= size;
  }

  table.addEventListener("keydown", (event) => {
    const size = model.get("page").span[2];
    const step = !ticks && { ArrowUp: -1, ArrowDown: 1, PageUp: -size, PageDown: size }[event.key];
    const hotkey = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step) model.send({ step });
    else if (hotkey.length === 1 && model.get("hotkeys").includes(hotkey) && !event.repeat) model.send({ hotkey });
    else return;
    event.preventDefault();
  });
  for (const name of ["page", "value", "selected", "hotkeys"]) model.on(`change:${name}`, draw);
  draw();
}

export default { render };
