// A command that is slow to be answered shows how far the server has got, with it or with the
// import or draw that it is waiting behind.

import { on } from "../common/page.js";
import { toasts } from "./sheet.js";

const EVERY_MS = 400;
const address = document.querySelector("meta[name=progress]").content;

on("htmx:beforeSend", "*", async (_, { detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb !== "post") return;
  const [began, patience] = [performance.now(), xhr.timeout];
  const isAnswered = () => xhr.readyState === XMLHttpRequest.DONE || xhr.readyState === XMLHttpRequest.UNSENT;
  xhr.addEventListener("loadend", () => document.querySelector(".under-way")?.remove());
  do {
    await new Promise((wake) => setTimeout(wake, EVERY_MS));
    const stage = isAnswered() ? "" : await stageNow();
    if (!stage.trim() || isAnswered()) continue;
    toasts().innerHTML = stage;
    xhr.timeout = performance.now() - began + patience; // a slow laptop is still at work
  } while (!isAnswered());
});

const stageNow = () =>
  fetch(address, { redirect: "error" })
    .then((answer) => (answer.ok ? answer.text() : ""))
    .catch(() => "");
