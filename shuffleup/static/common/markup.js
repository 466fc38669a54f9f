// Making elements. Text always goes in as text, never as HTML.

import { say } from "./words.js";

export const UNKNOWN = "??";
export const PIPS = { s: "♠\ufe0e", h: "♥\ufe0e", d: "♦\ufe0e", c: "♣\ufe0e" };

// make("b.name", "Ada") or make("button.button", { onclick }, "Fold"). Empty children are left out.
export function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.className = classes.join(" ").trim();
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function button(classes, label, onclick, more = {}) {
  return make(`button.button.${classes}`, { type: "button", onclick, ...more }, label);
}

export function toggle(label, pressed, onclick) {
  const element = button("toggle", label, onclick);
  element.setAttribute("aria-pressed", pressed);
  return element;
}

export const readJson = (id) => JSON.parse(document.getElementById(id).textContent);

export const rankOf = (card) => card[0].replace("T", "10");

export function playingCard(card, dimmed = false) {
  const known = card !== UNKNOWN;
  const element = known
    ? make(`span.playing-card.${card[1]}`, make("b", rankOf(card)), make("i", PIPS[card[1]]))
    : make("span.playing-card.back");
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", say(known ? card : "face_down"));
  element.classList.toggle("dimmed", dimmed);
  return element;
}

export const cards = (list) => make("span.cards", list.map((card) => playingCard(card)));

export function chipsIn(locale) {
  const format = new Intl.NumberFormat(locale.replaceAll("_", "-"), { maximumFractionDigits: 1 });
  return (amount) => format.format(amount);
}
