// Everything that a screen can say about a tournament at one moment, as text that is ready to show.

import { face, levelNumber, read, untilEndOf } from "../clock/clock.js";
import { say } from "../common/words.js";

/** @typedef {import("../clock/clock.js").Clock} Clock */
/** @typedef {{ number: FormatChips, money: (minor: number) => string, time: (now: number) => string }} Formats */

const BREAK_WARNING_MS = 120000;
// As the server does. Spanish and Italian would otherwise leave 2900 ungrouped.
const ALWAYS = /** @type {any} */ ("always");
const ANTE_WORDS = /** @type {const} */ ({ big_blind: "big_blind_ante", button: "button_ante", every_player: "ante" });

/** @type {Map<string, Formats>} */
const formatsByLocale = new Map();

/** @param {...(string | false | 0 | null | undefined)} parts */
const listed = (...parts) => parts.filter(Boolean).join(" · ");
/** @param {string} text */
const unbroken = (text) => text.replace(/ /g, "\u00a0");

/** @param {State} state @param {number} now @param {Stakes | null} handStakes For a screen that shows one table. */
export function figures(state, now, handStakes) {
  const clock = read(state, now);
  const formats = formatsFor(state);
  const finished = state.status === "finished";
  return {
    name: state.flight ? `${state.name} · ${state.flight.name}` : state.name,
    announcement: state.announcement && state.announcement.until_ms > now ? state.announcement.text : "",
    timeOfDay: formats.time(now),
    ...clockFigures(state, clock, finished),
    ...stakesFigures(state, clock, formats, handStakes),
    ...fieldFigures(state, formats),
    ...formatFigures(state, formats, finished),
    ...registrationFigures(state, clock, finished),
    ...(state.flight && !finished && flightFigures(state.flight, formats)),
    ...(finished && { money: "", next: "", nextBreak: "–", breakAhead: false, colourUpNext: "" }),
    ...(finished && state.deal_made && { canBust: false, registrationClosed: false }),
    ...(state.cancelled && cancelledFigures(say("cancelled"))),
  };
}

/** @param {State} state */
function formatsFor({ locale, currency, minor_per_major, time_zone }) {
  const key = `${locale} ${currency} ${time_zone}`;
  let formats = formatsByLocale.get(key);
  if (!formats) {
    const tag = locale.replace(/_/g, "-");
    const [whole, exact] = [0, Math.log10(minor_per_major)].map(
      (digits) =>
        new Intl.NumberFormat(tag, {
          useGrouping: ALWAYS,
          style: "currency",
          currency,
          minimumFractionDigits: digits,
          maximumFractionDigits: digits,
        }),
    );
    formats = {
      time: timeFormat(tag, time_zone),
      number: new Intl.NumberFormat(tag, { useGrouping: ALWAYS }).format,
      money: (minor) => (minor % minor_per_major ? exact : whole).format(minor / minor_per_major),
    };
    formatsByLocale.set(key, formats);
  }
  return formats;
}

/**
 * An old browser may not know a zone's new name. Its own zone is then the best guess.
 * @param {string} tag @param {string} timeZone @returns {(now: number) => string}
 */
function timeFormat(tag, timeZone) {
  try {
    return new Intl.DateTimeFormat(tag, { hour: "numeric", minute: "2-digit", timeZone }).format;
  } catch {
    return new Intl.DateTimeFormat(tag, { hour: "numeric", minute: "2-digit" }).format;
  }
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
    [mode, flag] = [
      "paused",
      say(rowIsUnplayed && position > 0 && levels[position - 1].end_of_day ? "end_of_day" : "paused"),
    ];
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
    hasStarted: started,
    canStart: !started,
    breakIsEnding:
      mode === "break" &&
      remaining <= BREAK_WARNING_MS &&
      row.seconds * 1000 > BREAK_WARNING_MS &&
      !row.pause_after &&
      !row.end_of_day &&
      Boolean(levels[position + 1]) &&
      !levels[position + 1].break,
    canResume: started && !running && !handForHand,
    canPause: running || handForHand,
  };
}

/**
 * The stakes of a level or a hand, in words.
 * @param {Stakes} stakes @param {FormatChips} number
 */
export function stakesWords(stakes, number) {
  const { small_blind, big_blind, ante, ante_kind, bring_in, betting = "no_limit" } = stakes;
  const smallBet = stakes.min_bet || big_blind;
  const limits = (stakes.limits || [smallBet, stakes.big_bet || 2 * smallBet]).map(number).join(" / ");
  return {
    game: say(betting),
    // Stud has no blinds, so its limits take their place.
    blinds: big_blind ? `${number(small_blind)} / ${number(big_blind)}` : limits,
    limits: big_blind && betting === "fixed_limit" ? say("limits", { limits }) : "",
    bringIn: bring_in ? say("bring_in", { amount: number(bring_in) }) : "",
    ante: ante ? say(ANTE_WORDS[ante_kind || "every_player"], { ante: number(ante) }) : "",
  };
}

/** @param {Row[]} levels */
export const hasOtherGame = (levels) => levels.some((level) => !level.break && level.game);

/**
 * A level's game in full. Its betting is added unless the name or the limits say it.
 * @param {Stakes} level
 */
export function gameName({ game, betting = "no_limit" }) {
  if (game && (betting !== "pot_limit" || /limit|^pl/i.test(game))) return game;
  return say("game", { betting: say(betting), game: game || say("holdem") });
}

