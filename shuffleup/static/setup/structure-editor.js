// Adding, removing and numbering the rows of the structure editor. The server checks the values.

import { on } from "../common/page.js";

const editor = document.getElementById("editor");
const list = editor.querySelector("ol");
const field = (row, name) => row.querySelector(`[name^="${name}-"]`);
const levels = () => [...list.querySelectorAll(".editor-row:not(.is-break)")];
let unsaved = false;

function relabel() {
  levels().forEach((row, index) => (row.querySelector("[data-number]").textContent = index + 1));
  for (const row of list.children) {
    const chips = field(row, "colour_up");
    const ticked = [...row.querySelectorAll(".more :checked")].map((box) => box.parentElement.textContent);
    const said = chips.value ? [...ticked, `${chips.parentElement.textContent.trim()} ${chips.value}`] : ticked;
    const button = row.querySelector("[data-edit=more]");
    button.textContent = said.join(" · ") || button.dataset.nothing;
    button.classList.toggle("unset", !said.length);
  }
}

function insert(kind, after) {
  const key = `new${crypto.getRandomValues(new Uint32Array(1))}`;
  const html = document.getElementById(`new-${kind}`).innerHTML.replaceAll("KEY", key);
  if (after) after.insertAdjacentHTML("afterend", html);
  else list.insertAdjacentHTML("beforeend", html);
  const row = list.querySelector(`[data-row="${key}"]`);
  const previous = levels()[levels().indexOf(row) - 1];
  if (kind === "level" && previous) {
    for (const name of ["minutes", "ante_kind", "betting"]) field(row, name).value = field(previous, name).value;
  }
  row.querySelector("input:not([type=hidden])").focus();
}

on("click", "#editor [data-edit]", (button) => {
  const row = button.closest(".editor-row");
  const edit = button.dataset.edit;
  if (edit === "more") {
    const more = row.querySelector(".more");
    more.hidden = !more.hidden;
    button.setAttribute("aria-expanded", !more.hidden);
    return;
  }
  if (edit === "remove") row.remove();
  else insert(edit, row);
  unsaved = true;
  relabel();
});

on("input", "#editor", (_, { target }) => {
  unsaved = true;
  const { every } = target.dataset;
  if (every && target.value) {
    const turns = every === "betting" ? target.value.split(" ") : [target.value];
    levels().forEach((row, index) => (field(row, every).value = turns[index % turns.length]));
  }
  // Registration and rebuys each end once, so ticking one row moves the tick there.
  const [once] = target.name.match(/^ends_\w+?-/) ?? [];
  if (once && target.checked) {
    for (const box of list.querySelectorAll(`[name^="${once}"]`)) box.checked = box === target;
  }
  relabel();
});

editor.addEventListener("submit", () => (unsaved = false));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
relabel();
