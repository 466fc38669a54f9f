// Draws a table from above. Sizes are in em, and the font size is set to fit the space available.

import { fill, findAll, joined, make } from "../common/dom.js";
import { serverNow } from "../common/server-time.js";
import { say } from "../common/words.js";
import { cardRow, cardSlots, UNKNOWN } from "./cards-and-chips.js";

// The table's size in em, how far it may stretch, and how far in from its edges the players sit.
const WIDE = { width: 56, widest: 56, height: 31, tallest: 36, inset: [5.2, 4.4] };
const TALL = { width: 28, widest: 38, height: 34, tallest: 42, inset: [3.5, 4] };
const SMALL_EM = 14; // in pixels. Below this, labels keep a readable size and say less

/** @typedef {Pick<TableState, "size" | "seats" | "hand"> & Partial<TableState>} Table A replay has only these three. */
/** @typedef {{ ownSeat?: number | null, hole?: string[] | null }} Viewer */

export class Felt {
  /** @param {HTMLElement} root @param {FormatChips} chips */
  constructor(root, chips) {
    this._root = root;
    this._chips = chips;
    this._redraw = () => {};
    new ResizeObserver(() => this._redraw()).observe(root);
  }

  /**
   * The table is seen from the dealer's box, or from `ownSeat`, whose cards are `hole`.
   * @param {Table} table @param {Viewer} viewer
   */
  draw(table, { ownSeat, hole } = {}) {
    this._redraw = () => this.draw(table, { ownSeat, hole });
    const { clientWidth, clientHeight } = this._root;
    if (!clientHeight) return;
    const layout = clientWidth < 1.3 * clientHeight ? TALL : WIDE;
    const em = Math.min(clientWidth / layout.width, clientHeight / layout.height);
    const width = Math.min(clientWidth / em, layout.widest);
    const height = Math.min(clientHeight / em, layout.tallest);
    const pointAt = racetrack({ ...layout, width, height });
    const seats = Array.from({ length: table.size }, (_, index) => {
      const number = index + 1;
      const share = ownSeat ? ((number - ownSeat + table.size) % table.size) / table.size : number / (table.size + 1);
      return this._seat(table, number, pointAt(share), number === ownSeat ? hole : null);
    });
    const stage = make(`div.stage.${layout === TALL ? "tall" : "wide"}`, make("div.cloth"), this._middle(table), seats);
    Object.assign(stage.style, { fontSize: `${em}px`, width: `${width}em`, height: `${height}em` });
    stage.classList.toggle("broad", width > 36);
    stage.classList.toggle("small", em < SMALL_EM);
    fill(this._root, stage);
  }

  /** @param {Table} table */
  _middle({ hand, notice }) {
    if (!hand) return make("div.middle", make("p.waiting", notice));
    const winningCards = joined(hand.players.filter(({ won }) => won).map(({ five }) => five));
    /** @param {string} card */
    const isUnused = (card) => winningCards.length > 0 && !winningCards.includes(card);
    const boards = hand.boards.map((board) => make("span.cards.board", cardSlots(board, 5, isUnused)));
    const pots = hand.pots.map((pot, index) => say(index ? "side_pot" : "main_pot", { chips: this._chips(pot.chips) }));
    return make(
      `div.middle.${boards.length > 1 ? "twice" : ""}`,
      make("p.pot", hand.pot > 0 && say("pot", { chips: this._chips(hand.pot) })),
      boards,
      make("p.pots", pots.length > 1 && pots.map((pot) => make("span", pot))),
    );
  }

