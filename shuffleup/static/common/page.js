// What every page has: the menu, the theme, plain forms, filters and a few small conveniences.

import { fieldOf, fill, findAll, make, on, required } from "./dom.js";
import { refresh } from "./regions.js";
import { ignoreTaps, isIgnoringTaps, navigationAbandoned } from "./taps.js";
import { fadeToasts } from "./toasts.js";

on("click", "[data-dismiss]", (button) => {
  const toast = button.closest(".toast");
  if (toast) toast.remove();
  else button.closest("dialog")?.close();
});
on("click", "[data-print]", () => print());
on("click", "input[data-select-all]", (input) => input.select());
// On plain http a browser has no clipboard API, but it still copies a selection.
on("click", "[data-copy]", (button) => {
  const text = make("textarea.unseen", { value: button.dataset.copy, readOnly: true });
  button.after(text);
  text.select();
  if (document.execCommand("copy")) button.textContent = required(button.dataset.copied);
  text.remove();
  button.focus();
});
on("click", "[data-switch-theme]", () => {
  const root = document.documentElement.dataset;
  root.theme = root.theme === "light" ? "dark" : "light";
  localStorage.setItem("theme", root.theme);
});
on("change", "select[data-switch-language]", ({ value }) => {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https
  document.cookie = `shuffleup_language=${value}; path=/; max-age=31536000; samesite=lax`;
  location.reload();
});
on("click", "[data-switch-deck]", () => {
  const root = document.documentElement.dataset;
  root.deck = root.deck === "four" ? "two" : "four";
  localStorage.setItem("deck", root.deck);
});
on("click", "button[data-fill], input[data-fill]", ({ form, dataset }) => {
  for (const [name, value] of Object.entries(JSON.parse(required(dataset.fill)))) {
    required(fieldOf(required(form), name), name).value = value;
  }
});
on("click", "body", (_, { target }) => {
  for (const menu of findAll(".menu")) if (!menu.contains(target)) menu.removeAttribute("open");
});

// A form that loads another page is sent only once, and only after any question is confirmed.
on("submit", "form", (form, event) => {
  const leavesPage = form.getAttribute("method") === "post" && !form.getAttribute("target");
  const buttons = findAll("button:not([type=button])").filter((button) => button.form === form);
  if (leavesPage && buttons.length && buttons.every(isIgnoringTaps)) return event.preventDefault();
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  if (leavesPage && !event.defaultPrevented) for (const button of buttons) ignoreTaps(button, navigationAbandoned());
});

// A refused form is answered in place. This makes Reload fetch the page, and not post the form again.
history.replaceState(history.state, "", location.href);

// These forms are sent as soon as a choice changes. data-clears names a field that is then left out.
on("change", "form[data-goes-on-change]", (form, { target }) => {
  if (target.dataset.clears) required(fieldOf(form, target.dataset.clears)).disabled = true;
  form.submit();
});
addEventListener("pageshow", () => {
  for (const field of findAll("[data-goes-on-change] :disabled")) field.removeAttribute("disabled");
});

// A search box or other filter changes the address and refreshes the page as the user types.
on("submit", "[data-filter]", (_, event) => event.preventDefault());
on("input", "[data-filter] input[name], [data-filter] select[name]", ({ name, value }) => {
  const address = new URL(location.href);
  address.searchParams.delete(name);
  address.searchParams.delete("page");
  if (value) address.searchParams.set(name, value);
  history.replaceState(null, "", address);
  refresh();
});

function clearBlankRegions() {
  for (const region of findAll("[data-live]"))
    if (!region.firstElementChild && !region.textContent.trim()) fill(region);
}
clearBlankRegions();
addEventListener("refreshed", clearBlankRegions);

const zones = document.querySelector("[data-guess-zone] select[name=time_zone]");
const deviceZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some(({ value }) => value === deviceZone)) zones.value = deviceZone;

document.querySelector(".tabs [aria-current]")?.scrollIntoView({ inline: "center", block: "nearest" });
fadeToasts();
