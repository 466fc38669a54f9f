// The settings form: shows each setting only while it applies, and finds settings by a word.
// A hidden setting is still sent, so it keeps its value, unless it is marked to be emptied.

import { fieldOf, find, findAll, on, required } from "../common/dom.js";

const form = find("form#terms");
const search = find("input#find-setting");
/** @type {HTMLDetailsElement[] | null} The sections that were open before a search. */
let openBefore = null;

/** @param {string} condition As in setup/forms/sections.py. */
function holds(condition) {
  const [, name, operator, wanted] = required(/^(\w+)(!?=)?(.*)$/.exec(condition));
  const { value } = required(fieldOf(form, name), name);
  if (operator) return (value === wanted) === (operator === "=");
  return !/^([0.,\s]*|False)$/.test(value);
}

/** @param {HTMLElement} setting */
function wordsOf(setting) {
  const field = find("[name]", setting);
  const options = findAll("option", field).slice(0, 5); // and not every time zone
  const texts = [find("label", setting), ...options].map(({ textContent }) => textContent);
  return plain([...texts, setting.dataset.words].join(" "));
}

/** @param {string} text */
const plain = (text) => text.toLowerCase().replaceAll("-", "");

function showSettings() {
  const words = plain(search.value).split(/\s+/).filter(Boolean);
  const sections = findAll("details.settings", form);
  for (const setting of findAll(".setting", form)) {
    const applies = required(setting.dataset.when).split(" ").filter(Boolean).every(holds);
    const isWanted = words.length ? words.every((word) => wordsOf(setting).includes(word)) : applies;
    setting.hidden = !isWanted && !setting.querySelector(".fault");
    setting.classList.toggle("idle", !applies);
  }
  if (words.length) openBefore ??= sections.filter(({ open }) => open);
  for (const section of sections) {
    section.hidden = !section.querySelector(".setting:not([hidden])");
    if (openBefore) section.open = words.length > 0 || openBefore.includes(section);
  }
  if (!words.length) openBefore = null;
  form.classList.toggle("searching", words.length > 0);
  find("#no-setting").hidden = Boolean(form.querySelector(".setting:not([hidden])"));
}

on("input", "#terms", showSettings);
form.addEventListener("submit", () => {
  for (const field of findAll(".setting.idle.emptied [name]", form)) Object.assign(field, { value: "" });
});
on("keydown", "#find-setting", (_, event) => event.key === "Enter" && event.preventDefault());
// A browser cannot point at a refused field that is out of sight.
form.addEventListener(
  "invalid",
  ({ target }) => {
    const setting = /** @type {HTMLElement} */ (target).closest(".setting");
    for (const around of [setting, setting?.closest("details")])
      if (around) Object.assign(around, { hidden: false, open: true });
  },
  true,
);
showSettings();
form.querySelector(".fault")?.scrollIntoView({ block: "center" });
