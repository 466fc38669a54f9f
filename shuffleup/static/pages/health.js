// The console's warnings about parts of the server. Each notice names a part of /healthz (data-part)
// and the status for which it is shown (data-is).

import { find, findAll } from "../common/dom.js";
import { fetchWithTimeout } from "../common/network.js";

const POLL_MS = 3000;

const box = find("#health");

async function checkHealth() {
  /** @type {Record<string, string>} */
  let statuses = {};
  try {
    if (!document.hidden) statuses = await (await fetchWithTimeout("/healthz")).json();
  } catch {
    // The feed already reports a server that does not answer.
  }
  // Only the first is shown, since a worker that is waiting for the database falls silent too.
  const notices = findAll(":scope > *", box);
  const first = notices.find(({ dataset: { part = "", is } }) => statuses[part] === is);
  for (const notice of notices) notice.hidden = notice !== first;
  box.hidden = !first;
  setTimeout(checkHealth, POLL_MS);
}

checkHealth();
