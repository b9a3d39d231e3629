// The ladder game, as the play panel and the exported page both show it.
import { Board } from "./board.js";
import { button, element, enable } from "./dom.js";
import { Guide } from "./guide.js";
import { keyboard } from "./keyboard.js";
import { clockTime, countHint, goToStep, isOver, shareText, tryWord } from "./play.js";
import { glyphs, Referee } from "./referee.js";
import { translator } from "./text.js";

const LONGEST_THOUGHT = 180; // seconds; the rest of a longer silence is not play

export class Game {
  // `onChange(play)` gets a copy of the play whenever it has changed.
  constructor(list, title, onChange) {
    const t = translator(list.text);
    Object.assign(this, { list, title, onChange, t, referee: new Referee(list), since: null });
    const acting = (action) => (event) => this.act(action, event);
    const once = (action) => (event) => event.detail > 1 || action(event);
    this.board = new Board(this.referee, t, (step, event) => this.act(() => this.goTo(step), event));
    this.buttons = {
      back: button(`↑ ${t("back")}`, acting(() => this.step(-1)), { "aria-label": t("label_back") }),
      forward: button(`↓ ${t("forward")}`, acting(() => this.step(1)), { "aria-label": t("label_forward") }),
      hint: button(t("hint"), acting(() => this.hint())),
      giveUp: button(t("give_up"), once(() => this.askToGiveUp())),
    };
    this.actions = element("div", { class: "ladder-actions" }, ...Object.values(this.buttons));
    // "Keep playing" takes the place of "Give up", so pressing that twice ends nothing.
    const yes = button(t("give_up_yes"), once(acting(() => this.giveUp())));
    const no = button(t("give_up_no"), once(acting(() => this.sayWhere())));
    this.question = element("div", { class: "ladder-actions" }, yes, no);
    this.keyActions = {
      type: (letter, event) => this.act(() => this.board.type(letter), event),
      erase: acting(() => this.board.erase()),
      enter: once(acting(() => this.enter())),
    };
    this.keys = element("div");
    this.controls = element("div", { class: "ladder-controls" }, this.actions, this.question, this.keys);
    this.message = element("p", { class: "ladder-message", role: "status" });
    this.result = element("div", { class: "ladder-result", role: "group", "aria-label": t("result"), tabindex: -1 });
    const side = element("div", { class: "ladder-side" }, this.message, this.controls, this.result, legend(list, t));
    this.element = element("div", { class: "ladder-game", lang: list.text.language, tabindex: -1 }, this.board.element, side);

    // A click on a key leaves the focus in the field, so that the two keyboards can be mixed.
    this.keys.addEventListener("mousedown", (event) => event.preventDefault());
    // One on no control puts it there.
    this.element.addEventListener("click", ({ pointerType }) => {
      if (document.activeElement === this.element && pointerType !== "touch" && getSelection().isCollapsed) this.focus();
    });
    this.element.addEventListener("keydown", (event) => this.press(event));
    for (const name of ["pointerdown", "focusin", "input"]) this.element.addEventListener(name, () => this.resume());
  }

  get guide() {
    return (this.builtGuide ??= new Guide(this.referee));
  }

  // Show a play. Of two copies of the same one, the newer stands. Returns whether it is of another puzzle.
  open(play, par) {
    const same = ["date", "start", "target"].every((name) => play[name] === this.play?.[name]);
    if (same && play.revision <= this.play.revision) return false;
    if (!same) {
      this.pause();
      const alphabet = new Set([...this.list.keys, ...play.target]);
      this.keys.replaceChildren(keyboard(alphabet, this.referee, this.t, this.keyActions));
    }
    Object.assign(this, { play: structuredClone(play), par });
    const [here, { show }] = [play.chain.at(-1), this.referee];
    if (!isOver(play)) goToStep(this.play, this.referee, play.chain.length - 1);
    this.draw();
    this.board.setTyped("");
    this.say(this.standing());
    const back = this.play.chain.at(-1);
    if (back !== here) this.say(this.t("word_gone", { here: show(here), word: show(back) }), "hint");
    return !same;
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
    const byKeyAndGone = event && !event.detail && !event.target.offsetParent;
    if (isOver(this.play) || event?.pointerType === "mouse" || byKeyAndGone) this.focus();
  }

  focus() {
    (isOver(this.play) ? this.result : this.board.input).focus({ preventScroll: true });
  }

  press(event) {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey || isOver(this.play)) return;
    if (event.target !== this.board.input) {
      const onControl = event.target.closest("button, a, input");
      if (/^(\p{L}|Backspace|Dead|Process)$/u.test(event.key)) return this.focus();
      if (onControl && !["?", "Escape"].includes(event.key)) return;
    }
    const action = {
      Enter: () => this.enter(),
      ArrowUp: () => this.step(-1),
      ArrowDown: () => this.step(1),
      Escape: () => (this.question.hidden ? this.board.setTyped("") : this.sayWhere()),
      "?": () => this.hint(),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    this.focus();
    if (!event.repeat || event.key !== "Enter") this.act(action);
  }

