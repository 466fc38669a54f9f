// The lines under a table that say what has just happened and what is next.

import { make, required } from "../common/dom.js";
import { say } from "../common/words.js";
import { cardRow } from "./cards-and-chips.js";

/** @param {string} text */
export const floorLine = (text) => make("p.floor-line", text);

/**
 * For a screen with room for one thing: the floor's message while that is the latest news, or else the play.
 * @param {TableState | undefined} table
 */
export function latestNews(table) {
  if (!table) return [];
  if (table.held) return [floorLine(say("held"))];
  if (table.unheard) return [floorLine(say("unheard"))];
  if (table.hand && table.notice) return [floorLine(table.notice)];
  return table.just_ruled ? table.rulings.slice(-1).map(floorLine) : commentary(table.hand);
}

/** @param {Hand | null} hand */
export function commentary(hand) {
  if (!hand) return [];
  if (hand.result.length) return hand.result.map((line) => make("p.outcome-line", line));
  /** @param {number} seat */
  const nameOf = (seat) => required(hand.players.find((player) => player.seat === seat)).name;
  const next = hand.turn
    ? say("to_act", { name: nameOf(hand.turn) })
    : hand.to_show.length > 0 && say("to_show", { names: hand.to_show.map(nameOf).join(", ") });
  const drawing = hand.players.filter((player) => player.outs.length);
  return [
    make("p", hand.last_action, next && make("span.quiet", ` · ${next}`)),
    ...drawing.map(({ name, outs }) => make("p.outs", make("small", say("outs", { name })), cardRow(outs))),
  ];
}
