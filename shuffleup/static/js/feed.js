// One tournament's snapshots: pushed over a socket, and polled while that is down.
// Events: "state" (a newer snapshot), "you" (this player's seat) and "resync" (something may
// have been missed).

import { assume, fetchSoon, measure } from "./server-time.js";

const SILENCE_MS = 25000; // the server sends a beat every 10 seconds
const POLL_MS = 4000;

export function openSocket(path) {
  return new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws/${path}`);
}

export class Feed extends EventTarget {
  link = ""; // or "polling", or "offline"
  #socket = null;
  #heardAt = 0;
  #greeted = false;
  #timer;
  #player;

  constructor(state, player) {
    super();
    this.state = state;
    this.#player = player;
    assume(state.server_time_ms);
    this.#connect();
    // Not in step with other phones, so a restarted server is not met by all of them at once.
    this.#timer = setInterval(() => this.#check(), POLL_MS * (0.5 + Math.random() / 2));
  }

  // After sleep a socket can look open and be dead.
  wake() {
    if (Date.now() - this.#heardAt > SILENCE_MS / 2) this.#connect();
    else if (!this.link) measure();
  }

  stop() {
    clearInterval(this.#timer);
    this.#hangUp();
  }

  #check() {
    const silent = Math.abs(Date.now() - this.#heardAt) > SILENCE_MS;
    if (this.#greeted && !silent) return;
    this.#poll();
    if (!this.#socket || silent) this.#connect();
  }

  #connect() {
    this.#hangUp();
    const watch = this.#player ? `?player=${this.#player}` : "";
    this.#socket = openSocket(`tournaments/${this.state.slug}${watch}`);
    this.#heardAt = Date.now();
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#hangUp();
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
    if (frame.you) this.#emit("you", frame.you);
    if (frame.resync) this.#emit("resync");
    if (!frame.clock) return;
    const changed = this.#accept(frame);
    if (!this.#greeted) {
      this.#greeted = true;
      this.link = "";
      measure();
      if (changed) this.#emit("resync");
    }
  }

  async #poll() {
    let link = "polling";
    try {
      const response = await fetchSoon(`/api/v1/tournaments/${this.state.slug}`);
      if (!response.ok) throw new Error(response.statusText);
      if (this.link !== "polling") measure();
      if (this.#accept(await response.json())) this.#emit("resync");
    } catch {
      link = "offline";
    }
    if (!this.#greeted) this.link = link;
  }

  #accept(state) {
    const previous = this.state;
    if (state.epoch === previous.epoch && state.version <= previous.version) return false;
    this.state = state;
    this.#emit("state", previous);
    return true;
  }

  #emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
