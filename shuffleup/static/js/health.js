// The console's warnings about the server's parts. Each names the word of /healthz that shows it.

import { fetchSoon } from "./server-time.js";

const ASK_MS = 3000;

const box = document.getElementById("health");

async function ask() {
  let parts = {}; // no answer at all is the feed's to report
  try {
    if (!document.hidden) parts = await (await fetchSoon("/healthz")).json();
  } catch {}
  for (const notice of box.children) {
    const [part, word] = notice.dataset.when.split(" ");
    notice.hidden = parts[part] !== word;
  }
  box.hidden = [...box.children].every(({ hidden }) => hidden);
  setTimeout(ask, ASK_MS);
}

ask();
