// Scoring a table. The panel asks for one thing at a time: whatever the hand is waiting for.

import { tableFeed } from "../web/feed.js";
import { feed as tournament } from "../web/live.js";
import { dimUntilReady, isDoubleTap } from "../common/taps.js";
import { say } from "../common/words.js";
import { callLabel } from "./betting.js";
import { commentary, Felt, latest } from "./felt.js";
import { button, chipsIn, make, readJson, toggle, UNKNOWN } from "../common/markup.js";
import { cardPad, keypad } from "./pads.js";
import { momentOf, post } from "../common/requests.js";

const byId = (id) => document.getElementById(id);
const [root, panel] = [byId("scoring"), byId("controls")];
const feed = tableFeed(readJson("table"), true);
const chips = chipsIn(tournament.state.locale);
const felt = new Felt(root.querySelector(".poker-table"), chips);
let choices = {}; // the dealer's, for this hand: noCards, awarding, seat, straddle
let drawnFor = null;
let sending = false;
let backIsNext = false;

async function send(path, body) {
  if (sending) return;
  sending = true;
  panel.ariaBusy = true;
  const answer = await feed.adopt(post(feed.state.slug, `tables/${feed.state.table}/${path}`, body));
  if (!answer) await feed.reload();
  sending = false;
  panel.ariaBusy = false;
  if (!answer) ahead = [];
  const stepsBack = backIsNext && answer;
  backIsNext = false;
  if (stepsBack) stepBack();
  else sendNextTap();
}

// It takes back the last tap, whether that is waiting, on its way or done.
function stepBack() {
  if (ahead.pop()) countWaitingTaps();
  else if (sending) backIsNext = true;
  else act({ do: "back" });
}

const act = (action) => send("act", { ...momentOf(feed.state), ...action });

// A dealer can tap round the table faster than the answers come. Each fold, check or call waits for
// the one before, and is for whoever is then to act. None is carried into the next betting round.
let ahead = [];

const roundOf = ({ hand_number, hand, held }) => hand?.phase === "betting" && !held && `${hand_number} ${hand.street}`;

const tapInTurn = (does) => (event) => {
  if (isDoubleTap(event.currentTarget, event)) return;
  ahead.push({ does, round: roundOf(feed.state) });
  sendNextTap();
};

function sendNextTap() {
  ahead = ahead.filter(({ round }) => round && round === roundOf(feed.state));
  if (!sending && ahead.length) {
    const { turn: seat, offer } = feed.state.hand;
    const call = offer.call ? "call" : "check";
    act({ do: ahead.shift().does === "fold" ? "fold" : call, seat });
  }
  countWaitingTaps();
}

function countWaitingTaps() {
  for (const each of panel.querySelectorAll("[data-does]")) {
    const count = ahead.filter(({ does }) => does === each.dataset.does).length;
    each.lastElementChild.textContent = count ? `\u00a0+${count}` : "";
  }
}

function turnButton(does, label) {
  const element = button("", [label, make("span")], tapInTurn(does));
  element.dataset.does = does;
  dimUntilReady(element);
  return element;
}

const nameOf = (seat) => feed.state.seats.find((each) => each.seat === seat).name;
const heading = (title, detail) => make("header", make("h2", title), detail && make("p.quiet", detail));
const row = (...buttons) => make("div.sizes", buttons);
const choose = (more) => () => draw(Object.assign(choices, more));

function draw() {
  const table = feed.state;
  const { hand, dealer } = table;
  if (!dealer) return; // scoring has stopped, and the page is about to say so
  if (choices.hand !== table.hand_number) choices = { hand: table.hand_number };
  felt.draw({ ...table, button: dealer.next_button ?? table.button });
  root.querySelector(".said").replaceChildren(...(hand?.result.length && !table.just_ruled ? [] : latest(table)), ...sidePots(hand));
  root.classList.toggle("in-hand", Boolean(hand));
  byId("game").textContent = hand ? `${say("hand_number", { number: table.hand_number })} · ${hand.game}` : "";
  byId("back").disabled = !dealer.can_step_back || table.held;

  // Only when it differs, so that a half-typed amount survives news from elsewhere.
  const key = JSON.stringify([momentOf(table), Boolean(hand), table.held, dealer, choices]);
  if (key === drawnFor) return;
  drawnFor = key;
  if (table.held) return panel.replaceChildren(heading(say("held"), say("held_why")));
  const parts = !hand ? betweenHands(table) : { betting, over }[hand.phase]?.(table) ?? ending(table);
  panel.replaceChildren(...parts.filter(Boolean));
  countWaitingTaps();
}

function sidePots(hand) {
  if (!(hand?.pots.length > 1)) return [];
  return [make("ul.side-pots", hand.pots.map(({ name, chips: size, seats }) => make("li", make("b", `${name}, ${chips(size)}`), say("seats", { seats: seats.join(", ") }))))];
}

function betting({ hand }) {
  const { turn: seat, offer } = hand;
  const player = hand.players.find((each) => each.seat === seat);
  const board = boardPad(hand);
  const amounts = [offer.call > 0 && say("to_call", { chips: chips(offer.call) }), say("behind", { chips: chips(player.stack) })];
  return [
    heading(say("whose", player), amounts.filter(Boolean).join(" · ")),
    make(
      "div.choices-of-action",
      turnButton("fold", say("fold")),
      turnButton("call", callLabel(hand, player, chips)),
    ),
    board && !choices.noCards ? board : keypad(hand, player, chips, (to) => act({ do: "raise", seat, to })),
    board && row(button("plain", say(choices.noCards ? "enter_cards" : "skip_cards"), choose({ noCards: !choices.noCards }))),
  ];
}

