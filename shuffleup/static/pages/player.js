// A player's page. A seat move takes over the screen until they have seen it.

import "./player-refresh.js";
import { find, findAll, readJson, whenClosed } from "../common/dom.js";
import { refresh, refreshPolitely } from "../common/regions.js";
import { serverNow } from "../common/server-time.js";
import { playAndVibrate } from "../common/sound.js";
import { say } from "../common/words.js";
import { pageFeed, renderedState } from "../web/live.js";

const STALE_MS = 10 * 60 * 1000;

const feed = pageFeed();
const seenKey = `move seen ${feed.state.slug} ${document.body.dataset.player}`;
const dialog = find("dialog#move");
let announcedMove = ""; // a move is identified by its time
/** @type {(SeatNote & import("../web/feed.js").Version) | undefined} */
let lastNote;

/** @param {SeatNote} note */
function showSeat({ table, seat, section, from_table, from_seat, moved_at_ms }) {
  const where = document.getElementById("where");
  if (where) where.textContent = table ? say("seat", { table, seat }) : (where.dataset.unseated ?? "");
  for (const label of findAll("#section, #move-section")) label.textContent = section;
  if (!moved_at_ms) return closeDialog();
  const move = String(moved_at_ms);
  if (move === announcedMove || move === localStorage.getItem(seenKey)) return;
  if (serverNow() - moved_at_ms > STALE_MS) return;
  announcedMove = move;
  find("#move-from").textContent = say("seat", { table: from_table, seat: from_seat });
  find("#move-table").textContent = String(table ?? "");
  find("#move-seat").textContent = String(seat ?? "");
  // Optional: phones from before 2022 have no dialogs, and this one is styled to work without.
  if (!dialog.open) dialog.showModal?.();
  dialog.setAttribute("open", "");
  playAndVibrate("move");
}

function closeDialog() {
  dialog.close?.();
  dialog.removeAttribute("open");
}

// A page that was slow to arrive may be older than the last note from the socket.
function showNewestSeat() {
  const { epoch, version } = renderedState();
  showSeat(lastNote?.epoch === epoch && lastNote.version > version ? lastNote : readJson("seat"));
}

feed.on("you", (note) => {
  if ("table" in note) lastNote = note; // a note about a delayed table names no seat
  if (note.refetch) refresh();
  else showNewestSeat();
});
feed.on("resync", refreshPolitely);
addEventListener("refreshed", showNewestSeat);
find("button", dialog).addEventListener("click", closeDialog);
whenClosed(dialog, () => localStorage.setItem(seenKey, announcedMove));
showNewestSeat();
