// The game's wording. `text` is what game_text.wording gives.

// A function from a phrase's name and values to its text. The value `n` picks among plural forms.
export function translator({ language, phrases }) {
  const plurals = new Intl.PluralRules(language);
  return (name, values = {}) => {
    const forms = phrases[name];
    const phrase = typeof forms === "string" ? forms : (forms[plurals.select(values.n)] ?? forms.other);
    return phrase.replace(/\{(\w+)\}/g, (_, key) => values[key]);
  };
}

// What a step may do, in a sentence or three.
export function ruleText({ move, pure_anagrams, distinct_letters }, t) {
  const names = [`rule_${move}`, pure_anagrams && "rule_pure_anagrams", distinct_letters && "rule_distinct_letters"];
  return names.filter(Boolean).map((name) => t(name)).join(" ");
}
