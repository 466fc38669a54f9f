// A look's page. Each [data-sends] control is saved at once and alone, so a refused file costs
// nothing that has been typed. The preview follows the form before it is saved.

import { on } from "../common/page.js";
import { refresh } from "../common/regions.js";
import { audition } from "../common/sound.js";

const PREVIEW_MS = 250;
const MB = 1024 * 1024;

const words = document.getElementById("editor").dataset;
const form = document.getElementById("details");
const preview = document.getElementById("preview");
const chipRows = [...form.querySelectorAll(".chip-rows li")];

function showPreview() {
  const asked = new URLSearchParams(new FormData(form));
  for (const secret of ["csrfmiddlewaretoken", "idempotency_key"]) asked.delete(secret);
  asked.set("mode", document.querySelector("[name=mode]:checked").value);
  preview.contentWindow.location.replace(`${preview.src}?${asked}`); // leaves Back alone
}

function drawChips() {
  for (const row of chipRows) {
    const [body, spots] = row.querySelectorAll("[type=color]");
    if (row.querySelector("[name^=value]").value) row.hidden = false;
    row.querySelector(".body").setAttribute("fill", body.value);
    row.querySelector(".spots").setAttribute("stroke", spots.value);
    for (const { previousElementSibling: named, value } of [body, spots]) {
      named.value = value;
      if (named.selectedIndex < 0) named.value = "";
    }
  }
  document.getElementById("add-chip").hidden = chipRows.every((row) => !row.hidden);
}

let unsaved = Boolean(form.querySelector("[role=alert]"));
let waiting;

function changed() {
  unsaved = true;
  drawChips();
  clearTimeout(waiting);
  waiting = setTimeout(showPreview, PREVIEW_MS);
}

on("input", ".clay select", (named) => (named.nextElementSibling.value = named.value));
on("input", "#details", changed);
on("input", "[name=mode]", showPreview);
on("submit", "form", (_, { defaultPrevented }) => (unsaved &&= defaultPrevented));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
on("click", "[data-fill]", changed);
on("click", "#add-chip", () => {
  const row = chipRows.find(({ hidden }) => hidden);
  row.hidden = false;
  row.querySelector("input").focus();
  drawChips();
});

const upshotOf = (control) => control.closest("section").querySelector(".upshot");

function tell(upshot, text, isFault = false) {
  upshot.textContent = text;
  upshot.className = isFault ? "upshot notice bad" : "upshot quiet";
  if (isFault) upshot.scrollIntoView({ block: "nearest" });
}

// Resolves to why it was refused, or to nothing.
async function send(address, body) {
  const headers = {
    "Content-Type": "application/octet-stream",
    "X-CSRFToken": form.elements.csrfmiddlewaretoken.value,
    "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-"),
  };
  try {
    const response = await fetch(address, { method: "POST", headers, body });
    return response.ok ? "" : (await response.json()).detail;
  } catch {
    return words.unanswered;
  }
}

async function sendFile({ sends, mostMb }, file) {
  // A server that refuses a large body hangs up before a browser will read why.
  const fault =
    file.size > mostMb * MB
      ? words.tooLarge.replace("{size}", Math.ceil((10 * file.size) / MB) / 10).replace("{most}", mostMb)
      : await send(sends, file);
  return fault && `${file.name}: ${fault}`;
}

let queue = Promise.resolve(); // in the order asked, and so slides in the order chosen

function save(control, steps) {
  const upshot = upshotOf(control);
  tell(upshot, words.sending);
  queue = queue.then(async () => {
    const faults = [];
    for (const step of steps) faults.push(await step());
    const said = faults.filter(Boolean).join("\n");
    tell(upshot, said || words.saved, Boolean(said));
    refresh().then(showPreview);
  });
}

on("click", "button[data-sends]", (button) => {
  const { sends, confirm: question } = button.dataset;
  if (!question || confirm(question)) save(button, [() => send(sends)]);
});
on("change", "[name=caption]", (input) => {
  const address = `${input.dataset.sends}?${new URLSearchParams({ caption: input.value })}`;
  save(input, [() => send(address)]);
});
on("change", "[type=file]", (input) => {
  const steps = [...input.files].map((file) => () => sendFile(input.dataset, file));
  input.value = ""; // so that the same file can be chosen again
  if (steps.length) save(input, steps);
});
on("click", "[data-cue]", async (button) => {
  const played = await audition(button.dataset.cue, button.dataset.sound);
  tell(upshotOf(button), played ? "" : words.undecodable, !played);
});

drawChips();
if (unsaved) showPreview();
