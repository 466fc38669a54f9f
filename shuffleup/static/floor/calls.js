// Sounds each new call on any of the floor's pages, and again while nobody has taken it.

import { alertWith, CALL, offerSound } from "../common/sound.js";

const AGAIN_MS = 30000;

const waiting = () => [...document.querySelectorAll("[data-call]")].map(({ dataset }) => dataset.call);
const heard = new Set(waiting());

addEventListener("refreshed", () => {
  if (waiting().some((call) => !heard.has(call))) alertWith(CALL);
  waiting().forEach((call) => heard.add(call));
});
setInterval(() => waiting().length && alertWith(CALL), AGAIN_MS);
offerSound(document.getElementById("unlock"));
