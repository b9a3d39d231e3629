// Routes to offer a player, as a hint or after giving up. They pass only through words that suit the audience.

// A route costs the sum of its words. Fewer names come first, then fewer unfamiliar words, then fewer steps, then
// better-known words.
const [FAMILIAR, UNFAMILIAR, NAME] = [0, 1e10, 1e13];
const STEP = 1e7;
const DETOUR = 2; // with no cap, the steps that a route may add in order to stay familiar

export class Guide {
  constructor(referee) {
    const { tiers, rules, step_limit } = referee.list;
    Object.assign(this, { referee, cap: rules.max_steps, limit: step_limit, costs: new Map() });
    for (const [rank, [kind, tier]] of tiers.entries()) {
      for (const word of tier.split(" ")) this.costs.set(word, [FAMILIAR, UNFAMILIAR, NAME][kind] + STEP + rank);
    }
  }

  // The best words to follow the chain up to the target: within the cap, or else beyond it if the game allows that.
  finish(chain, target, names = true) {
    const within = (cap) => this.finishWithin(cap, chain, target, names ? Infinity : NAME);
    return within(this.cap) ?? (this.limit === this.cap ? null : within(null));
  }

  // Null if there is no way through words that each cost less than `dearest`.
  finishWithin(cap, chain, target, dearest) {
    const lastWords = new Set(this.referee.neighbours(target));
    let left = (cap ?? Infinity) - (chain.length - 1);
    let best = null;
    let frontier = [{ word: chain.at(-1), cost: 0, before: null }];
    const cheapest = new Map([...chain, target].map((word) => [word, 0]));
    for (let steps = 1; steps <= left && frontier.length; steps++) {
      const next = new Map();
      for (const reached of frontier) {
        if (best && reached.cost >= best.cost) continue;
        if (lastWords.has(reached.word)) {
          if (cap === null) left = Math.min(left, steps + DETOUR);
          best = reached;
        } else if (steps < left) {
          for (const word of this.referee.neighbours(reached.word)) {
            if (!(this.costs.get(word) < dearest)) continue;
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
  // It has a name only if the puzzle cannot be solved without one.
  rescue(chain, target) {
    for (const names of [false, true]) {
      for (let kept = chain.length; kept > 0; kept--) {
        const rest = this.finish(chain.slice(0, kept), target, names);
        if (rest) return { kept, route: [...chain.slice(0, kept), ...rest] };
      }
    }
    return null;
  }
}
