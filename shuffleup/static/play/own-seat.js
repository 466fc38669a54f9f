// A player's own seat: their cards come by HTTP, and the table's socket says when to ask again.
// Events: "change", and "moved" when the seat is at another table.

import { tableFeed } from "../web/feed.js";
import { feed as tournament } from "../web/live.js";
import { refresh } from "../common/regions.js";
import { fetchSoon } from "../common/server-time.js";
import { post } from "../common/requests.js";

const RETRY_MS = 2000;
const DEALING_MS = 300; // a table's phones ask one after another, as cards go round

export class OwnSeat extends EventTarget {
  #feed = null;
  #cards = null;
  #cardsAskedFor = null;
  #asked = 0;
  #answered = 0;

  constructor(state) {
    super();
    this.#adopt(state, 0);
    for (const name of ["you", "resync"]) {
      tournament.addEventListener(name, () => {
        this.#fetch();
        refresh();
      });
    }
    // Once play begins, a seat can no longer be taken from a device that is playing it.
    tournament.addEventListener("state", ({ detail: before }) => {
      if (before.clock.started !== tournament.state.clock.started && this.state.claim !== "yours") this.#fetch();
    });
  }

  get table() {
    return this.#feed?.state;
  }

  // The cards in hand must be those of the hand on the table, and not of the one before.
  get hole() {
    const [cards, table] = [this.#cards, this.table];
    return table?.hand && cards?.table === table.table && cards.hand_number === table.hand_number ? cards.hole : null;
  }

  async send(path, body) {
    const ticket = ++this.#asked;
    const answer = await post(tournament.state.slug, `seat/${path}`, body);
    if (answer) this.#adopt(answer, ticket);
    else await this.#fetch();
  }

  async #fetch() {
    const ticket = ++this.#asked;
    try {
      const response = await fetchSoon(`/api/v1/tournaments/${tournament.state.slug}/seat`);
      if (response.status >= 500) throw new Error(response.statusText);
      if (response.ok) this.#adopt(await response.json(), ticket);
    } catch {
      setTimeout(() => ticket === this.#asked && this.#fetch(), RETRY_MS);
    }
  }

  async #fetchCards() {
    const hand = `${this.table.table} ${this.table.hand_number}`;
    if (this.#cardsAskedFor === hand) return;
    this.#cardsAskedFor = hand;
    await new Promise((resolve) => setTimeout(resolve, Math.random() * DEALING_MS));
    try {
      const response = await fetchSoon(`/api/v1/tournaments/${tournament.state.slug}/seat/cards`);
      if (!response.ok) throw new Error(response.statusText);
      const cards = await response.json();
      if (cards.hole.length && this.#cardsAskedFor === hand) this.#cards = cards;
      this.dispatchEvent(new Event("change"));
    } catch {
      this.#fetch(); // which tries until it has an answer
    }
  }

  #adopt(state, ticket) {
    const before = this.state;
    const sameTable = state.table && state.table.table === before?.table?.table;
    // Answers can overtake each other. At one table the version says which is newer.
    const newer = sameTable ? state.table.version - before.table.version : 0;
    if (newer < 0 || (!newer && ticket < this.#answered)) return;
    [this.state, this.#answered] = [state, Math.max(ticket, this.#answered)];
    if (state.claim !== "yours") this.#cards = null;
    else if (state.hole.length) this.#cards = { ...state.table, hole: state.hole };
    if (sameTable) this.#feed.accept(state.table);
    else this.#follow(state.table);
    if (before?.table && state.table && (!sameTable || state.seat !== before.seat)) this.dispatchEvent(new Event("moved"));
    if (this.#isStale) this.#fetch(); // the table moved on while this answer was on its way
    this.dispatchEvent(new Event("change"));
  }

  // The table's news does not say who may take a seat, but that turns on whether it is sitting out.
  get #isStale() {
    const { seat, entry_id, claim, sitting_out } = this.state;
    const own = this.table?.seats.find((each) => each.seat === seat && each.entry_id === entry_id);
    return Boolean(this.table) && (!own || (claim === "elsewhere" && own.sitting_out !== sitting_out));
  }

  #follow(table) {
    this.#feed?.stop();
    this.#feed = table && tableFeed(table);
    this.#feed?.addEventListener("state", () => {
      if (this.#isStale) this.#fetch();
      else if (this.table.hand && !this.hole && this.state.claim === "yours") this.#fetchCards();
      this.dispatchEvent(new Event("change"));
    });
  }
}
