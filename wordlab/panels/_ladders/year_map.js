const YEAR = 54; // weeks in one strip: enough for any year
const STRETCHED = 64; // a little more than a year is squeezed in, rather than given a stub of a strip
const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const KEYS = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -7, ArrowRight: 7, Home: -Infinity, End: Infinity };
const MARKS = { frozen: "frozen", pinned: "pinned", changed: "just changed", rebanded: "changes band", error: "has an error" };

function add(parent, tag, properties = {}, style = {}) {
  const child = Object.assign(document.createElement(tag), properties);
  Object.assign(child.style, style);
  return parent.appendChild(child);
}

function render({ model, el }) {
  let cells = [];
  el.classList.add("wordlab-year");

  function select(cell) {
    model.set("selected", cell.dataset.date);
    model.save_changes();
    cell.focus();
  }

  function mark() {
    for (const cell of cells) {
      const selected = cell.dataset.date === model.get("selected");
      cell.tabIndex = selected ? 0 : -1;
      cell.setAttribute("aria-pressed", selected);
    }
  }

  function draw() {
    const { days, legend } = model.get("picture");
    const hadFocus = el.contains(document.activeElement);
    el.replaceChildren();
    if (!days) return;

    const weekday = (date) => (new Date(date).getUTCDay() + 6) % 7;
    const week = (date) => Math.floor(((new Date(date) - new Date(days[0][0])) / 864e5 + weekday(days[0][0])) / 7);
    const span = week(days.at(-1)[0]) + 1;
    const weeks = span > STRETCHED ? YEAR : Math.max(YEAR, span);
    const strips = Array.from({ length: Math.ceil(span / weeks) }, () => {
      const strip = add(el, "div", { className: "strip" }, { gridTemplateColumns: `32px repeat(${weeks}, minmax(0, 1fr))` });
      WEEKDAYS.forEach((name, row) => add(strip, "span", { textContent: name }, { gridArea: `${row + 2} / 1` }));
      return strip;
    });
    const put = (tag, week, row, properties, style) =>
      add(strips[Math.floor(week / weeks)], tag, properties, { gridArea: `${row} / ${(week % weeks) + 2}`, ...style });

    const months = days.map(([date]) => date).filter((date, at, all) => date.slice(0, 7) !== all[at - 1]?.slice(0, 7));
    if (week(months[1]) - week(months[0]) < 3) months.shift(); // no room for both names
    months.forEach((date, at) => {
      const year = at === 0 || date.slice(5, 7) === "01" ? "numeric" : undefined;
      put("span", week(date), 1, { textContent: new Date(date).toLocaleDateString("en", { month: "short", year, timeZone: "UTC" }) });
    });
    cells = days.map(([date, backgroundColor, caption, marks], at) => {
      const title = [caption, ...marks.map((name) => MARKS[name])].join(", ");
      const cell = put("button", week(date), weekday(date) + 2, { title, ariaLabel: title, className: marks.join(" ") }, { backgroundColor });
      cell.dataset.date = date;
      cell.addEventListener("click", () => select(cell));
      cell.addEventListener("keydown", (event) => {
        if (!(event.key in KEYS)) return;
        event.preventDefault();
        select(cells[Math.max(0, Math.min(cells.length - 1, at + KEYS[event.key]))]);
      });
      return cell;
    });

    const key = add(el, "div", { className: "legend" });
    add(key, "span", { textContent: "Click a day, or use the arrow keys." }, { marginRight: "auto" });
    for (const [name, textContent] of Object.entries(MARKS)) {
      if (!days.some((day) => day[3].includes(name))) continue;
      add(key, "b", { className: name });
      add(key, "span", { textContent }, { marginRight: "8px" });
    }
    const scale = add(key, "div", { className: "legend" }, { flexWrap: "nowrap" });
    add(scale, "span", { textContent: `${legend.title}: ${legend.ends[0]}` });
    add(scale, "i", {}, { background: `linear-gradient(to right, ${legend.colours.join()})` });
    add(scale, "span", { textContent: legend.ends[1] });
    mark();
    if (hadFocus) cells.find((cell) => cell.tabIndex === 0)?.focus({ preventScroll: true });
  }

  model.on("change:picture", draw);
  model.on("change:selected", mark);
  draw();
}

export default { render };
