// A claim runs out with no command to announce it, so the page asks again when one has.

import { on } from "../common/page.js";
import { refresh } from "../common/regions.js";
import { serverNow } from "../common/server-time.js";

const EVERY_MS = 2000;

const hasRunOut = ({ dataset }) => serverNow() > dataset.claimedUntil;

setInterval(() => [...document.querySelectorAll("[data-claimed-until]")].some(hasRunOut) && refresh(), EVERY_MS);

// A move that is taken from its line opens higher up, perhaps off the screen.
let taken = null;
on("click", "[data-opens-job]", ({ dataset }) => (taken = dataset.opensJob));
addEventListener("refreshed", () => {
  const job = taken && document.getElementById(taken);
  if (!job) return;
  taken = null;
  job.scrollIntoView({ block: "start" });
  job.querySelector("input[type=radio], button:not([type=button])").focus({ preventScroll: true });
});
