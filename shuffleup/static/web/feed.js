// The snapshots of a tournament or a table: pushed over a socket, and polled while that is down.
// Events: "state" (a newer snapshot), "you" (this player's seat) and "resync" (something may
// have been missed).

import { IN_A_CROWD, toldToWait } from "../common/crowd.js";
import { assume, fetchSoon, measure } from "../common/server-time.js";

const SILENCE_MS = 25000; // the server sends a beat every 10 seconds
const POLL_MS = 4000;

// A page's scripts arrive one by one, and none may miss what the first is told.
const scriptsHaveRun = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

export const isNewer = (state, than) => state.epoch !== than.epoch || state.version > than.version;

export function openSocket(path) {
  return new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws/${path}`);
}

export function tournamentFeed(state, player) {
  // A player who was away is told their seat along with the state.
  const path = (since) => `tournaments/${state.slug}${player ? `?player=${player}&since=${since}` : ""}`;
  return new Feed(state, path, `/api/v1/tournaments/${state.slug}`);
}

// Staff are sent only a version, and fetch the rest.
export function tableFeed(state, asStaff = false) {
  const path = `${state.slug}/tables/${state.table}`;
  return new Feed(state, () => `tournaments/${path}${asStaff ? "?staff" : ""}`, `/t/${path}/state`);
}

class Feed extends EventTarget {
  link = ""; // or "polling", or "offline"
  handOnShow = null; // its stakes, which such a screen shows in place of the level's
  #socket = null;
  #heardAt = 0;
  #heardVersion;
  #wholeUpTo; // the last version whose note, if it had one, is sure to have come too
  #asked = 0;
  #answered = 0;
  #reloadFailed = false;
  #noPollUntil = 0;
  #greeted = false;
  #timer;
  #stopped = new AbortController();
  #socketPath;
  #pollPath;

  constructor(state, socketPath, pollPath) {
    super();
    this.state = state;
    this.#socketPath = socketPath;
    this.#pollPath = pollPath;
    this.#heardVersion = this.#wholeUpTo = state.version;
    assume(state.server_time_ms);
    scriptsHaveRun.then(() => this.#stopped.signal.aborted || this.#start());
  }

  #start() {
    this.#connect();
    const wake = () => document.hidden || this.#wake();
    const untilStopped = { signal: this.#stopped.signal };
    addEventListener("online", wake, untilStopped);
    addEventListener("pageshow", ({ persisted }) => persisted && wake(), untilStopped);
    document.addEventListener("visibilitychange", wake, untilStopped);
    // Not in step with other phones, so a restarted server is not met by all of them at once.
    this.#timer = setInterval(() => this.#check(), POLL_MS * (0.5 + Math.random() / 2));
  }

  // After sleep a socket can look open and be dead.
  #wake() {
    if (Date.now() - this.#heardAt > SILENCE_MS / 2) this.#connect();
    else if (!this.link) measure();
  }

  stop() {
    clearInterval(this.#timer);
    this.#stopped.abort();
    this.#hangUp();
  }

  #check() {
    const silent = Math.abs(Date.now() - this.#heardAt) > SILENCE_MS;
    if (this.#greeted && !silent) return;
    if (this.#socket) this.#poll();
    if (!this.#socket || silent) this.#connect(true);
  }

  // Polling only once this has failed spares a server that is back a request from every phone.
  #connect(orPoll = false) {
    this.#hangUp();
    this.#socket = openSocket(this.#socketPath(this.#wholeUpTo));
    this.#heardAt = Date.now();
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => {
      if (orPoll && !this.#greeted) this.#poll();
      this.#hangUp();
    };
  }

  #hangUp() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#greeted = false;
  }

  #receive(frame) {
    this.#heardAt = Date.now();
    if (frame.you) this.#emit("you", { ...frame.you, version: frame.version, epoch: this.state.epoch });
    if (frame.resync) this.#emit("resync");
    if (frame.beat) this.#wholeUpTo = this.#heardVersion;
    if (!frame.epoch) return;
    this.#heardVersion = frame.version;
    if (!frame.slug && (this.#reloadFailed || isNewer(frame, this.state))) this.reload();
    const changed = frame.slug && this.accept(frame);
    if (!this.#greeted) {
      this.#greeted = true;
      this.link = "";
      measure();
      if (changed || frame.version !== this.#wholeUpTo) this.#emit("resync");
    }
  }

  async #poll() {
    if (performance.now() < this.#noPollUntil) return;
    let link = "polling";
    let response;
    try {
      response = await fetchSoon(this.#pollPath);
      if (!response.ok) throw new Error(response.statusText);
      if (this.link !== "polling") measure();
      if (this.accept(await response.json())) this.#emit("resync");
    } catch {
      const wait = IN_A_CROWD && toldToWait(response);
      if (wait) this.#noPollUntil = performance.now() + wait;
      else link = "offline";
    }
    if (!this.#greeted) this.link = link;
  }

  // For what can change with no new version. If it fails, the socket starts again.
  async reload() {
    const asking = fetchSoon(this.#pollPath).then((response) => response.ok && response.json());
    this.#reloadFailed = !(await this.adopt(asking.catch(() => null)));
    if (this.#reloadFailed) this.#hangUp();
  }

  // Takes the state that a request brings, if any. Answers can overtake each other, so of two
  // with one version it keeps the one that was asked for last.
  async adopt(asking) {
    const ticket = ++this.#asked;
    const state = await asking;
    if (state) {
      const isLatest = ticket > this.#answered;
      this.#answered = Math.max(ticket, this.#answered);
      this.accept(state, isLatest);
    }
    return state;
  }

  accept(state, evenIfSame = false) {
    const previous = this.state;
    if (!isNewer(state, previous) && !(evenIfSame && state.version === previous.version)) return false;
    this.state = state;
    this.#emit("state", previous);
    return true;
  }

  #emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
