// The shot clock. It runs on the dealer's own screen, and only time-bank chips go to the server.

import { find, on, setText } from "../common/dom.js";
import { playCue } from "../common/sound.js";
import { pageFeed } from "../web/live.js";

const WARNING_SECONDS = 5;

const root = find("#shot-clock");
const readout = find(".seconds", root);
/** @type {number | null} When the decision's time runs out, or null if none is being timed. */
let endsAt = null;
let timedTurn = "";
/** @type {Set<string>} Each hand's number with a seat that has had a turn in it. */
const hasDecided = new Set();

/** @param {string | undefined} decision "first", "next", or anything else to stop the clock. */
function time(decision) {
  const clock = pageFeed().state.shot_clock;
  const seconds = clock && (decision === "first" ? clock.first_seconds : decision === "next" && clock.seconds);
  endsAt = seconds ? performance.now() + 1000 * seconds : null;
  paint();
}

function paint() {
  const left = endsAt === null ? null : Math.max(0, Math.ceil((endsAt - performance.now()) / 1000));
  const stage = left === null ? "idle" : left > WARNING_SECONDS ? "running" : left ? "ending" : "expired";
  if (stage === "ending" && root.dataset.stage !== stage) playCue("last_minute");
  root.dataset.stage = stage;
  setText(readout, left === null ? "–" : String(left));
}

/**
 * At a scored table, each turn starts the clock by itself.
 * @param {TableState} table
 */
export function timeTheTurn({ hand, hand_number, action_number, held }) {
  const seat = hand?.phase === "betting" && !held ? hand.turn : null;
  const turn = `${hand_number} ${action_number} ${seat}`;
  if (turn === timedTurn) return;
  timedTurn = turn;
  const key = `${hand_number} ${seat}`;
  time(seat ? (hasDecided.has(key) ? "next" : "first") : "stop");
  hasDecided.add(key);
}

on("click", "#shot-clock [data-times]", (button) => time(button.dataset.times));

// A chip adds to whatever time is left, once the server has taken it.
on("htmx:afterRequest", "#shot-clock [data-bank]", (_, { detail }) => {
  const clock = pageFeed().state.shot_clock;
  if (!clock || detail.xhr.status !== 200) return;
  endsAt = Math.max(endsAt ?? 0, performance.now()) + 1000 * clock.chip_seconds;
  paint();
});

setInterval(paint, 200);
