// What the scripts say. The server translates it: see `script_words` and `table_words`.

const read = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "{}");
const words = { ...read("words"), ...read("table-words") };

export function say(key, values = {}) {
  return words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
