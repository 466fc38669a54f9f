// A player's buttons and bet slider, for one turn. Only what is legal is offered.

import { say } from "../common/words.js";
import { button, make } from "../common/markup.js";

export function callLabel({ offer }, player, chips) {
  if (!offer.call) return say("check");
  return say(offer.call === player.stack ? "call_all_in" : "call", { chips: chips(offer.call) });
}

export const isOpening = ({ players, street }) => street > 0 && players.every(({ bet }) => !bet);

export function raiseLabel(hand, player, to, chips) {
  const words = to === player.bet + player.stack ? "all_in_for" : isOpening(hand) ? "bet" : "raise_to";
  return say(words, { chips: chips(to) });
}

// The sizes worth a button, as [label, total]. In pot-limit, all-in may be out of reach.
export function sizes({ offer }, player) {
  const allIn = player.bet + player.stack;
  return [
    [say("minimum"), offer.min_raise_to],
    [say("half_pot"), offer.half_pot_raise_to],
    [say("whole_pot"), offer.pot_raise_to],
    allIn === offer.max_raise_to && [say("all_in"), allIn],
  ].filter(Boolean);
}

// Plain digits, or grouped as the page itself writes them. Anything else, such as 4.50, is NaN.
function readChips(text, chips) {
  const plain = (each) => each.trim().replace(/\s/g, " ").replaceAll("’", "'");
  const digits = text.replace(/\D/g, "");
  return [digits, plain(chips(Number(digits)))].includes(plain(text)) ? Number(digits) : NaN;
}

export function bettingControls(hand, player, chips, act) {
  const { call, min_raise_to: least, max_raise_to: most } = hand.offer;
  let to = least;
  const raise = least && button("primary", raiseLabel(hand, player, to, chips), () => act({ do: "raise", to }));
  const choices = make(
    "div.choices-of-action",
    call > 0 && button("", say("fold"), () => act({ do: "fold" })),
    button("", callLabel(hand, player, chips), () => act({ do: call ? "call" : "check" })),
    raise,
  );
  if (least === most) return [choices];

  // Squared, so that most of the slider's length is for the bets that people really make.
  const unit = hand.big_blind % 2 ? hand.big_blind : hand.big_blind / 2;
  const slider = make("input", { type: "range", min: 0, max: 100, ariaLabel: say("slider") });
  const typed = make("input.count", { inputMode: "numeric", autocomplete: "off", ariaLabel: say("amount") });
  function choose(amount, by) {
    to = amount;
    raise.disabled = !(least <= to && to <= most);
    const fault = Number.isNaN(to) ? say("whole_chips") : `${chips(least)} – ${chips(most)}`;
    raise.textContent = raise.disabled ? fault : raiseLabel(hand, player, to, chips);
    typed.setAttribute("aria-invalid", Number.isNaN(to));
    if (by !== typed) typed.value = to;
    if (by !== slider && !Number.isNaN(to)) slider.value = 100 * Math.sqrt(Math.max(0, to - least) / (most - least));
    slider.ariaValueText = raise.disabled ? fault : chips(to);
  }
  slider.oninput = () => {
    const rounded = Math.round((least + (most - least) * (slider.value / 100) ** 2) / unit) * unit;
    choose({ 0: least, 100: most }[slider.value] ?? Math.min(most, Math.max(least, rounded)), slider);
  };
  typed.oninput = () => choose(readChips(typed.value, chips), typed);
  typed.onfocus = () => typed.select();
  typed.onkeydown = ({ key }) => key === "Enter" && raise.click();
  choose(least);
  return [
    make("div.sizes", sizes(hand, player).map(([label, amount]) => button("", label, () => choose(amount)))),
    make("div.sizing", slider, typed),
    choices,
  ];
}
