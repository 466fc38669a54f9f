// Scoring a table. The panel asks for one thing at a time: whatever the hand is waiting for.

import { button, fill, find, findAll, make, on, readJson, required, toggle } from "../common/dom.js";
import { post } from "../common/requests.js";
import { dimUntilReady, isDoubleTap } from "../common/taps.js";
import { say } from "../common/words.js";
import { timeTheTurn } from "../floor/shot-clock.js";
import { tableFeed } from "../web/feed.js";
import { pageFeed } from "../web/live.js";
import { callLabel, momentOf } from "./betting.js";
import { chipFormatter, UNKNOWN } from "./cards-and-chips.js";
import { commentary, latestNews } from "./commentary.js";
import { Felt } from "./felt.js";
import { cardPad, keypad } from "./pads.js";

/**
 * What the dealer has chosen on this screen for one hand.
 * @typedef {{ hand?: number, noCards?: boolean, awarding?: boolean, seat?: number, straddle?: boolean }} Choices
 */

const tournament = pageFeed();
const root = find("#scoring");
const panel = find("#controls");
const feed = tableFeed(/** @type {StaffTableState} */ (readJson("table")), true);
const chips = chipFormatter(tournament.state.locale);
const felt = new Felt(find(".poker-table", root), chips);
/** @type {Choices} */
let choices = {};
let drawnFor = "";

// Sending

let sending = false;
let stepBackNext = false;
/**
 * A dealer can tap round the table faster than the answers come. Each fold, check or call waits for the
 * one before, and applies to whoever is then to act. None is carried into the next betting round.
 * @type {{ does: "fold" | "call", round: string | false }[]}
 */
let queuedTaps = [];

/** @param {TableState} table */
const roundOf = ({ hand_number, hand, held }) => hand?.phase === "betting" && !held && `${hand_number} ${hand.street}`;

/** @param {object} action */
const act = (action) => send("act", { ...momentOf(feed.state), ...action });

/** @param {string} path @param {object} body @returns {Promise<void>} */
async function send(path, body) {
  if (sending) return;
  sending = true;
  panel.ariaBusy = "true";
  const answer = await feed.acceptAnswer(post(feed.state.slug, `tables/${feed.state.table}/${path}`, body));
  if (!answer) await feed.reload();
  sending = false;
  panel.ariaBusy = "false";
  if (!answer) queuedTaps = [];
  const stepsBack = stepBackNext && answer;
  stepBackNext = false;
  if (stepsBack) stepBack();
  else sendNextTap();
}

// Takes back the last tap, whether it is queued, on its way or done.
function stepBack() {
  if (queuedTaps.pop()) showQueuedTaps();
  else if (sending) stepBackNext = true;
  else act({ do: "back" });
}

function sendNextTap() {
  queuedTaps = queuedTaps.filter(({ round }) => round && round === roundOf(feed.state));
  const tap = !sending && queuedTaps.shift();
  if (tap) {
    const { turn: seat, offer } = required(feed.state.hand);
    act({ do: tap.does === "fold" ? "fold" : offer?.call ? "call" : "check", seat });
  }
  showQueuedTaps();
}

function showQueuedTaps() {
  for (const control of findAll("[data-does]", panel)) {
    const count = queuedTaps.filter(({ does }) => does === control.dataset.does).length;
    find("span", control).textContent = count ? `\u00a0+${count}` : "";
  }
}

// Drawing

function draw() {
  const table = feed.state;
  const { hand, dealer } = table;
  if (!dealer) return; // scoring has stopped, and the page is about to reload
  if (choices.hand !== table.hand_number) choices = { hand: table.hand_number };
  felt.draw({ ...table, button: dealer.next_button ?? table.button });
  const resultIsInPanel = hand?.result.length && !table.just_ruled;
  fill(find(".commentary", root), !resultIsInPanel && latestNews(table), hand && sidePots(hand));
  root.classList.toggle("in-hand", Boolean(hand));
  find("#game").textContent = hand ? `${say("hand_number", { number: table.hand_number })} · ${hand.game}` : "";
  find("button#back").disabled = !dealer.can_step_back || table.held;

  // The panel is replaced only when it differs, so that a half-typed amount survives other news.
  const key = JSON.stringify([momentOf(table), Boolean(hand), table.held, dealer, choices]);
  if (key === drawnFor) return;
  drawnFor = key;
  if (table.held) fill(panel, heading(say("held"), say("held_why")));
  else if (!hand) fill(panel, betweenHandsPanel(table, dealer));
  else if (hand.phase === "betting") fill(panel, bettingPanel(hand));
  else if (hand.phase === "over") fill(panel, resultPanel(table, hand, dealer));
  else fill(panel, showdownPanel(hand, dealer));
  showQueuedTaps();
}

