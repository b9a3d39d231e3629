// The ladder game, as the play panel and the exported page both show it.
import { Board } from "./board.js";
import { button, element, enable } from "./dom.js";
import { Guide } from "./guide.js";
import { keyboard } from "./keyboard.js";
import { clockTime, countHint, goToStep, isOver, shareText, tryWord } from "./play.js";
import { counted, glyphs, Referee } from "./referee.js";

const LONGEST_THOUGHT = 180; // seconds; the rest of a longer silence is not play

export class Game {
  // `onChange(play)` gets a copy of the play whenever it has changed.
  constructor(list, title, onChange) {
    Object.assign(this, { list, title, onChange, referee: new Referee(list), since: null });
    const acting = (action) => (event) => this.act(action, event);
    this.board = new Board(this.referee, (step, event) => this.act(() => this.goTo(step), event));
    this.buttons = {
      back: button("↑ Back", acting(() => this.step(-1)), { "aria-label": "Step back" }),
      forward: button("↓ Forward", acting(() => this.step(1)), { "aria-label": "Step forward" }),
      hint: button("Hint", acting(() => this.hint())),
      giveUp: button("Give up", acting(() => this.giveUp())),
    };
    const keys = keyboard(this.referee, {
      type: (letter, event) => this.act(() => this.board.type(letter), event),
      erase: acting(() => this.board.erase()),
      enter: acting(() => this.enter()),
    });
    const actions = element("div", { class: "ladder-actions" }, ...Object.values(this.buttons));
    this.controls = element("div", { class: "ladder-controls" }, actions, keys);
    this.message = element("p", { class: "ladder-message", role: "status" });
    this.result = element("div", { class: "ladder-result", role: "group", "aria-label": "Result", tabindex: -1 });
    const side = element("div", { class: "ladder-side" }, this.message, this.controls, this.result, legend(list.rules));
    this.element = element("div", { class: "ladder-game" }, this.board.element, side);

    // A click on a key leaves the focus in the field, so that the two keyboards can be mixed.
    keys.addEventListener("mousedown", (event) => event.preventDefault());
    this.element.addEventListener("keydown", (event) => this.press(event));
    for (const name of ["pointerdown", "focusin", "input"]) this.element.addEventListener(name, () => this.resume());
  }

  get guide() {
    return (this.builtGuide ??= new Guide(this.list));
  }

  // Show a play. Of two copies of the same one, the newer stands.
  open(play, par) {
    const same = ["date", "start", "target"].every((name) => play[name] === this.play?.[name]);
    if (same && play.revision <= this.play.revision) return;
    if (!same) this.pause();
    Object.assign(this, { play: structuredClone(play), par });
    this.draw();
    this.board.setTyped("");
    this.say(this.standing());
  }

  // The clock runs from `resume` to `pause`.
  resume() {
    if (this.since !== null && !isOver(this.play)) {
      this.play.seconds += Math.min((performance.now() - this.since) / 1000, LONGEST_THOUGHT);
    }
    this.since = performance.now();
  }

  pause() {
    if (this.since === null) return;
    this.resume();
    this.since = null;
    if (!isOver(this.play)) this.report();
  }

  report() {
    this.play.seconds = Math.round(this.play.seconds * 10) / 10;
    this.play.revision += 1;
    this.onChange(structuredClone(this.play));
  }

  // Do what the player asked, and leave the focus where they will want it next.
  act(action, event) {
    if (isOver(this.play)) return;
    this.resume();
    action();
    if (isOver(this.play)) this.result.focus({ preventScroll: true });
    else if (event && (event.pointerType === "mouse" || (!event.detail && !event.target.isConnected))) this.focus();
  }

  focus() {
    this.board.input.focus({ preventScroll: true });
  }

