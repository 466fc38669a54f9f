// The display as the editing page shows it: no tournament, and so no feed.

import { dress, slideCount } from "./apply-look.js";

const SLIDE_MS = 3000;
const inBreak = document.body.dataset.mode === "break";
let slide = 0;

for (const { style, textContent } of document.querySelectorAll("[data-fit]")) {
  style.setProperty("--chars", textContent.length);
}
dress(inBreak ? slide : null);
if (inBreak && slideCount() > 1) setInterval(() => dress(++slide), SLIDE_MS);
