// The choices for the next sale: its price, extras, way of paying and on-time bonus.

import { findAll } from "../common/dom.js";
import { refresh } from "../common/regions.js";
import { serverNow } from "../common/server-time.js";

/** @typedef {{ field: HTMLSelectElement | HTMLInputElement, value: string, checked: boolean }} Choice */

export const resetChoices = () => document.querySelector("#sale form[data-one-sale]")?.reset();

/**
 * Reads the form and resets it. The choices belong to this customer, however long their sale is queued.
 * @returns {Choice[]}
 */
export function takeChoices() {
  const fields = findAll("#sale select, #sale input");
  const choices = fields.map((field) => ({ field, value: field.value, checked: field.matches(":checked") }));
  resetChoices();
  return choices;
}

/** @param {Choice[]} choices */
export function restoreChoices(choices) {
  for (const { field, value, checked } of choices) Object.assign(field, { value, checked });
}

/**
 * Makes a button's next request send these choices, and not whatever the form shows by then.
 * @param {HTMLElement} button @param {Choice[]} choices
 */
export function bindChoices(button, choices) {
  const included = button.getAttribute("hx-include");
  if (!included?.startsWith("#sale")) return restoreChoices(choices);
  const original = button.getAttribute("hx-vals") ?? "{}";
  const values = { ...JSON.parse(original), extras: [] };
  for (const { field, value, checked } of choices.filter(({ field }) => field.closest(included))) {
    if (field.name !== "extras") values[field.name] = value;
    else if (checked) values.extras.push(value);
  }
  button.setAttribute("hx-vals", JSON.stringify(values));
  button.removeAttribute("hx-include");
  const unbind = () => {
    button.setAttribute("hx-vals", original);
    button.setAttribute("hx-include", included);
  };
  button.addEventListener("htmx:afterRequest", unbind, { once: true });
}

/** @param {"method" | "price" | "on_time"} name */
export function cycleChoice(name) {
  const select = document.querySelector(`#sale select[name=${name}]`);
  if (select) select.selectedIndex = (select.selectedIndex + 1) % select.length;
}

// Treats the boxes as the digits of a binary number and adds one, so that it reaches every combination.
export function cycleExtras() {
  for (const box of findAll("#sale input[name=extras]")) {
    box.checked = !box.checked;
    if (box.checked) return;
  }
}

// The on-time bonus runs out without a command, so no new version announces it.
setInterval(() => {
  const endsAt = document.querySelector(".on-time [data-counts-to]")?.dataset.countsTo;
  if (endsAt && serverNow() > Number(endsAt)) refresh();
}, 1000);
