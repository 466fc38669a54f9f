// Subscribes this browser to Web Push. Each page tells the server again, since what the phone follows
// comes from its cookies.
// Optional throughout: `keepUp` offers none of this in a browser that has no push.

import { find, findAll, on, required } from "../common/dom.js";
import { fetchWithTimeout } from "../common/network.js";
import { showBriefToast } from "../common/toasts.js";
import { say } from "../common/words.js";

const card = find("#alerts");
const key = required(card.dataset.key);
const applicationServerKey = Uint8Array.from(atob(key.replace(/-/g, "+").replace(/_/g, "/")), (c) => c.charCodeAt(0));

/** @param {"off" | "on" | "blocked" | "unable"} state */
function show(state) {
  for (const part of findAll("[data-when]", card)) part.hidden = !part.dataset.when?.split(" ").includes(state);
}

async function pushManager() {
  await navigator.serviceWorker.register("/alerts.js");
  return (await navigator.serviceWorker.ready).pushManager;
}

// Resolves to what went wrong, or to "" once the server has the subscription.
async function subscribe() {
  try {
    const manager = await pushManager();
    // The server's key changes with its secret, and a subscription works only with the one that it was made for.
    if (localStorage.getItem("alerts") !== key) await (await manager.getSubscription())?.unsubscribe();
    const subscription = await manager.subscribe({ userVisibleOnly: true, applicationServerKey });
    const response = await fetchWithTimeout(required(card.dataset.address), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...subscription.toJSON(), section: card.dataset.section }),
    });
    if (!response.ok) return String((await response.json()).detail);
    localStorage.setItem("alerts", key);
    return "";
  } catch {
    return say("no_alerts");
  }
}

async function keepUp() {
  if (!("PushManager" in window && "Notification" in window)) show("unable");
  else if (Notification.permission === "denied") show("blocked");
  else if (Notification.permission === "granted" && localStorage.getItem("alerts")) {
    show((await subscribe()) ? "off" : "on");
  } else show("off");
}

on("click", "#push-on", async () => {
  if ((await Notification.requestPermission()) !== "granted") return keepUp();
  const fault = await subscribe();
  show(fault ? "off" : "on");
  if (fault) showBriefToast(fault, "bad");
});

// The server deletes the subscription when the push service next says that it has gone.
on("click", "[data-push-off]", async () => {
  if (!localStorage.getItem("alerts")) return;
  localStorage.removeItem("alerts");
  show("off");
  await (await (await pushManager()).getSubscription())?.unsubscribe();
});

addEventListener("starred", keepUp);
keepUp();
