// The dealer's two pads. Each keeps what has been tapped so far, and calls back when it is whole.

import { say } from "../common/words.js";
import { isOpening, raiseLabel, sizes } from "./betting.js";
import { button, make, PIPS, playingCard, rankOf, toggle } from "../common/markup.js";

const KEYS = ["7", "8", "9", "4", "5", "6", "1", "2", "3", "0", "00", "000"];

export function keypad(hand, player, chips, raise) {
  const { min_raise_to: least, max_raise_to: most } = hand.offer;
  if (least === most) return make("div.choices-of-action", least && button("primary", raiseLabel(hand, player, least, chips), () => raise(least)));
  let typed = "";
  const shown = make("output");
  const confirm = button("primary", "", () => raise(Number(typed)));
  function enter(digits) {
    typed = digits.replace(/^0+/, "").slice(0, 15);
    const to = Number(typed);
    shown.textContent = typed && chips(to);
    confirm.disabled = to < least || to > most;
    confirm.textContent = confirm.disabled ? say(isOpening(hand) ? "open_betting" : "raise") : raiseLabel(hand, player, to, chips);
    shown.classList.toggle("fault", to > most);
  }
  enter("");
  const quick = sizes(hand, player).filter(([label]) => label !== say("half_pot"));
  return make(
    "div.pad",
    make("p.readout", make("small", `${chips(least)} – ${chips(most)}`), shown, button("plain", "⌫", () => enter(typed.slice(0, -1)), { ariaLabel: say("erase") })),
    make(
      "div.keypad",
      make("div.digits", KEYS.map((key) => button("", key, () => enter(typed + key)))),
      make("div.quick", quick.map(([label, to]) => button("", label, () => enter(String(to))))),
    ),
    make("div.choices-of-action", confirm),
  );
}

// Two taps a card: its rank, then its suit. `seen` are the cards that cannot come again.
export function cardPad(title, count, seen, done) {
  const root = make("div.pad");
  let [chosen, rank] = [[], null];
  async function pick(suit) {
    if (chosen.length === count) return;
    [chosen, rank] = [[...chosen, rank + suit], null];
    draw();
    if (chosen.length < count) return;
    await done(chosen);
    chosen.pop(); // if this pad is still on show, they did not get through
    draw();
  }
  function erase() {
    if (!rank) chosen.pop();
    rank = null;
    draw();
  }
  function draw() {
    const slots = Array.from({ length: count }, (_, index) => (chosen[index] ? playingCard(chosen[index]) : make("span.playing-card.slot")));
    const ranks = [..."AKQJT98765432"].map((each) => toggle(rankOf(each), each === rank, () => draw((rank = each))));
    const suits = Object.entries(PIPS).map(([suit, pip]) => {
      const disabled = !rank || [...seen, ...chosen].includes(rank + suit);
      return button(`suit.${suit}`, pip, () => pick(suit), { disabled, ariaLabel: say(`suit_${suit}`) });
    });
    root.replaceChildren(
      make("p.readout", make("b", title), make("span.cards", slots), button("plain", "⌫", erase, { ariaLabel: say("erase") })),
      make("div.ranks", ranks),
      make("div.suits", suits),
    );
  }
  draw();
  return root;
}
