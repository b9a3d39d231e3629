// The ladder itself: a row of tiles for each word, and the row being typed.
import { button, element } from "./dom.js";
import { isOver } from "./play.js";
import { glyphs } from "./referee.js";

const ROWS = { least: 6, most: 8 }; // on view before the ladder scrolls
const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}]/u;

export class Board {
  constructor(referee, t, goToStep) {
    Object.assign(this, { referee, t, goToStep });
    // A real field lies unseen over its tiles, so that dead keys, input methods and screen readers all work.
    const plain = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };
    const { language, longest } = referee;
    const field = { type: "text", enterkeyhint: "go", lang: language, maxlength: 4 * longest };
    this.input = element("input", { ...field, ...plain });
    this.typed = element("span", { class: "ladder-word", "aria-hidden": "true" });
    this.entryLabel = element("span", { class: "ladder-label", "aria-hidden": "true" });
    this.entry = element("div", { class: "ladder-row ladder-entry", "data-takes-keys": "" });
    this.entry.append(this.entryLabel, this.typed, this.input);
    this.behind = element("div", { role: "group", "aria-label": t("label_words") });
    this.ahead = element("div");
    this.goal = element("div", { class: "ladder-goal" });
    this.rungs = element("div", { class: "ladder-rungs" }, this.behind, this.entry, this.ahead);
    this.element = element("div", { class: "ladder-board" }, this.rungs, this.goal);
    this.element.style.setProperty("--letters", longest);
    for (const name of ["input", "keyup", "select"]) this.input.addEventListener(name, () => this.drawTyped());
    new ResizeObserver(() => this.showEntry()).observe(this.rungs);
    this.input.addEventListener("click", () => this.setTyped(this.input.value));
    this.input.addEventListener("keydown", ({ key }) => key === "Backspace" && this.mend());
  }

  // Where lengths vary, the tiles that a word need not fill are `spare`.
  tiles(word, marks = []) {
    const shown = glyphs(this.referee.show(word));
    return Array.from({ length: Math.max(shown.length, this.referee.longest) }, (_, at) => {
      const tile = element("span", { class: "ladder-tile", "data-mark": marks[at] ?? "" }, shown[at] ?? "");
      if (at >= Math.max(shown.length, this.referee.lengths[0])) tile.dataset.spare = word ? "unused" : "open";
      return tile;
    });
  }

  // A word and what it shares with the target, for a screen reader.
  describe(word) {
    const marks = this.referee.marks(word, this.play.target);
    const having = (mark) => glyphs(this.referee.show(word)).filter((_, at) => marks[at] === mark).join(", ");
    const names = this.referee.list.places_count ? { match: "mark_in_place", elsewhere: "mark_elsewhere" } : {};
    const where = (mark) => (names[mark] ? `${having(mark)} (${this.t(names[mark])})` : having(mark));
    const letters = ["match", "elsewhere"].filter(having).map(where).join(", ");
    return this.t(letters ? "label_shares" : "label_shares_none", { word, letters });
  }

  row(label, word, marks, attributes, action) {
    const made = action ? button("", action, attributes) : element("div", attributes);
    made.className = "ladder-row";
    made.append(
      element("span", { class: "ladder-label" }, label),
      element("span", { class: "ladder-word", lang: this.referee.language }, ...this.tiles(word, marks)),
    );
    return made;
  }

  draw(play, par) {
    this.play = play;
    const { chain, ahead, target } = play;
    const [over, cap, { t }] = [isOver(play), this.referee.limit, this];
    const wordRow = (word, step) => {
      const name = `${t(step ? "label_step" : "start", { n: step })}: ${this.describe(word)}`;
      const [label, marks] = [step ? String(step) : t("start"), this.referee.marks(word, target)];
      if (over || step === chain.length - 1) return this.row(label, word, marks, { role: "img", "aria-label": name });
      const way = step < chain.length ? "back" : "forward";
      const attributes = { "aria-label": `${name}. ${t(`label_go_${way}`)}`, title: t(`label_go_${way}`), "data-way": way };
      return this.row(label, word, marks, attributes, (event) => this.goToStep(step, event));
    };
    this.behind.replaceChildren(...chain.map(wordRow));

    // The ladder keeps its height, so that the keyboard stays under the player's thumbs.
    const room = Math.min(cap === null ? Math.max(par + 1, ROWS.least) : cap + 1, ROWS.most);
    const rows = over ? 0 : Math.max(chain.length + ahead.length, room);
    this.element.style.setProperty("--rows", room);
    this.ahead.replaceChildren();
    for (let step = chain.length + 1; step < rows; step++) {
      const word = ahead[step - chain.length];
      this.ahead.append(word ? wordRow(word, step) : this.row(String(step), "", [], { "aria-hidden": "true" }));
    }
    const reached = this.referee.marks(target, chain.at(-1)).map((mark) => (mark === "match" ? mark : ""));
    this.goal.replaceChildren(this.row(t("target"), target, reached, { role: "img", "aria-label": `${t("target")}: ${target}` }));
    this.goal.hidden = play.outcome === "solved";
    this.entry.hidden = over;
    this.entryLabel.textContent = cap !== null && chain.length > cap ? "–" : chain.length;
    this.input.setAttribute("aria-label", t("label_entry", { word: chain.at(-1), target }));
    this.element.dataset.backwards = RIGHT_TO_LEFT.test(target);
    this.drawTyped();
    this.showEntry();
  }

  // Scroll the ladder alone, never the page.
  showEntry() {
    if (this.entry.hidden) return;
    this.rungs.scrollTop += this.entry.getBoundingClientRect().bottom - this.rungs.getBoundingClientRect().bottom;
  }

  drawTyped() {
    const { value, selectionStart, selectionEnd } = this.input;
    const word = this.referee.fold(value);
    const [from, to] = [selectionStart, selectionEnd].map((end) => glyphs(this.referee.fold(value.slice(0, end))).length);
    const tiles = this.tiles(word || (this.play.ahead[0] ?? ""));
    for (const tile of tiles.slice(from, Math.max(to, from + 1))) tile.dataset.cursor = "";
    this.typed.replaceChildren(...tiles);
    this.typed.dataset.faint = !word;
  }

  // A letter replaces a `provisional` word, while Backspace mends it.
  setTyped(text, provisional = false) {
    this.provisional = provisional ? text : null;
    this.input.value = text;
    this.input.setSelectionRange(provisional ? 0 : text.length, text.length);
    this.drawTyped();
  }

  // What is typed, less the selection that a key would replace.
  get kept() {
    const { value, selectionStart, selectionEnd } = this.input;
    return value.slice(0, selectionStart) + value.slice(selectionEnd);
  }

  type(letter) {
    const text = this.kept + letter;
    if (glyphs(text).length <= this.referee.longest) this.setTyped(text);
  }

  mend() {
    if (this.provisional === this.input.value && !this.kept) this.setTyped(this.input.value);
  }

  erase() {
    this.mend();
    this.setTyped(this.kept === this.input.value ? [...this.kept].slice(0, -1).join("") : this.kept);
  }

  shake() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.typed.animate({ translate: ["0", "-6px", "6px", "-4px", "4px", "0"] }, 280);
  }
}
