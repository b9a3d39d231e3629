const SLOTS = 20;
const FACES = { ",": "ing", ".": "ers", "/": "qu" };
const MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -4, ArrowDown: 4 };
const POINTS = { "]": 1, "[": -1, PageUp: 5, PageDown: -5 };
const MOST_ADDED = 99999;

function add(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

function render({ model, el }) {
  const types = model.get("types");
  let slots = model.get("slots");
  let cursor = 0;
  let typed = null; // the tile just typed: a type or points go to it, though the cursor has moved on
  let edits = 0;
  el.classList.add("wordlab-rack");
  el.dataset.takesKeys = "";

  const grid = add(el, "div", "tiles");
  grid.setAttribute("role", "grid");
  grid.setAttribute("aria-label", "The rack: 16 tiles and four extra slots. Type to fill it.");
  const rows = Array.from({ length: SLOTS / 4 }, () => add(grid, "div"));
  for (const row of rows) row.setAttribute("role", "row");
  const cells = Array.from({ length: SLOTS }, (_, at) => {
    const cell = add(rows[Math.floor(at / 4)], "div");
    cell.setAttribute("role", "gridcell");
    for (const part of ["face", "points", "type", "order"]) add(cell, "span", part);
    cell.addEventListener("pointerdown", () => moveTo(at));
    return cell;
  });

  const locale = () => ("ı" in model.get("values") ? "tr" : "en");
  const capital = (face) => (face === "ß" ? face : face.toLocaleUpperCase(locale()));

  function draw() {
    const lit = model.get("lit");
    cells.forEach((cell, at) => {
      const tile = slots[at];
      const order = tile ? lit.indexOf(at) + 1 : 0;
      const points = tile && `${model.get("values")[tile.face] ?? "?"}${tile.added ? `+${tile.added}` : ""}`;
      const marks = [tile?.type, tile?.locked && "locked"].filter(Boolean);
      [tile && capital(tile.face), points, marks.at(-1), order].forEach((text, part) => (cell.children[part].textContent = text || ""));
      cell.className = [tile ? "filled" : "", ...marks, order ? "lit" : "", at === typed ? "typed" : ""].join(" ");
      cell.tabIndex = at === cursor ? 0 : -1;
      const said = tile ? [tile.face, `${points} points`, ...marks, order && `tile ${order} of the play`] : ["empty"];
      cell.setAttribute("aria-label", said.filter(Boolean).join(", "));
    });
  }

  function moveTo(at, justTyped = null) {
    [cursor, typed] = [Math.max(0, Math.min(SLOTS - 1, at)), justTyped];
    draw();
    cells[cursor].focus();
  }

  function put(at, tile) {
    slots = slots.with(at, tile);
    model.send({ slots, edit: ++edits });
    draw();
  }

  function mark(change) {
    const at = typed ?? cursor;
    if (slots[at]) put(at, { ...slots[at], ...change(slots[at]) });
  }
  const setType = (type) => mark((tile) => ({ type: tile.type === type ? null : type }));
  const addPoints = (more) => mark((tile) => ({ added: Math.max(0, Math.min(MOST_ADDED, tile.added + more)) }));
  const DIGITS = [
    ["plain", () => mark(() => ({ type: null, added: 0, locked: false }))],
    ...types.map((type) => [type, () => setType(type)]),
    ["locked", () => mark((tile) => ({ locked: !tile.locked }))],
  ];

  function type(face) {
    const [at, wasEmpty] = [cursor, !slots[cursor]];
    put(at, { face, added: 0, type: null, locked: false });
    const gap = slots.findIndex((tile, other) => other > at && !tile);
    moveTo(wasEmpty && gap >= 0 ? gap : at + 1, at);
  }

  function press(key) {
    const face = FACES[key] ?? key.toLocaleLowerCase(locale());
    if ((key in FACES || [...key].length === 1) && face in model.get("values")) return () => type(face);
    if (key in MOVES) return () => moveTo(slots[cursor + MOVES[key]] === undefined ? cursor : cursor + MOVES[key]);
    if (key in POINTS) return () => addPoints(POINTS[key]);
    if (/^\d$/.test(key)) return DIGITS[key]?.[1] ?? draw;
    return {
      " ": () => moveTo(cursor + 1),
      Enter: () => {
        isPlaying = true;
        model.send({ play: true });
      },
      Delete: () => put(cursor, null),
      Backspace: () => {
        moveTo(typed ?? (slots[cursor] ? cursor : cursor - 1));
        put(cursor, null);
      },
    }[key];
  }

  // Keys that follow Enter are meant for the board as the play leaves it.
  const waiting = [];
  let isPlaying = false;
  function catchUp() {
    while (waiting.length && !isPlaying) waiting.shift()();
  }
  model.on("msg:custom", () => {
    isPlaying = false;
    catchUp();
  });

  grid.addEventListener("keydown", (event) => {
    const action = !(event.repeat && event.key === "Enter") && press(event.key);
    if (!action || ((event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph"))) return;
    waiting.push(action);
    catchUp();
    event.preventDefault();
    event.stopPropagation();
  });

  const keys = add(el, "div", "keys");
  for (const [key, name, action] of [
    ...DIGITS.map(([name, action], digit) => [digit, name, action]),
    ["]", "+1", () => addPoints(1)],
    ["PgUp", "+5", () => addPoints(5)],
  ]) {
    const button = add(keys, "button", "wordlab-button");
    add(button, "kbd", "", key);
    button.append(` ${name}`);
    button.classList.toggle("wordlab-repeats", name.startsWith("+"));
    button.tabIndex = -1; // each has its key
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", action);
  }

  // Python echoes each edit. An old echo must not undo what has been typed since.
  model.on("change:slots change:edit", () => {
    const edit = model.get("edit");
    if (edit > 0 && edit < edits && grid.contains(document.activeElement)) return;
    slots = model.get("slots");
    if (edit <= 0) [cursor, typed] = [Math.max(0, slots.indexOf(null)), null];
    if (edit <= 0 && grid.contains(document.activeElement)) moveTo(cursor);
    else draw();
  });
  model.on("change:lit change:values", draw);
  draw();
}

export default { render };
