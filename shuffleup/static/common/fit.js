// Shrinks the text of each [data-fit] element until it is inside its max-width and max-height.
// The element's font size must be multiplied by --fit. Text is measured, because capitals and
// Chinese are far wider than digits, and because old TVs have no min() to do this in CSS.

import { findAll, required } from "./dom.js";

const STEP = 0.97;
const SMALLEST = 0.15;

/** @type {WeakMap<HTMLElement, string>} What each element's present size was worked out for. */
const fittedFor = new WeakMap();

/** @param {ParentNode} within */
export function fitText(within = document) {
  for (const element of findAll("[data-fit]", within)) {
    if (fittedFor.get(element) === circumstancesOf(element)) continue;
    shrink(element);
    fittedFor.set(element, circumstancesOf(element));
  }
}

/** @param {HTMLElement} element */
function circumstancesOf(element) {
  const style = getComputedStyle(element);
  const text = element.textContent.replace(/\d/g, "0"); // digits all have one width
  return [
    text,
    element.offsetWidth,
    element.scrollHeight,
    style.fontSize,
    style.maxWidth,
    maxHeightOf(element),
    document.fonts.status,
  ].join();
}

/** @param {HTMLElement} element */
function maxHeightOf(element) {
  const { maxHeight } = getComputedStyle(element);
  return maxHeight === "100%" ? required(element.parentElement).clientHeight : Number.parseFloat(maxHeight) || Infinity;
}

/** @param {HTMLElement} element */
function shrink(element) {
  const maxHeight = maxHeightOf(element);
  const isGroup = element.querySelector("[data-fit]"); // whose lines see to their own widths
  element.style.maxHeight = "none";
  for (let scale = 1; scale > SMALLEST; ) {
    element.style.setProperty("--fit", String(scale));
    const { clientWidth, scrollWidth, offsetHeight } = element;
    if (!isGroup && scrollWidth > clientWidth + 1) scale *= clientWidth / (scrollWidth + 1);
    else if (offsetHeight > maxHeight + 1) scale *= STEP;
    else break;
  }
  element.style.maxHeight = "";
}

addEventListener("resize", () => fitText());
document.fonts.addEventListener("loadingdone", () => fitText());
document.fonts.ready.then(() => fitText());