  /** @param {Table} table @param {number} number @param {number[]} point @param {Viewer["hole"]} hole */
  _seat(table, number, [x, y], hole) {
    const { hand } = table;
    const seated = table.seats.find(({ seat }) => seat === number);
    const player = hand && hand.players.find(({ seat }) => seat === number);
    const occupant = player || seated;
    const seatName = say("empty_seat", { seat: number });
    const button = (hand || table).button === number && make("span.dealer-button", { title: say("button") }, "D");
    if (!occupant) return placeAt(make("div.place.vacant", make("div.plate", seatName), button), x, y);

    const { name, stack } = occupant;
    const folded = player ? !player.live : Boolean(hand);
    const acting = hand && (hand.turn || hand.to_show[0]) === number;
    const bigBlind = (hand || table).big_blind;
    const position = player && player.position && make("span.position", `${player.position} · `);
    const inBlinds = stack && bigBlind && this._inBlinds(stack, bigBlind);
    const cards = player && (hole || player.cards);
    const faceUp = cards && cards.some((card) => card !== UNKNOWN);
    const classes = [folded && "folded", acting && "acting", player && player.won && "won", x > 0 && "on-the-right"];
    const place = make(
      `div.place.${classes.filter(Boolean).join(".")}`,
      cards && (player.live || faceUp) && make(`span.hole.${faceUp ? "up" : ""}.${hole ? "own" : ""}`, cardRow(cards)),
      make(
        "div.plate",
        make("span.who", name),
        make("b", player && player.all_in ? say("all_in") : stack === null ? "?" : this._chips(stack)),
        make("small", inBlinds ? [position, inBlinds] : (player && player.position) || seatName),
        acting && turnTimer(table),
      ),
      make("span.marks", this._marks(player, seated && seated.sitting_out, hand)),
      button,
    );
    place.dataset.seat = String(number);
    const bet = this._bet(player);
    return [placeAt(place, x, y), bet && placeAt(make("div.in-front", bet), x * 0.66, y * 0.5)];
  }

  /** @param {HandPlayer | null | undefined} player @param {boolean | undefined} sittingOut @param {Hand | null} hand */
  _marks(player, sittingOut, hand) {
    if (player && player.won) return make("span.mark.gain", `+${this._chips(player.won)}`);
    if (player && typeof player.equity === "number")
      return make("span.mark.equity", `${this._chips(100 * player.equity)}%`);
    let label = player && player.did && say(/** @type {Word} */ (`did_${player.did}`));
    if (!label && sittingOut) label = say("away");
    if (!label && hand && !player) label = say("next_hand");
    return [label && make(`span.mark.${player && player.bet ? "backed" : ""}`, label), this._bet(player)];
  }

  /** @param {HandPlayer | null | undefined} player */
  _bet(player) {
    return player && player.bet ? make("span.wager", this._chips(player.bet)) : null;
  }

  /** @param {number} stack @param {number} bigBlind */
  _inBlinds(stack, bigBlind) {
    const count = stack / bigBlind;
    return say("big_blinds", { count: this._chips(count < 10 ? count : Math.round(count)) });
  }
}

/**
 * A bar that runs down to the deadline of the player to act, or null if they are not being timed.
 * @param {Table} table
 */
export function turnTimer({ turn_began_ms, deadline_ms }) {
  if (!turn_began_ms || !deadline_ms) return null;
  const bar = make("progress.fuse", { max: deadline_ms - turn_began_ms, value: deadline_ms - serverNow() });
  bar.dataset.until = String(deadline_ms);
  bar.setAttribute("aria-hidden", "true");
  return bar;
}

setInterval(() => {
  for (const bar of findAll("progress.fuse")) bar.value = Number(bar.dataset.until) - serverNow();
}, 100);

/** @param {HTMLElement} element @param {number} x @param {number} y In em from the table's centre. */
function placeAt(element, x, y) {
  element.style.left = `calc(50% + ${x}em)`;
  element.style.top = `calc(50% + ${y}em)`;
  return element;
}

/**
 * Gives a function that finds the point at a share of the way round the table, clockwise from the bottom.
 * @param {typeof WIDE} layout @returns {(share: number) => number[]}
 */
function racetrack({ width, height, inset }) {
  const [across, down] = [width / 2 - inset[0], height / 2 - inset[1]];
  /** @param {number} value */
  const bulge = (value) => Math.sign(value) * Math.abs(value) ** 0.7;
  const points = Array.from({ length: 361 }, (_, degree) => {
    const angle = (degree * Math.PI) / 180;
    return [-across * bulge(Math.sin(angle)), down * bulge(Math.cos(angle))];
  });
  let length = 0;
  const distances = points.map(([x, y], index) => {
    if (index) length += Math.hypot(x - points[index - 1][0], y - points[index - 1][1]);
    return length;
  });
  return (share) => points[distances.findIndex((distance) => distance >= share * length - 1e-6)];
}
