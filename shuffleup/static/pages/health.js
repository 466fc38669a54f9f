// The console's warnings about the server's parts. Each names the word of /healthz that shows it.

import { fetchSoon } from "../common/server-time.js";

const ASK_MS = 3000;

const box = document.getElementById("health");

async function ask() {
  let parts = {}; // no answer at all is the feed's to report
  try {
    if (!document.hidden) parts = await (await fetchSoon("/healthz")).json();
  } catch {}
  // Only the first, since a worker that waits for the database falls silent too.
  const gravest = [...box.children].find(({ dataset }) => parts[dataset.part] === dataset.is);
  for (const notice of box.children) notice.hidden = notice !== gravest;
  box.hidden = !gravest;
  setTimeout(ask, ASK_MS);
}

ask();
