// A claim runs out with no command to announce it, so the page asks again when one has.

import { refresh } from "../regions.js";
import { serverNow } from "../server-time.js";

const EVERY_MS = 2000;

const hasRunOut = ({ dataset }) => serverNow() > dataset.claimedUntil;

setInterval(() => [...document.querySelectorAll("[data-claimed-until]")].some(hasRunOut) && refresh(), EVERY_MS);
