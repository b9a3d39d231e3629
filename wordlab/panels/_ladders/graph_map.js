const SVG = "http://www.w3.org/2000/svg";
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function render({ model, el }) {
  el.classList.add("wordlab-map", "wordlab-graph");

  function draw() {
    const { words, links } = structuredClone(model.get("picture"));
    const hadFocus = el.contains(document.activeElement);
    el.replaceChildren();
    if (!words) return;
    const board = el.appendChild(Object.assign(document.createElement("div"), { role: "group", ariaLabel: "Words and their moves" }));
    const svg = board.appendChild(document.createElementNS(SVG, "svg"));
    const byName = new Map(words.map((word) => [word.word, word]));
    const lines = links.map((ends) => {
      const line = svg.appendChild(document.createElementNS(SVG, "line"));
      ends.forEach((name, at) => [..."xy"].forEach((axis) => line.setAttribute(`${axis}${at + 1}`, `${100 * byName.get(name)[axis]}%`)));
      return line;
    });
    const light = (name) => lines.forEach((line, at) => line.classList.toggle("lit", links[at].includes(name)));

    for (const word of words) {
      const button = Object.assign(document.createElement("button"), { textContent: word.label, title: word.moves, tabIndex: word.here ? 0 : -1 });
      word.button = board.appendChild(button);
      button.dataset.once = "";
      button.classList.toggle("rare", word.rare);
      button.classList.toggle("best", word.best || word.here);
      button.ariaPressed = word.here;
      Object.assign(button.style, { left: `${100 * word.x}%`, top: `${100 * word.y}%` });
      for (const name of ["mouseenter", "focus"]) button.addEventListener(name, () => light(word.word));
      for (const name of ["mouseleave", "blur"]) button.addEventListener(name, () => light(null));
      button.addEventListener("click", () => model.send(word.word));
      button.addEventListener("keydown", (event) => {
        if (!(event.key in KEYS)) return;
        event.preventDefault();
        const [across, down] = KEYS[event.key];
        const ahead = ({ x, y }) => (x - word.x) * across + (y - word.y) * down;
        const cost = (other) => ahead(other) + 2 * Math.abs((other.x - word.x) * down + (other.y - word.y) * across);
        words.filter((other) => ahead(other) > 0.001).sort((a, b) => cost(a) - cost(b))[0]?.button.focus();
      });
    }
    if (hadFocus) words.find((word) => word.here)?.button.focus({ preventScroll: true });
  }

  model.on("change:picture", draw);
  draw();
}

export default { render };
