// Entering the facts of a ruling or a chip race. Each change asks the server for new advice.

import { fill, find, findAll, make, on, required } from "../common/dom.js";
import { cardSlots, chipFormatter } from "../play/cards-and-chips.js";
import { cardPad } from "../play/pads.js";
import { pageFeed } from "../web/live.js";

const chips = chipFormatter(pageFeed().state.locale);
const askForAdvice = () => find("#advice").dispatchEvent(new Event("ask"));

/**
 * A group of chips, actions or cards keeps what was tapped in its hidden input, separated by spaces.
 * @param {HTMLElement} group
 */
const tokensOf = (group) => find("input", group).value.split(" ").filter(Boolean);

/** @param {HTMLElement} group @param {string[]} tokens */
function setTokens(group, tokens) {
  find("input", group).value = tokens.join(" ");
  askForAdvice();
}

on("input", "#facts, [name=choice]", (_, { target }) => /^(fact-|odd-|choice)/.test(target.name) && askForAdvice());
// Enter would record the ruling before its advice had been read.
on("keydown", "#facts input", (input, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  input.blur();
});

// Chips and actions: a pad to tap, and a tray that shows what has been tapped.

/** @param {number[]} values Such as "2 × 100 + 25 = 225". */
function describeChips(values) {
  const terms = [...new Set(values)].map((value) => {
    const count = values.filter((other) => other === value).length;
    return count > 1 ? `${count} × ${chips(value)}` : chips(value);
  });
  const total = values.reduce((sum, value) => sum + value, 0);
  return terms.join(" + ") + (values.length > 1 ? ` = ${chips(total)}` : "");
}

/** @param {HTMLElement} group */
function drawTray(group) {
  const tokens = tokensOf(group);
  find("output", group).textContent =
    group.dataset.taps === "actions"
      ? tokens.map((token) => find(`.pad [value="${token}"]`, group).textContent).join(" · ")
      : describeChips(tokens.map(Number));
}

on("click", "[data-taps] button", (button) => {
  const group = required(button.closest("[data-taps]"));
  setTokens(group, button.value ? [...tokensOf(group), button.value] : tokensOf(group).slice(0, -1));
  drawTray(group);
});
findAll("[data-taps]").forEach(drawTray);

// Cards: one pad fills the board or the hand that was tapped last.

/** @param {HTMLElement} slots */
const isFull = (slots) => tokensOf(slots).length >= Number(slots.dataset.size);

/** @param {HTMLElement | null} active */
function drawCards(active) {
  for (const slots of findAll(".slots")) {
    slots.querySelector(".cards")?.remove();
    slots.append(make("span.cards", cardSlots(tokensOf(slots), Number(slots.dataset.size))));
    slots.setAttribute("aria-pressed", String(slots === active));
  }
  const pad = active && padFor(active);
  const holder = document.getElementById("card-pad");
  if (holder) fill(holder, pad);
  pad?.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} slots */
function padFor(slots) {
  return cardPad(slots.ariaLabel ?? "", 1, findAll(".slots").flatMap(tokensOf), ([card]) => {
    setTokens(slots, [...tokensOf(slots), card]);
    drawCards(isFull(slots) ? null : slots);
  });
}

on("click", ".slots", (slots) => {
  if (isFull(slots) || slots.ariaPressed === "true") setTokens(slots, []);
  drawCards(slots);
});

const board = document.querySelector(".slots");
drawCards(board && !isFull(board) ? board : null);
