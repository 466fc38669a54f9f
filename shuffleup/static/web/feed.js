// The state of a tournament or a table: pushed over a socket, and polled while the socket is down.

import { fetchWithTimeout, IS_CROWD_PAGE, openSocket, retryAfterMs } from "../common/network.js";
import { guessServerTime, measure } from "../common/server-time.js";

const SILENCE_MS = 25000; // the server sends a heartbeat every 10 seconds
const POLL_MS = 4000;

// A page's scripts load one by one. Connecting waits for them all, so that none misses a frame.
const scriptsHaveRun = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** @typedef {Pick<State, "version" | "epoch">} Version */

/**
 * @template S
 * @typedef {object} FeedEvents
 * @property {S} state The state has changed. The handler gets the previous one.
 * @property {PlayerNote & Version} you This player's seat has changed.
 * @property {undefined} resync A frame may have been missed.
 */

/** @param {Version} state @param {Version} than */
export const isNewer = (state, than) => state.epoch !== than.epoch || state.version > than.version;

/** @param {State} state @param {string} [player] */
export function tournamentFeed(state, player) {
  // With `since`, a player who was away is told their seat along with the state.
  /** @param {number} since */
  const socketPath = (since) => `tournaments/${state.slug}${player ? `?player=${player}&since=${since}` : ""}`;
  return new Feed(state, socketPath, `/api/v1/tournaments/${state.slug}`);
}

/**
 * Staff are sent only a version, and fetch the rest.
 * @template {TableState} S @param {S} state
 */
export function tableFeed(state, asStaff = false) {
  const path = `${state.slug}/tables/${state.table}`;
  return new Feed(state, () => `tournaments/${path}${asStaff ? "?staff" : ""}`, `/t/${path}/state`);
}

/** @template {State | TableState} S */
export class Feed {
  /** @type {"" | "polling" | "offline"} Empty while the socket works. */
  link = "";
  /** @type {Stakes | null} A screen that shows one table shows its hand's stakes in place of the level's. */
  handStakes = null;
  #events = new EventTarget();
  /** @type {WebSocket | null} */
  #socket = null;
  #heardAt = 0;
  #heardVersion;
  #completeVersion; // every note up to this version is sure to have arrived
  #lastRequest = 0;
  #lastAnswered = 0;
  #reloadFailed = false;
  #noPollUntil = 0;
  #connected = false; // whether this socket has sent a state yet
  #timer = 0;
  #stopped = new AbortController();
  #socketPath;
  #pollPath;

  /** @param {S} state @param {(since: number) => string} socketPath @param {string} pollPath */
  constructor(state, socketPath, pollPath) {
    this.state = state;
    this.#socketPath = socketPath;
    this.#pollPath = pollPath;
    this.#heardVersion = state.version;
    this.#completeVersion = state.version;
    guessServerTime(state.server_time_ms);
    scriptsHaveRun.then(() => this.#stopped.signal.aborted || this.#start());
  }

  /** @template {keyof FeedEvents<S>} N @param {N} name @param {(detail: FeedEvents<S>[N]) => void} handle */
  on(name, handle) {
    this.#events.addEventListener(name, (event) => handle(/** @type {CustomEvent} */ (event).detail));
  }

  stop() {
    clearInterval(this.#timer);
    this.#stopped.abort();
    this.#disconnect();
  }

  // Fetches the state, which can change without a new version. If that fails, the socket reconnects.
  async reload() {
    const request = fetchWithTimeout(this.#pollPath).then((response) => (response.ok ? response.json() : null));
    this.#reloadFailed = !(await this.acceptAnswer(request.catch(() => null)));
    if (this.#reloadFailed) this.#disconnect();
  }

  /**
   * Takes the state that a request brings, if any. Answers can overtake each other, so of two with
   * the same version it keeps the one that was requested last.
   * @param {Promise<S | null>} request
   */
  async acceptAnswer(request) {
    const number = ++this.#lastRequest;
    const state = await request;
    if (state) {
      const isLatest = number > this.#lastAnswered;
      this.#lastAnswered = Math.max(number, this.#lastAnswered);
      this.accept(state, isLatest);
    }
    return state;
  }

  /** @param {S} state @returns {boolean} Whether it replaced the current state. */
  accept(state, evenIfSame = false) {
    const previous = this.state;
    if (!isNewer(state, previous) && !(evenIfSame && state.version === previous.version)) return false;
    this.state = state;
    this.#emit("state", previous);
    return true;
  }

  #start() {
    this.#connect();
    const wake = () => document.hidden || this.#wake();
    const untilStopped = { signal: this.#stopped.signal };
    addEventListener("online", wake, untilStopped);
    addEventListener("pageshow", ({ persisted }) => persisted && wake(), untilStopped);
    document.addEventListener("visibilitychange", wake, untilStopped);
    // Each phone has a different interval, so that they do not all reach a restarted server at once.
    this.#timer = setInterval(() => this.#check(), POLL_MS * (0.5 + Math.random() / 2));
  }

  // After sleep a socket can look open and be dead.
  #wake() {
    if (Date.now() - this.#heardAt > SILENCE_MS / 2) this.#connect();
    else if (!this.link) measure();
  }

  #check() {
    const silent = Math.abs(Date.now() - this.#heardAt) > SILENCE_MS;
    if (this.#connected && !silent) return;
    if (this.#socket) this.#poll();
    if (!this.#socket || silent) this.#connect(true);
  }

  // The socket is tried before polling, which spares a restarted server a request from every phone.
  #connect(pollOnFailure = false) {
    this.#disconnect();
    this.#socket = openSocket(this.#socketPath(this.#completeVersion));
    this.#heardAt = Date.now();
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => {
      if (pollOnFailure && !this.#connected) this.#poll();
      this.#disconnect();
    };
  }

  #disconnect() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#connected = false;
  }

  /** @param {Frame<State | TableState>} frame */
  #receive(frame) {
    this.#heardAt = Date.now();
    if ("you" in frame) this.#emit("you", { ...frame.you, version: frame.version, epoch: this.state.epoch });
    if ("resync" in frame) this.#emit("resync", undefined);
    if ("beat" in frame) this.#completeVersion = this.#heardVersion;
    if (!("epoch" in frame)) return;
    this.#heardVersion = frame.version;
    const isWholeState = "slug" in frame;
    if (!isWholeState && (this.#reloadFailed || isNewer(frame, this.state))) this.reload();
    const changed = isWholeState && this.accept(/** @type {S} */ (frame));
    if (!this.#connected) {
      this.#connected = true;
      this.link = "";
      measure();
      if (changed || frame.version !== this.#completeVersion) this.#emit("resync", undefined);
    }
  }

  async #poll() {
    if (performance.now() < this.#noPollUntil) return;
    let reachable = true;
    let response;
    try {
      response = await fetchWithTimeout(this.#pollPath);
      if (!response.ok) throw new Error(response.statusText);
      if (this.link !== "polling") measure();
      if (this.accept(await response.json())) this.#emit("resync", undefined);
    } catch {
      const wait = IS_CROWD_PAGE && retryAfterMs(response);
      if (wait) this.#noPollUntil = performance.now() + wait;
      else reachable = false;
    }
    if (!this.#connected) this.link = reachable ? "polling" : "offline";
  }

  /** @template {keyof FeedEvents<S>} N @param {N} name @param {FeedEvents<S>[N]} detail */
  #emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
