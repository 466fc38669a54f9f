// The dealer's two pads, for amounts and for cards. Each keeps what has been tapped until it is complete.

import { button, fill, make, required, toggle } from "../common/dom.js";
import { say } from "../common/words.js";
import { isOpeningBet, quickRaises, raiseLabel } from "./betting.js";
import { cardSlots, PIPS, rankOf } from "./cards-and-chips.js";

const KEYS = ["7", "8", "9", "4", "5", "6", "1", "2", "3", "0", "00", "000"];

/** @param {() => void} onclick */
const eraseButton = (onclick) => button("plain", "⌫", onclick, { ariaLabel: say("erase") });

/** @param {Hand} hand @param {HandPlayer} player @param {FormatChips} chips @param {(to: number) => void} raise */
export function keypad(hand, player, chips, raise) {
  const offer = required(hand.offer);
  const [min, max] = [offer.min_raise_to ?? 0, offer.max_raise_to ?? 0]; // 0 if no raise is allowed
  if (min === max) {
    return make(
      "div.choices-of-action",
      min && button("primary", raiseLabel(hand, player, min, chips), () => raise(min)),
    );
  }
  let typed = "";
  const output = make("output");
  const confirm = button("primary", "", () => raise(Number(typed)));

  /** @param {string} digits */
  function setTyped(digits) {
    typed = digits.replace(/^0+/, "").slice(0, 15);
    const to = Number(typed);
    output.textContent = typed && chips(to);
    confirm.disabled = to < min || to > max;
    confirm.textContent = confirm.disabled
      ? say(isOpeningBet(hand) ? "open_betting" : "raise")
      : raiseLabel(hand, player, to, chips);
    output.classList.toggle("fault", to > max);
  }

  setTyped("");
  const erase = eraseButton(() => setTyped(typed.slice(0, -1)));
  const digits = KEYS.map((key) => button("", key, () => setTyped(typed + key)));
  const quick = quickRaises(offer, player)
    .filter(({ key }) => key !== "half_pot")
    .map(({ key, to }) => button("", say(key), () => setTyped(String(to))));
  return make(
    "div.pad",
    make("p.readout", make("small", `${chips(min)} – ${chips(max)}`), output, erase),
    make("div.keypad", make("div.digits", digits), make("div.quick", quick)),
    make("div.choices-of-action", confirm),
  );
}

/**
 * Each card takes two taps: its rank, then its suit.
 * @param {string} title @param {number} count @param {string[]} seen Cards that cannot come again.
 * @param {(cards: string[]) => void | Promise<void>} done
 */
export function cardPad(title, count, seen, done) {
  const root = make("div.pad");
  /** @type {string[]} */
  let chosen = [];
  let chosenRank = "";

  /** @param {string} rank */
  function pickRank(rank) {
    chosenRank = rank;
    draw();
  }

  /** @param {string} suit */
  async function pickSuit(suit) {
    if (chosen.length === count) return;
    chosen = [...chosen, chosenRank + suit];
    pickRank("");
    if (chosen.length < count) return;
    await done(chosen);
    chosen.pop(); // if this pad is still on show, the cards were refused or lost
    draw();
  }

  function erase() {
    if (!chosenRank) chosen.pop();
    pickRank("");
  }

  function draw() {
    const ranks = [..."AKQJT98765432"].map((rank) => toggle(rankOf(rank), rank === chosenRank, () => pickRank(rank)));
    const suits = /** @type {const} */ (["s", "h", "d", "c"]).map((suit) => {
      const disabled = !chosenRank || [...seen, ...chosen].includes(chosenRank + suit);
      return button(`suit.${suit}`, PIPS[suit], () => pickSuit(suit), { disabled, ariaLabel: say(`suit_${suit}`) });
    });
    const readout = make(
      "p.readout",
      make("b", title),
      make("span.cards", cardSlots(chosen, count)),
      eraseButton(erase),
    );
    fill(root, readout, make("div.ranks", ranks), make("div.suits", suits));
  }

  draw();
  return root;
}
