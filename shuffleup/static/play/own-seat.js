// A player's seat at a dealt table. Their cards come by HTTP, and the table's socket says when to ask.
// Events: "change", and "moved" when the player has another seat.

import { fetchWithTimeout, sleep } from "../common/network.js";
import { refresh } from "../common/regions.js";
import { post } from "../common/requests.js";
import { tableFeed } from "../web/feed.js";
import { pageFeed } from "../web/live.js";

const RETRY_MS = 2000;
const SPREAD_MS = 300; // a table's phones ask for their cards at different moments within this time

const tournament = pageFeed();

export class OwnSeat extends EventTarget {
  /** @type {import("../web/feed.js").Feed<TableState> | null} */
  #feed = null;
  /** @type {OwnCards | null} */
  #cards = null;
  #cardsRequestedFor = "";
  #lastRequest = 0;
  #lastAnswered = 0;

  /** @param {SeatState} state */
  constructor(state) {
    super();
    this.state = { ...state, table: /** @type {TableState | null} */ (null) }; // no table is followed yet
    this.#accept(state, 0);
    const catchUp = () => {
      this.#fetchSeat();
      refresh();
    };
    tournament.on("you", catchUp);
    tournament.on("resync", catchUp);
    // Once play begins, a seat can no longer be taken from a device that is playing it.
    tournament.on("state", (previous) => {
      if (previous.clock.started !== tournament.state.clock.started && this.state.claim !== "yours") this.#fetchSeat();
    });
  }

  get table() {
    return this.#feed?.state;
  }

  // Null unless the cards that were fetched belong to the hand that is on the table now.
  get hole() {
    const [cards, table] = [this.#cards, this.table];
    return table?.hand && cards?.table === table.table && cards.hand_number === table.hand_number ? cards.hole : null;
  }

  /** @param {string} path @param {object} [body] */
  async send(path, body) {
    const request = ++this.#lastRequest;
    /** @type {SeatState | null} */
    const answer = await post(tournament.state.slug, `seat/${path}`, body);
    if (answer) this.#accept(answer, request);
    else await this.#fetchSeat();
  }

  async #fetchSeat() {
    const request = ++this.#lastRequest;
    try {
      const response = await fetchWithTimeout(`/api/v1/tournaments/${tournament.state.slug}/seat`);
      if (response.status >= 500) throw new Error(response.statusText);
      if (response.ok) this.#accept(await response.json(), request);
    } catch {
      setTimeout(() => request === this.#lastRequest && this.#fetchSeat(), RETRY_MS);
    }
  }

  /** @param {TableState} table */
  async #fetchCards(table) {
    const hand = `${table.table} ${table.hand_number}`;
    if (this.#cardsRequestedFor === hand) return;
    this.#cardsRequestedFor = hand;
    await sleep(Math.random() * SPREAD_MS);
    try {
      const response = await fetchWithTimeout(`/api/v1/tournaments/${tournament.state.slug}/seat/cards`);
      if (!response.ok) throw new Error(response.statusText);
      /** @type {OwnCards} */
      const cards = await response.json();
      if (cards.hole.length && this.#cardsRequestedFor === hand) this.#cards = cards;
      this.dispatchEvent(new Event("change"));
    } catch {
      this.#fetchSeat(); // it brings the cards too, and tries until it has an answer
    }
  }

  /** @param {SeatState} state @param {number} request */
  #accept(state, request) {
    const [previous, { table }] = [this.state, state];
    const sameTable = table && previous.table?.table === table.table;
    // Answers can overtake each other. At the same table, its version says which is newer.
    const versionsAhead = sameTable ? table.version - (previous.table?.version ?? 0) : 0;
    if (versionsAhead < 0 || (!versionsAhead && request < this.#lastAnswered)) return;
    this.state = state;
    this.#lastAnswered = Math.max(request, this.#lastAnswered);
    if (state.claim !== "yours") this.#cards = null;
    else if (table && state.hole.length) this.#cards = { ...table, hole: state.hole };
    if (sameTable) this.#feed?.accept(table);
    else this.#follow(table);
    if (previous.table && table && (!sameTable || state.seat !== previous.seat)) this.dispatchEvent(new Event("moved"));
    if (this.#isStale) this.#fetchSeat(); // the table moved on while this answer was on its way
    this.dispatchEvent(new Event("change"));
  }

  // True if the table no longer has the player in this seat. Also true if another device has the seat
  // and has sat out or come back, since that decides whether this device may take it.
  get #isStale() {
    const { seat, entry_id, claim, sitting_out } = this.state;
    const seated = this.table?.seats.find((other) => other.seat === seat && other.entry_id === entry_id);
    return Boolean(this.table) && (!seated || (claim === "elsewhere" && seated.sitting_out !== sitting_out));
  }

  /** @param {TableState | null} table */
  #follow(table) {
    this.#feed?.stop();
    this.#feed = table && tableFeed(table);
    this.#feed?.on("state", () => {
      if (this.#isStale) this.#fetchSeat();
      else if (this.table?.hand && !this.hole && this.state.claim === "yours") this.#fetchCards(this.table);
      this.dispatchEvent(new Event("change"));
    });
  }
}
