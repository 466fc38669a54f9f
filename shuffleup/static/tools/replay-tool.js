// Sends a hand history to be replayed, and sends it again for each hand that is chosen from it.

import { fill, find, findAll, make, on } from "../common/dom.js";
import { clearUnusedSource, isTooLarge } from "../common/text-or-file.js";
import { say } from "../common/words.js";
import { startReplayer } from "../play/replayer.js";

const form = find("form#history");
const replayed = find("#replayed");

/** @param {Word} key */
const showReplayError = (key) => fill(replayed, make("p.notice.bad", say(key)));

async function send(hand = "") {
  if (isTooLarge(form)) return showReplayError("too_large");
  const body = new FormData(form);
  body.set("hand", hand);
  form.classList.add("htmx-request");
  try {
    const response = await fetch(location.pathname, { method: "POST", body, headers: { "HX-Request": "true" } });
    if (response.status >= 500) throw new Error(response.statusText);
    // Only the limit on a body's size answers in JSON.
    if (response.headers.get("Content-Type")?.includes("json")) return showReplayError("too_large");
    replayed.innerHTML = await response.text();
    findAll("[data-replayer]", replayed).forEach(startReplayer);
    replayed.scrollIntoView({ block: "start" });
  } catch {
    showReplayError("no_answer");
  } finally {
    form.classList.remove("htmx-request");
  }
}

form.addEventListener("input", ({ target }) => clearUnusedSource(form, target));
find("[name=file]", form).addEventListener("change", () => send());

on("submit", "#history, [data-choose-hand]", (submitted, event) => {
  event.preventDefault();
  send(event.submitter?.getAttribute("value") || submitted.querySelector("input[name=hand]")?.value);
});