  press(event) {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey || isOver(this.play)) return;
    if (event.target !== this.board.input) {
      if (/^\p{L}$|^Backspace$|^Dead$/u.test(event.key)) this.focus();
      return;
    }
    const action = {
      Enter: () => this.enter(),
      ArrowUp: () => this.step(-1),
      ArrowDown: () => this.step(1),
      Escape: () => this.board.setTyped(""),
      "?": () => this.hint(),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || event.key !== "Enter") this.act(action);
  }

  enter() {
    const word = this.referee.fold(this.board.input.value);
    if (!word && this.play.ahead.length) return this.step(1);
    if (!word) return this.say(`Type a word of ${counted(this.list.rules.length, "letter")}.`);
    const { kind, reason } = tryWord(this.play, this.referee, word);
    this.changed();
    // A refused word stays in view. Typing replaces it, unless it is only unfinished.
    this.board.setTyped(kind === "ok" ? "" : word, glyphs(word).length >= this.list.rules.length);
    if (kind === "ok") return this.sayWhere();
    this.say(reason, "refused");
    this.board.shake();
  }

  step(by) {
    const step = this.play.chain.length - 1 + by;
    if (step >= 0 && by <= this.play.ahead.length) this.goTo(step);
  }

  goTo(step) {
    goToStep(this.play, step);
    this.changed();
    this.board.setTyped("");
    this.sayWhere();
  }

  hint() {
    const { chain, target } = this.play;
    const found = this.guide.rescue(chain, target);
    if (!found) return this.say("There is no hint for this puzzle.", "hint");
    countHint(this.play);
    this.changed();
    const [here, back, next] = [chain.at(-1), chain[found.kept - 1], found.route[found.kept]];
    const { show } = this.referee;
    if (here !== back) return this.say(`No hint can finish from ${show(here)}. Step back to ${show(back)}.`, "hint");
    this.board.setTyped(next, true);
    this.say(`Try ${show(next)}. Press Enter to play it.`, "hint");
  }

  giveUp() {
    if (!this.askedToGiveUp) {
      this.say("Press again to end this puzzle and see a route.", "hint");
      return this.askToGiveUp(true);
    }
    this.play.outcome = "gave-up";
    this.changed();
    this.say(this.standing());
  }

  askToGiveUp(asked) {
    this.askedToGiveUp = asked;
    this.buttons.giveUp.textContent = asked ? "Really?" : "Give up";
  }

  changed() {
    this.report();
    this.draw();
  }

  standing() {
    const { chain, target, outcome } = this.play;
    const [steps, cap, { show }] = [chain.length - 1, this.list.rules.max_steps, this.referee];
    if (outcome === "solved") return `Solved in ${counted(steps, "step")}${steps === this.par ? ", right on par" : ""}!`;
    if (outcome === "gave-up") return "You gave up on this one.";
    if (!steps) {
      const within = cap === null ? "" : ` in at most ${counted(cap, "step")}`;
      return `Reach ${show(target)}${within}, changing one letter a step. Par is ${this.par}.`;
    }
    if (cap === null) return `${counted(steps, "step")} so far. Par is ${this.par}.`;
    return steps < cap ? `${counted(cap - steps, "step")} left.` : "No steps left. Step back and try another way.";
  }

  sayWhere() {
    this.say(this.standing());
    if (isOver(this.play)) return;
    this.message.prepend(element("span", { class: "ladder-unseen" }, `${this.board.describe(this.play.chain.at(-1))}. `));
  }

  say(text, tone = "") {
    this.askToGiveUp(false);
    this.message.dataset.tone = tone || (this.play.outcome === "solved" ? "solved" : "");
    this.message.replaceChildren(element("span", {}, text));
  }

  draw() {
    const over = isOver(this.play);
    [this.controls.hidden, this.result.hidden, this.element.dataset.outcome] = [over, !over, this.play.outcome];
    this.board.draw(this.play, this.par);
    enable(this.buttons.back, this.play.chain.length > 1);
    enable(this.buttons.forward, this.play.ahead.length > 0);
    this.result.replaceChildren(...(over ? this.summary() : []));
  }

  summary() {
    const { chain, target, seconds, hints, outcome } = this.play;
    const figures = { Steps: chain.length - 1, Par: this.par, Time: clockTime(seconds), Hints: hints };
    const figure = ([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value));
    const parts = [element("dl", {}, ...Object.entries(figures).map(figure))];
    if (outcome === "gave-up") {
      const route = this.guide.rescue(chain, target)?.route;
      const words = route && element("b", { lang: this.list.language }, this.referee.show(route.join(" → ")));
      parts.push(element("p", { class: "ladder-route" }, ...(route ? ["One route: ", words] : ["No route can be shown."])));
    }
    const text = element("pre", {}, shareText(this.play, this.referee, this.title, this.par));
    const copy = button("Copy result", () => this.copy(text), { "data-primary": "" });
    return [...parts, text, copy];
  }

  async copy(text) {
    try {
      await navigator.clipboard.writeText(text.textContent);
      this.say("Copied. It gives away no word of your route.");
    } catch {
      getSelection().selectAllChildren(text);
      this.say("This browser lets no page copy. The text is selected for you.");
    }
  }
}

function legend({ move, distinct_letters, pure_anagrams }) {
  const sample = (mark) => element("span", { class: "ladder-tile", "data-mark": mark, "aria-hidden": "true" });
  const how = move === "anagram" ? "Swap one letter and rearrange as you like" : "Change one letter in place";
  const rule = `${how}${pure_anagrams ? ", or only rearrange" : ""}.${distinct_letters ? " No word may repeat a letter." : ""}`;
  const marks = move === "anagram" ? { match: "in the target" } : { match: "in place", elsewhere: "elsewhere in the target" };
  const key = Object.entries(marks).map(([mark, meaning]) => element("span", {}, sample(mark), meaning));
  return element("p", { class: "ladder-legend" }, `${rule} `, ...key);
}
