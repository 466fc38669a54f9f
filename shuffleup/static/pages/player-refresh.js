// Thousands of players may have their pages open, so each refreshes only for news that concerns it.

import { find } from "../common/dom.js";
import { refreshWhenStale } from "../web/live.js";

/** @param {State} state */
const stageKey = (state) =>
  [
    state.flight?.phase,
    state.rebuys_open,
    state.clock.started,
    state.round?.number,
    state.shot_clock?.topped_up_to,
  ].join(" ");

/**
 * A place and its prize change with late entries, and with anything else that changes the pool.
 * @param {State} state
 */
const prizesKey = (state) =>
  [state.entries, state.top_prizes_minor, state.provisional, state.flight?.paid_places, state.registration_open].join(
    " ",
  );

const isOut = () => find("#own").dataset.state === "out";

refreshWhenStale(2000, () => Boolean(document.querySelector("[data-waiting]")));
refreshWhenStale(
  4000,
  (shown, latest) => stageKey(shown) !== stageKey(latest) || (isOut() && prizesKey(shown) !== prizesKey(latest)),
);
