// Tapping in the facts of a ruling or a race. Each change asks the server what follows from them.

import { feed } from "../web/live.js";
import { on } from "../common/page.js";
import { chipsIn, make, playingCard } from "../common/markup.js";
import { cardPad } from "../play/pads.js";

const chips = chipsIn(feed.state.locale);
const all = (selector) => [...document.querySelectorAll(selector)];
const tokensOf = (holder) => holder.querySelector("input").value.split(" ").filter(Boolean);
const ask = () => document.getElementById("advice").dispatchEvent(new Event("ask"));

function store(holder, tokens) {
  holder.querySelector("input").value = tokens.join(" ");
  ask();
}

on("input", "#facts, [name=choice]", (_, { target }) => /^(fact-|odd-|choice)/.test(target.name) && ask());
// Enter would record the ruling before its advice had been read.
on("keydown", "#facts input", (input, event) => event.key === "Enter" && (event.preventDefault(), input.blur()));

// Chips and actions: a pad to tap, and a tray of what has been tapped.
function drawTray(group) {
  const tokens = tokensOf(group);
  const label = (token) => group.querySelector(`.pad [value="${token}"]`).textContent;
  const total = chips(tokens.reduce((sum, token) => sum + Number(token), 0));
  const counted = [...new Set(tokens)].map((token) => [tokens.filter((each) => each === token).length, chips(token)]);
  const sum = counted.map(([count, value]) => (count > 1 ? `${count} × ${value}` : value)).join(" + ");
  group.querySelector("output").textContent =
    group.dataset.taps === "actions" ? tokens.map(label).join(" · ") : tokens.length > 1 ? `${sum} = ${total}` : sum;
}

on("click", "[data-taps] button", (button) => {
  const group = button.closest("[data-taps]");
  store(group, button.value ? [...tokensOf(group), button.value] : tokensOf(group).slice(0, -1));
  drawTray(group);
});
all("[data-taps]").forEach(drawTray);

// Cards: one pad fills whichever of the board and the hands was tapped last.
function drawCards(active) {
  for (const slots of all(".slots")) {
    const cards = tokensOf(slots);
    const drawn = Array.from({ length: slots.dataset.size }, (_, n) => (cards[n] ? playingCard(cards[n]) : make("span.playing-card.slot")));
    slots.querySelector(".cards")?.remove();
    slots.append(make("span.cards", drawn));
    slots.setAttribute("aria-pressed", slots === active);
  }
  const add = ([card]) => {
    store(active, [...tokensOf(active), card]);
    drawCards(isFull(active) ? null : active);
  };
  const pad = active && cardPad(active.ariaLabel, 1, all(".slots").flatMap(tokensOf), add);
  document.getElementById("card-pad")?.replaceChildren(pad ?? "");
  pad?.scrollIntoView({ block: "nearest" });
}

const isFull = (slots) => tokensOf(slots).length >= slots.dataset.size;

on("click", ".slots", (slots) => {
  if (isFull(slots) || slots.ariaPressed === "true") store(slots, []);
  drawCards(slots);
});
drawCards(all(".slots").slice(0, 1).find((board) => !isFull(board)));
