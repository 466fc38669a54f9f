// Type a name and press Enter. The server lists the matches and picks one only if it is sure.

import { on } from "./page.js";

const finder = document.querySelector("[data-finder]");
const input = finder?.querySelector("input");
const list = document.getElementById("matches");
let enterPending = false;
let typed = "";

const matches = () => [...list.querySelectorAll("[data-match]")];
const upToDate = () => list.querySelector("[data-query]")?.dataset.query === input.value;

function step(by) {
  const all = matches();
  const at = all.findIndex((match) => match.classList.contains("picked"));
  const next = at < 0 && by < 0 ? all.length - 1 : (at + by + all.length) % all.length;
  all.forEach((match, index) => match.classList.toggle("picked", index === next));
}

function enter() {
  // Quick fingers press Enter before the matches for the last letter have come.
  enterPending = !upToDate();
  if (enterPending) return;
  const picked = list.querySelector(".picked [data-primary]");
  if (picked) picked.click();
  else step(1);
}

on("keydown", "[data-finder] input", (_, event) => {
  if (event.isComposing || !input.value.trim()) return;
  if (event.key === "Enter") enter();
  else if (event.key === "ArrowDown") step(1);
  else if (event.key === "ArrowUp") step(-1);
  else return;
  event.preventDefault();
});
on("input", "[data-finder] input", () => (enterPending = false));
on("htmx:afterSettle", "#matches", () => {
  list.hidden = !input.value;
  if (enterPending) enter();
});

// The box is cleared at once, ready for the next name. If the command fails, the name comes back.
on("htmx:beforeRequest", "#matches button", (_, { detail }) => {
  typed = input.value;
  input.value = "";
  list.hidden = true;
  if (detail.requestConfig.verb === "post" && matchMedia("(hover: hover)").matches) input.focus();
});
on("htmx:afterRequest", "#matches button", (_, { detail }) => {
  if (detail.xhr.status === 200 || input.value) return;
  input.value = typed;
  list.hidden = false;
});

if (finder && "keepFocus" in finder.dataset) {
  document.getElementById("sheet").addEventListener("close", () => input.focus());
}
