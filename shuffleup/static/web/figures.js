// Everything that a screen can say about a tournament at one moment, as text that is ready to show.

import { face, levelNumber, read, untilEndOf } from "../clock/clock.js";
import { say } from "../common/words.js";

/** @typedef {import("../clock/clock.js").Clock} Clock */
/** @typedef {{ number: FormatChips, money: (minor: number) => string }} Formats */

/** @type {Map<string, Formats>} */
const formatsByLocale = new Map();

/** @param {...(string | false | 0 | null | undefined)} parts */
const listed = (...parts) => parts.filter(Boolean).join(" · ");
/** @param {string} text */
const unbroken = (text) => text.replaceAll(" ", "\u00a0");

/** @param {State} state @param {number} now @param {Stakes | null} handStakes For a screen that shows one table. */
export function figures(state, now, handStakes) {
  const clock = read(state, now);
  const formats = formatsFor(state);
  const finished = state.status === "finished";
  return {
    name: state.flight ? `${state.name} · ${state.flight.name}` : state.name,
    announcement: state.announcement && state.announcement.until_ms > now ? state.announcement.text : "",
    ...clockFigures(state, clock, finished),
    ...stakesFigures(state, clock, formats, handStakes),
    ...fieldFigures(state, formats),
    ...registrationFigures(state, clock, finished),
    ...(state.flight && !finished && flightFigures(state.flight, formats)),
    ...(finished && { money: "", next: "", nextBreak: "–", breakAhead: false, colourUpNext: "" }),
    ...(state.cancelled && cancelledFigures(say("cancelled"))),
  };
}

/** @param {State} state */
function formatsFor({ locale, currency, minor_per_major }) {
  const key = `${locale} ${currency}`;
  let formats = formatsByLocale.get(key);
  if (!formats) {
    const tag = locale.replace(/_/g, "-");
    const [whole, exact] = [0, Math.log10(minor_per_major)].map(
      (digits) =>
        new Intl.NumberFormat(tag, {
          style: "currency",
          currency,
          minimumFractionDigits: digits,
          maximumFractionDigits: digits,
        }),
    );
    formats = {
      number: new Intl.NumberFormat(tag).format,
      money: (minor) => (minor % minor_per_major ? exact : whole).format(minor / minor_per_major),
    };
    formatsByLocale.set(key, formats);
  }
  return formats;
}

/** @param {string} word */
function cancelledFigures(word) {
  const noClock = {
    flag: "",
    note: "",
    halt: "",
    level: "",
    game: "",
    blinds: "",
    extras: "",
    limitGame: "",
    next: "",
    nextBreak: "–",
    breakAhead: false,
  };
  const nothingToDo = {
    registrationOpen: false,
    registrationClosed: false,
    playable: false,
    canStart: false,
    canBust: false,
  };
  return { mode: "waiting", time: word, bigTime: word, registration: word, ...noClock, ...nothingToDo };
}

/** @param {State} state @param {Clock} clock @param {boolean} finished */
function clockFigures({ levels, hand_for_hand, play_paused }, clock, finished) {
  const { position, remaining, running, started } = clock;
  const row = levels[position];
  const rowIsUnplayed = remaining === row.seconds * 1000;
  const handForHand = hand_for_hand !== null && !row.break && !play_paused;
  let [mode, flag] = ["running", ""];
  if (finished) [mode, flag] = ["finished", say("finished")];
  else if (!started) [mode, flag] = ["waiting", say("waiting")];
  else if (handForHand) [mode, flag] = ["hand-for-hand", say("hand_for_hand")];
  else if (!running) {
    [mode, flag] = ["paused", say(rowIsUnplayed && levels[position - 1]?.end_of_day ? "end_of_day" : "paused")];
  } else if (row.break) [mode, flag] = ["break", say("break")];
  else if (remaining <= 60000 && position < levels.length - 1) {
    [mode, flag] = ["last-minute", say("last_minute")];
  }
  const level = levelNumber(levels, position);
  return {
    mode,
    flag,
    note: mode === "break" ? "" : flag,
    halt: running ? "" : flag,
    position,
    nextPosition: position + 1,
    remaining,
    running,
    levelNumber: level,
    level: row.break ? say("break") : say("level", { level }),
    time: face(remaining),
    bigTime: face(remaining, false),
    progress: Math.max(0, 1 - Math.ceil(remaining / 1000) / row.seconds),
    playable: !finished,
    seated: !finished,
    canStart: !started,
    canResume: started && !running && !handForHand,
    canPause: running || handForHand,
  };
}

