// The list at the door. The server keeps it current; this filters it, looks a name up in the
// directory, and shows a tap at once.

import { on } from "../common/page.js";
import { refresh } from "../common/regions.js";
import { fetchSoon } from "../common/server-time.js";
import { resetChoices } from "./sale.js";

const TYPING_MS = 120;

const filter = document.getElementById("filter");
const matches = document.getElementById("matches");
const newcomer = document.getElementById("newcomer");
const source = document.getElementById("source");
const pending = new Set(); // ids of rows' buttons
let lookedUp = "";
let typing;

// Near enough to `directory.searchable`, which made the names that it is compared with.
const LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", æ: "ae", œ: "oe", þ: "th", ß: "ss", "-": " ", ",": " " };
const plain = (text) =>
  [...text.toLowerCase().normalize("NFKD").replace(/[\p{M}'’.]/gu, "")].map((each) => LETTERS[each] ?? each).join("");

function paint() {
  const words = plain(filter.value).split(/\s+/).filter(Boolean);
  let listed = false;
  for (const row of matches.querySelectorAll("[data-name]")) {
    if (document.querySelector(`#regulars #${row.id}`)) row.remove();
  }
  for (const row of document.querySelectorAll("[data-name]")) {
    const name = plain(row.dataset.name);
    row.hidden = !words.every((word) => name.includes(word));
    listed ||= [name, plain(row.dataset.whole)].some((each) => each.trim() === words.join(" "));
    row.firstElementChild.setAttribute("aria-busy", pending.has(row.firstElementChild.id));
  }
  newcomer.firstElementChild.classList.toggle("primary", !document.querySelector("[data-name]:not([hidden])"));
  matches.hidden = !words.length || !matches.querySelector("[data-name]:not([hidden])");
  document.getElementById("nobody")?.toggleAttribute("hidden", words.length > 0);
  // Nobody is added until the directory has had its say.
  newcomer.hidden = !words.length || lookedUp !== filter.value;
  newcomer.querySelector("q").textContent = filter.value.trim();
  newcomer.firstElementChild.hidden = listed || !/\p{L}/u.test(filter.value) || /\d{4}|@/.test(filter.value);
}

async function lookUp() {
  const q = filter.value;
  if (!q.trim()) return;
  const html = await fetchSoon(`${matches.dataset.from}?${new URLSearchParams({ q })}`, { "X-Refresh": "true" })
    .then((answer) => (answer.ok && !answer.redirected ? answer.text() : ""))
    .catch(() => "");
  if (q !== filter.value) return;
  matches.innerHTML = html;
  lookedUp = q;
  paint();
  htmx.process(matches);
}

on("input", "#filter", () => {
  paint();
  clearTimeout(typing);
  typing = setTimeout(lookUp, TYPING_MS);
});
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
    if (!matches.hidden) lookUp();
  });
});

lookUp(); // a name may have been typed already

// Which earlier event is the obvious one can change during the night, and the rows must not.
if (source) history.replaceState(null, "", `?${new URLSearchParams({ from: source.value })}`);
