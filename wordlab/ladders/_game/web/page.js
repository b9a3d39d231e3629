// The exported page: which day it is, how to play, the streak, and the download.
import { Game } from "./game.js";
import { button, element, enable } from "./dom.js";
import { newPlay, recordOf } from "./play.js";
import { Store } from "./store.js";
import { addDays, inTime, justSeen, localDate, noonOf, Streak } from "./streak.js";
import { ruleText } from "./text.js";

const part = (id) => document.getElementById(id);
const { id, former_id, list, days, heading, example } = JSON.parse(part("data").textContent);
const playable = days.filter((day) => day.par !== null);
const store = new Store(id);
const streak = new Streak(store, playable.map((day) => day.date));
const game = new Game(list, heading.title, keep);
const { t } = game;
let today = localDate(); // as the page last saw it
let shown; // the date on view

const locale = list.text.language === "en" ? "en-GB" : list.text.language;
const spoken = (date) => noonOf(date).toLocaleDateString(locale, { dateStyle: "full", timeZone: "UTC" });
const puzzleOn = (date) => playable.find((day) => day.date === date);
const puzzleAfter = (date) => playable.find((day) => day.date > date);
const puzzleBefore = (date) => playable.filter((day) => day.date < date).at(-1);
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

function announce(name) {
  part("news").hidden = !name;
  if (name) part("news").textContent = t(name);
}

// It lies over the ladder and leaves the keyboard free: the first letter closes it.
function howToPlay() {
  const shows = example && element("p", { class: "example" }, t("help_example", game.referee.swap(...example)));
  const close = button(t("help_close"), focusGame, { "data-primary": "" });
  const card = element("section", { id: "how", "aria-label": t("help") }, element("strong", {}, t("help")));
  card.append(element("p", {}, `${t("help_aim")} ${ruleText(list.rules, t)}`), shows || "", element("p", {}, t("help_par")), close);
  card.hidden = store.knowsRules;
  const hide = () => card.hidden || (card.hidden = store.knowsRules = true);
  for (const control of [close, game.controls]) control.addEventListener("click", hide);
  game.element.addEventListener("input", hide);
  game.element.addEventListener("keydown", ({ key }) => ["Escape", "Enter", "?"].includes(key) && hide());
  part("help").addEventListener("click", () => (card.hidden ? (card.hidden = false) : hide()));
  return card;
}

function drawDates() {
  part("date").value = shown;
  enable(part("earlier"), Boolean(puzzleBefore(shown)));
  enable(part("later"), Boolean(puzzleAfter(shown)));
  enable(part("today"), shown !== today);
  part("help").hidden = !puzzleOn(shown);
  drawRecord();
}

function explainAbsence() {
  const [before, after] = [puzzleBefore(shown), puzzleAfter(shown)];
  const why = days.some((day) => day.date === shown) ? "unplayable" : shown === today ? "no_puzzle_today" : "no_puzzle";
  const [when, play] = !after ? ["last_was", "play_last"] : before ? ["next_is", "play_next"] : ["first_is", "play_first"];
  const offer = button(t(play), () => {
    show((after ?? before).date);
    focusGame();
  });
  offer.dataset.primary = "";
  part("absence").textContent = `${t(why)} ${t(when, { date: spoken((after ?? before).date) })}`;
  part("offer").replaceChildren(offer);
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
  const text = JSON.stringify({ ...heading, player: store.player, plays: store.plays().map(recordOf) });
  const lines = text.replaceAll('{"date":', '\n{"date":');
  const href = URL.createObjectURL(new Blob([lines, "\n"], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `plays-${store.player}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const destinations = { earlier: () => puzzleBefore(shown)?.date, later: () => puzzleAfter(shown)?.date, today: () => today };
for (const [name, destination] of Object.entries(destinations)) {
  part(name).addEventListener("click", (event) => {
    if (destination()) show(destination());
    if (event.detail) focusGame();
  });
}
Object.assign(part("date"), { min: days[0].date, max: days.at(-1).date });
part("date").addEventListener("change", ({ target }) => /^[1-9]\d{3}-/.test(target.value) && show(target.value));
part("download").addEventListener("click", download);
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
