// The list of regulars at the door. The server keeps it current. This filters it, looks names up in
// the directory, and marks a tapped row before the answer comes.

import { find, findAll, on } from "../common/dom.js";
import { fetchWithTimeout } from "../common/network.js";
import { refresh } from "../common/regions.js";
import { resetChoices } from "./sale.js";

const TYPING_MS = 120;
/** @type {Record<string, string>} */
const PLAIN_LETTERS = {
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ı: "i",
  æ: "ae",
  œ: "oe",
  þ: "th",
  ß: "ss",
  "-": " ",
  ",": " ",
};

const filter = find("input#filter");
const matches = find("#matches");
const newcomer = find("#newcomer");
const source = document.querySelector("select#source");
/** @type {Set<string>} The ids of the buttons whose sales are on their way. */
const pending = new Set();
let lookedUp = "";
let typingTimer = 0;

// Close to the server's `searchable`, which made the names that the filter is compared with.
function searchable(text = "") {
  const letters = [
    ...text
      .toLowerCase()
      .normalize("NFKD")
      .replace(/[\p{M}'’.]/gu, ""),
  ];
  return letters.map((letter) => PLAIN_LETTERS[letter] ?? letter).join("");
}

function paint() {
  const words = searchable(filter.value).split(/\s+/).filter(Boolean);
  let isListed = false;
  for (const row of findAll("[data-name]", matches)) {
    if (document.querySelector(`#regulars #${row.id}`)) row.remove();
  }
  for (const row of findAll("[data-name]")) {
    const name = searchable(row.dataset.name);
    row.hidden = !words.every((word) => name.includes(word));
    isListed ||= [name, searchable(row.dataset.whole)].some((spelling) => spelling.trim() === words.join(" "));
    const button = find(":scope > *", row);
    button.setAttribute("aria-busy", String(pending.has(button.id)));
  }
  const addButton = find(":scope > *", newcomer);
  addButton.classList.toggle("primary", !document.querySelector("[data-name]:not([hidden])"));
  matches.hidden = !words.length || !matches.querySelector("[data-name]:not([hidden])");
  document.getElementById("nobody")?.toggleAttribute("hidden", words.length > 0);
  // A new player is offered only after the directory has been searched.
  newcomer.hidden = !words.length || lookedUp !== filter.value;
  for (const quoted of findAll("q", newcomer)) quoted.textContent = filter.value.trim();
  find("#namesake").hidden = !isListed;
  addButton.hidden = isListed || !/\p{L}/u.test(filter.value) || /\d{4}|@/.test(filter.value);
}

async function lookUp() {
  const q = filter.value;
  if (!q.trim()) return;
  const address = `${matches.dataset.from}?${new URLSearchParams({ q })}`;
  const html = await fetchWithTimeout(address, { headers: { "X-Refresh": "true" } })
    .then((response) => (response.ok && !response.redirected ? response.text() : ""))
    .catch(() => "");
  if (q !== filter.value) return;
  matches.innerHTML = html;
  lookedUp = q;
  paint();
  htmx.process(matches);
}

on("input", "#filter", () => {
  paint();
  clearTimeout(typingTimer);
  typingTimer = setTimeout(lookUp, TYPING_MS);
});
on("focusin", "#filter", () => filter.select());
on("click", "#show-all", () => {
  filter.value = "";
  paint();
});
addEventListener("refreshed", paint);

on("htmx:beforeRequest", "[data-sells]", (button, event) => {
  if (pending.has(button.id)) return event.preventDefault();
  resetChoices(); // the next tap may come before this one is answered
  if (button.id) pending.add(button.id);
  paint();
  const { xhr } = event.detail;
  xhr.addEventListener("loadend", async () => {
    if (xhr.status === 200) await refresh();
    pending.delete(button.id);
    paint();
    if (!matches.hidden) lookUp();
  });
});

lookUp(); // a name may have been typed already

// The default list can change during the night. Naming it in the address keeps the same rows on show.
if (source) history.replaceState(null, "", `?${new URLSearchParams({ from: source.value })}`);
