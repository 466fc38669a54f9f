// Finding a player: type a name and press Enter. The server lists the matches, and marks one as
// picked only if it is sure.

import { find, findAll, make, on, required } from "../common/dom.js";
import { onScan } from "../common/scanner.js";
import { showError } from "../common/toasts.js";
import { say } from "../common/words.js";

/** @param {ParentNode} matches */
const pickedButton = (matches) => matches.querySelector(".picked [data-primary]");

/** @param {1 | -1} step Down or up the matches. */
export function movePick(step) {
  const matches = findAll("#matches [data-match]");
  const current = matches.findIndex((match) => match.classList.contains("picked"));
  const next = current < 0 && step < 0 ? matches.length - 1 : (current + step + matches.length) % matches.length;
  for (const match of matches) match.classList.toggle("picked", match === matches[next]);
}

/** @param {HTMLElement} finder */
function startFinder(finder) {
  const input = find("input", finder);
  const list = find("#matches");
  const listIsCurrent = () => list.querySelector("[data-query]")?.dataset.query === input.value;

  /** @param {string} text */
  function search(text) {
    input.value = text;
    list.hidden = true;
    if (text) input.dispatchEvent(new Event("input"));
  }

  function enter() {
    const button = pickedButton(list);
    if (!listIsCurrent()) enterInBackground(input.value);
    else if (button) button.click();
    else movePick(1);
  }

  /**
   * A quick typist presses Enter before the matches have come, and starts on the next name. So this
   * name is looked up in a hidden element, which leaves the box free.
   * @param {string} name
   */
  async function enterInBackground(name) {
    search("");
    const results = make("div", { hidden: true });
    finder.append(results);
    setTimeout(() => results.remove(), 60000);
    const request = { source: results, target: results, values: { q: name } };
    await htmx.ajax("GET", required(input.getAttribute("hx-get")), request).catch(() => {});
    const button = pickedButton(results);
    if (button) button.click();
    else if (input.value) showError(say("choose", { name }));
    else search(name);
  }

  on("keydown", "[data-finder] > input", (_, event) => {
    if (event.isComposing || !input.value.trim()) return;
    if (event.key === "Enter") enter();
    else if (event.key === "ArrowDown") movePick(1);
    else if (event.key === "ArrowUp") movePick(-1);
    else return;
    event.preventDefault();
  });
  on("htmx:afterSwap", "[data-finder] #matches", () => {
    list.hidden = !input.value;
  });

  // The box is cleared at once, ready for the next name. If the command fails, the name comes back.
  on("htmx:beforeRequest", "[data-finder] #matches button", (_, { detail }) => {
    search("");
    if (detail.requestConfig.verb === "post" && matchMedia("(hover: hover)").matches) input.focus();
  });
  on("htmx:afterRequest", "[data-finder] [data-query] button", (button, { detail }) => {
    if (detail.xhr.status === 200 || input.value) return;
    input.value = button.closest("[data-query]")?.dataset.query ?? "";
    list.hidden = !listIsCurrent();
  });

  // Scanning a card only searches. If it also pressed Enter, a second scan could bust the next best match.
  onScan(search, input);
}

const finder = document.querySelector("[data-finder]");
if (finder) startFinder(finder);
