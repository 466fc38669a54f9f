// The TV: sounds, turning pages, and showing seat moves for a while.

import { played } from "../web/figures.js";
import { toggleFullScreen } from "../common/full-screen.js";
import { feed } from "../web/live.js";
import { dress, slideCount } from "../branding/apply-look.js";
import { refresh } from "../common/regions.js";
import { serverNow } from "../common/server-time.js";
import { BREAK, chime, LAST_MINUTE, LEVEL, MOVE, NOTICE, offerSound, useSounds } from "../common/sound.js";
import { say } from "../common/words.js";

const TURN_MS = 12000;
const FRESH_MS = 4000; // anything older was missed, and is not sounded late

const { body } = document;
const byId = (id) => document.getElementById(id);
let before = null;
let movesUntil = Number(byId("moves").dataset.until);

function announce(now) {
  const row = feed.state.levels[now.position];
  const elapsed = row.seconds * 1000 - now.remaining;
  const began = now.position !== before.position || (!before.running && before.remaining === row.seconds * 1000);
  if (!now.running) return;
  if (began && elapsed >= 0 && elapsed < FRESH_MS) {
    const seconds = chime(row.break ? BREAK : LEVEL);
    speak(row.break ? say("say_break") : spoken(row, now.levelNumber), seconds);
  } else if (before.remaining > 60000 && now.remaining <= 60000 && now.remaining > 60000 - FRESH_MS) {
    chime(LAST_MINUTE);
  }
}

function spoken(row, level) {
  const { stakes, limit } = played(row, feed.state.rotation);
  const blinds = (words, { small_blind: small, big_blind: big }) => say(words, { level, small, big });
  const higher = limit?.big_blind > stakes.big_blind && blinds("say_limit_blinds", limit);
  return [blinds("say_blinds", stakes), row.ante && say("say_ante", row), higher].filter(Boolean).join(" ");
}

const isFresh = () => serverNow() - feed.state.server_time_ms < FRESH_MS;

function speak(text, afterSeconds) {
  if (localStorage.getItem("speak") !== "true" || !window.speechSynthesis) return;
  const words = Object.assign(new SpeechSynthesisUtterance(text), { lang: document.documentElement.lang });
  setTimeout(() => speechSynthesis.speak(words), afterSeconds * 1000);
}

// On a page of their own, or while nobody is playing. Then they take turns with the whole clock.
function slideDue(panel) {
  if (!slideCount() || body.dataset.moves || before?.announcement) return null;
  if (panel === "slides") return byId("slides").dataset.page - 1;
  const round = panel === "clock" && { waiting: 2, break: 3 }[body.dataset.mode];
  if (!round) return null;
  const turn = Math.floor(serverNow() / TURN_MS);
  return turn % round ? turn - Math.ceil(turn / round) : null;
}

function arrange() {
  const moves = byId("moves");
  const [count, until] = [Number(moves.dataset.count), Number(moves.dataset.until)];
  const { panel } = byId("panel").dataset;
  const showing = count > 0 && serverNow() < until && !panel.startsWith("winner") && panel !== "envelope";
  if (showing) body.dataset.moves = count > 2 ? "many" : "few";
  else delete body.dataset.moves;
  if (showing && until > movesUntil && serverNow() - feed.state.moved_at_ms < FRESH_MS) chime(MOVE);
  movesUntil = until;
  moves.classList.toggle("crowded", count > 10);
  moves.style.setProperty("--rows", count > 10 ? Math.ceil(count / 2) : Math.max(count, 6));
  body.dataset.panel = panel;
  body.classList.toggle("listing", !["clock", "slides"].includes(panel) || body.dataset.moves === "many");
  body.classList.toggle("dense", "dense" in byId("panel").dataset);
  dress(slideDue(panel));
}

body.addEventListener("painted", ({ detail: now }) => {
  if (before) announce(now);
  if (before && now.announcement && now.announcement !== before.announcement && isFresh()) {
    speak(now.announcement, chime(NOTICE));
  }
  body.classList.toggle("announcing", Boolean(now.announcement));
  before = now;
  arrange();
});

setInterval(() => {
  const { next, until } = byId("panel").dataset;
  if (until && serverNow() < until) return; // a bounty is being revealed
  if (next || until) refresh(next || undefined);
}, TURN_MS);

// The tools show while a pointer moves, and otherwise leave the screen to the room.
let dozing;
for (const name of ["pointermove", "pointerdown"]) {
  addEventListener(name, () => {
    body.classList.add("awake");
    clearTimeout(dozing);
    dozing = setTimeout(() => body.classList.remove("awake"), 3000);
  });
}

const speaking = byId("speak");
speaking.setAttribute("aria-pressed", localStorage.getItem("speak") === "true");
speaking.addEventListener("click", () => {
  const pressed = speaking.getAttribute("aria-pressed") !== "true";
  localStorage.setItem("speak", pressed);
  speaking.setAttribute("aria-pressed", pressed);
});
byId("fullscreen").addEventListener("click", toggleFullScreen);
offerSound(byId("unlock"));

function takeInThePage() {
  useSounds(byId("sounds").dataset);
  arrange();
}
addEventListener("refreshed", takeInThePage);
takeInThePage();
