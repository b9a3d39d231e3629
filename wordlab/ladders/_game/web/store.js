// What the page remembers. Each play has a key of its own, so damage to one, or a second tab, costs no other.
import { isPlay, newPlay, recordOf } from "./play.js";

// The number is the version of what is stored. Version 1 is read, and never changed.
const STORE = "wordlab-game-2";
const FIRST_STORE = "wordlab-game-1";
const PLAYER = /^[0-9a-f]{16}$/;

const puzzleKey = ({ date, start, target }) => `${date}:${start}:${target}`;

export class Store {
  constructor(gameId) {
    Object.assign(this, { gameId, prefix: `${STORE}:${gameId}:` });
    this.unsaved = new Map(); // what the browser would not keep
    const known = [STORE, FIRST_STORE].map((store) => this.read(`${store}:player`)).find((id) => PLAYER.test(id));
    const bytes = [...crypto.getRandomValues(new Uint8Array(8))];
    this.player = known ?? bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
    this.write(`${STORE}:player`, this.player);
  }

  read(key) {
    try {
      return this.unsaved.get(key) ?? localStorage.getItem(key);
    } catch {
      return null;
    }
  }

  write(key, text) {
    try {
      localStorage.setItem(key, text);
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, text);
    }
  }

  keys(prefix) {
    let keys = [...this.unsaved.keys()];
    try {
      keys = [...new Set([...keys, ...Object.keys(localStorage)])];
    } catch {
      // There is no storage, so all is unsaved.
    }
    return keys.filter((key) => key.startsWith(prefix)).sort();
  }

  playAt(key) {
    try {
      const play = JSON.parse(this.read(key));
      return isPlay(play) && key.endsWith(`:${puzzleKey(play)}`) ? play : null;
    } catch {
      return null;
    }
  }

  load = (puzzle) => this.playAt(this.prefix + puzzleKey(puzzle));
  save = (play) => this.write(this.prefix + puzzleKey(play), JSON.stringify(play));

  // By date, with those of earlier pages, and any whose day has been given another pair since.
  plays = (prefix = this.prefix) => this.keys(prefix).flatMap((key) => this.playAt(key) ?? []);

  get daysOff() {
    return this.read(`${this.prefix}days-off`)?.match(/\d{4}-\d\d-\d\d/g) ?? [];
  }

  set daysOff(dates) {
    this.write(`${this.prefix}days-off`, dates.join(" "));
  }

  get knowsRules() {
    return Boolean(this.read(`${this.prefix}knows-rules`));
  }

  set knowsRules(known) {
    this.write(`${this.prefix}knows-rules`, known ? "yes" : "");
  }

  // Version 1 kept plays under a digest of the title, the rules and the first puzzle, so each export could have its
  // own. `formerId` is this page's. Any other goes to the first game that its plays fit.
  carryOver(formerId, days, words, today) {
    for (const id of new Set(this.keys(`${FIRST_STORE}:`).map((key) => key.split(":")[1]))) {
      const plays = this.plays(`${FIRST_STORE}:${id}:`);
      const heir = this.read(`${STORE}:heir:${id}`);
      if (id !== formerId && (heir ? heir !== this.gameId : !fit(plays, days, words))) continue;
      this.write(`${STORE}:heir:${id}`, this.gameId);
      this.takeIn(plays, today);
    }
  }

  // Of two plays of one puzzle, the one that got further stays.
  takeIn(plays, today) {
    for (const play of plays) {
      const held = this.load(play);
      const onTime = play.outcome === "solved" && (Boolean(play.onTime) || play.date >= today);
      if (held && headway(held) >= headway({ ...play, onTime })) continue;
      this.save({ ...play, revision: play.revision + (held?.revision ?? 0) + 1, onTime, seen: 1 });
    }
  }

  // A plays file, with what another browser needs to go on with the streak.
  toFile(heading) {
    const plays = this.plays();
    const on_time = plays.filter((play) => play.onTime).map((play) => play.date);
    const progress = { game: this.gameId, on_time, days_off: this.daysOff };
    const text = JSON.stringify({ ...heading, player: this.player, progress, plays: plays.map(recordOf) });
    return `${text.replaceAll('{"date":', '\n{"date":')}\n`;
  }

  // Returns the number of plays in the file, or null if it is not this game's.
  fromFile(text, heading, today) {
    try {
      const { format, format_version, title, player, plays, progress } = JSON.parse(text);
      const isOurs = progress ? progress.game === this.gameId : title === heading.title;
      if (format !== heading.format || format_version > heading.format_version || !isOurs) return null;
      const { on_time = [], days_off = [] } = progress ?? {};
      const whole = plays.map((play) => ({ ...newPlay(play), ...recordOf(play), onTime: on_time.includes(play.date) })).filter(isPlay);
      this.daysOff = [...new Set([...this.daysOff, ...days_off])];
      this.takeIn(whole, today);
      if (PLAYER.test(player)) this.write(`${STORE}:player`, (this.player = player));
      return whole.length;
    } catch {
      return null;
    }
  }
}

const headway = ({ outcome, onTime, moves }) => (onTime ? 3e9 : ({ solved: 2e9, "gave-up": 1e9 }[outcome] ?? moves.length));

// Whether plays are of an earlier export of this game: in its words, and not of other pairs on its dates.
function fit(plays, days, words) {
  // With the same first puzzle, the digest would differ only for another title or other rules.
  if (!plays.length || puzzleKey(plays[0]) === puzzleKey(days[0])) return false;
  const later = new Map(days.slice(1).map((day) => [day.date, puzzleKey(day)]));
  const most = (some, test) => 2 * some.filter(test).length >= some.length;
  return (
    most(plays, ({ start, target }) => words.has(start) && words.has(target)) &&
    most(plays.filter(({ date }) => later.has(date)), (play) => later.get(play.date) === puzzleKey(play))
  );
}
