// The on-screen keyboard, in the alphabet of the word list's language.
import { button, element } from "./dom.js";

const QWERTY = "qwertyuiop asdfghjkl zxcvbnm";
const LAYOUTS = {
  da: "qwertyuiopå asdfghjklæø zxcvbnm",
  de: "qwertzuiopü asdfghjklöä yxcvbnmß",
  el: "ςερτυθιοπ ασδφγηξκλ ζχψωβνμ",
  es: "qwertyuiop asdfghjklñ zxcvbnm",
  fi: "qwertyuiopå asdfghjklöä zxcvbnm",
  fr: "azertyuiop qsdfghjklm wxcvbn",
  ru: "йцукенгшщзхъ фывапролджэё ячсмитьбю",
  sv: "qwertyuiopå asdfghjklöä zxcvbnm",
  tr: "qwertyuıopğü asdfghjklşi zxcvbnmöç",
  uk: "йцукенгшщзхї фівапролджєґ ячсмитьбю",
};
const KEYS_A_ROW = 10;
// In capitals a final sigma would look like the other, and the joiners cannot be seen.
const LABELS = { ς: "ς", "\u200c": "¦", "\u200d": "‿" };

// The usual layout where the alphabet has most of its letters, and all other letters in alphabetical rows below it.
// Enter and Delete belong on the row numbered `main`.
function keyRows(alphabet, language) {
  let usual = (LAYOUTS[language] ?? QWERTY).split(" ").map((row) => [...row]);
  if (usual.flat().filter((letter) => alphabet.has(letter)).length < 0.6 * usual.flat().length) usual = [];
  const others = [...alphabet].filter((letter) => !usual.flat().includes(letter));
  others.sort(new Intl.Collator(language).compare);
  // Enter and Delete take the room of three keys in the last row.
  const slots = others.length + (usual.length ? 0 : 3);
  const width = Math.ceil(slots / Math.ceil(slots / KEYS_A_ROW));
  const rows = [];
  while (others.length) rows.push(others.splice(0, width));
  usual = usual.map((row) => row.filter((letter) => alphabet.has(letter))).filter((row) => row.length);
  return { layout: [...usual, ...rows], main: (usual.length || rows.length) - 1 };
}

export function keyboard(alphabet, referee, t, { type, erase, enter }) {
  const key = (label, action, attributes) => button(label, action, { class: "ladder-key", tabindex: -1, ...attributes });
  const { layout, main } = keyRows(alphabet, referee.language);
  const rows = layout.map((row) =>
    row.map((letter) => {
      const label = LABELS[letter] ?? referee.show(letter).replace(/^\p{M}/u, "◌$&");
      return key(label, (event) => type(letter, event), { "data-letter": letter, lang: referee.language });
    }),
  );
  rows[main].unshift(key(t("enter"), enter, { "data-wide": "" }));
  rows[main].push(key("⌫", erase, { "data-wide": "", "aria-label": t("label_delete") }));
  const lines = rows.map((row) => element("div", {}, ...row));
  const board = element("div", { class: "ladder-keyboard", role: "toolbar", "aria-label": t("label_keyboard") }, ...lines);
  // Under a finger, :active can stick.
  board.addEventListener("click", ({ target }) => target.closest("button")?.animate({ opacity: [0.4, 1] }, 150));

  // It is one stop for Tab, and the arrow keys move within it.
  const keys = rows.flat();
  keys[0].tabIndex = 0;
  board.addEventListener("keydown", (event) => {
    const row = rows.findIndex((one) => one.includes(event.target));
    if (row < 0) return;
    const beside = (by) => keys[keys.indexOf(event.target) + by];
    const across = (by) => rows[row + by]?.[rows[row].indexOf(event.target)] ?? rows[row + by]?.at(-1);
    const next = { ArrowLeft: beside(-1), ArrowRight: beside(1), ArrowUp: across(-1), ArrowDown: across(1) }[event.key];
    if (!next) return;
    event.preventDefault();
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  });
  return board;
}
