// A player's page is one of thousands, so it fetches itself only for news that concerns it.

import { refreshWhenStale } from "../web/live.js";

const stage = (state) => `${state.flight?.phase} ${state.rebuys_open} ${state.clock.started}`;
// A place and its prize move with late entries, and with anything else that changes the pool.
const prizes = (state) => `${state.entries} ${state.top_prizes_minor} ${state.provisional} ${state.flight?.paid_places} ${state.registration_open}`;
const isOut = () => document.getElementById("own").dataset.state === "out";

refreshWhenStale(2000, () => document.querySelector("[data-waiting]"));
refreshWhenStale(4000, (shown, now) => stage(shown) !== stage(now) || (isOut() && prizes(shown) !== prizes(now)));
