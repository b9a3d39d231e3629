// What the page remembers. Each play has a key of its own, so damage to one, or a second tab, costs no other.
import { isPlay } from "./play.js";

const STORE = "wordlab-game-1"; // the number is the version of what is stored

export class Store {
  constructor(calendarId) {
    this.prefix = `${STORE}:${calendarId}:`;
    this.unsaved = new Map(); // what the browser would not keep
    this.player = this.read(`${STORE}:player`);
    if (!/^[0-9a-f]{16}$/.test(this.player)) {
      const bytes = [...crypto.getRandomValues(new Uint8Array(8))];
      this.player = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
      this.write(`${STORE}:player`, this.player);
    }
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

  key = ({ date, start, target }) => `${this.prefix}${date}:${start}:${target}`;

  playAt(key) {
    try {
      const play = JSON.parse(this.read(key));
      return isPlay(play) && this.key(play) === key ? play : null;
    } catch {
      return null;
    }
  }

  load = (puzzle) => this.playAt(this.key(puzzle));
  save = (play) => this.write(this.key(play), JSON.stringify(play));

  // By date, with any whose day has been given another pair since.
  plays() {
    let keys = [...this.unsaved.keys()];
    try {
      keys = [...new Set([...keys, ...Object.keys(localStorage)])];
    } catch {
      // There is no storage, so all plays are unsaved.
    }
    return keys.filter((key) => key.startsWith(this.prefix)).sort().flatMap((key) => this.playAt(key) ?? []);
  }
}
