// How the next entry is to be bought: its price, extras, way of paying and bonus.

import { refresh } from "../common/regions.js";
import { serverNow } from "../common/server-time.js";

const fields = () => [...document.querySelectorAll("#sale :is(select, input)")];

export const resetChoices = () => document.querySelector("#sale [data-one-sale]")?.reset();

// They belong to the customer at the desk now, however long that sale waits for its turn.
export function takeChoices() {
  const choices = fields().map((field) => ({ field, value: field.value, checked: field.checked }));
  resetChoices();
  return choices;
}

export function putBack(choices) {
  for (const { field, value, checked } of choices) Object.assign(field, { value, checked });
}

// Makes a button send these choices, in place of whatever the form says by then.
export function bind(button, choices) {
  const included = button.getAttribute("hx-include");
  if (!included?.startsWith("#sale")) return putBack(choices);
  const values = { ...JSON.parse(button.getAttribute("hx-vals")), extras: [] };
  for (const { field, value, checked } of choices.filter(({ field }) => field.closest(included))) {
    if (field.name !== "extras") values[field.name] = value;
    else if (checked) values.extras.push(value);
  }
  const unbound = button.getAttribute("hx-vals");
  button.setAttribute("hx-vals", JSON.stringify(values));
  button.removeAttribute("hx-include");
  const unbind = () => {
    button.setAttribute("hx-vals", unbound);
    button.setAttribute("hx-include", included);
  };
  button.addEventListener("htmx:afterRequest", unbind, { once: true });
}

export function cycle(name) {
  const select = document.querySelector(`#sale [name=${name}]`);
  if (select) select.selectedIndex = (select.selectedIndex + 1) % select.length;
}

// Counts in binary, and so comes to every combination.
export function cycleExtras() {
  for (const box of document.querySelectorAll("#sale [name=extras]")) {
    box.checked = !box.checked;
    if (box.checked) return;
  }
}

// The bonus's grace runs out with no command, so no new version says so.
setInterval(() => {
  const endsAt = document.querySelector(".on-time [data-counts-to]")?.dataset.countsTo;
  if (endsAt && serverNow() > Number(endsAt)) refresh();
}, 1000);
