// What a word and a move are. This follows words/_text.py and _referee.py, and a test holds the two together.

const FINAL_FORMS = { ς: "σ", ך: "כ", ם: "מ", ן: "נ", ף: "פ", ץ: "צ" };
const hasDottedI = (language) => language === "tr" || language === "az";

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function fold(text, language) {
  const composed = text.trim().normalize("NFC").replaceAll("İ", "i");
  return (hasDottedI(language) ? composed.replaceAll("I", "ı") : composed).toLowerCase().normalize("NFC");
}

// Capitals for display, one for each letter.
export function upper(word, language) {
  const characters = [...(hasDottedI(language) ? word.replaceAll("i", "İ") : word)];
  return characters.map((one) => ([...one.toUpperCase()].length === 1 ? one.toUpperCase() : one)).join("");
}

// The letters as they are written, each with its marks.
export const glyphs = (word) => word.match(/[^]\p{M}*/gu) ?? [];

// The letters as they count: a final form is its usual letter.
export const letters = (word) => glyphs(word.replace(/[ςךםןףץ]/g, (final) => FINAL_FORMS[final]));

// The letters of one list that the other has no match for.
function without(these, those) {
  const rest = [...those];
  return these.filter((letter) => !(rest.includes(letter) && rest.splice(rest.indexOf(letter), 1)));
}

const verdict = (kind = "ok", reason = "Allowed.") => ({ kind, reason });

export class Referee {
  // `list` is what _game_page.word_list gives.
  constructor(list) {
    this.rules = list.rules;
    this.language = list.language;
    this.words = new Set([...list.tiers, list.unoffered].join(" ").split(" ").filter(Boolean));
  }

  fold = (text) => fold(text, this.language);
  show = (word) => upper(word, this.language);

  checkWord(word) {
    const { length, distinct_letters } = this.rules;
    const found = letters(word);
    if (found.length !== length) {
      return verdict("wrong-length", `${this.show(word)} has ${counted(found.length, "letter")}, not ${length}.`);
    }
    if (!this.words.has(word)) return verdict("unknown-word", `${this.show(word)} is not in the word list.`);
    const twice = distinct_letters && found.find((letter, at) => found.indexOf(letter) < at);
    return twice ? verdict("repeated-letter", `${this.show(word)} repeats the letter ${this.show(twice)}.`) : verdict();
  }

  checkMove(word, following) {
    const fault = [this.checkWord(word), this.checkWord(following)].find(({ kind }) => kind !== "ok");
    if (fault) return fault;
    const [before, after, from, to] = [letters(word), letters(following), this.show(word), this.show(following)];
    const gained = without(after, before);
    const moved = after.filter((letter, at) => letter !== before[at]).length;
    if (!moved) return verdict("same-word", `${to} changes nothing.`);
    if (!gained.length && !this.rules.pure_anagrams) {
      return verdict("pure-anagram", `${to} only rearranges ${from}. A move must swap one letter.`);
    }
    if (gained.length > 1) {
      const swaps = [without(before, after), gained].map((some) => this.show(some.join(", "))).join(" for ");
      return verdict("too-many-changes", `${from} to ${to} swaps ${gained.length} letters (${swaps}), not one.`);
    }
    if (gained.length && this.rules.move === "substitute" && moved > 1) {
      return verdict("rearranged", `${from} to ${to} moves letters. The others must stay in place.`);
    }
    return verdict();
  }

  // Whether a word may follow a chain. The chain is not judged again: it may be older than the word list.
  checkNext(chain, word) {
    const [move, cap] = [this.checkMove(chain.at(-1), word), this.rules.max_steps];
    if (move.kind !== "ok") return move;
    if (chain.includes(word)) return verdict("repeated-word", `${this.show(word)} has been used already.`);
    if (cap !== null && chain.length > cap) {
      return verdict("too-many-steps", `You have used your ${counted(cap, "step")}. Step back first.`);
    }
    return move;
  }

  // For each letter: "match" if it can stay as it is, "elsewhere" if the target has it in another place, or "".
  marks(word, target) {
    const [mine, wanted] = [letters(word), letters(target)];
    const anywhere = this.rules.move === "anagram";
    const marks = mine.map((letter, at) => (letter === wanted[at] ? "match" : ""));
    const spare = wanted.filter((_, at) => !marks[at]);
    for (const [at, letter] of mine.entries()) {
      if (marks[at] || !spare.includes(letter)) continue;
      spare.splice(spare.indexOf(letter), 1);
      marks[at] = anywhere ? "match" : "elsewhere";
    }
    return marks;
  }
}
