// The text that scripts show. The server translates it, in the tags `script_words` and `table_words`.

import { readJson } from "./dom.js";

/** @param {string} id */
const read = (id) => (document.getElementById(id) ? readJson(id) : {});

/** @type {Record<Word, string | Record<string, string>>} */
const words = { ...read("words"), ...read("table-words") };

/** @type {Record<string, string>} By English message. It is empty on an English page. */
const phrases = { ...read("phrases"), ...read("table-phrases") };
const plurals = new Intl.PluralRules(document.documentElement.lang);

/** @param {Word} key @param {Record<string, string | number | null>} values For its {placeholders}. */
export function say(key, values = {}) {
  const forms = words[key];
  const count = Number(String(values.count).replace(/\D/g, ""));
  const text = typeof forms === "string" ? forms : forms[plurals.select(count)] || forms.other;
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @typedef {{ message: string, values: Record<string, string | number | null | Phrase> }} Phrase */

/** @param {Phrase} phrase @returns {string} */
function wordsOf({ message, values }) {
  const locale = document.documentElement.dataset.numbers;
  const text = (phrases[message] || message).replace(/\{(\w+)(:,)?\}/g, (_, name, isGrouped) => {
    const value = values[name];
    if (value && typeof value === "object") return wordsOf(value);
    return isGrouped ? Number(value).toLocaleString(locale) : String(value);
  });
  return text.trim();
}

/**
 * A state is the same for every language, so its fields that are in words are worded here.
 * @template {object} S @param {S & { phrases?: Record<string, unknown> }} state
 */
export function inOwnWords(state) {
  for (const [path, phrase] of Object.entries(state.phrases || {})) {
    const names = path.split(".");
    const holder = names.slice(0, -1).reduce((/** @type {any} */ part, name) => part[name], state);
    holder[names[names.length - 1]] = wordsOf(/** @type {Phrase} */ (phrase));
  }
  return state;
}
