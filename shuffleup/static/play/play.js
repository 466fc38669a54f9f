// Playing at a dealt table.

import "../pages/player-refresh.js";
import { button, fill, find, findAll, make, readJson, required, toggle } from "../common/dom.js";
import { sleep } from "../common/network.js";
import { serverNow } from "../common/server-time.js";
import { playCue, vibrate } from "../common/sound.js";
import { ignoreTaps } from "../common/taps.js";
import { showBriefToast } from "../common/toasts.js";
import { say } from "../common/words.js";
import { stakesWords } from "../web/figures.js";
import { pageFeed } from "../web/live.js";
import { bettingControls, momentOf } from "./betting.js";
import { chipFormatter } from "./cards-and-chips.js";
import { latestNews } from "./commentary.js";
import { Felt, turnTimer } from "./felt.js";
import { OwnSeat } from "./own-seat.js";

const NEW_BUTTONS_MS = 300; // a finger may already be on its way to what was there before

const tournament = pageFeed();
const root = find("#playing");
const controls = find("fieldset#controls");
const chips = chipFormatter(tournament.state.locale);
const felt = new Felt(find(".poker-table", root), chips);
const ownSeat = new OwnSeat(readJson("own-seat"));
let drawnFor = "";
let alertedFor = "";

/** @param {TableState} table */
const turnKey = ({ table, hand_number, action_number }) => `${table} ${hand_number} ${action_number}`;

/** @param {string} path @param {object} [body] */
async function send(path, body) {
  controls.disabled = true;
  await ownSeat.send(path, body);
  controls.disabled = false;
}

/** @param {TableState} table @param {object} action */
const act = (table, action) => send("act", { ...momentOf(table), ...action });

function draw() {
  const { table, state, hole } = ownSeat;
  // A player who has just lost their seat keeps the last hand in view until the page says why.
  if (!table && !document.querySelector("#own .own")) {
    drawnFor = "";
    return fill(controls);
  }
  find(".poker-table", root).hidden = !table;
  find("#own-place").textContent = table ? say("seat", { table: table.table, seat: state.seat }) : "";
  fill(find("#game"), table?.stakes && gameLine(table.stakes));
  if (table) felt.draw(table, { ownSeat: state.seat, hole });
  fill(find(".commentary", root), latestNews(table));
  drawControls();
}

function drawControls() {
  const { table, state, hole } = ownSeat;
  const hand = hole && table?.hand;
  const player = hand?.players.find(({ seat }) => seat === state.seat);
  const isToAct = table && hand && player && !table.held && (hand.turn ?? hand.to_show[0]) === state.seat;
  if (isToAct && alertedFor !== turnKey(table)) {
    alertedFor = turnKey(table);
    playCue("turn");
    vibrate([200]);
  }
  const sittingOut = table?.seats.find(({ seat }) => seat === state.seat)?.sitting_out ?? state.sitting_out;
  const mayPreselect = Boolean(hand?.phase === "betting" && player?.live && !player.all_in);
  const preselected =
    mayPreselect && state.table?.hand_number === table?.hand_number && state.checks_or_folds_on === hand?.street;
  const mayShow = Boolean(hand?.phase === "over" && player && !player.shown);

  // The controls are replaced only when they differ, so that nothing is redrawn under a finger.
  const waitingKey = [sittingOut, preselected, mayPreselect, mayShow, state.straddles, state.runs_it_twice];
  const playKey = isToAct ? [turnKey(table), table.deadline_ms] : waitingKey;
  const key = JSON.stringify([state.claim, state.may_claim, state.claimed_at_ms, playKey]);
  if (key === drawnFor) return;
  drawnFor = key;
  if (state.claim !== "yours") fill(controls, seatClaimControls(state));
  else if (isToAct) fill(controls, turnControls(table, hand, player));
  else if (sittingOut) fill(controls, sittingOutControls());
  else fill(controls, waitingControls(state, mayPreselect, preselected, mayShow));
  controls.classList.toggle("turn", Boolean(isToAct));
  for (const control of findAll("button", controls)) ignoreTaps(control, sleep(NEW_BUTTONS_MS));
}

