// Editing a look. Each [data-sends] control is saved at once and separately, so a refused file loses
// nothing that has been typed. The preview follows the form before it is saved.

import { find, findAll, on, required } from "../common/dom.js";
import { refresh } from "../common/regions.js";
import { commandHeaders, newKey } from "../common/requests.js";
import { previewSound } from "../common/sound.js";

const PREVIEW_MS = 250;
const MB = 1024 * 1024;

const words = /** @type {Record<string, string>} */ (find("#editor").dataset);
const form = find("form#details");
const preview = find("iframe#preview");
const chipRows = findAll(".chip-rows li", form);

// The form and its preview

let unsaved = Boolean(form.querySelector("[role=alert]"));
let previewTimer = 0;

function showPreview() {
  const query = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  for (const secret of ["csrfmiddlewaretoken", "idempotency_key"]) query.delete(secret);
  query.set("mode", find("input[name=mode]:checked").value);
  preview.contentWindow?.location.replace(`${preview.src}?${query}`); // adds nothing to the history
}

function drawChips() {
  for (const row of chipRows) {
    const pickers = findAll("input[type=color]", row);
    if (find("input[name^=value]", row).value) row.hidden = false;
    find(".body", row).setAttribute("fill", pickers[0].value);
    find(".spots", row).setAttribute("stroke", pickers[1].value);
    findAll(".clay select", row).forEach((namedColours, index) => {
      namedColours.value = pickers[index].value;
      if (namedColours.selectedIndex < 0) namedColours.value = "";
    });
  }
  find("#add-chip").hidden = chipRows.every((row) => !row.hidden);
}

function onEdit() {
  unsaved = true;
  drawChips();
  clearTimeout(previewTimer);
  previewTimer = setTimeout(showPreview, PREVIEW_MS);
}

on("input", ".clay select", (namedColours) => {
  find("input[type=color]", required(namedColours.closest(".clay"))).value = namedColours.value;
});
on("input", "#details", onEdit);
on("input", "[name=mode]", showPreview);
on("submit", "form", (_, { defaultPrevented }) => {
  unsaved &&= defaultPrevented;
});
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
on("click", "[data-fill]", onEdit);
on("click", "#add-chip", () => {
  const row = required(chipRows.find(({ hidden }) => hidden));
  row.hidden = false;
  find("input", row).focus();
  drawChips();
});

// Pictures and sounds

let queue = Promise.resolve(); // one request at a time keeps slides in the order chosen

/** @param {HTMLElement} control */
const statusOf = (control) => find(".save-status", required(control.closest("section")));

/** @param {HTMLElement} status @param {string} text */
function showStatus(status, text, isError = false) {
  status.textContent = text;
  status.className = isError ? "save-status notice bad" : "save-status quiet";
  if (isError) status.scrollIntoView({ block: "nearest" });
}

/** @param {string} address @param {File} [body] @returns {Promise<string>} Why it failed, or "". */
async function send(address, body) {
  const headers = { ...commandHeaders(newKey()), "Content-Type": "application/octet-stream" };
  try {
    const response = await fetch(address, { method: "POST", headers, body });
    return response.ok ? "" : (await response.json()).detail;
  } catch {
    return words.unanswered;
  }
}

/** @param {DOMStringMap} dataset @param {File} file */
async function sendFile({ sends, mostMb }, file) {
  // The size is checked here, as a server that refuses a large body hangs up before a browser reads why.
  const size = String(Math.ceil((10 * file.size) / MB) / 10);
  const error =
    file.size > Number(mostMb) * MB
      ? words.tooLarge.replace("{size}", size).replace("{most}", String(mostMb))
      : await send(required(sends), file);
  return error && `${file.name}: ${error}`;
}

/** @param {HTMLElement} control @param {(() => Promise<string>)[]} requests */
function save(control, requests) {
  const status = statusOf(control);
  showStatus(status, words.sending);
  queue = queue.then(async () => {
    const errors = [];
    for (const request of requests) errors.push(await request());
    const message = errors.filter(Boolean).join("\n");
    showStatus(status, message || words.saved, Boolean(message));
    refresh().then(showPreview);
  });
}

on("click", "button[data-sends]", (button) => {
  const { sends, confirm: question } = button.dataset;
  if (!question || confirm(question)) save(button, [() => send(required(sends))]);
});
on("change", "input[name=caption]", (input) => {
  const address = `${input.dataset.sends}?${new URLSearchParams({ caption: input.value })}`;
  save(input, [() => send(address)]);
});
on("change", "input[type=file]", (input) => {
  const requests = [...(input.files ?? [])].map((file) => () => sendFile(input.dataset, file));
  input.value = ""; // so that the same file can be chosen again
  if (requests.length) save(input, requests);
});
on("click", "[data-cue]", async (button) => {
  const cue = /** @type {import("../common/sound.js").Cue} */ (button.dataset.cue);
  const played = await previewSound(cue, button.dataset.sound);
  showStatus(statusOf(button), played ? "" : words.undecodable, !played);
});

drawChips();
if (unsaved) showPreview();
