// Draws a table from above. Sizes are in em, and the font follows the space that it is given.

import { serverNow } from "../common/server-time.js";
import { say } from "../common/words.js";
import { cards, make, playingCard } from "../common/markup.js";

// The table in em, how far it may stretch, and how far in from its edge the players sit.
const WIDE = { width: 56, widest: 56, height: 31, tallest: 36, inset: [5.2, 4.4] };
const TALL = { width: 28, widest: 38, height: 34, tallest: 42, inset: [3.5, 4] };

export class Felt {
  #last = null;

  constructor(root, chips) {
    Object.assign(this, { root, chips });
    new ResizeObserver(() => this.#last && this.draw(...this.#last)).observe(root);
  }

  // `table` has size, seats, and a hand or a notice. It is seen from the dealer's box, or from
  // the seat `own`, whose cards are `hole`.
  draw(table, { own, hole } = {}) {
    this.#last = [table, { own, hole }];
    const { clientWidth, clientHeight } = this.root;
    if (!clientHeight) return;
    const shape = clientWidth < 1.3 * clientHeight ? TALL : WIDE;
    const stage = make(`div.stage.${shape === TALL ? "tall" : "wide"}`, make("div.cloth"), this.#middle(table));
    const em = Math.min(clientWidth / shape.width, clientHeight / shape.height);
    const width = Math.min(clientWidth / em, shape.widest);
    const height = Math.min(clientHeight / em, shape.tallest);
    Object.assign(stage.style, { fontSize: `${em}px`, width: `${width}em`, height: `${height}em` });
    stage.classList.toggle("broad", width > 36);
    const around = ring({ ...shape, width, height });
    for (let number = 1; number <= table.size; number++) {
      const share = own ? ((number - own + table.size) % table.size) / table.size : number / (table.size + 1);
      stage.append(...this.#seat(table, number, around(share), number === own && hole));
    }
    this.root.replaceChildren(stage);
  }

  #middle({ hand, notice }) {
    if (!hand) return make("div.middle", make("p.waiting", notice));
    const playing = hand.players.filter(({ won }) => won).flatMap(({ five }) => five);
    const boards = hand.boards.map((board) => {
      const dealt = board.map((card) => playingCard(card, playing.length > 0 && !playing.includes(card)));
      const toCome = Array.from({ length: 5 - board.length }, () => make("span.playing-card.slot"));
      return make("span.cards.board", dealt, toCome);
    });
    const pots = hand.pots.map((pot, index) => say(index ? "side_pot" : "main_pot", { chips: this.chips(pot.chips) }));
    return make(
      `div.middle.${boards.length > 1 ? "twice" : ""}`,
      make("p.pot", hand.pot > 0 && say("pot", { chips: this.chips(hand.pot) })),
      boards,
      make("p.pots", pots.length > 1 && pots.map((pot) => make("span", pot))),
    );
  }

  #seat(table, number, [x, y], hole) {
    const { hand } = table;
    const sitter = table.seats.find(({ seat }) => seat === number);
    const player = hand?.players.find(({ seat }) => seat === number);
    const who = player ?? sitter;
    const button = (hand ?? table).button === number && make("span.dealer-button", { title: say("button") }, "D");
    if (!who) return [at(make("div.place.vacant", make("div.plate", say("empty_seat", { seat: number })), button), x, y)];

    const folded = player ? !player.live : Boolean(hand);
    const acting = hand && (hand.turn ?? hand.to_show[0]) === number;
    const bigBlind = (hand ?? table).big_blind;
    const stack = who.stack === null ? "?" : this.chips(who.stack);
    const held = player && (hole || player.cards);
    const faceUp = held?.some((card) => card !== "??");
    const place = make(
      `div.place.${folded ? "folded" : ""}.${acting ? "acting" : ""}.${player?.won ? "won" : ""}.${x > 0 ? "right" : ""}`,
      held && (player.live || faceUp) && make(`span.hole.${faceUp ? "up" : ""}.${hole ? "own" : ""}`, cards(held)),
      make(
        "div.plate",
        make("span.who", who.name),
        make("b", player?.all_in ? say("all_in") : stack),
        make("small", [player?.position, who.stack > 0 && bigBlind && this.#inBlinds(who.stack, bigBlind)].filter(Boolean).join(" · ") || say("empty_seat", { seat: number })),
        acting && table.deadline_ms && fuse(table),
      ),
      make("span.marks", this.#marks(player, sitter, hand)),
      button,
    );
    place.dataset.seat = number;
    const bet = player?.bet > 0 && make("span.wager", this.chips(player.bet));
    return [at(place, x, y), bet && at(make("div.in-front", bet), x * 0.66, y * 0.5)].filter(Boolean);
  }

  #marks(player, sitter, hand) {
    if (player?.won) return make("span.mark.gain", `+${this.chips(player.won)}`);
    if (typeof player?.equity === "number") return make("span.mark.equity", `${this.chips(100 * player.equity)}%`);
    let said = player?.did && say(`did_${player.did}`);
    if (!said && sitter?.sitting_out) said = say("away");
    if (!said && hand && !player) said = say("next_hand");
    return [said && make(`span.mark.${player?.bet ? "backed" : ""}`, said), player?.bet > 0 && make("span.wager", this.chips(player.bet))];
  }

  #inBlinds(stack, bigBlind) {
    const count = stack / bigBlind;
    return say("big_blinds", { count: this.chips(count < 10 ? count : Math.round(count)) });
  }
}

// What has just happened and what is next, in words.
export const floorLine = (words) => make("p.floor-line", words);

// For a screen with room for one thing: the floor's word while it is the latest, or else the play.
export function latest(table) {
  if (table?.held) return [floorLine(say("held"))];
  if (table?.unheard) return [floorLine(say("unheard"))];
  if (table?.hand && table.notice) return [floorLine(table.notice)];
  return table?.just_ruled ? [floorLine(table.rulings.at(-1))] : commentary(table?.hand);
}

export function commentary(hand) {
  if (!hand) return [];
  if (hand.result.length) return hand.result.map((line) => make("p.outcome-line", line));
  const nameOf = (seat) => hand.players.find((player) => player.seat === seat).name;
  const next = hand.turn
    ? say("to_act", { name: nameOf(hand.turn) })
    : hand.to_show.length > 0 && say("to_show", { names: hand.to_show.map(nameOf).join(", ") });
  const outs = hand.players.filter((player) => player.outs.length);
  return [
    make("p", hand.last_action, next && make("span.quiet", ` · ${next}`)),
    ...outs.map(({ name, outs: list }) => make("p.outs", make("small", say("outs", { name })), cards(list))),
  ];
}

// A bar that runs down to the deadline of the player to act.
export function fuse({ turn_began_ms, deadline_ms }) {
  const bar = make("progress.fuse", { max: deadline_ms - turn_began_ms, value: deadline_ms - serverNow() });
  bar.dataset.until = deadline_ms;
  bar.setAttribute("aria-hidden", "true");
  return bar;
}

setInterval(() => {
  for (const bar of document.querySelectorAll(".fuse")) bar.value = bar.dataset.until - serverNow();
}, 100);

function at(element, x, y) {
  element.style.left = `calc(50% + ${x}em)`;
  element.style.top = `calc(50% + ${y}em)`;
  return element;
}

// Gives the point at a share of the way round a racetrack, clockwise from the bottom.
function ring({ width, height, inset }) {
  const [across, down] = [width / 2 - inset[0], height / 2 - inset[1]];
  const bulge = (value) => Math.sign(value) * Math.abs(value) ** 0.7;
  const points = Array.from({ length: 361 }, (_, degree) => {
    const angle = (degree * Math.PI) / 180;
    return [-across * bulge(Math.sin(angle)), down * bulge(Math.cos(angle))];
  });
  let run = 0;
  const runs = points.map(([x, y], index) => (run += index && Math.hypot(x - points[index - 1][0], y - points[index - 1][1])));
  return (share) => points[runs.findIndex((each) => each >= share * run - 1e-6)];
}
