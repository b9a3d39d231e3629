// Words and puzzles for the game Pick And Mix, made by wordlab.
export const formatVersion = $version;

$tables

// A language that is not here gets the first one's words and puzzles.
const languages = {
$languages
};

function languageOf(lang) {
  const asked = String(lang).toLowerCase().split(/[-_]/)[0].replace(/^(ua|ukrainian)$$/, "uk");
  const found = Object.entries(languages).find(([code, { name }]) => asked === code || asked === name);
  return (found ?? Object.entries(languages)[0])[1];
}

export function getWords(lang) {
  return languageOf(lang).words;
}

// For the local date. On a date with no puzzle the others come round again, so that the game never stops.
export function getTodaysWords(lang) {
  const { days } = languageOf(lang);
  const now = new Date();
  const today = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
  const dates = Object.keys(days);
  const past = dates.filter((date) => Date.parse(date) < today);
  const spare = past.length ? past : dates;
  return days[new Date(today).toISOString().slice(0, 10)] ?? days[spare[(today / 86400000) % spare.length]];
}

export function getAdventWordStart(n) {
  return adventChallenge[n]?.startWord;
}

export function getAdventWordEnd(n) {
  return adventChallenge[n]?.endWord;
}
