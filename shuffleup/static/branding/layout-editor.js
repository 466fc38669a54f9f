// The display's editor on Screens. The preview follows the form before it is saved.

import { fieldOf, find, findAll, on, required } from "../common/dom.js";
import { commandHeaders } from "../common/requests.js";
import { showError } from "../common/toasts.js";
import { say } from "../common/words.js";

const PREVIEW_MS = 200;
const MB = 1024 * 1024;

const form = find("form#layout");
const preview = find("iframe#layout-preview");
const background = required(fieldOf(form, "background"));
let previewTimer = 0;

function showWhatApplies() {
  const { value: layout } = find("input[name=layout]:checked", form);
  // A disabled fieldset is not sent, so only the chosen layout's slots are saved.
  for (const slots of findAll("fieldset[data-layout]", form))
    slots.hidden = slots.disabled = slots.dataset.layout !== layout;
  find("#own-text").hidden = !new FormData(form).getAll("slots").includes("text");
  for (const part of findAll("[data-on-stream]", form))
    part.hidden = (layout === "stream") !== (part.dataset.onStream === "yes");
  find("#remove-background").hidden = !background.value;
}

function showPreview() {
  const data = new FormData(form);
  const display = {
    layout: data.get("layout"),
    slots: data.getAll("slots"),
    text: data.get("text"),
    hide_money: data.has("hide_money"),
    background: background.value,
    table: data.get("table") || null,
  };
  const table = display.table ? `&table=${display.table}` : "";
  find("#stream-query").textContent = `layout=stream&slots=${display.slots.join(",")}${table}`;
  const query = new URLSearchParams({ preview: JSON.stringify(display) });
  preview.contentWindow?.location.replace(`${preview.dataset.path}?${query}`); // adds nothing to the history
}

function onEdit() {
  showWhatApplies();
  clearTimeout(previewTimer);
  previewTimer = setTimeout(showPreview, PREVIEW_MS);
}

on("input", "#layout", onEdit);
on("click", "#remove-background", () => {
  background.value = "";
  onEdit();
});
on("change", "input#background-file", async (input) => {
  const [file] = required(input.files);
  // The size is checked here, as a server that refuses a large body hangs up before a browser reads why.
  if (file.size > Number(input.dataset.mostMb) * MB) return showError(required(input.dataset.tooLarge));
  try {
    const headers = { ...commandHeaders(), "Content-Type": "application/octet-stream" };
    const answer = await (await fetch(required(input.dataset.address), { method: "POST", headers, body: file })).json();
    if (answer.detail) showError(answer.detail);
    else background.value = answer.background;
  } catch {
    showError(say("no_answer"));
  }
  input.value = "";
  onEdit();
});
showWhatApplies();
showPreview();
