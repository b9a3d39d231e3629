// The game's wording. `text` is what _game/text.py's wording gives.

// A function from a phrase's name and values to its text. The value `n` picks among plural forms.
export function translator({ language, phrases }) {
  const plurals = new Intl.PluralRules(language);
  return (name, values = {}) => {
    const forms = phrases[name];
    const phrase = typeof forms === "string" ? forms : (forms[plurals.select(values.n)] ?? forms.other);
    return phrase.replace(/\{(\w+)\}/g, (_, key) => values[key]);
  };
}
