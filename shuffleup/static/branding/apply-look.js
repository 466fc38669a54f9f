// Makes room on the display for whatever its look has, and shows one slide or none.

import "./ticker.js";

const byId = (id) => document.getElementById(id);

export const slideCount = () => byId("slides").childElementCount;

// `slide` counts from 0 and wraps round. Null shows none.
export function dress(slide) {
  const { classList, style } = document.body;
  const showing = slide === null ? null : byId("slides").children[slide % slideCount()];
  for (const each of byId("slides").children) {
    if (each.hidden === (each === showing)) each.hidden = each !== showing;
  }
  classList.toggle("sponsored", Boolean(showing));
  for (const part of ["logo", "legend", "ticker"]) classList.toggle(`with-${part}`, byId(part).childElementCount > 0);

  // The legend's width in ems, near enough: each chip and the gap after it, and the writing.
  const chips = [...byId("legend").children];
  const ems = String(chips.reduce((sum, chip) => sum + 3.2 + 0.62 * chip.textContent.trim().length, 0));
  if (style.getPropertyValue("--legend-ems") !== ems) style.setProperty("--legend-ems", ems);
}