/** @param {number} seat */
const nameOf = (seat) => required(feed.state.seats.find((player) => player.seat === seat)).name;
/** @param {string} title @param {string} [detail] */
const heading = (title, detail) => make("header", make("h2", title), detail && make("p.quiet", detail));
/** @param {...Child} buttons */
const row = (...buttons) => make("div.sizes", buttons);
/** @param {...Child} buttons */
const mainRow = (...buttons) => make("div.choices-of-action", buttons);
/** @param {Hand} hand */
const cardsSeen = (hand) => [...hand.boards.flat(), ...hand.players.flatMap(({ cards }) => cards)];

/** @param {Choices} chosen Gives a click handler that makes these choices. */
const choose = (chosen) => () => {
  Object.assign(choices, chosen);
  draw();
};

/** @param {Hand} hand */
function sidePots({ pots }) {
  const items = pots.map((pot) =>
    make("li", make("b", `${pot.name}, ${chips(pot.chips)}`), say("seats", { seats: pot.seats.join(", ") })),
  );
  return pots.length > 1 && make("ul.side-pots", items);
}

/** @param {Hand} hand */
function bettingPanel(hand) {
  const { turn: seat, offer } = hand;
  const player = required(hand.players.find((other) => other.seat === seat));
  const board = boardPad(hand);
  const amounts = [
    offer?.call && say("to_call", { chips: chips(offer.call) }),
    say("behind", { chips: chips(player.stack) }),
  ];
  return [
    heading(say("whose", { seat, name: player.name }), amounts.filter(Boolean).join(" · ")),
    mainRow(turnButton("fold", say("fold")), turnButton("call", callLabel(hand, player, chips))),
    board && !choices.noCards ? board : keypad(hand, player, chips, (to) => act({ do: "raise", seat, to })),
    board &&
      row(button("plain", say(choices.noCards ? "enter_cards" : "skip_cards"), choose({ noCards: !choices.noCards }))),
  ];
}

/** @param {"fold" | "call"} does @param {string} label */
function turnButton(does, label) {
  const element = button("", [label, make("span")], (event) => {
    if (isDoubleTap(element, event)) return;
    queuedTaps.push({ does, round: roundOf(feed.state) });
    sendNextTap();
  });
  element.dataset.does = does;
  dimUntilReady(element);
  return element;
}

/** @param {number} cardsSoFar @param {number} run 1 for the second board. */
function streetName(cardsSoFar, run) {
  const street = say(cardsSoFar < 3 ? "street_1" : cardsSoFar === 3 ? "street_2" : "street_3");
  return run ? say("second_board", { street }) : street;
}

/**
 * A pad for the earliest street that has been dealt and not entered, if there is one.
 * @param {Hand} hand
 */
function boardPad(hand) {
  const run = hand.boards.findIndex((board) => board.includes(UNKNOWN));
  if (run < 0) return null;
  const board = hand.boards[run];
  const from = board.indexOf(UNKNOWN) < 3 ? 0 : board.indexOf(UNKNOWN);
  const count = from ? 1 : 3;
  return cardPad(streetName(from, run), count, cardsSeen(hand), (cards) =>
    act({ do: "board", run, cards: [...board.slice(0, from), ...cards, ...board.slice(from + count)].join("") }),
  );
}

/**
 * A run-out or a showdown. The dealer enters the cards, or names the winners.
 * @param {Hand} hand @param {DealerNotes} dealer
 */
