// Keeps what was typed on New tournament while the host visits the designer, or tries another preset.

import { fieldOf, find, on } from "../common/dom.js";

const KEY = "new tournament";
// A design decides these itself.
const DESIGNED = ["starting_chips", "denominations", "max_reentries", "max_rebuys", "rebuy_chips", "add_on_chips"];

const form = find("form#terms");
const isBack = /[?&](preset|players)=/.test(location.search) && !form.querySelector("[role=alert]");

/** @type {Record<string, string>} */
const typed = isBack ? JSON.parse(sessionStorage.getItem(KEY) ?? "{}") : {};
for (const [name, value] of Object.entries(typed)) {
  const field = fieldOf(form, name);
  if (field && !("designed" in form.dataset && DESIGNED.includes(name))) field.value = value;
}
form.dispatchEvent(new Event("input", { bubbles: true }));
sessionStorage.setItem(KEY, JSON.stringify(typed));

on("input", "#terms input[name], #terms select[name], #terms textarea[name]", (field) => {
  sessionStorage.setItem(KEY, JSON.stringify(Object.assign(typed, { [field.name]: field.value })));
});
form.addEventListener("submit", () => sessionStorage.removeItem(KEY));
