// Adding, removing and numbering the rows of the structure editor. The server checks the values.

import { find, findAll, on, required } from "../common/dom.js";
import { pageFeed } from "../web/live.js";

const editor = find("#editor");
const list = find("ol", editor);
let unsaved = false;

const levelRows = () => findAll(".editor-row:not(.is-break)", list);

/** @param {HTMLElement} row @param {string} name */
const fieldIn = (row, name) => find(`input[name^="${name}-"], select[name^="${name}-"]`, row);

/** @param {HTMLElement} field */
const labelOf = (field) => required(field.parentElement).textContent.trim();

// Numbers the levels, and sums up each row's folded options on its button.
function relabel() {
  levelRows().forEach((row, index) => {
    find("[data-number]", row).textContent = String(index + 1);
  });
  for (const row of findAll(":scope > *", list)) {
    const options = findAll(".more :checked", row).map(labelOf);
    for (const field of findAll("input[name]", find(".more", row))) {
      if (field.type !== "text" || !field.value) continue;
      options.push("alone" in field.dataset ? field.value : `${labelOf(field)} ${field.value}`);
    }
    const button = find("[data-edit=more]", row);
    button.textContent = options.join(" · ") || required(button.dataset.nothing);
    button.classList.toggle("unset", !options.length);
  }
}

/** @param {string} kind "level" or "break". @param {HTMLElement | null} after */
function insertRow(kind, after) {
  const key = `new${crypto.getRandomValues(new Uint32Array(1))}`;
  const html = find(`#new-${kind}`).innerHTML.replaceAll("KEY", key);
  if (after) after.insertAdjacentHTML("afterend", html);
  else list.insertAdjacentHTML("beforeend", html);
  const row = find(`[data-row="${key}"]`, list);
  const previous = levelRows()[levelRows().indexOf(row) - 1];
  if (kind === "level" && previous) {
    for (const name of ["minutes", "ante_kind", "betting", "game"])
      fieldIn(row, name).value = fieldIn(previous, name).value;
  }
  find("input:not([type=hidden])", row).focus();
}

on("click", "#editor [data-edit]", (button) => {
  const row = button.closest(".editor-row");
  const edit = required(button.dataset.edit);
  if (edit === "more") {
    const more = find(".more", required(row));
    more.hidden = !more.hidden;
    button.setAttribute("aria-expanded", String(!more.hidden));
    return;
  }
  if (edit === "remove") row?.remove();
  else insertRow(edit, row);
  unsaved = true;
  relabel();
});

on("input", "#editor", (_, { target }) => {
  unsaved = true;
  // A data-every control sets that field in every level. Games can be several, which take turns.
  const { every } = target.dataset;
  if (every && target.value) {
    const values = every === "minutes" ? [target.value] : target.value.split(every === "game" ? /, */ : " ");
    levelRows().forEach((row, index) => {
      fieldIn(row, every).value = values[index % values.length];
    });
  }
  // Registration and rebuys each end once, so ticking one row moves the tick there.
  const [prefix] = target.name.match(/^ends_\w+?-/) ?? [];
  if (prefix && target.checked) {
    for (const box of findAll(`input[name^="${prefix}"]`, list)) box.checked = box === target;
  }
  relabel();
});

editor.addEventListener("submit", () => {
  unsaved = false;
});
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
relabel();

// Changing the length of the row on the clock offers to change its time left too.
function offerToApplyNow() {
  const { clock } = pageFeed().state;
  const minutes = document.querySelector(`input[name="minutes-${clock.position}"]`);
  find("#apply-now").hidden = !(clock.started && minutes && minutes.value !== minutes.defaultValue);
}
for (const name of ["input", "change"]) document.addEventListener(name, offerToApplyNow);
