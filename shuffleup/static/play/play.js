// Playing at a dealt table.

import { stakesWords } from "../web/figures.js";
import { feed as tournament } from "../web/live.js";
import "../pages/player-refresh.js";
import { serverNow } from "../common/server-time.js";
import { chime, MOVE, offerSound, TURN } from "../common/sound.js";
import { hold, pause } from "../common/taps.js";
import { say } from "../common/words.js";
import { bettingControls } from "./betting.js";
import { Felt, fuse, latest } from "./felt.js";
import { button, chipsIn, make, readJson, toggle } from "../common/markup.js";
import { OwnSeat } from "./own-seat.js";
import { momentOf, toast } from "../common/requests.js";

const SETTLE_MS = 300; // a finger may already be on its way to what was there before

const byId = (id) => document.getElementById(id);
const [root, controls] = [byId("playing"), byId("controls")];
const chips = chipsIn(tournament.state.locale);
const felt = new Felt(root.querySelector(".poker-table"), chips);
const own = new OwnSeat(readJson("own-seat"));
let drawnFor = null;
let alertedFor = null;

const turnOf = ({ table, hand_number, action_number }) => `${table} ${hand_number} ${action_number}`;

async function send(path, body) {
  controls.disabled = true;
  await own.send(path, body);
  controls.disabled = false;
}

const actIn = (table) => (action) => send("act", { ...momentOf(table), ...action });

function draw() {
  const { table, state, hole } = own;
  // A player who has just lost their seat keeps the last hand in view until the page says why.
  if (!table && !document.querySelector("#own .own")) {
    drawnFor = null;
    return controls.replaceChildren();
  }
  root.querySelector(".poker-table").hidden = !table;
  byId("own-place").textContent = table ? say("seat", { table: table.table, seat: state.seat }) : "";
  byId("game").replaceChildren(...gameLine(table?.stakes));
  if (table) felt.draw(table, { own: state.seat, hole });
  root.querySelector(".said").replaceChildren(...latest(table));

  const hand = hole && table.hand;
  const player = hand?.players.find(({ seat }) => seat === state.seat);
  const awaited = hand && !table.held && (hand.turn ?? hand.to_show[0]) === state.seat;
  if (awaited && alertedFor !== turnOf(table)) {
    alertedFor = turnOf(table);
    chime(TURN);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  }
  const away = table?.seats.find(({ seat }) => seat === state.seat)?.sitting_out ?? state.sitting_out;
  const mayWait = hand?.phase === "betting" && player.live && !player.all_in;
  const mayShow = hand?.phase === "over" && !player.shown;

  // Only when they differ, so that nothing is redrawn under a finger.
  const chosen = mayWait && state.table.hand_number === table.hand_number && state.checks_or_folds_on === hand.street;
  const waiting = [away, chosen, mayWait, mayShow, state.straddles, state.runs_it_twice];
  const key = JSON.stringify([state.claim, state.may_claim, state.claimed_at_ms, awaited ? [turnOf(table), table.deadline_ms] : waiting]);
  if (key === drawnFor) return;
  drawnFor = key;
  let parts;
  if (state.claim !== "yours") parts = claiming(state);
  else if (awaited) parts = deciding(table, player);
  else parts = away ? sittingOut() : meanwhile(state, mayWait, chosen, mayShow);
  controls.replaceChildren(...parts.filter(Boolean));
  controls.classList.toggle("turn", Boolean(awaited));
  for (const each of controls.querySelectorAll("button")) hold(each, pause(SETTLE_MS));
}

function gameLine(stakes) {
  if (!stakes) return [];
  const words = stakesWords(stakes, chips);
  return [words.game, say("blinds", words), words.limits, words.ante].filter(Boolean).map((part) => make("span", part));
}

function claiming({ claim, claimed_at_ms, may_claim, was_yours }) {
  const take = (label) => button(may_claim ? "primary" : "", say(label), () => send("claim"));
  if (claim === "open") return [make("p.quiet", say("take_seat_why")), take("take_seat")];
  const time = new Date(claimed_at_ms).toLocaleTimeString([], { timeStyle: "short", timeZone: tournament.state.time_zone });
  const next = may_claim ? "seat_free" : "picked" in root.dataset ? "seat_needs_freeing" : "seat_in_use";
  const said = was_yours ? [say("seat_lost", { time })] : [say("seat_elsewhere", { time }), say(next)];
  return [make(`p.notice.${was_yours ? "bad" : "warn"}`, { role: "alert" }, said.join(" ")), take(was_yours ? "take_back" : "take_over")];
}

function deciding(table, player) {
  const [act, { hand }] = [actIn(table), table];
  const timer = make("p.timer", make("b", say("your_turn")), table.deadline_ms && fuse(table), make("span", { id: "countdown" }));
  if (hand.turn) return [timer, ...bettingControls(hand, player, chips, act)];
  const choices = [button("", say("muck"), () => act({ do: "muck" })), button("primary", say("show"), () => act({ do: "show" }))];
  return [timer, make("div.choices-of-action", choices)];
}

function sittingOut() {
  return [make("p.quiet", say("you_are_away")), button("primary", say("come_back"), () => send("wishes", { sitting_out: false }))];
}

function meanwhile(state, mayWait, chosen, mayShow) {
  const wish = (name, label) => name in root.dataset && toggle(say(label), state[name], () => send("wishes", { [name]: !state[name] }));
  const chooseInAdvance = () => send("check-fold", { hand_number: own.table.hand_number, street: own.table.hand.street, chosen: !chosen });
  return [
    make("div.sizes", wish("straddles", "straddle"), wish("runs_it_twice", "run_it_twice"), button("", say("sit_out"), () => send("wishes", { sitting_out: true }))),
    make(
      "div.choices-of-action",
      mayWait && toggle(say("check_or_fold"), chosen, chooseInAdvance),
      mayShow && button("", say("show_cards"), () => actIn(own.table)({ do: "show" })),
    ),
  ];
}

setInterval(() => {
  const [countdown, now] = [byId("countdown"), serverNow()];
  if (!countdown || !own.table?.deadline_ms) return;
  const { bank_begins_ms, deadline_ms } = own.table;
  const inBank = now >= bank_begins_ms && deadline_ms > bank_begins_ms;
  const seconds = Math.max(0, Math.ceil(((inBank ? deadline_ms : bank_begins_ms) - now) / 1000));
  countdown.textContent = say(inBank ? "bank_left" : "seconds_left", { seconds });
}, 200);

own.addEventListener("change", draw);
addEventListener("refreshed", () => own.table || draw());
own.addEventListener("moved", () => {
  toast(say("moved", { table: own.table.table, seat: own.state.seat }));
  chime(MOVE);
});
offerSound(byId("unlock"));
draw();
