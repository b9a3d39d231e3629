const SVG = "http://www.w3.org/2000/svg";
const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const HUES = 5;
const LEFTWARDS = /[\p{Script=Hebrew}\p{Script=Arabic}\p{Script=Syriac}\p{Script=Thaana}]/u;
const isOneLetter = (text) => [...new Intl.Segmenter().segment(text)].length === 1;

function shape(parent, tag, attributes) {
  const element = parent.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

function render({ model, el }) {
  const frame = el.appendChild(document.createElement("div"));
  const svg = frame.appendChild(document.createElementNS(SVG, "svg"));
  const grid = frame.appendChild(document.createElement("div"));
  let cells = [];
  let cursor = [0, 0];
  let anchor = null; // where the word that is being marked starts
  let typed = []; // the cells of this run of typing, each with its text
  let joining = false; // after a plus, the next letter shares the last one's cell
  const solving = model.get("solving");
  frame.classList.toggle("solving", solving);
  el.classList.add("wordlab-board");
  el.dataset.takesKeys = "";
  grid.setAttribute("role", "grid");
  const help = solving ? "Press Enter on each end of a word." : "Type to change a letter; Enter lists a cell's words.";
  grid.setAttribute("aria-label", `The board. ${help}`);

  function moveTo(row, col, focus = true) {
    const clamp = (value, size) => Math.max(0, Math.min(size - 1, value));
    const before = cells[cursor[0]]?.[cursor[1]];
    if (before) before.tabIndex = -1;
    cursor = [clamp(row, cells.length), clamp(col, cells[0].length)];
    cells[cursor[0]][cursor[1]].tabIndex = 0;
    if (focus) cells[cursor[0]][cursor[1]].focus();
  }

  function choose() {
    if (!solving) return model.send({ choose: String(model.get("chosen")) === String(cursor) ? null : cursor });
    if (anchor) model.send({ ends: [anchor, cursor] });
    anchor = anchor ? null : cursor;
    draw();
  }

  function follow(event) {
    const box = grid.getBoundingClientRect();
    const size = box.height / cells.length;
    moveTo(Math.floor((event.clientY - box.top) / size), Math.floor((event.clientX - box.left) / size));
  }

  // A word is marked by a drag, or by a click on each end.
  grid.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    typed = [];
    follow(event);
    if (solving) grid.setPointerCapture(event.pointerId);
    if (!solving || !anchor || String(anchor) === String(cursor)) choose();
  });
  grid.addEventListener("pointermove", (event) => {
    if (!anchor) return;
    follow(event);
    draw();
  });
  grid.addEventListener("pointerup", () => {
    if (anchor && String(anchor) !== String(cursor)) choose();
  });

  function build(rows, cols) {
    const hadFocus = grid.contains(document.activeElement);
    frame.style.setProperty("--cell", `${Math.max(16, Math.min(64, Math.floor(480 / Math.max(rows, cols))))}px`);
    svg.setAttribute("viewBox", `-0.5 -0.5 ${cols} ${rows}`);
    grid.replaceChildren();
    anchor = null;
    typed = [];
    cells = Array.from({ length: rows }, (_, row) => {
      const line = grid.appendChild(document.createElement("div"));
      line.setAttribute("role", "row");
      return Array.from({ length: cols }, (_, col) => {
        const cell = line.appendChild(document.createElement("div"));
        cell.setAttribute("role", "gridcell");
        cell.tabIndex = -1;
        return cell;
      });
    });
    moveTo(...cursor, hadFocus);
  }

  function draw() {
    const [letters, heat, chosen] = ["letters", "heat", "chosen"].map((name) => model.get(name));
    if (!letters.length) return;
    if (letters.length !== cells.length || letters[0].length !== cells[0].length) build(letters.length, letters[0].length);
    const hottest = Math.max(1, ...heat.flat());
    svg.replaceChildren();
    letters.forEach((line, row) =>
      line.forEach((letter, col) => {
        const cell = cells[row][col];
        const words = heat[row]?.[col];
        if (cell.textContent !== letter) cell.textContent = letter;
        cell.dataset.words = words ?? "";
        cell.title = `Row ${row}, column ${col}${words === undefined ? "" : `; words: ${words}`}`;
        cell.setAttribute("aria-selected", chosen[0] === row && chosen[1] === col);
        if (words) shape(svg, "rect", { x: col - 0.5, y: row - 0.5, width: 1, height: 1, opacity: (0.7 * words) / hottest });
      }),
    );
    const points = (path) => [path[0], ...path].map(([row, col]) => `${col},${row}`).join(" ");
    frame.classList.toggle("focused", model.get("lit").length > 0);
    model.get("faint").forEach((path, at) => shape(svg, "polyline", { points: points(path), class: `faint hue${at % HUES}` }));
    for (const [cy, cx] of model.get("marked")) shape(svg, "circle", { cx, cy, r: 0.44, class: "mark" });
    for (const [at, path] of (anchor ? [[anchor, cursor]] : model.get("lit")).entries()) {
      shape(svg, "polyline", { points: points(path), class: at ? "lit further" : "lit" });
      shape(svg, "circle", { cx: path[0][1], cy: path[0][0], r: 0.43 });
    }
  }

  function type(key) {
    const last = typed.at(-1);
    const both = last && last.text + key;
    if (last && (joining || isOneLetter(both) || (model.get("qu") && both.toLowerCase() === "qu"))) {
      last.text = both;
      joining = false;
      return model.send({ type: both, cell: last.cell });
    }
    typed.push({ cell: cursor, text: key });
    model.send({ type: key, cell: cursor });
    const [row, col] = cursor;
    const width = cells[0].length;
    const step = typed.some(({ text }) => LEFTWARDS.test(text)) ? -1 : 1;
    if (col + step >= 0 && col + step < width) moveTo(row, col + step);
    else if (row + 1 < cells.length) moveTo(row + 1, step > 0 ? 0 : width - 1);
  }

  function erase(backwards) {
    if (backwards && typed.length) moveTo(...typed.pop().cell);
    model.send({ type: ".", cell: cursor });
  }

  grid.addEventListener("keydown", (event) => {
    const [row, col] = cursor;
    const isCommand = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (event.key in MOVES || event.key === "Control" || event.key === "Meta") [typed, joining] = [[], false];
    if (isCommand) return;
    if (event.key in MOVES) moveTo(row + MOVES[event.key][0], col + MOVES[event.key][1]);
    else if (event.key === "Enter" || event.key === " ") choose();
    else if (solving && event.key === "Escape") anchor = null;
    else if (solving) return;
    else if (event.key === "Escape") model.send({ choose: null });
    else if (event.key === "Delete" || event.key === "Backspace") erase(event.key === "Backspace");
    else if (event.key === "+") joining = typed.length > 0;
    else if (/^[\p{L}\p{M}.]+$/u.test(event.key) && isOneLetter(event.key)) type(event.key);
    else return;
    if (solving) draw();
    event.preventDefault();
    event.stopPropagation();
  });

  grid.addEventListener("focusout", (event) => {
    if (!grid.contains(event.relatedTarget)) [typed, joining] = [[], false];
  });

  // A paste goes to the page, not to an element that is focused but not editable.
  function paste(event) {
    if (solving || !grid.contains(document.activeElement)) return;
    event.preventDefault();
    event.stopPropagation();
    typed = [];
    model.send({ paste: event.clipboardData.getData("text/plain") });
  }
  document.addEventListener("paste", paste, true);

  let pending = false;
  function drawSoon() {
    if (pending) return;
    pending = true;
    queueMicrotask(() => {
      pending = false;
      draw();
    });
  }
  for (const name of ["letters", "faint", "lit", "heat", "chosen", "marked"]) model.on(`change:${name}`, drawSoon);
  draw();
  return () => document.removeEventListener("paste", paste, true);
}

export default { render };
