// While a command is slow to be answered, a toast shows the server's progress: with that command, or
// with the import or seat draw that it is waiting behind.

import { find, on } from "../common/dom.js";
import { sleep } from "../common/network.js";
import { showRenderedToast } from "../common/toasts.js";

const POLL_MS = 400;
const address = find("meta[name=progress]").content;

const fetchProgress = () =>
  fetch(address, { redirect: "error" })
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");

on("htmx:beforeSend", "*", async (_, { detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb !== "post") return;
  const [sentAt, timeout] = [performance.now(), xhr.timeout];
  const isAnswered = () => xhr.readyState === XMLHttpRequest.DONE || xhr.readyState === XMLHttpRequest.UNSENT;
  xhr.addEventListener("loadend", () => document.querySelector(".under-way")?.remove());
  do {
    await sleep(POLL_MS);
    const html = isAnswered() ? "" : await fetchProgress();
    if (!html.trim() || isAnswered()) continue;
    showRenderedToast(html);
    xhr.timeout = performance.now() - sentAt + timeout; // the server is still working, so keep waiting
  } while (!isAnswered());
});