  enter() {
    const word = this.referee.fold(this.board.input.value);
    if (!word && this.play.ahead.length) return this.step(1);
    if (!word) return this.say(this.t("type_a_word", { n: this.referee.lengthText }));
    // Enter again, on a refused word that still stands, is no new try.
    const last = this.play.refused.at(-1);
    if (this.message.dataset.tone === "refused" && last.word === word) return this.board.shake();
    const { kind, values } = tryWord(this.play, this.referee, word);
    this.changed();
    // A refused word stays in view. Typing replaces it, unless it is only unfinished.
    this.board.setTyped(kind === "ok" ? "" : word, glyphs(word).length >= this.referee.lengths[0]);
    if (kind === "ok") return this.sayWhere();
    this.say(this.t(kind.replaceAll("-", "_"), values), "refused");
    this.board.shake();
  }

  step(by) {
    const step = this.play.chain.length - 1 + by;
    if (step >= 0 && by <= this.play.ahead.length) this.goTo(step);
  }

  goTo(step) {
    goToStep(this.play, this.referee, step);
    this.changed();
    this.board.setTyped("");
    this.sayWhere();
  }

  hint() {
    const { chain, target } = this.play;
    const found = this.guide.rescue(chain, target);
    if (!found) return this.say(this.t("no_hint"), "hint");
    countHint(this.play);
    this.changed();
    const [here, back, next] = [chain.at(-1), chain[found.kept - 1], found.route[found.kept]];
    const { show } = this.referee;
    if (here !== back) return this.say(this.t("hint_back", { here: show(here), word: show(back) }), "hint");
    this.board.setTyped(next, true);
    this.say(this.t("hint_word", { word: show(next) }), "hint");
  }

  askToGiveUp() {
    this.say(this.t("give_up_question"), "hint");
    [this.actions.hidden, this.question.hidden] = [true, false];
    this.question.lastChild.focus({ preventScroll: true });
  }

  giveUp() {
    this.play.outcome = "gave-up";
    this.changed();
    this.say(this.standing());
  }

  changed() {
    this.report();
    this.draw();
  }

  standing() {
    const { chain, target, outcome } = this.play;
    const [n, cap, { t, par }] = [chain.length - 1, this.referee.limit, this];
    if (outcome === "solved") return t(n === par ? "solved_on_par" : "solved", { n });
    if (outcome === "gave-up") return t("gave_up");
    if (!n) return t(cap === null ? "aim" : "aim_within", { target: this.referee.show(target), n: cap, par });
    if (cap === null) return t("steps_so_far", { n, par });
    return n < cap ? t("steps_left", { n: cap - n }) : t("no_steps_left");
  }

  sayWhere() {
    this.say(this.standing());
    if (isOver(this.play)) return;
    this.message.prepend(element("span", { class: "ladder-unseen" }, `${this.board.describe(this.play.chain.at(-1))}. `));
  }

  say(text, tone = "") {
    [this.actions.hidden, this.question.hidden] = [false, true];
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
    const { t } = this;
    const figures = { steps: chain.length - 1, par: this.par, time: clockTime(seconds), hints };
    const figure = ([name, value]) => element("div", {}, element("dt", {}, t(name)), element("dd", {}, value));
    const parts = [element("dl", {}, ...Object.entries(figures).map(figure))];
    if (outcome === "gave-up") {
      const route = this.guide.rescue(chain, target)?.route;
      const words = route && element("b", { lang: this.list.language }, this.referee.show(route.join(" → ")));
      parts.push(element("p", { class: "ladder-route" }, ...(route ? [`${t("route")} `, words] : [t("no_route")])));
    }
    const text = element("pre", {}, shareText(this.play, this.referee, this.title, this.par, t));
    const copy = button(t("copy"), () => this.copy(text), { "data-primary": "" });
    return [...parts, text, copy];
  }

  async copy(text) {
    try {
      await navigator.clipboard.writeText(text.textContent);
      this.say(this.t("copied"));
    } catch {
      getSelection().selectAllChildren(text);
      this.say(this.t("not_copied"));
    }
  }
}

function legend({ rule, places_count }, t) {
  const sample = (mark) => element("span", { class: "ladder-tile", "data-mark": mark, "aria-hidden": "true" });
  const marks = places_count ? { match: "mark_in_place", elsewhere: "mark_elsewhere" } : { match: "mark_shared" };
  const key = Object.entries(marks).map(([mark, meaning]) => element("span", {}, sample(mark), t(meaning)));
  return element("p", { class: "ladder-legend" }, `${rule} `, ...key);
}
