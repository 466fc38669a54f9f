// A player's buttons and bet slider for one turn, and the labels that the dealer's keypad shares.
// Only what is legal is offered.

import { button, make, required } from "../common/dom.js";
import { say } from "../common/words.js";

/**
 * Sent with each action, so that a late or repeated one cannot count for a later turn.
 * @param {TableState} table
 */
export const momentOf = ({ hand_number, action_number }) => ({ hand_number, action_number });

/** @param {Hand} hand @param {HandPlayer} player @param {FormatChips} chips */
export function callLabel({ offer }, player, chips) {
  if (!offer?.call) return say("check");
  return say(offer.call === player.stack ? "call_all_in" : "call", { chips: chips(offer.call) });
}

/** @param {Hand} hand */
export const isOpeningBet = ({ players, street }) => street > 0 && players.every(({ bet }) => !bet);

/** @param {Hand} hand @param {HandPlayer} player @param {number} to @param {FormatChips} chips */
export function raiseLabel(hand, player, to, chips) {
  const key = to === player.bet + player.stack ? "all_in_for" : isOpeningBet(hand) ? "bet" : "raise_to";
  return say(key, { chips: chips(to) });
}

/**
 * The raises that get a button. In pot-limit, all-in may be more than is allowed.
 * @param {Offer} offer @param {HandPlayer} player
 */
export function quickRaises(offer, player) {
  const allIn = player.bet + player.stack;
  /** @type {[Word, number | null][]} */
  const raises = [
    ["minimum", offer.min_raise_to],
    ["half_pot", offer.half_pot_raise_to],
    ["whole_pot", offer.pot_raise_to],
    ["all_in", allIn === offer.max_raise_to ? allIn : null],
  ];
  return raises.flatMap(([key, to]) => (to === null ? [] : [{ key, to }]));
}

/** @param {Hand} hand @param {HandPlayer} player @param {FormatChips} chips @param {(action: object) => void} act */
export function bettingControls(hand, player, chips, act) {
  const offer = required(hand.offer);
  const [min, max] = [offer.min_raise_to ?? 0, offer.max_raise_to ?? 0]; // 0 if no raise is allowed
  let to = min;
  const raise = button("primary", raiseLabel(hand, player, to, chips), () => act({ do: "raise", to }));
  const choices = make(
    "div.choices-of-action",
    offer.call > 0 && button("", say("fold"), () => act({ do: "fold" })),
    button("", callLabel(hand, player, chips), () => act({ do: offer.call ? "call" : "check" })),
    min > 0 && raise,
  );
  if (min === max) return [choices];

  const unit = hand.big_blind % 2 ? hand.big_blind : hand.big_blind / 2;
  const slider = make("input", { type: "range", min: "0", max: "100", ariaLabel: say("slider") });
  const box = make("input.count", { inputMode: "numeric", autocomplete: "off", ariaLabel: say("amount") });

  /** @param {number} amount @param {HTMLInputElement} [source] */
  function setAmount(amount, source) {
    to = amount;
    raise.disabled = !(min <= to && to <= max);
    const error = Number.isNaN(to) ? say("whole_chips") : `${chips(min)} – ${chips(max)}`;
    raise.textContent = raise.disabled ? error : raiseLabel(hand, player, to, chips);
    box.setAttribute("aria-invalid", String(Number.isNaN(to)));
    if (source !== box) box.value = String(to);
    if (source !== slider && !Number.isNaN(to))
      slider.value = String(100 * Math.sqrt(Math.max(0, to - min) / (max - min)));
    slider.setAttribute("aria-valuetext", raise.disabled ? error : chips(to));
  }

  // The scale is squared, so that most of the slider's length is for the bets that people really make.
  slider.oninput = () => {
    const share = Number(slider.value) / 100;
    const rounded = Math.round((min + (max - min) * share ** 2) / unit) * unit;
    setAmount(share === 0 ? min : share === 1 ? max : Math.min(max, Math.max(min, rounded)), slider);
  };
  box.oninput = () => setAmount(parseChips(box.value, chips), box);
  box.onfocus = () => box.select();
  box.addEventListener("keydown", ({ key }) => key === "Enter" && raise.click());
  setAmount(min);
  const quick = quickRaises(offer, player).map((size) => button("", say(size.key), () => setAmount(size.to)));
  return [make("div.sizes", quick), make("div.sizing", slider, box), choices];
}

/**
 * Reads plain digits, or digits grouped as the page writes them. Anything else, such as 4.50, is NaN.
 * @param {string} text @param {FormatChips} chips
 */
function parseChips(text, chips) {
  const digits = text.replace(/\D/g, "");
  const [typed, grouped] = [text, chips(Number(digits))].map((form) =>
    form.trim().replace(/\s/g, " ").replaceAll("’", "'"),
  );
  return typed === digits || typed === grouped ? Number(digits) : NaN;
}
