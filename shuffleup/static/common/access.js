// A device that loses its role is told at once, whatever page it is on.

import { openSocket } from "../web/feed.js";
import { fetchSoon } from "./server-time.js";

const RETRY_MS = 5000;
let known;

async function ask() {
  const response = await fetchSoon("/access").catch(() => null);
  if (response?.status === 403) location.assign(location.pathname + location.search);
}

function listen() {
  const socket = openSocket("access");
  socket.onmessage = ({ data }) => {
    const { version = known } = JSON.parse(data); // a beat has none
    if (version !== (known ?? version)) ask();
    known = version;
  };
  socket.onclose = () => {
    ask();
    setTimeout(listen, RETRY_MS * (0.5 + Math.random()));
  };
}

listen();
