// Routes to offer a player, as a hint or after giving up. They pass only through words that suit the audience.
import { letters } from "./referee.js";

// A route costs the sum of its words. Fewer unfamiliar words come first, then fewer steps, then better-known words.
const UNFAMILIAR = 1e12;
const STEP = 1e8;
const DETOUR = 2; // with no cap, the steps that a route may add in order to stay familiar

export class Guide {
  constructor(list) {
    this.rules = list.rules;
    this.limit = list.step_limit;
    this.costs = new Map();
    this.buckets = new Map();
    this.moves = new Map();
    for (const [rank, tier] of list.tiers.entries()) {
      for (const word of tier.split(" ")) {
        this.costs.set(word, (rank < list.familiar_tiers ? 0 : UNFAMILIAR) + STEP + rank);
        const entry = this.entry(word);
        for (const key of entry.keys) (this.buckets.get(key) ?? this.buckets.set(key, []).get(key)).push(entry);
      }
    }
  }

  // Words one move apart share a key. So do twins, which are spelt apart but are no move apart.
  entry(word) {
    const { move, pure_anagrams } = this.rules;
    const spelt = letters(word);
    const sorted = [...spelt].sort();
    const keys = spelt.map((_, gap) =>
      move === "anagram" ? sorted.filter((_, at) => at !== gap) : spelt.map((one, at) => (at === gap ? "_" : one)),
    );
    if (pure_anagrams) keys.push(sorted);
    const twin = !pure_anagrams ? sorted : move === "anagram" ? [word] : spelt;
    return { word, keys: new Set(keys.map((key) => key.join(""))), twin: twin.join("") };
  }

  neighbours(word) {
    if (!this.moves.has(word)) {
      const { keys, twin } = this.entry(word);
      const near = [...keys].flatMap((key) => this.buckets.get(key) ?? []).filter((other) => other.twin !== twin);
      this.moves.set(word, [...new Set(near.map((other) => other.word))]);
    }
    return this.moves.get(word);
  }

  // The best words to follow the chain up to the target: within the cap, or else beyond it if the game allows that.
  finish(chain, target) {
    const cap = this.rules.max_steps;
    return this.finishWithin(cap, chain, target) ?? (this.limit === cap ? null : this.finishWithin(null, chain, target));
  }

  // Null if there is no way.
  finishWithin(cap, chain, target) {
    const goal = this.entry(target);
    const lastWords = new Set(this.neighbours(target));
    const here = this.entry(chain.at(-1));
    // The start, the target and the player's own words may not suit, and so be in no bucket.
    if (here.twin !== goal.twin && [...here.keys].some((key) => goal.keys.has(key))) lastWords.add(here.word);

    let left = (cap ?? Infinity) - (chain.length - 1);
    let best = null;
    let frontier = [{ word: here.word, cost: 0, before: null }];
    const cheapest = new Map([...chain, target].map((word) => [word, 0]));
    for (let steps = 1; steps <= left && frontier.length; steps++) {
      const next = new Map();
      for (const reached of frontier) {
        if (best && reached.cost >= best.cost) continue;
        if (lastWords.has(reached.word)) {
          if (cap === null) left = Math.min(left, steps + DETOUR);
          best = reached;
        } else if (steps < left) {
          for (const word of this.neighbours(reached.word)) {
            const cost = reached.cost + this.costs.get(word);
            if (cost >= (cheapest.get(word) ?? Infinity)) continue;
            cheapest.set(word, cost);
            next.set(word, { word, cost, before: reached });
          }
        }
      }
      frontier = [...next.values()];
    }
    if (!best) return null;
    const rest = [target];
    for (let reached = best; reached.before; reached = reached.before) rest.unshift(reached.word);
    return rest;
  }

  // A whole route that keeps as much of the chain as it can, and the number of words kept. Null if there is none.
  rescue(chain, target) {
    for (let kept = chain.length; kept > 0; kept--) {
      const rest = this.finish(chain.slice(0, kept), target);
      if (rest) return { kept, route: [...chain.slice(0, kept), ...rest] };
    }
    return null;
  }
}
