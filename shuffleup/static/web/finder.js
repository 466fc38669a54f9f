// Type a name and press Enter. The server lists the matches and picks one only if it is sure.

import { on } from "../common/page.js";
import { onScan } from "../common/scanner.js";
import { complain } from "./sheet.js";
import { say } from "../common/words.js";

const finder = document.querySelector("[data-finder]");
const input = finder?.querySelector("input");
const list = document.getElementById("matches");

const queryOf = (element) => element.closest("[data-query]").dataset.query;
const upToDate = () => list.querySelector("[data-query]")?.dataset.query === input.value;
const picked = (within) => within.querySelector(".picked [data-primary]");

export function step(by) {
  const all = [...list.querySelectorAll("[data-match]")];
  const at = all.findIndex((match) => match.classList.contains("picked"));
  const next = at < 0 && by < 0 ? all.length - 1 : (at + by + all.length) % all.length;
  all.forEach((match, index) => match.classList.toggle("picked", index === next));
}

function type(text) {
  input.value = text;
  list.hidden = true;
  if (text) input.dispatchEvent(new Event("input"));
}

function enter() {
  if (!upToDate()) enterAhead(input.value);
  else if (picked(list)) picked(list).click();
  else step(1);
}

// Quick fingers press Enter before the matches have come, and start on the next name. So this
// name is looked up apart from the box.
async function enterAhead(name) {
  type("");
  const aside = Object.assign(document.createElement("div"), { hidden: true });
  finder.append(aside);
  setTimeout(() => aside.remove(), 60000);
  const request = { source: aside, target: aside, values: { q: name } };
  await htmx.ajax("GET", input.getAttribute("hx-get"), request).catch(() => {});
  if (picked(aside)) picked(aside).click();
  else if (input.value) complain(say("choose", { name }));
  else type(name);
}

on("keydown", "[data-finder] > input", (_, event) => {
  if (event.isComposing || !input.value.trim()) return;
  if (event.key === "Enter") enter();
  else if (event.key === "ArrowDown") step(1);
  else if (event.key === "ArrowUp") step(-1);
  else return;
  event.preventDefault();
});
on("htmx:afterSwap", "[data-finder] #matches", () => (list.hidden = !input.value));

// The box is cleared at once, ready for the next name. If the command fails, the name comes back.
on("htmx:beforeRequest", "[data-finder] #matches button", (_, { detail }) => {
  type("");
  if (detail.requestConfig.verb === "post" && matchMedia("(hover: hover)").matches) input.focus();
});
on("htmx:afterRequest", "[data-finder] [data-query] button", (button, { detail }) => {
  if (detail.xhr.status === 200 || input.value) return;
  input.value = queryOf(button);
  list.hidden = !upToDate();
});

// A card only finds its player. Scanned twice, it could otherwise bust the next best match too.
if (finder) onScan(type, input);
