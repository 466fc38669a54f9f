// Lays the display out for the parts that its look has, and shows one slide or none.

import "./ticker.js";
import { find, findAll, setHidden } from "../common/dom.js";
import { fitText } from "../common/fit.js";

export const slideCount = () => find("#slides").childElementCount;

/** @param {number | null} slideNumber Counts from 0 and wraps round. Null shows no slide. */
export function applyLook(slideNumber) {
  const { classList } = document.body;
  const slides = findAll("#slides > *");
  const showing = slideNumber === null ? null : slides[slideNumber % slides.length];
  for (const slide of slides) setHidden(slide, slide !== showing);
  classList.toggle("sponsored", Boolean(showing));
  for (const part of ["logo", "legend", "ticker"])
    classList.toggle(`with-${part}`, find(`#${part}`).childElementCount > 0);
  fitText();
}
