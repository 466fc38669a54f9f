// The state of a tournament or a table: pushed over a socket, and polled while the socket is down.

import { fetchWithTimeout, IS_CROWD_PAGE, openSocket, retryAfterMs } from "../common/network.js";
import { guessServerTime, measure } from "../common/server-time.js";
import { inOwnWords } from "../common/words.js";

const SILENCE_MS = 25000; // the server sends a heartbeat every 10 seconds
const POLL_MS = 4000;
const WAKE_EVENTS = ["online", "pageshow", "visibilitychange"];

// A page's scripts load one by one. Connecting waits for them all, so that none misses a frame.
const scriptsHaveRun = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** @typedef {Pick<State, "version" | "epoch">} Version */

/**
 * @template S
 * @typedef {object} FeedEvents
 * @property {S} state The state has changed. The handler gets the previous one.
 * @property {PlayerNote & Version} you This player's seat, or something at their table, has changed.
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
  /** @param {S} state @param {(since: number) => string} socketPath @param {string} pollPath */
  constructor(state, socketPath, pollPath) {
    this.state = inOwnWords(state);
    /** @type {"" | "polling" | "offline"} Empty while the socket works. */
    this.link = "";
    /** @type {Stakes | null} A screen that shows one table shows its hand's stakes in place of the level's. */
    this.handStakes = null;
    this._socketPath = socketPath;
    this._pollPath = pollPath;
    this._events = new EventTarget();
    /** @type {WebSocket | null} */
    this._socket = null;
    this._heardAt = 0;
    this._heardVersion = state.version;
    this._completeVersion = state.version; // every note up to this version is sure to have arrived
    this._lastRequest = 0;
    this._lastAnswered = 0;
    this._reloadFailed = false;
    this._noPollUntil = 0;
    this._connected = false; // whether this socket has sent a state yet
    this._timer = 0;
    this._stopped = false;
    /** @param {Event & { persisted?: boolean }} event */
    this._onWake = ({ persisted = true }) => persisted && !document.hidden && this._wake();
    guessServerTime(state.server_time_ms);
    scriptsHaveRun.then(() => this._stopped || this._start());
  }

  /** @template {keyof FeedEvents<S>} N @param {N} name @param {(detail: FeedEvents<S>[N]) => void} handle */
  on(name, handle) {
    this._events.addEventListener(name, (event) => handle(/** @type {CustomEvent} */ (event).detail));
  }

  stop() {
    clearInterval(this._timer);
    this._stopped = true;
    for (const name of WAKE_EVENTS) removeEventListener(name, this._onWake, true);
    this._disconnect();
  }

  // Fetches the state, which can change without a new version. If that fails, the socket reconnects.
  async reload() {
    const request = fetchWithTimeout(this._pollPath).then((response) => (response.ok ? response.json() : null));
    this._reloadFailed = !(await this.acceptAnswer(request.catch(() => null)));
    if (this._reloadFailed) this._disconnect();
  }

  /**
   * Takes the state that a request brings, if any. Answers can overtake each other, so of two with
   * the same version it keeps the one that was requested last.
   * @param {Promise<S | null>} request
   */
  async acceptAnswer(request) {
    const number = ++this._lastRequest;
    const state = await request;
    if (state) {
      const isLatest = number > this._lastAnswered;
      this._lastAnswered = Math.max(number, this._lastAnswered);
      this.accept(state, isLatest);
    }
    return state;
  }

  /** @param {S} state @returns {boolean} Whether it replaced the current state. */
  accept(state, evenIfSame = false) {
    const previous = this.state;
    if (!isNewer(state, previous) && !(evenIfSame && state.version === previous.version)) return false;
    this.state = inOwnWords(state);
    this._emit("state", previous);
    return true;
  }

  _start() {
    this._connect();
    for (const name of WAKE_EVENTS) addEventListener(name, this._onWake, true);
    // Each phone has a different interval, so that they do not all reach a restarted server at once.
    this._timer = setInterval(() => this._check(), POLL_MS * (0.5 + Math.random() / 2));
  }

  // After sleep a socket can look open and be dead.
  _wake() {
    if (Date.now() - this._heardAt > SILENCE_MS / 2) this._connect();
    else if (!this.link) measure();
  }

  _check() {
    const silent = Math.abs(Date.now() - this._heardAt) > SILENCE_MS;
    if (this._connected && !silent) return;
    if (this._socket) this._poll();
    if (!this._socket || silent) this._connect(true);
  }

  // The socket is tried before polling, which spares a restarted server a request from every phone.
  _connect(pollOnFailure = false) {
    this._disconnect();
    this._socket = openSocket(this._socketPath(this._completeVersion));
    this._heardAt = Date.now();
    this._socket.onmessage = ({ data }) => this._receive(JSON.parse(data));
    this._socket.onclose = () => {
      if (pollOnFailure && !this._connected) this._poll();
      this._disconnect();
    };
  }

  _disconnect() {
    if (this._socket) {
      this._socket.onmessage = this._socket.onclose = null;
      this._socket.close();
    }
    this._socket = null;
    this._connected = false;
  }

  /** @param {Frame<State | TableState>} frame */
  _receive(frame) {
    this._heardAt = Date.now();
    if ("you" in frame) this._emit("you", { ...frame.you, version: frame.version, epoch: this.state.epoch });
    if ("resync" in frame) this._emit("resync", undefined);
    if ("beat" in frame) this._completeVersion = this._heardVersion;
    if (!("epoch" in frame)) return;
    this._heardVersion = frame.version;
    const isWholeState = "slug" in frame;
    if (!isWholeState && (this._reloadFailed || isNewer(frame, this.state))) this.reload();
    const changed = isWholeState && this.accept(/** @type {S} */ (frame));
    if (!this._connected) {
      this._connected = true;
      this.link = "";
      measure();
      if (changed || frame.version !== this._completeVersion) this._emit("resync", undefined);
    }
  }

  async _poll() {
    if (performance.now() < this._noPollUntil) return;
    let reachable = true;
    let response;
    try {
      response = await fetchWithTimeout(this._pollPath);
      if (!response.ok) throw new Error(response.statusText);
      if (this.link !== "polling") measure();
      if (this.accept(await response.json())) this._emit("resync", undefined);
    } catch {
      const wait = IS_CROWD_PAGE && retryAfterMs(response);
      if (wait) this._noPollUntil = performance.now() + wait;
      else reachable = false;
    }
    if (!this._connected) this.link = reachable ? "polling" : "offline";
  }

  /** @template {keyof FeedEvents<S>} N @param {N} name @param {FeedEvents<S>[N]} detail */
  _emit(name, detail) {
    this._events.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
