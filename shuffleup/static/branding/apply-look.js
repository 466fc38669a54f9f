// Lays the display out for the parts that its look has, and shows one slide or none.

import "./ticker.js";
import { find, findAll } from "../common/dom.js";

export const slideCount = () => find("#slides").childElementCount;

/** @param {number | null} slideNumber Counts from 0 and wraps round. Null shows no slide. */
export function applyLook(slideNumber) {
  const { classList, style } = document.body;
  const slides = findAll("#slides > *");
  const showing = slideNumber === null ? null : slides[slideNumber % slides.length];
  for (const slide of slides) slide.toggleAttribute("hidden", slide !== showing);
  classList.toggle("sponsored", Boolean(showing));
  for (const part of ["logo", "legend", "ticker"])
    classList.toggle(`with-${part}`, find(`#${part}`).childElementCount > 0);

  // The legend's rough width in ems: each chip with the gap after it, and its label.
  const ems = String(
    findAll("#legend > *").reduce((sum, chip) => sum + 3.2 + 0.62 * chip.textContent.trim().length, 0),
  );
  if (style.getPropertyValue("--legend-ems") !== ems) style.setProperty("--legend-ems", ems);
}
