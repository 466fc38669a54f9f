// Drawing playing cards, and writing numbers of chips. A card is a string such as "As" or "Td".

import { make } from "../common/dom.js";
import { say } from "../common/words.js";

export const UNKNOWN = "??";
/** @type {Record<string, string>} */
export const PIPS = { s: "♠\ufe0e", h: "♥\ufe0e", d: "♦\ufe0e", c: "♣\ufe0e" };

/** @param {string} card */
export const rankOf = (card) => card[0].replace("T", "10");

/** @param {string} card */
export function playingCard(card, dimmed = false) {
  const known = card !== UNKNOWN;
  const element = known
    ? make(`span.playing-card.${card[1]}`, make("b", rankOf(card)), make("i", PIPS[card[1]]))
    : make("span.playing-card.back");
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", say(known ? /** @type {Word} */ (card) : "face_down"));
  element.classList.toggle("dimmed", dimmed);
  return element;
}

/** @param {string[]} cards */
export const cardRow = (cards) => make("span.cards", cardSlots(cards, cards.length));

/**
 * The cards, followed by empty slots up to `count`.
 * @param {string[]} cards @param {number} count @param {(card: string) => boolean} isDimmed
 */
export function cardSlots(cards, count, isDimmed = () => false) {
  return Array.from({ length: count }, (_, index) =>
    cards[index] ? playingCard(cards[index], isDimmed(cards[index])) : make("span.playing-card.slot"),
  );
}

/** @param {string} locale @returns {FormatChips} */
export function chipFormatter(locale) {
  return new Intl.NumberFormat(locale.replace(/_/g, "-"), { maximumFractionDigits: 1 }).format;
}
