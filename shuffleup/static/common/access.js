// Reloads a staff page as soon as its device loses its role, so that the server can say why.

import { fetchWithTimeout, openSocket } from "./network.js";

const RETRY_MS = 5000;

/** @type {number | undefined} It changes whenever a link is revoked. */
let knownVersion;

async function checkAccess() {
  const response = await fetchWithTimeout("/access").catch(() => null);
  if (response && response.status === 403) location.assign(location.pathname + location.search);
}

function listen() {
  const socket = openSocket("access");
  socket.onmessage = ({ data }) => {
    const { version = knownVersion } = JSON.parse(data); // a heartbeat has no version
    if (knownVersion !== undefined && version !== knownVersion) checkAccess();
    knownVersion = version;
  };
  socket.onclose = () => {
    checkAccess();
    setTimeout(listen, RETRY_MS * (0.5 + Math.random()));
  };
}

listen();
