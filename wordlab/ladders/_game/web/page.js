// The exported page: which day it is, how to play, the streak, and the download.
import { Game } from "./game.js";
import { button, element, enable } from "./dom.js";
import { newPlay } from "./play.js";
import { Store } from "./store.js";
import { addDays, inTime, justSeen, localDate, noonOf, Streak } from "./streak.js";

const LARGEST_FILE = 20e6; // bytes
const part = (id) => document.getElementById(id);
const { id, former_id, list, days, heading, example, for_testers } = JSON.parse(part("data").textContent);
const playable = days.filter((day) => day.par !== null);
const store = new Store(id);
const streak = new Streak(store, playable.map((day) => day.date));
const game = new Game(list, heading.title, keep);
const { t } = game;
let today = localDate(); // as the page last saw it
let shown; // the date on view

const locale = list.text.language === "en" ? "en-GB" : list.text.language;
const spoken = (date) => noonOf(date).toLocaleDateString(locale, { dateStyle: "full", timeZone: "UTC" });
const isOpen = (date) => for_testers || date <= today;
const dayAfter = (date) => playable.find((day) => day.date > date);
const puzzleOn = (date) => (isOpen(date) ? playable.find((day) => day.date === date) : undefined);
const puzzleAfter = (date) => puzzleOn(dayAfter(date)?.date);
const puzzleBefore = (date) => playable.filter((day) => day.date < date && isOpen(day.date)).at(-1);
const playOn = (date) => puzzleOn(date) && store.load(puzzleOn(date));

// `seen` is when the play was last on view while it could still count for the streak.
function keep(play) {
  const counts = inTime(store.load(play) ?? { date: play.date });
  store.save({ ...play, onTime: counts && play.outcome === "solved", seen: counts ? Date.now() : null });
  drawRecord();
}

// Yesterday's play, if midnight came in the middle of it.
function leftOver() {
  const play = playOn(addDays(today, -1));
  return play?.outcome === "unfinished" && inTime(play) ? play : null;
}

function drawRecord() {
  const plays = store.plays();
  const { current, best } = streak.count(plays, today);
  part("streak").textContent = t("streak", { n: current });
  part("record").textContent = t("record", { solved: plays.filter((play) => play.outcome === "solved").length, best });
  part("unsaved").hidden = !store.unsaved.size;
}

function announce(name, values) {
  part("news").hidden = !name;
  if (name) part("news").textContent = t(name, values);
}

// It lies over the ladder and leaves the keyboard free: the first letter closes it.
function howToPlay() {
  // The example's first step of each kind
  const steps = example.slice(1).map((word, at) => game.referee.swap(example[at], word));
  const isFirst = (step, at) => steps.findIndex(({ isEven, n }) => isEven === step.isEven && n === step.n) === at;
  const said = (step) => (step.isEven && step.n === 1 ? t("help_example", step) : `${step.before} → ${step.after}`);
  const shows = steps.filter(isFirst).map((step) => element("p", { class: "example" }, said(step)));
  const close = button(t("help_close"), focusGame, { "data-primary": "" });
  const card = element("section", { id: "how", "aria-label": t("help") }, element("strong", {}, t("help")));
  card.append(element("p", {}, `${t("help_aim")} ${list.rule}`), ...shows, element("p", {}, t("help_par")), close);
  card.hidden = store.knowsRules;
  const hide = () => card.hidden || (card.hidden = store.knowsRules = true);
  for (const control of [close, game.controls]) control.addEventListener("click", hide);
  game.element.addEventListener("input", hide);
  game.element.addEventListener("keydown", ({ key }) => ["Escape", "Enter", "?"].includes(key) && hide());
  part("help").addEventListener("click", () => (card.hidden ? (card.hidden = false) : hide()));
  return card;
}

function drawDates() {
  Object.assign(part("date"), { value: shown, min: days[0].date, max: for_testers ? days.at(-1).date : today });
  enable(part("earlier"), Boolean(puzzleBefore(shown)));
  enable(part("later"), Boolean(puzzleAfter(shown)));
  enable(part("today"), shown !== today);
  part("help").hidden = !puzzleOn(shown);
  drawRecord();
}

