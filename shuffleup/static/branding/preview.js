// The sample display in a look's editor. It has no tournament, so readout.js does not paint it.

import { applyLook, slideCount } from "./apply-look.js";

const SLIDE_MS = 3000;
const inBreak = document.body.dataset.mode === "break";
let slide = 0;

applyLook(inBreak ? slide : null);
if (inBreak && slideCount() > 1) setInterval(() => applyLook(++slide), SLIDE_MS);
