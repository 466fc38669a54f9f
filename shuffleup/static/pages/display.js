// A tournament's display: sounds, speech, turning pages, slides, and showing seat moves for a while.

import "./follow-layout.js";
import { applyLook, slideCount } from "../branding/apply-look.js";
import { ignoreSilentSwitch } from "../common/audio-session.js";
import { find } from "../common/dom.js";
import { toggleFullScreen } from "../common/full-screen.js";
import { refresh } from "../common/regions.js";
import { serverNow } from "../common/server-time.js";
import { offerSound, playCue, useSounds } from "../common/sound.js";
import { say } from "../common/words.js";
import { gameName, hasOtherGame, stakesInRotation } from "../web/figures.js";
import { pageFeed } from "../web/live.js";
import { paint } from "../web/readout.js";

const PAGE_MS = 12000;
const FRESH_MS = 4000; // anything older was missed, and is not sounded late
const TOOLS_MS = 3000;
const QR_CODE_MS = 30000;

const { body } = document;
const feed = pageFeed();
/** @type {Figures | undefined} */
let lastPainted;
let movesUntil = Number(find("#moves").dataset.until);

/** @param {number | null} time */
const isFresh = (time) => time !== null && serverNow() - time < FRESH_MS;

/** @param {Figures} before @param {Figures} now */
function announceClock(before, now) {
  if (!now.running) return;
  const row = feed.state.levels[now.position];
  const elapsed = row.seconds * 1000 - now.remaining;
  const began = now.position !== before.position || (!before.running && before.remaining === row.seconds * 1000);
  if (began && elapsed >= 0 && elapsed < FRESH_MS) {
    const seconds = playCue(row.break ? "break" : "level");
    speak(row.break ? say("say_break") : spokenLevel(row, now.levelNumber), seconds);
  } else if (before.remaining > 60000 && now.remaining <= 60000 && now.remaining > 60000 - FRESH_MS) {
    playCue("last_minute");
  }
}

/** @param {Stakes} row @param {number} level */
function spokenLevel(row, level) {
  const { stakes, limit } = stakesInRotation(row, feed.state.rotation);
  const limitIsHigher = limit && limit.big_blind > stakes.big_blind;
  const sentences = [
    row.limits && !row.big_blind
      ? say("say_limits", { level, small: row.limits[0], big: row.limits[1] })
      : say("say_blinds", { level, small: stakes.small_blind, big: stakes.big_blind }),
    hasOtherGame(feed.state.levels) && say("say_game", { game: gameName(stakes) }),
    row.ante && say("say_ante", { ante: row.ante }),
    limitIsHigher && say("say_limit_blinds", { small: limit.small_blind, big: limit.big_blind }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {string} text @param {number} afterSeconds */
function speak(text, afterSeconds) {
  if (localStorage.getItem("speak") !== "true" || !window.speechSynthesis) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { lang: document.documentElement.lang });
  setTimeout(() => speechSynthesis.speak(utterance), afterSeconds * 1000);
}

/**
 * Slides show on their own panel. Before the start and in breaks, they also take turns with the full clock.
 * @param {string} panel
 */
function dueSlide(panel) {
  if (!slideCount() || body.dataset.moves || (lastPainted && lastPainted.announcement)) return null;
  if (panel === "slides") return Number(find("#slides").dataset.page) - 1;
  const { mode } = body.dataset;
  if (panel !== "clock" || (mode !== "waiting" && mode !== "break")) return null;
  const clockEvery = mode === "waiting" ? 2 : 3;
  const turn = Math.floor(serverNow() / PAGE_MS);
  return turn % clockEvery ? turn - Math.ceil(turn / clockEvery) : null;
}

function layOut() {
  const moves = find("#moves");
  const [count, until] = [Number(moves.dataset.count), Number(moves.dataset.until)];
  const { panel = "", dense } = find("#panel").dataset;
  const showsMoves = count > 0 && serverNow() < until && !panel.startsWith("winner") && panel !== "envelope";
  if (showsMoves) body.dataset.moves = count > 2 ? "many" : "few";
  else delete body.dataset.moves;
  if (showsMoves && until > movesUntil && isFresh(feed.state.moved_at_ms)) playCue("move");
  movesUntil = until;
  moves.classList.toggle("crowded", count > 10);
  moves.style.setProperty("--rows", String(count > 10 ? Math.ceil(count / 2) : Math.max(count, 6)));
  body.dataset.panel = panel;
  body.classList.toggle("listing", !["clock", "slides"].includes(panel) || body.dataset.moves === "many");
  body.classList.toggle("dense", dense !== undefined);
  applyLook(dueSlide(panel));
}

body.addEventListener("painted", ({ detail: now }) => {
  if (lastPainted) {
    announceClock(lastPainted, now);
    if (now.announcement && now.announcement !== lastPainted.announcement && isFresh(feed.state.server_time_ms)) {
      speak(now.announcement, playCue("announcement"));
    }
  }
  body.classList.toggle("announcing", Boolean(now.announcement));
  body.classList.toggle("two-games", Boolean(now.limitGame));
  lastPainted = now;
  layOut();
});

setInterval(() => {
  const { next, until } = find("#panel").dataset;
  if (until && serverNow() < Number(until)) return; // a bounty is being revealed
  if (next || until) refresh(next || undefined);
}, PAGE_MS);

// No frame says that the laptop's address has changed, or that the director has chosen another.
setInterval(() => document.querySelector(".scan") && refresh(), QR_CODE_MS);

// The tools show only while a pointer moves, or a remote or a keyboard is moving among them.
let toolsTimer = 0;
function showTools() {
  body.classList.add("awake");
  clearTimeout(toolsTimer);
  toolsTimer = setTimeout(() => body.classList.remove("awake"), TOOLS_MS);
}
for (const name of ["pointermove", "pointerdown"]) addEventListener(name, showTools);
for (const name of ["focusin", "keydown"]) find("#tools").addEventListener(name, showTools);

const speakButton = find("#speak");
speakButton.setAttribute("aria-pressed", String(localStorage.getItem("speak") === "true"));
speakButton.addEventListener("click", () => {
  const pressed = String(speakButton.getAttribute("aria-pressed") !== "true");
  localStorage.setItem("speak", pressed);
  speakButton.setAttribute("aria-pressed", pressed);
});
find("#fullscreen").addEventListener("click", toggleFullScreen);
offerSound(document.getElementById("unlock"));
ignoreSilentSwitch();

function onRefresh() {
  useSounds(find("#sounds").dataset);
  layOut();
}
addEventListener("refreshed", onRefresh);
onRefresh();

// live.js first painted before this script was listening, which leaves an announcement over the footer.
paint(body, feed);
