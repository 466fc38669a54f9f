// Refreshes the lobby when a tournament is added, renamed or unlisted. live.js runs each card's clock.

import { openSocket } from "../common/network.js";
import { throttledRefresh } from "../common/regions.js";

const RETRY_MS = 5000;
const refreshSoon = throttledRefresh(2000);

function listen() {
  const socket = openSocket("lobby");
  socket.onmessage = ({ data }) => "version" in JSON.parse(data) && refreshSoon();
  socket.onclose = () => {
    refreshSoon();
    setTimeout(listen, RETRY_MS);
  };
}

listen();
