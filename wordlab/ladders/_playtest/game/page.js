// The exported page: which day it is, the streak, and the download.
import { Game } from "./game.js";
import { button, enable } from "./dom.js";
import { newPlay, recordOf } from "./play.js";
import { Store } from "./store.js";

const part = (id) => document.getElementById(id);
const { id, list, days, heading } = JSON.parse(part("data").textContent);
const playable = days.filter((day) => day.par !== null);
const store = new Store(id);
const game = new Game(list, heading.title, keep);
let today = localDate(); // as the page last saw it
let shown; // the date on view
let openedOn; // the day on which that was opened

// Dates are compared as text, so no sum of hours can slip at a change of clocks.
function localDate() {
  const now = new Date();
  const pad = (number, width) => String(number).padStart(width, "0");
  return `${pad(now.getFullYear(), 4)}-${pad(now.getMonth() + 1, 2)}-${pad(now.getDate(), 2)}`;
}

const spoken = (date) => new Date(`${date}T12:00Z`).toLocaleDateString("en-GB", { dateStyle: "full", timeZone: "UTC" });
const puzzleOn = (date) => playable.find((day) => day.date === date);
const puzzleAfter = (date) => playable.find((day) => day.date > date);
const puzzleBefore = (date) => playable.filter((day) => day.date < date).at(-1);

function keep(play) {
  // A puzzle that was opened on its day is on time, even if midnight passes over it.
  const onTime = play.outcome === "solved" && [localDate(), openedOn].includes(play.date);
  store.save({ ...play, onTime });
  drawRecord();
}

// Puzzles solved on their own day, in a row. A day with no puzzle breaks nothing, nor does today while it is open.
function streaks() {
  let [current, best] = [0, 0];
  for (const day of playable.filter(({ date }) => date <= today)) {
    const play = store.load(day);
    if (play?.onTime) current += 1;
    else if (day.date < today || play?.outcome === "gave-up") current = 0;
    best = Math.max(best, current);
  }
  return { current, best };
}

function drawRecord() {
  const { current, best } = streaks();
  const solved = store.plays().filter((play) => play.outcome === "solved").length;
  part("streak").textContent = `Streak ${current}`;
  part("record").textContent = `Solved ${solved} · best streak ${best}`;
  part("unsaved").hidden = !store.unsaved.size;
}

function drawDates() {
  part("date").value = shown;
  enable(part("earlier"), Boolean(puzzleBefore(shown)));
  enable(part("later"), Boolean(puzzleAfter(shown)));
  enable(part("today"), shown !== today);
  drawRecord();
}

function explainAbsence() {
  const [before, after] = [puzzleBefore(shown), puzzleAfter(shown)];
  const when = shown === today ? "today" : `on ${spoken(shown)}`;
  let text = `There is no puzzle ${when}.`;
  if (days.some((day) => day.date === shown)) text = `The puzzle ${when} cannot be played with this word list.`;
  if (!after) text += ` The last one was on ${spoken(before.date)}.`;
  else text += ` The ${before ? "next" : "first"} one is on ${spoken(after.date)}.`;
  const offer = button(`Play the ${after ? (before ? "next" : "first") : "last"} puzzle`, () => {
    show((after ?? before).date);
    focusGame();
  });
  offer.dataset.primary = "";
  part("absence").textContent = text;
  part("offer").replaceChildren(offer);
}

function show(date) {
  game.pause();
  [shown, openedOn] = [date, localDate()];
  const puzzle = puzzleOn(date);
  [part("game").hidden, part("closed").hidden, part("news").hidden] = [!puzzle, Boolean(puzzle), true];
  if (puzzle) {
    const stored = store.load(puzzle);
    if (!stored) store.save(newPlay(puzzle));
    game.open(stored ?? newPlay(puzzle), puzzle.par);
    if (!document.hidden) game.resume();
  } else {
    explainAbsence();
  }
  drawDates();
}

// On a phone the focus would raise a second keyboard.
function focusGame() {
  if (matchMedia("(pointer: fine)").matches) game.focus();
}

// A new day takes the place of the old one, unless the player is in the middle of that.
function watchTheDate() {
  if (today === localDate() || document.hidden) return;
  const busy = puzzleOn(shown) && (game.play.outcome === "unfinished" || game.board.input.value);
  const follow = shown === today && !busy;
  today = localDate();
  if (follow) return show(today);
  part("news").hidden = !puzzleOn(today) || shown === today;
  drawDates();
}

// Take up what another tab has played.
function catchUp() {
  const puzzle = puzzleOn(shown);
  const play = puzzle && store.load(puzzle);
  if (play) game.open(play, puzzle.par);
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
addEventListener("storage", catchUp);
setInterval(watchTheDate, 5000);

part("game").append(game.element);
show(today);
focusGame();