function explainAbsence() {
  const [before, next] = [puzzleBefore(shown), dayAfter(shown)];
  const when = !next ? "last_was" : shown > playable[0].date ? "next_is" : "first_is";
  const why = days.some((day) => day.date === shown) ? "unplayable" : shown === today ? "no_puzzle_today" : "no_puzzle";
  const date = spoken((next ?? playable.at(-1)).date);
  part("absence").textContent = isOpen(shown) ? `${t(why)} ${t(when, { date })}` : t("not_yet");
  const other = puzzleAfter(shown) ?? before;
  const label = other === before ? "play_last" : before ? "play_next" : "play_first";
  const go = () => {
    show(other.date);
    focusGame();
  };
  part("offer").replaceChildren(other ? button(t(label), go, { "data-primary": "" }) : "");
}

function show(date) {
  game.pause();
  shown = date;
  const puzzle = puzzleOn(date);
  [part("game").hidden, part("closed").hidden] = [!puzzle, Boolean(puzzle)];
  announce(date === today && leftOver() && streak.count(store.plays(), today).current && "yesterday_open");
  if (puzzle) {
    const stored = store.load(puzzle);
    if (!stored) keep(newPlay(puzzle));
    game.open(stored ?? newPlay(puzzle), puzzle.par);
    if (!document.hidden) game.resume();
  } else {
    explainAbsence();
  }
  drawDates();
}

// On a phone the focus would raise a second keyboard.
function focusGame() {
  if (puzzleOn(shown) && matchMedia("(pointer: fine)").matches) game.focus();
}

// A new day takes the place of the old one, unless the player is in the middle of that.
function watchTheDate() {
  if (today === localDate() || document.hidden) return;
  const busy = puzzleOn(shown) && (game.play.outcome === "unfinished" || game.board.input.value);
  const follow = shown === today && !busy;
  today = localDate();
  // A tab that has outlived its calendar fetches the next export.
  if (follow && today > days.at(-1).date && location.protocol !== "file:" && navigator.onLine && !store.unsaved.size) location.reload();
  if (follow) return show(today);
  announce(puzzleOn(today) && shown !== today && "new_day");
  drawDates();
}

// Take up what another tab has played.
function catchUp() {
  const play = playOn(shown);
  if (play) game.open(play, puzzleOn(shown).par);
  drawRecord();
}

function download() {
  game.pause();
  if (puzzleOn(shown)) game.resume();
  const href = URL.createObjectURL(new Blob([store.toFile(heading)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `plays-${store.player}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function load({ target }) {
  const [file] = target.files;
  if (!file) return;
  const text = file.size < LARGEST_FILE ? await file.text() : "";
  target.value = "";
  game.pause();
  const n = store.fromFile(text, heading, today);
  show(shown);
  announce(n === null ? "not_loaded" : "loaded", { n });
  part("news").scrollIntoView({ block: "nearest" });
}

const destinations = { earlier: () => puzzleBefore(shown)?.date, later: () => puzzleAfter(shown)?.date, today: () => today };
for (const [name, destination] of Object.entries(destinations)) {
  part(name).addEventListener("click", (event) => {
    if (destination()) show(destination());
    if (event.detail) focusGame();
  });
}
part("date").addEventListener("change", ({ target }) => /^[1-9]\d{3}-/.test(target.value) && show(target.value));
part("download").addEventListener("click", download);
part("load").addEventListener("click", () => part("file").click());
part("file").addEventListener("change", load);
document.addEventListener("keydown", (event) => {
  if (puzzleOn(shown) && !game.element.contains(event.target) && event.target !== part("date")) game.press(event);
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return game.pause();
  catchUp();
  watchTheDate();
  if (puzzleOn(shown)) game.resume();
});
addEventListener("pagehide", () => game.pause());
addEventListener("storage", ({ key }) => key?.includes(`:${shown}:`) && catchUp());
setInterval(watchTheDate, 5000);

store.carryOver(former_id, days, game.referee.words, today);
game.board.element.append(howToPlay());
part("game").append(game.element);
// A reload just after midnight goes on with the puzzle that was being played.
const left = leftOver();
const goesOn = left && justSeen(left) && !playOn(today)?.revision;
show(goesOn ? left.date : today);
if (goesOn && puzzleOn(today)) announce("new_day");
focusGame();
