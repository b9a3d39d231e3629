// What a word and a move are. This follows words/_text.py and _network/referee.py, and a test holds the two together.

const FINAL_FORMS = { ς: "σ", ך: "כ", ם: "מ", ן: "נ", ף: "פ", ץ: "צ" };
const hasDottedI = (language) => language === "tr" || language === "az";

const OTHER_WIDTHS = /[Ĳĳ\ufb00-\ufb06\uff01-\uff9f]+/g;
// Part of the spelling, but not letters: a joiner, the Catalan middle dot, the Cyrillic apostrophe.
const JOINER = /([^\0-\u05ff])\u200c|(l)·(?=l)|([Ѐ-ӿ])'(?=[Ѐ-ӿ])/g;
const SEGMENTER = Intl.Segmenter && new Intl.Segmenter("en");

export function fold(text, language) {
  const usual = text.trim().replace(OTHER_WIDTHS, (found) => found.normalize("NFKC"));
  const composed = usual.normalize("NFC").replaceAll("İ", "i");
  const plain = composed.replace(/([Ѐ-ӿ])[’ʼ`](?=[Ѐ-ӿ])/g, "$1'").replace(/^\u200c+|\u200c+$/g, "");
  return (hasDottedI(language) ? plain.replaceAll("I", "ı") : plain).toLowerCase().normalize("NFC");
}

// Capitals for display, one for each letter.
export function upper(word, language) {
  const characters = [...(hasDottedI(language) ? word.replaceAll("i", "İ") : word).replaceAll("ß", "ẞ")];
  return characters.map((one) => ([...one.toUpperCase()].length === 1 ? one.toUpperCase() : one)).join("");
}

function clusters(text) {
  if (!SEGMENTER || /^[ -ӿ]*$/.test(text)) return text.match(/[^]\p{M}*/gu) ?? [];
  return Array.from(SEGMENTER.segment(text), ({ segment }) => segment);
}

// What each tile shows. A sign that takes no tile stands with the letter before it.
export function glyphs(word) {
  const found = [];
  for (const one of clusters(word)) found.push(found.length && /^['’ʼ·]$/.test(one) ? found.pop() + one : one);
  return found;
}

// The letters as they count: a final form is its usual letter.
export function letters(word) {
  const usual = word.replace(/[ςךםןףץ]/g, (final) => FINAL_FORMS[final]).replaceAll("\u200d", "");
  return usual.replace(JOINER, "$1$2$3\0").split("\0").flatMap(clusters);
}

// The letters of one list that the other has no match for.
function without(these, those) {
  const rest = [...those];
  return these.filter((letter) => !(rest.includes(letter) && rest.splice(rest.indexOf(letter), 1)));
}

// Its kind names the phrase that gives the reason, and `values` fill that in.
const verdict = (kind = "ok", values = {}) => ({ kind, values });

export class Referee {
  // `list` is what game_words.word_list gives.
  constructor(list) {
    this.rules = list.rules;
    this.limit = list.step_limit;
    this.language = list.language;
    this.words = new Set([...list.tiers, list.unoffered].join(" ").split(" ").filter(Boolean));
  }

  fold = (text) => fold(text, this.language);
  show = (word) => upper(word, this.language);

  checkWord(word) {
    const { length, distinct_letters } = this.rules;
    const found = letters(word);
    const refuse = (kind, values) => verdict(kind, { word: this.show(word), ...values });
    if (found.length !== length) return refuse("wrong-length", { n: found.length, length });
    if (!this.words.has(word)) return refuse("unknown-word");
    const twice = distinct_letters && found.find((letter, at) => found.indexOf(letter) < at);
    return twice ? refuse("repeated-letter", { letter: this.show(twice) }) : verdict();
  }

  // The two words of a move as they are shown, and the `n` letters that it swaps.
  swap(word, following) {
    const [before, after] = [letters(word), letters(following)];
    const [dropped, gained] = [without(before, after), without(after, before)];
    const shown = { before: word, after: following, dropped: dropped.join(", "), gained: gained.join(", ") };
    return { ...Object.fromEntries(Object.entries(shown).map(([name, text]) => [name, this.show(text)])), n: gained.length };
  }

  checkMove(word, following) {
    const fault = [this.checkWord(word), this.checkWord(following)].find(({ kind }) => kind !== "ok");
    if (fault) return fault;
    const [before, swap] = [letters(word), this.swap(word, following)];
    const moved = letters(following).filter((letter, at) => letter !== before[at]).length;
    const anyOrder = this.rules.pure_anagrams && this.rules.move === "anagram";
    if (word === following || (!moved && !anyOrder)) return verdict("same-word", swap);
    if (!swap.n && !this.rules.pure_anagrams) return verdict("pure-anagram", swap);
    if (swap.n > 1) return verdict("too-many-changes", swap);
    if (swap.n && this.rules.move === "substitute" && moved > 1) return verdict("rearranged", swap);
    return verdict();
  }

  // Whether a word may follow a chain. The chain is not judged again: it may be older than the word list.
  checkNext(chain, word) {
    const move = this.checkMove(chain.at(-1), word);
    if (move.kind !== "ok") return move;
    if (chain.includes(word)) return verdict("repeated-word", { word: this.show(word) });
    return this.limit !== null && chain.length > this.limit ? verdict("too-many-steps") : move;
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
