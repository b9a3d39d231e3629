// Judges a player's word. Its moves are looked up in the graph that Python sends. What a letter is follows
// words/_text.py, the refusals follow _network/referee.py, and a test holds the two languages together.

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

const items = (text) => text.split(" ").filter(Boolean);
const append = (lists, key, item) => (lists[key] ??= []).push(item);

export class Referee {
  // `list` is what _game/words.py's word_list gives.
  constructor(list) {
    const { lengths, language } = list;
    Object.assign(this, { list, lengths, language, limit: list.step_limit, longest: lengths.at(-1) });
    const isRun = lengths.length > 1 && this.longest - lengths[0] === lengths.length - 1;
    this.lengthText = isRun ? `${lengths[0]}–${this.longest}` : lengths.join("/");
    this.outOfPlay = new Set(items(list.out_of_play));

    // Twins share a node, and the nodes of a bucket are all one move apart.
    const nodes = items(list.nodes).map(Number);
    const words = items([...list.tiers.map(([, tier]) => tier), list.unoffered].join(" "));
    this.words = new Map(words.map((word, at) => [word, nodes[at]]));
    [this.twins, this.buckets] = [[], []];
    for (const [word, node] of this.words) append(this.twins, node, word);
    for (const bucket of list.buckets.split(",").map((text) => items(text).map(Number))) {
      for (const node of bucket) append(this.buckets, node, bucket);
    }
  }

  fold = (text) => fold(text, this.language);
  show = (word) => upper(word, this.language);

  neighbours(word) {
    const node = this.words.get(word);
    if (node === undefined) return [];
    const near = (this.buckets[node] ?? []).flat().filter((other) => other !== node);
    if (this.list.twins_touch) near.push(node);
    return near.flatMap((other) => this.twins[other]).filter((other) => other !== word);
  }

  checkWord(word) {
    const found = letters(word);
    const refuse = (kind, values) => verdict(kind, { word: this.show(word), ...values });
    if (!this.lengths.includes(found.length)) return refuse("wrong-length", { n: found.length, length: this.lengthText });
    if (this.words.has(word)) return verdict();
    if (!this.outOfPlay.has(word)) return refuse("unknown-word");
    return refuse("repeated-letter", { letter: this.show(found.find((letter, at) => found.indexOf(letter) < at)) });
  }

  // The two words of a move as they are shown, and the `n` letters that it swaps.
  swap(word, following) {
    const [before, after] = [letters(word), letters(following)];
    const [dropped, gained] = [without(before, after), without(after, before)];
    const shown = { before: word, after: following, dropped: dropped.join(", "), gained: gained.join(", ") };
    const values = Object.fromEntries(Object.entries(shown).map(([name, text]) => [name, this.show(text)]));
    return { ...values, n: gained.length, isEven: before.length === after.length };
  }

  checkMove(word, following) {
    const fault = this.checkWord(following);
    if (fault.kind !== "ok" || this.neighbours(word).includes(following)) return fault;
    // The rest only words the refusal.
    const swap = this.swap(word, following);
    if (letters(word).join() === letters(following).join()) return verdict("same-word", swap);
    if (!swap.isEven || !this.list.only_swaps) return verdict("not-a-move", swap);
    return verdict(!swap.n ? "pure-anagram" : swap.n > 1 ? "too-many-changes" : "rearranged", swap);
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
    const anywhere = !this.list.places_count;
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