/**
 * A level's main `stakes`, and the `limit` game's stakes if the rotation mixes fixed-limit with others.
 * Each table is at a different point in the rotation, so the room is told both.
 * @param {Stakes} level @param {Game[]} rotation
 */
export function stakesInRotation(level, rotation) {
  const games = (level.game ? [] : rotation).map(({ betting, blinds_times: times }) => ({
    ...level,
    betting,
    small_blind: level.small_blind * times,
    big_blind: level.big_blind * times,
  }));
  const stakes = games.find(({ betting }) => betting !== "fixed_limit") || games[0] || level;
  return { stakes, limit: games.find(({ betting }) => betting === "fixed_limit" && betting !== stakes.betting) };
}

/** @param {State} state @param {Clock} clock @param {Formats} formats @param {Stakes | null} handStakes */
function stakesFigures({ levels, rotation, average_stack }, clock, { number }, handStakes) {
  const { position } = clock;
  const row = levels[position];
  const namesGames = rotation.length > 0 || levels.some((level) => !level.break && level.betting);
  const hasOtherGames = hasOtherGame(levels);

  /** @param {Stakes} level */
  function inWords(level, games = rotation) {
    const { stakes, limit } = stakesInRotation(level, games);
    const words = stakesWords(stakes, number);
    const limitWords = limit && stakesWords(limit, number);
    const limitDiffers = limitWords && limit.big_blind !== stakes.big_blind;
    const isMixed = !level.game && games.some(({ betting }) => betting !== stakes.betting);
    return {
      ...words,
      game: isMixed ? say("mixed_game") : hasOtherGames ? gameName(stakes) : namesGames ? words.game : "",
      limitBlinds: limitDiffers ? say("limit_blinds", { blinds: unbroken(limitWords.blinds) }) : "",
      otherLimits: limitWords ? limitWords.limits : "",
      bigBlind: stakes.big_blind || (stakes.limits || [0])[0],
    };
  }
  /** @param {Row | undefined} level */
  const colourUp = (level) =>
    level && level.colour_up && say("colour_up", { chips: level.colour_up.map(number).join(" + ") });

  // During a break the screens show the blinds that play comes back to.
  const nextLevel = levels.slice(position + 1).find((level) => !level.break);
  const coming = nextLevel && inWords(nextLevel);
  const shown = handStakes ? inWords(handStakes, []) : row.break ? coming : inWords(row);
  const next =
    !row.break &&
    coming &&
    (hasOtherGames
      ? listed(coming.game, coming.blinds, coming.ante)
      : listed(coming.blinds, coming.ante, rotation.length ? coming.limitBlinds : coming.game));
  const turn = handStakes ? rotation.findIndex(({ betting }) => betting === handStakes.betting) : -1;
  const nextGame = turn >= 0 && rotation.length > 1 && say(rotation[(turn + 1) % rotation.length].betting);
  const nextBreak = levels.findIndex((level, index) => index > position && level.break);
  const colourUpNow = row.break && (colourUp(row) || colourUp(levels[position - 1]));
  const averageBlinds =
    shown && average_stack && say("big_blinds", { count: number(Math.round(average_stack / shown.bigBlind)) });
  return {
    blinds: shown ? shown.blinds : "",
    extras: shown ? listed(...[shown.limits, shown.ante, shown.bringIn].map(unbroken)) : "",
    limitGame: listed(
      shown && listed(shown.limitBlinds, unbroken(shown.otherLimits)),
      nextGame && say("next_game", { game: nextGame }),
      row.note,
    ),
    limitBlinds: shown ? shown.limitBlinds : "",
    game: shown ? shown.game : "",
    next: next ? `${say("next")} ${next}` : listed(row.break && coming && say("after_break"), colourUpNow),
    bigBlind: shown ? shown.bigBlind : 0,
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
  const { players_left: left, entries, pay_jump: jump, to_the_money: away } = state;
  const nextOut = state.next_prize_minor && say("next_out", { prize: money(state.next_prize_minor) });
  const rise = jump && say("pay_jump", { prize: money(jump.prize_minor), count: number(jump.players_left) });
  const jumps = state.provisional || left === entries ? "" : listed(nextOut, rise);
  return {
    players: left === entries ? number(entries) : `${number(left)} / ${number(entries)}`,
    headCount: say("left", { count: number(left) }),
    average: state.average_stack ? number(state.average_stack) : "–",
    pool: money(state.prize_pool_minor),
    paid: listed(
      state.deal_made
        ? say("deal_made")
        : state.paid_places && say(state.seats ? "seats_won" : "paid", { count: number(state.paid_places) }),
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
    toTheMoney: away ? number(away) : state.in_the_money ? say("in_the_money") : "",
    nextJump: jumps || listed(rise, state.provisional && away && say("so_far")),
    outlook: listed(away && say("to_the_money", { count: number(away) }), rise),
    beforeJumps: !jumps,
    canBust: left > 1 && (state.clock.started || left < entries),
  };
}

/** @param {State} state @param {Formats} formats @param {boolean} finished */
function formatFigures({ round, milestone, shot_clock, seats }, { number }, finished) {
  const seatsWon =
    milestone &&
    say(milestone.can_be_reached ? "milestone" : "survivors", {
      chips: number(milestone.target_chips),
      won: milestone.seats_won,
      seats,
    });
  const timed = shot_clock && say("shot_clock", { count: shot_clock.seconds });
  return { format: finished ? "" : listed(round && round.name, seatsWon, timed), shotClock: Boolean(shot_clock) };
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
  const toPlay = hands && !flight.bags && say("last_hands", { count: hands });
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
