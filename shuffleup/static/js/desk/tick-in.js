// The list at the door. The server keeps it current; this filters it, and shows a tap at once.

import { on } from "../page.js";
import { refresh } from "../regions.js";
import { resetChoices } from "./sale.js";

const DOUBLE_TAP_MS = 500;

const filter = document.getElementById("filter");
const newcomer = document.getElementById("newcomer");
const source = document.getElementById("source");
const pending = new Set(); // ids of rows' buttons

// Near enough to `directory.searchable`, which made the names that it is compared with.
const LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", æ: "ae", œ: "oe", þ: "th", ß: "ss", "-": " ", ",": " " };
const plain = (text) =>
  [...text.toLowerCase().normalize("NFKD").replace(/[\p{M}'’.]/gu, "")].map((each) => LETTERS[each] ?? each).join("");

function paint() {
  const words = plain(filter.value).split(/\s+/).filter(Boolean);
  let listed = false;
  for (const row of document.querySelectorAll("[data-name]")) {
    const name = plain(row.dataset.name);
    row.hidden = !words.every((word) => name.includes(word));
    listed ||= name.trim() === words.join(" ");
    row.firstElementChild.setAttribute("aria-busy", pending.has(row.firstElementChild.id));
  }
  newcomer.firstElementChild.classList.toggle("primary", !document.querySelector("[data-name]:not([hidden])"));
  newcomer.hidden = !words.length;
  newcomer.querySelector("q").textContent = filter.value.trim();
  newcomer.firstElementChild.hidden = listed || !/\p{L}/u.test(filter.value) || /\d{4}|@/.test(filter.value);
}

on("input", "#filter", paint);
on("focusin", "#filter", () => filter.select());
on("click", "#show-all", () => {
  filter.value = "";
  paint();
});
addEventListener("refreshed", paint);

on("htmx:beforeRequest", "[data-sells]", (button, event) => {
  if (pending.has(button.id)) return event.preventDefault();
  resetChoices(); // the next tap may come before this one's answer
  if (button.id) pending.add(button.id);
  paint();
  event.detail.xhr.addEventListener("loadend", async ({ target }) => {
    if (target.status === 200) await refresh();
    pending.delete(button.id);
    paint();
  });
});

// The sheet may come up under the second half of a double tap.
on("htmx:afterSwap", "#sheet-body", (body) => {
  for (const button of body.querySelectorAll(".danger")) {
    button.disabled = true;
    setTimeout(() => (button.disabled = false), DOUBLE_TAP_MS);
  }
});

// Which earlier event is the obvious one can change during the night, and the rows must not.
if (source) history.replaceState(null, "", `?${new URLSearchParams({ from: source.value })}`);
