// A player's own page. A move takes over the screen until they have seen it.

import { feed, rendered } from "../web/live.js";
import "./player-refresh.js";
import { whenClosed } from "../common/page.js";
import { refresh, refreshInTurn } from "../common/regions.js";
import { serverNow } from "../common/server-time.js";
import { alertWith, MOVE, offerSound } from "../common/sound.js";
import { say } from "../common/words.js";

const STALE_MS = 10 * 60 * 1000;
const SEEN = `move seen ${feed.state.slug} ${document.body.dataset.player}`;

const byId = (id) => document.getElementById(id);
const takeover = byId("move");
let announced = null;
let lastNote = null;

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

// A page that was slow to come may be from before the last move.
function showNewestSeat() {
  const noteIsNewer = lastNote?.epoch === rendered.epoch && lastNote.version > rendered.version;
  showSeat(noteIsNewer ? lastNote : JSON.parse(byId("seat").textContent));
}

feed.addEventListener("you", ({ detail: note }) => {
  if ("table" in note) lastNote = note; // one about a delayed table names no seat
  if (note.refetch) refresh();
  else showNewestSeat();
});
feed.addEventListener("resync", refreshInTurn);
addEventListener("refreshed", showNewestSeat);
whenClosed(takeover, () => localStorage.setItem(SEEN, announced));
offerSound(byId("unlock"));
showNewestSeat();