const seenIn = (hand) => [...hand.boards.flat(), ...hand.players.flatMap(({ cards }) => cards)];

function streetName(cardsSoFar, run) {
  const street = say(`street_${Math.max(1, cardsSoFar - 1)}`);
  return run ? say("second_board", { street }) : street;
}

// For the earliest street that was dealt and not entered.
function boardPad(hand) {
  const run = hand.boards.findIndex((board) => board.includes(UNKNOWN));
  if (run < 0) return null;
  const board = hand.boards[run];
  const from = board.indexOf(UNKNOWN) < 3 ? 0 : board.indexOf(UNKNOWN);
  const count = from ? 1 : 3;
  const enter = (cards) => act({ do: "board", run, cards: [...board.slice(0, from), ...cards, ...board.slice(from + count)].join("") });
  return cardPad(streetName(from, run), count, seenIn(hand), enter);
}

// A run-out or a showdown: by the cards, or by naming the winners.
function ending({ hand, dealer }) {
  if (dealer.to_award && (choices.awarding ?? choices.noCards)) return awarding(dealer.to_award);
  const waiting = hand.to_show.length ? hand.to_show : dealer.to_enter;
  const seat = waiting.includes(choices.seat) ? choices.seat : waiting[0];
  const run = hand.boards.findIndex((board) => board.length < 5);
  const holePad = () => cardPad(say("cards_of", { name: nameOf(seat) }), 2, seenIn(hand), (cards) => act({ do: "show", seat, cards: cards.join("") }));
  const streetPad = () => cardPad(streetName(hand.boards[run].length, run), dealer.cards_due, seenIn(hand), (cards) => act({ do: "deal", cards: cards.join("") }));
  const board = boardPad(hand);
  return [
    board ?? (seat ? holePad() : streetPad()),
    row(
      hand.to_show.length > 0 && button("", say("mucks", { name: nameOf(seat) }), () => act({ do: "muck", seat })),
      dealer.can_run_it_twice && button("", say("run_it_twice"), () => act({ do: "run_it_twice" })),
      button("", say("pick_winner"), choose({ awarding: true })),
    ),
    waiting.length > 0 && make("div.order", make("small", say("show_order")), waiting.map((each) => toggle(nameOf(each), !board && each === seat, choose({ seat: each })))),
  ];
}

function awarding({ name, chips: size, seats }) {
  const winners = new Set();
  const award = button("primary", say("award"), () => act({ do: "award", seats: [...winners] }), { disabled: true });
  const pick = (seat) => ({ currentTarget }) => {
    if (!winners.delete(seat)) winners.add(seat);
    currentTarget.setAttribute("aria-pressed", winners.has(seat));
    award.disabled = !winners.size;
  };
  return [
    heading(say("who_wins", { pot: name, chips: chips(size) }), say("who_wins_how")),
    make("div.winners", seats.map((seat) => toggle(say("whose", { seat, name: nameOf(seat) }), false, pick(seat)))),
    make("div.choices-of-action", award),
    row(button("plain", say("enter_cards"), choose({ awarding: false }))),
  ];
}

function over(table) {
  const { hand, dealer } = table;
  const confirm = (kind, label) => button(kind, label, () => send("confirm", momentOf(table)));
  const result = [heading(say("hand_over")), make("div.outcome-lines", commentary(hand))];
  if (dealer.busts.length) {
    const label = say("confirm_busts", { names: dealer.busts.map(nameOf).join(", ") });
    return [...result, make("div.choices-of-action", confirm("primary", label)), tournament.state.rebuys_open && make("p.quiet", say("confirm_why"))];
  }
  if (dealer.cannot_deal || dealer.move_due) return [...result, make("div.choices-of-action", confirm("primary", say("finish_hand")))];
  return [...result, ...dealing(table), row(confirm("plain", say("finish_hand")))];
}

function betweenHands(table) {
  const { cannot_deal, move_due, next_button } = table.dealer;
  if (cannot_deal) return [heading(say("between_hands")), make("p.notice.warn", cannot_deal)];
  return [heading(say("between_hands"), say("button_at", { seat: next_button })), move_due && make("p.notice.warn", say("move_due")), ...dealing(table)];
}

function dealing({ hand_number, dealer }) {
  const deal = () => send("deal", { hand_number: hand_number + 1, straddle: Boolean(choices.straddle) });
  return [
    make("div.choices-of-action", dealer.move_due ? button("", say("deal_anyway"), deal) : button("primary", say("deal_hand", { number: hand_number + 1 }), deal)),
    dealer.can_straddle && row(toggle(say("straddle"), Boolean(choices.straddle), choose({ straddle: !choices.straddle }))),
  ];
}

byId("void").onclick = (event) => isDoubleTap(event.currentTarget, event) || act({ do: "void" });
byId("back").onclick = (event) => isDoubleTap(event.currentTarget, event) || stepBack();
feed.addEventListener("state", draw);

// A break or a move can fall due without the table changing. It matters once the hand is over.
let behind = false;
function catchUp() {
  if (!behind || (feed.state.hand?.phase ?? "over") !== "over") return;
  behind = false;
  feed.reload();
}
feed.addEventListener("state", catchUp);
tournament.addEventListener("state", () => catchUp((behind = true)));
draw();
