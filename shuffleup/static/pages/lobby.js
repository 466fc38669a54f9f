// Each card follows its own tournament. This hears of ones that are new, renamed or unlisted.

import { openSocket } from "../web/feed.js";
import { throttled } from "../common/regions.js";

const RETRY_MS = 5000;
const refreshSoon = throttled(2000);

function listen() {
  const socket = openSocket("lobby");
  socket.onmessage = ({ data }) => "version" in JSON.parse(data) && refreshSoon();
  socket.onclose = () => {
    refreshSoon();
    setTimeout(listen, RETRY_MS);
  };
}

listen();
