const SVG = "http://www.w3.org/2000/svg";
const ROW = 32;
const HEAD = 26;

function render({ model, el }) {
  el.classList.add("wordlab-map");

  function draw() {
    const { words, links, sizes, route } = model.get("picture");
    const focused = el.contains(document.activeElement) ? document.activeElement.dataset.word : null;
    el.replaceChildren();
    if (!words) return;

    const columns = sizes.map((_, step) => words.filter((word) => word.step === step));
    const rows = Math.max(...columns.map((column) => column.length));
    const x = (step) => `${((step + 0.5) / sizes.length) * 100}%`;
    const y = (word) => HEAD + (word.row + rows / 2) * ROW;
    const byName = new Map(words.map((word) => [word.word, word]));
    // Each word stands near those that lead to it.
    for (const column of columns) {
      const near = ({ word }) => links.filter(([, to]) => to === word).reduce((mean, [from], _, all) => mean + byName.get(from).row / all.length, 0);
      column.sort((a, b) => near(a) - near(b)).forEach((word, at) => (word.row = at - (column.length - 1) / 2));
    }
    const board = document.createElement("div");
    board.setAttribute("role", "group");
    board.setAttribute("aria-label", "Shortest routes, step by step");
    board.style.height = `${HEAD + rows * ROW}px`;
    board.style.minWidth = `${sizes.length * (Math.max(...words.map(({ label }) => label.length)) * 10 + 46)}px`;

    const svg = board.appendChild(document.createElementNS(SVG, "svg"));
    const lines = links.map(([from, to]) => {
      const [a, b] = [byName.get(from), byName.get(to)];
      const line = svg.appendChild(document.createElementNS(SVG, "line"));
      const ends = { x1: x(a.step), y1: y(a), x2: x(b.step), y2: y(b) };
      for (const [name, value] of Object.entries(ends)) line.setAttribute(name, value);
      line.classList.toggle("best", route[a.step] === from && route[b.step] === to);
      return line;
    });
    const light = (name) => lines.forEach((line, at) => line.classList.toggle("lit", links[at].includes(name)));

    columns.forEach((column, step) => {
      const head = board.appendChild(document.createElement("span"));
      const hidden = column.length < sizes[step] ? ` · ${column.length} of ${sizes[step]}` : "";
      head.textContent = step === 0 ? "Start" : `Step ${step}${hidden}`;
      head.style.left = x(step);
    });

    const buttons = new Map();
    for (const word of columns.flat()) {
      const button = board.appendChild(document.createElement("button"));
      buttons.set(word.word, button);
      button.textContent = word.label;
      button.dataset.word = word.word;
      button.title = `${word.familiar ? "Familiar" : "Rare"}; routes through it: ${word.routes}`;
      button.tabIndex = word.word === (byName.has(focused) ? focused : route[0]) ? 0 : -1;
      button.classList.toggle("rare", !word.familiar);
      button.classList.toggle("best", route[word.step] === word.word);
      button.setAttribute("aria-pressed", model.get("value").includes(word.word));
      Object.assign(button.style, { left: x(word.step), top: `${y(word)}px` });
      for (const name of ["mouseenter", "focus"]) button.addEventListener(name, () => light(word.word));
      for (const name of ["mouseleave", "blur"]) button.addEventListener(name, () => light(null));
      button.addEventListener("click", () => {
        if (word.step === 0 || word.step === sizes.length - 1) return;
        const pinned = model.get("value");
        const others = pinned.filter((name) => name !== word.word);
        model.set("value", others.length < pinned.length ? others : [...pinned, word.word]);
        model.save_changes();
      });
      button.addEventListener("keydown", (event) => {
        const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
        if (!move) return;
        event.preventDefault();
        const away = (other) => Math.abs(other.row - word.row - move[1]);
        const [next] = [...(columns[word.step + move[0]] ?? [word])].sort((a, b) => away(a) - away(b));
        button.tabIndex = -1;
        buttons.get(next.word).tabIndex = 0;
        buttons.get(next.word).focus();
      });
    }
    el.append(board);
    buttons.get(focused)?.focus();
  }

  model.on("change:picture", draw);
  model.on("change:value", draw);
  draw();
}

export default { render };
