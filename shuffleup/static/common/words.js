// The text that scripts show. The server translates it, in the tags `script_words` and `table_words`.

/** @param {string} id */
const read = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "{}");

/** @type {Record<Word, string>} */
const words = { ...read("words"), ...read("table-words") };

/** @param {Word} key @param {Record<string, string | number | null>} values For its {placeholders}. */
export function say(key, values = {}) {
  return words[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
