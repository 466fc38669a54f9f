// Sends The Tournament Director's files one at a time, and keeps their nights in the form.

import { fieldOf, find, findAll, on, required } from "../common/dom.js";
import { commandHeaders } from "../common/requests.js";
import { showError } from "../common/toasts.js";
import { say } from "../common/words.js";

const MB = 1024 * 1024;

const form = find("form#past");
const picker = find("input#files");
const nights = required(fieldOf(form, "nights"));
const [progress, status] = [find("#reading progress"), find("#reading small")];
let [done, all] = [0, 0];
let queue = Promise.resolve();

function showProgress() {
  find("#reading").hidden = false;
  // One zip has no steps to count.
  if (done || all > 1) progress.setAttribute("value", String(done / all));
  else progress.removeAttribute("value");
  status.textContent = required(status.dataset.words).replace("{done}", String(done)).replace("{all}", String(all));
}

/** @param {File} file */
async function read(file) {
  const { address, mostMb, tooLarge } = picker.dataset;
  if (file.size > Number(mostMb) * MB) return showError(`${tooLarge} ${file.name}`);
  try {
    const headers = { ...commandHeaders(), "Content-Type": "application/octet-stream" };
    const query = new URLSearchParams({ name: file.name });
    const answer = await (await fetch(`${address}?${query}`, { method: "POST", headers, body: file })).json();
    nights.value += ` ${answer.nights.join(" ")}`;
  } catch {
    showError(`${file.name}: ${say("no_answer")}`);
  }
}

/** @param {FileList} files */
function add(files) {
  find("#preview").querySelector("button")?.setAttribute("disabled", "");
  all += files.length;
  showProgress();
  for (const file of files)
    queue = queue.then(async () => {
      await read(file);
      done++;
      showProgress();
      if (done === all) nights.dispatchEvent(new Event("input", { bubbles: true }));
    });
}

// Choosing a file is no reason for a preview, until it has been read.
for (const input of findAll("input[type=file]", form))
  input.addEventListener("input", (event) => event.stopPropagation());
on("change", "input#files", () => {
  add(required(picker.files));
  picker.value = "";
});
form.addEventListener("dragover", (event) => event.preventDefault());
form.addEventListener("drop", (event) => {
  if (event.target === find("#one-file")) return;
  event.preventDefault();
  add(required(event.dataTransfer).files);
});

// The second form takes the first one's currency and time zone.
find("form#new").addEventListener("formdata", ({ formData }) => {
  for (const select of findAll("select", find("#regional"))) formData.set(select.name, select.value);
});
if ("guessZone" in find("#regional").dataset) {
  const [select, here] = [required(fieldOf(form, "time_zone")), Intl.DateTimeFormat().resolvedOptions().timeZone];
  if (findAll("option", select).some(({ value }) => value === here)) select.value = here;
}