/**
 * The stakes of a level or a hand, in words.
 * @param {Stakes} stakes @param {FormatChips} number
 */
export function stakesWords({ small_blind, big_blind, ante, ante_kind, betting = "no_limit" }, number) {
  const limits = `${number(big_blind)} / ${number(big_blind * 2)}`;
  return {
    game: say(betting),
    blinds: `${number(small_blind)} / ${number(big_blind)}`,
    limits: betting === "fixed_limit" ? say("limits", { limits }) : "",
    ante: ante ? say(ante_kind === "big_blind" ? "big_blind_ante" : "ante", { ante: number(ante) }) : "",
  };
}

/**
 * A level's main `stakes`, and the `limit` game's stakes if the rotation mixes fixed-limit with others.
 * Each table is at a different point in the rotation, so the room is told both.
 * @param {Stakes} level @param {Game[]} rotation
 */
export function stakesInRotation(level, rotation) {
  const games = rotation.map(({ betting, blinds_times: times }) => ({
    ...level,
    betting,
    small_blind: level.small_blind * times,
    big_blind: level.big_blind * times,
  }));
  const stakes = games.find(({ betting }) => betting !== "fixed_limit") ?? games[0] ?? level;
  return { stakes, limit: games.find(({ betting }) => betting === "fixed_limit" && betting !== stakes.betting) };
}

/** @param {State} state @param {Clock} clock @param {Formats} formats @param {Stakes | null} handStakes */
function stakesFigures({ levels, rotation, average_stack }, clock, { number }, handStakes) {
  const { position } = clock;
  const row = levels[position];
  const namesGames = rotation.length > 0 || levels.some((level) => !level.break && level.betting);

  /** @param {Stakes} level */
  function inWords(level, games = rotation) {
    const { stakes, limit } = stakesInRotation(level, games);
    const words = stakesWords(stakes, number);
    const limitWords = limit && stakesWords(limit, number);
    const limitDiffers = limitWords && limit.big_blind !== stakes.big_blind;
    return {
      ...words,
      game: games.some(({ betting }) => betting !== stakes.betting) ? say("mixed_game") : namesGames ? words.game : "",
      limitBlinds: limitDiffers ? say("limit_blinds", { blinds: unbroken(limitWords.blinds) }) : "",
      otherLimits: limitWords?.limits ?? "",
      bigBlind: stakes.big_blind,
    };
  }
  /** @param {Row | undefined} level */
  const colourUp = (level) => level?.colour_up && say("colour_up", { chips: level.colour_up.map(number).join(" + ") });

  // During a break the screens show the blinds that play comes back to.
  const nextLevel = levels.slice(position + 1).find((level) => !level.break);
  const coming = nextLevel && inWords(nextLevel);
  const shown = handStakes ? inWords(handStakes, []) : row.break ? coming : inWords(row);
  const next =
    !row.break && coming && listed(coming.blinds, coming.ante, rotation.length ? coming.limitBlinds : coming.game);
  const nextBreak = levels.findIndex((level, index) => index > position && level.break);
  const colourUpNow = row.break && (colourUp(row) || colourUp(levels[position - 1]));
  const averageBlinds =
    shown && average_stack && say("big_blinds", { count: number(Math.round(average_stack / shown.bigBlind)) });
  return {
    blinds: shown?.blinds ?? "",
    extras: shown ? listed(unbroken(shown.limits), unbroken(shown.ante)) : "",
    limitGame: shown ? listed(shown.limitBlinds, unbroken(shown.otherLimits)) : "",
    limitBlinds: shown?.limitBlinds ?? "",
    game: shown?.game ?? "",
    next: next ? `${say("next")} ${next}` : listed(row.break && coming && say("after_break"), colourUpNow),
    averageBlinds: averageBlinds || "",
    breakAhead: nextBreak >= 0,
    nextBreak: nextBreak < 0 ? "–" : face(untilEndOf(nextBreak - 1, levels, clock)),
    colourUpNext: colourUp(levels[nextBreak]) || "",
    colourUpDue: Boolean(colourUpNow),
    colourUp: (!row.break && colourUp(row)) || "",
  };
}

