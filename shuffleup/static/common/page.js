// What every page has: live figures, toasts, the menu, and a few small conveniences.

import "../web/live.js";
import { refresh } from "./regions.js";
import { hold, isHeld, stillHere } from "./taps.js";

const TOAST_MS = 8000;

export function on(name, selector, handle) {
  document.addEventListener(name, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

// A dialog's own close event can come after the next key press, or never if the page is left.
export function whenClosed(dialog, handle) {
  new MutationObserver(() => dialog.open || handle()).observe(dialog, { attributeFilter: ["open"] });
}

// Good news fades unless it is being read. A refusal stays until it is dismissed or replaced.
export function fadeToasts() {
  for (const toast of document.querySelectorAll("#toasts .toast:not(.bad, .warn)")) {
    const fade = () => (toast.matches(":hover, :focus-within") ? setTimeout(fade, 2000) : toast.remove());
    setTimeout(fade, TOAST_MS);
  }
}

on("click", "[data-dismiss]", (button) => {
  const toast = button.closest(".toast");
  if (toast) toast.remove();
  else button.closest("dialog").close();
});
on("click", "[data-print]", () => print());
on("click", "[data-select-all]", (input) => input.select());
// On plain http a browser has no clipboard API, but it still copies a selection.
on("click", "[data-copy]", (button) => {
  const text = Object.assign(document.createElement("textarea"), { value: button.dataset.copy, className: "unseen", readOnly: true });
  button.after(text);
  text.select();
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
  text.remove();
  button.focus();
});
on("click", "[data-switch-theme]", () => {
  const root = document.documentElement.dataset;
  root.theme = root.theme === "light" ? "dark" : "light";
  localStorage.setItem("theme", root.theme);
});
on("click", "[data-switch-deck]", () => {
  const root = document.documentElement.dataset;
  root.deck = root.deck === "four" ? "two" : "four";
  localStorage.setItem("deck", root.deck);
});
on("click", "[data-fill]", ({ form, dataset }) => {
  for (const [name, value] of Object.entries(JSON.parse(dataset.fill))) form.elements[name].value = value;
});
on("click", "body", (_, { target }) => {
  if (!target.closest(".menu")) document.querySelector(".menu")?.removeAttribute("open");
});
on("submit", "form", (form, event) => {
  const leaves = form.getAttribute("method") === "post" && !form.getAttribute("target");
  const buttons = [...form.querySelectorAll("button:not([type=button])")];
  if (leaves && buttons.length && buttons.every(isHeld)) return event.preventDefault();
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  if (leaves && !event.defaultPrevented) for (const button of buttons) hold(button, stillHere());
});

// A refused form is answered in place. This makes Reload fetch the page, and not post the form again.
history.replaceState(history.state, "", location.href);

// A choice that the page is drawn from. It may make another one out of date.
on("change", "[data-goes-on-change]", (form, { target }) => {
  if (target.dataset.clears) form.elements[target.dataset.clears].disabled = true;
  form.submit();
});
addEventListener("pageshow", () => document.querySelectorAll("[data-goes-on-change] :disabled").forEach((each) => (each.disabled = false)));

// A search box, or another field that the page is drawn from, takes effect as one types.
on("submit", "[data-filter]", (_, event) => event.preventDefault());
on("input", "[data-filter] [name]", ({ name, value }) => {
  const address = new URL(location.href);
  for (const each of [name, "page"]) address.searchParams.delete(each);
  if (value) address.searchParams.set(name, value);
  history.replaceState(null, "", address);
  refresh();
});

const zones = document.querySelector("[data-guess-zone] [name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some(({ value }) => value === here)) zones.value = here;

document.querySelector(".tabs [aria-current]")?.scrollIntoView({ inline: "center", block: "nearest" });
fadeToasts();
