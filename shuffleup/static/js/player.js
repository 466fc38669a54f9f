// A player's own page. A move takes over the screen until they have seen it.

import { feed } from "./live.js";
import { whenClosed } from "./page.js";
import { refresh, refreshInTurn, throttled } from "./regions.js";
import { serverNow } from "./server-time.js";
import { alertWith, MOVE, offerSound } from "./sound.js";
import { say } from "./words.js";

const STALE_MS = 10 * 60 * 1000;
const SEEN = `move seen ${feed.state.slug} ${document.body.dataset.player}`;

const byId = (id) => document.getElementById(id);
const takeover = byId("move");
let announced = null;

function showSeat(note) {
  const where = byId("where");
  if (where) where.textContent = note.table ? say("seat", note) : where.dataset.unseated;
  for (const section of document.querySelectorAll("#section, #move-section")) section.textContent = note.section;
  const moved = note.moved_at_ms && String(note.moved_at_ms);
  if (!moved) return takeover.close();
  if (moved === announced || moved === localStorage.getItem(SEEN)) return;
  if (serverNow() - note.moved_at_ms > STALE_MS) return;
  announced = moved;
  byId("move-from").textContent = say("seat", { table: note.from_table, seat: note.from_seat });
  byId("move-table").textContent = note.table;
  byId("move-seat").textContent = note.seat;
  if (!takeover.open) takeover.showModal();
  alertWith(MOVE);
}

const showFetchedSeat = () => showSeat(JSON.parse(byId("seat").textContent));
const refreshSoon = throttled(4000);

feed.addEventListener("you", ({ detail: note }) => (note.refetch ? refresh() : showSeat(note)));
feed.addEventListener("resync", refreshInTurn);
feed.addEventListener("state", ({ detail: previous }) => {
  // A place and its prize move with late entries, and with anything else that changes the pool.
  const facts = (state) => `${state.entries} ${state.top_prizes_minor} ${state.provisional} ${state.flight?.paid_places} ${state.registration_open}`;
  const stage = (state) => `${state.flight?.phase} ${state.rebuys_open} ${state.clock.started}`;
  if (stage(previous) !== stage(feed.state)) refreshSoon();
  if (byId("own").dataset.state === "out" && facts(previous) !== facts(feed.state)) refreshSoon();
});
addEventListener("refreshed", showFetchedSeat);
whenClosed(takeover, () => localStorage.setItem(SEEN, announced));
offerSound(byId("unlock"));
showFetchedSeat();