function showdownPanel(hand, dealer) {
  if (dealer.to_award && (choices.awarding ?? choices.noCards)) return awardPanel(dealer.to_award);
  const waiting = hand.to_show.length ? hand.to_show : dealer.to_enter;
  const seat = waiting.find((other) => other === choices.seat) ?? waiting[0];
  const run = hand.boards.findIndex((board) => board.length < 5);
  const holePad = () =>
    cardPad(say("cards_of", { name: nameOf(seat) }), 2, cardsSeen(hand), (cards) =>
      act({ do: "show", seat, cards: cards.join("") }),
    );
  const streetPad = () =>
    cardPad(streetName(hand.boards[run].length, run), dealer.cards_due, cardsSeen(hand), (cards) =>
      act({ do: "deal", cards: cards.join("") }),
    );
  const board = boardPad(hand);
  const order = waiting.map((other) => toggle(nameOf(other), !board && other === seat, choose({ seat: other })));
  return [
    board ?? (seat ? holePad() : streetPad()),
    row(
      hand.to_show.length > 0 && button("", say("mucks", { name: nameOf(seat) }), () => act({ do: "muck", seat })),
      dealer.can_run_it_twice && button("", say("run_it_twice"), () => act({ do: "run_it_twice" })),
      button("", say("pick_winner"), choose({ awarding: true })),
    ),
    order.length > 0 && make("div.order", make("small", say("show_order")), order),
  ];
}

/** @param {Pot} pot */
function awardPanel(pot) {
  /** @type {Set<number>} */
  const winners = new Set();
  const award = button("primary", say("award"), () => act({ do: "award", seats: [...winners] }), { disabled: true });
  const candidates = pot.seats.map((seat) => {
    const element = toggle(say("whose", { seat, name: nameOf(seat) }), false, () => {
      if (!winners.delete(seat)) winners.add(seat);
      element.setAttribute("aria-pressed", String(winners.has(seat)));
      award.disabled = !winners.size;
    });
    return element;
  });
  return [
    heading(say("who_wins", { pot: pot.name, chips: chips(pot.chips) }), say("who_wins_how")),
    make("div.winners", candidates),
    mainRow(award),
    row(button("plain", say("enter_cards"), choose({ awarding: false }))),
  ];
}

/** @param {TableState} table @param {Hand} hand @param {DealerNotes} dealer */
function resultPanel(table, hand, dealer) {
  const confirm = () => send("confirm", momentOf(table));
  const result = [heading(say("hand_over")), make("div.outcome-lines", commentary(hand))];
  if (dealer.busts.length) {
    const label = say("confirm_busts", { names: dealer.busts.map(nameOf).join(", ") });
    return [
      result,
      mainRow(button("primary", label, confirm)),
      tournament.state.rebuys_open && make("p.quiet", say("confirm_why")),
    ];
  }
  if (dealer.cannot_deal || dealer.move_due) return [result, mainRow(button("primary", say("finish_hand"), confirm))];
  return [result, dealButtons(table, dealer), row(button("plain", say("finish_hand"), confirm))];
}

/** @param {TableState} table @param {DealerNotes} dealer */
function betweenHandsPanel(table, dealer) {
  const { cannot_deal, move_due, next_button } = dealer;
  if (cannot_deal) return [heading(say("between_hands")), make("p.notice.warn", cannot_deal)];
  return [
    heading(say("between_hands"), say("button_at", { seat: next_button })),
    move_due && make("p.notice.warn", say("move_due")),
    dealButtons(table, dealer),
  ];
}

/** @param {TableState} table @param {DealerNotes} dealer */
function dealButtons(table, dealer) {
  const number = table.hand_number + 1;
  const deal = () => send("deal", { hand_number: number, straddle: Boolean(choices.straddle) });
  return [
    mainRow(
      dealer.move_due ? button("", say("deal_anyway"), deal) : button("primary", say("deal_hand", { number }), deal),
    ),
    dealer.can_straddle &&
      row(toggle(say("straddle"), Boolean(choices.straddle), choose({ straddle: !choices.straddle }))),
  ];
}

// A break or a move can fall due without the table changing. That matters once the hand is over.
let tournamentChanged = false;

function catchUp() {
  if (!tournamentChanged || (feed.state.hand?.phase ?? "over") !== "over") return;
  tournamentChanged = false;
  feed.reload();
}

on("click", "#void", (control, event) => isDoubleTap(control, event) || act({ do: "void" }));
on("click", "#back", (control, event) => isDoubleTap(control, event) || stepBack());
feed.on("state", draw);
feed.on("state", () => timeTheTurn(feed.state));
timeTheTurn(feed.state);
feed.on("state", catchUp);
tournament.on("state", () => {
  tournamentChanged = true;
  catchUp();
});
draw();
