// A member of staff can claim a move, so that nobody else goes to make it.

import { findAll, on } from "../common/dom.js";
import { refresh } from "../common/regions.js";
import { serverNow } from "../common/server-time.js";

const CHECK_MS = 2000;

// A claim expires without a command, so no new version announces it.
setInterval(() => {
  if (findAll("[data-claimed-until]").some(({ dataset }) => serverNow() > Number(dataset.claimedUntil))) refresh();
}, CHECK_MS);

/** @type {string | undefined} A move that is claimed from the list opens higher up, perhaps out of view. */
let claimedJobId;
on("click", "[data-opens-job]", ({ dataset }) => {
  claimedJobId = dataset.opensJob;
});
addEventListener("refreshed", () => {
  const job = claimedJobId && document.getElementById(claimedJobId);
  if (!job) return;
  claimedJobId = undefined;
  job.scrollIntoView({ block: "start" });
  job.querySelector("input[type=radio], button:not([type=button])")?.focus({ preventScroll: true });
});
