// Sends a hand history to be replayed, and again for each hand that is chosen from it.

import { on } from "../common/page.js";
import { emptyTheOther, isTooLarge } from "../common/text-or-file.js";
import { say } from "../common/words.js";
import { make } from "../common/markup.js";
import { startReplayer } from "../play/replayer.js";

const form = document.getElementById("history");
const replayed = document.getElementById("replayed");
const complain = (key) => replayed.replaceChildren(make("p.notice.bad", say(key)));

async function send(hand = "") {
  if (isTooLarge(form)) return complain("too_large");
  const body = new FormData(form);
  body.set("hand", hand);
  form.classList.add("htmx-request");
  try {
    const response = await fetch(location.pathname, { method: "POST", body, headers: { "HX-Request": "true" } });
    if (response.status >= 500) throw new Error(response.statusText);
    if (response.headers.get("Content-Type").includes("json")) return complain("too_large");
    replayed.innerHTML = await response.text();
    replayed.querySelectorAll("[data-replayer]").forEach(startReplayer);
    replayed.scrollIntoView({ block: "start" });
  } catch {
    complain("no_answer");
  } finally {
    form.classList.remove("htmx-request");
  }
}

form.addEventListener("input", ({ target }) => emptyTheOther(form, target));
form.elements.file.addEventListener("change", () => send());

on("submit", "#history, [data-choose-hand]", (sent, event) => {
  event.preventDefault();
  send(event.submitter?.value || sent.querySelector("input[name=hand]")?.value);
});