/** @param {Stakes} stakes */
function gameLine(stakes) {
  const { game, blinds, limits, ante } = stakesWords(stakes, chips);
  return [game, say("blinds", { blinds }), limits, ante].map((part) => part && make("span", part));
}

/** @param {SeatState} state */
function seatClaimControls({ claim, claimed_at_ms, may_claim, was_yours }) {
  /** @param {Word} label */
  const claimButton = (label) => button(may_claim ? "primary" : "", say(label), () => send("claim"));
  if (claim === "open") return [make("p.quiet", say("take_seat_why")), claimButton("take_seat")];
  const time = new Date(claimed_at_ms ?? 0).toLocaleTimeString(document.documentElement.lang, {
    timeStyle: "short",
    timeZone: tournament.state.time_zone,
  });
  const advice = may_claim ? "seat_free" : "picked" in root.dataset ? "seat_needs_freeing" : "seat_in_use";
  const message = was_yours ? say("seat_lost", { time }) : `${say("seat_elsewhere", { time })} ${say(advice)}`;
  return [
    make(`p.notice.${was_yours ? "bad" : "warn"}`, { role: "alert" }, message),
    claimButton(was_yours ? "take_back" : "take_over"),
  ];
}

/** @param {TableState} table @param {Hand} hand @param {HandPlayer} player */
function turnControls(table, hand, player) {
  const timer = make("p.timer", make("b", say("your_turn")), turnTimer(table), make("span", { id: "countdown" }));
  if (hand.turn) return [timer, bettingControls(hand, player, chips, (action) => act(table, action))];
  const muck = button("", say("muck"), () => act(table, { do: "muck" }));
  const show = button("primary", say("show"), () => act(table, { do: "show" }));
  return [timer, make("div.choices-of-action", muck, show)];
}

function sittingOutControls() {
  return [
    make("p.quiet", say("you_are_away")),
    button("primary", say("come_back"), () => send("wishes", { sitting_out: false })),
  ];
}

/** @param {SeatState} state @param {boolean} mayPreselect @param {boolean} preselected @param {boolean} mayShow */
function waitingControls(state, mayPreselect, preselected, mayShow) {
  /** @param {"straddles" | "runs_it_twice"} name @param {Word} label */
  const preference = (name, label) =>
    name in root.dataset && toggle(say(label), state[name], () => send("wishes", { [name]: !state[name] }));
  const sitOut = button("", say("sit_out"), () => send("wishes", { sitting_out: true }));
  const toggleCheckFold = () => {
    const { hand_number, hand } = required(ownSeat.table);
    send("check-fold", { hand_number, street: hand?.street, chosen: !preselected });
  };
  return [
    make("div.sizes", preference("straddles", "straddle"), preference("runs_it_twice", "run_it_twice"), sitOut),
    make(
      "div.choices-of-action",
      mayPreselect && toggle(say("check_or_fold"), preselected, toggleCheckFold),
      mayShow && button("", say("show_cards"), () => act(required(ownSeat.table), { do: "show" })),
    ),
  ];
}

function paintCountdown() {
  const countdown = document.getElementById("countdown");
  const { bank_begins_ms, deadline_ms } = ownSeat.table ?? {};
  if (!countdown || !bank_begins_ms || !deadline_ms) return;
  const now = serverNow();
  const inBank = now >= bank_begins_ms && deadline_ms > bank_begins_ms;
  const seconds = Math.max(0, Math.ceil(((inBank ? deadline_ms : bank_begins_ms) - now) / 1000));
  countdown.textContent = say(inBank ? "bank_left" : "seconds_left", { seconds });
}

setInterval(paintCountdown, 200);
ownSeat.addEventListener("change", draw);
addEventListener("refreshed", () => ownSeat.table || draw());
addEventListener("refreshed", ({ detail: fresh }) => {
  document.body.classList.toggle("still-in", fresh.body.classList.contains("still-in"));
});
ownSeat.addEventListener("moved", () => {
  showBriefToast(say("moved", { table: required(ownSeat.table).table, seat: ownSeat.state.seat }));
  playCue("move");
});
draw();
