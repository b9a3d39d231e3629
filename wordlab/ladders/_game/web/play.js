// One play of one puzzle, as plain data. _game/play.py makes the same changes for a notebook cell.

// The fields of a download. A play also has `ahead` (the words stepped back from), `hinted` (the chain that was
// last hinted at) and `revision`, which tells the newer of two copies.
const RECORDED = ["date", "start", "target", "chain", "moves", "refused", "hints", "seconds", "outcome"];
const OUTCOMES = ["solved", "gave-up", "unfinished", "skipped"];

export function newPlay({ date, start, target }) {
  const nothingYet = { moves: [], refused: [], hints: 0, seconds: 0, outcome: "skipped" };
  return { date, start, target, chain: [start], ...nothingYet, ahead: [], hinted: "", revision: 0 };
}

export const recordOf = (play) => Object.fromEntries(RECORDED.map((name) => [name, play[name]]));
export const isOver = (play) => play.outcome === "solved" || play.outcome === "gave-up";

// Whether stored data has the shape of a play.
export function isPlay(play) {
  const all = (items, test) => Array.isArray(items) && items.every(test);
  const texts = (items) => all(items, (item) => typeof item === "string");
  return (
    texts([play?.date, play?.start, play?.target, play?.hinted]) &&
    !Number.isNaN(Date.parse(`${play.date}T12:00Z`)) &&
    all([play.chain, play.ahead], texts) &&
    play.chain[0] === play.start &&
    all(play.moves, (move) => texts(move) && move.length === 2) &&
    all(play.refused, (one) => texts([one?.word, one?.after, one?.kind])) &&
    all([play.hints, play.seconds, play.revision], (number) => Number.isFinite(number) && number >= 0) &&
    OUTCOMES.includes(play.outcome) &&
    (play.outcome === "solved") === (play.chain.at(-1) === play.target)
  );
}

export function tryWord(play, referee, word) {
  const after = play.chain.at(-1);
  const verdict = referee.checkNext(play.chain, word);
  if (verdict.kind === "ok") {
    play.ahead = play.ahead[0] === word ? play.ahead.slice(1) : [];
    play.chain.push(word);
    play.moves.push([after, word]);
  } else {
    play.refused.push({ word, after, kind: verdict.kind });
  }
  play.outcome = play.chain.at(-1) === play.target ? "solved" : "unfinished";
  return verdict;
}

// Stand at the word of this step, behind or ahead. A new export may have dropped a word, which no move then leaves:
// the player stands before it, and cannot step forward to it.
export function goToStep(play, referee, step) {
  const words = [...play.chain, ...play.ahead];
  const isGone = (word) => !referee.words.has(word);
  while (step > 0 && isGone(words[step])) step -= 1;
  const end = words.findIndex((word, at) => at > step && isGone(word));
  [play.chain, play.ahead] = [words.slice(0, step + 1), words.slice(step + 1, end < 0 ? undefined : end)];
}

// Asking again in the same place is the same hint.
export function countHint(play) {
  if (play.hinted !== play.chain.join(" ")) play.hints += 1;
  play.hinted = play.chain.join(" ");
  play.outcome = "unfinished";
}

export function clockTime(seconds) {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

// Each row counts the letters that match the target. It names no word on the way, and no place of a letter.
export function shareText(play, referee, title, par, t) {
  const puzzle = play.date ?? referee.show(`${play.start} → ${play.target}`);
  const result = t(play.outcome === "solved" ? "share_solved" : "share_gave_up", { n: play.chain.length - 1, par });
  const rows = play.chain.slice(1).map((word) => {
    const matches = referee.marks(word, play.target).filter((mark) => mark === "match").length;
    return "■".repeat(matches).padEnd(referee.marks(word, play.target).length, "□");
  });
  const hints = t(play.hints ? "share_hints" : "share_no_hints", { n: play.hints });
  return [`${title} · ${puzzle}`, `${result} · ${clockTime(play.seconds)} · ${hints}`, ...rows].join("\n");
}