/** @param {State} state @param {Formats} formats */
function fieldFigures(state, { number, money }) {
  const { players_left: left, entries, pay_jump: jump } = state;
  const nextOut = state.next_prize_minor && say("next_out", { prize: money(state.next_prize_minor) });
  const rise = jump && say("pay_jump", { prize: money(jump.prize_minor), count: number(jump.players_left) });
  const jumps = state.provisional || left === entries ? "" : listed(nextOut, rise);
  return {
    players: left === entries ? number(entries) : `${number(left)} / ${number(entries)}`,
    headCount: say("left", { count: number(left) }),
    average: state.average_stack ? number(state.average_stack) : "–",
    pool: money(state.prize_pool_minor),
    paid: listed(
      state.paid_places && say(state.seats ? "seats_won" : "paid", { count: number(state.paid_places) }),
      state.overlay_minor && say("guaranteed"),
    ),
    money: state.deal_made
      ? say("deal_made")
      : state.bubble
        ? say("bubble")
        : state.in_the_money
          ? say("in_the_money")
          : "",
    jump: jumps,
    beforeJumps: !jumps,
    canBust: left > 1 && (state.clock.started || left < entries),
  };
}

/**
 * A starting flight counts only its own players. A flight that is not open has no clock to run.
 * @param {FlightState} flight @param {Formats} formats
 */
function flightFigures(flight, { number, money }) {
  const { players_left: left, entries, phase, last_hands: hands } = flight;
  const field = flight.stands_alone && {
    players: left === entries ? number(entries) : `${number(left)} / ${number(entries)}`,
    headCount: say("left", { count: number(left) }),
    paid: flight.paid_places
      ? say("min_cash", { count: number(flight.paid_places), prize: money(flight.min_cash_minor) })
      : "",
  };
  if (phase === "open") {
    const goal = flight.ends_with && left > flight.ends_with && say("plays_to", { count: number(flight.ends_with) });
    return { ...field, goal, ...(left < 2 && { canBust: false }) };
  }
  const toPlay = hands && !flight.bags && say(hands > 1 ? "last_hands" : "last_hand", { count: hands });
  const flag = { waiting: say("waiting"), bagging: toPlay || say("bagging"), ended: say("end_of_day") }[phase];
  return {
    ...field,
    mode: phase === "waiting" ? "waiting" : "paused",
    flag,
    note: flag,
    halt: flag,
    playable: false,
    seated: phase === "bagging",
    canBust: phase === "bagging" && left > 1,
    goal: flight.bags && say("bagged", { count: number(flight.bags) }),
    registrationClosed: phase === "bagging",
    jump: "",
    beforeJumps: true,
    next: "",
    nextBreak: "–",
    breakAhead: false,
    colourUpNext: "",
    ...(phase === "waiting" && {
      level: "",
      time: flight.name,
      bigTime: flight.name,
      blinds: "",
      extras: "",
      limitGame: "",
      registration: say("not_open"),
    }),
  };
}

/** @param {State} state @param {Clock} clock @param {boolean} finished */
function registrationFigures(state, clock, finished) {
  /** @param {RowFlag} flag */
  const until = (flag) => {
    const row = state.levels.findIndex((level) => level[flag]);
    return row < 0 ? Infinity : untilEndOf(row, state.levels, clock);
  };
  const override = state.registration_override;
  const entry = override === null ? until("ends_registration") : override ? Infinity : 0;
  const rebuys = state.rebuys_open ? until("ends_rebuys") : 0;
  /** @param {number} time */
  const isCountingDown = (time) => time > 0 && time < Infinity && clock.started;
  let registration = say(entry ? "open" : "closed");
  const together = rebuys === Infinity || rebuys === entry;
  if (isCountingDown(entry)) registration = say(together ? "both_close_in" : "closes_in", { time: face(entry) });
  if (isCountingDown(rebuys) && rebuys !== entry) registration += ` · ${say("rebuys_end_in", { time: face(rebuys) })}`;
  if (state.alternates) registration += ` · ${say("alternates", { count: state.alternates })}`;
  return {
    registration: finished ? say("finished") : registration,
    registrationOpen: entry > 0,
    registrationClosed: !entry,
  };
}
