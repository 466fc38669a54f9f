// Calling the API with the page's cookies. A refusal is shown as a toast.

import { keepKey, takeKey } from "./idempotency.js";
import { fetchSoon } from "./server-time.js";
import { say } from "./words.js";
import { make } from "./markup.js";

const TOAST_MS = 6000;

export function toast(message, kind = "") {
  const element = make(`div.toast.${kind}`, { role: "alert", onclick: () => element.remove() }, make("p", message));
  document.getElementById("toasts").replaceChildren(element);
  setTimeout(() => element.remove(), TOAST_MS);
}

// Resolves to the answer, or to null if there was none or it was refused.
export async function post(slug, path, body = {}, key = null) {
  const headers = { "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content, ...(key && { "Idempotency-Key": key }) };
  try {
    const options = { method: "POST", body: JSON.stringify(body) };
    const response = await fetchSoon(`/api/v1/tournaments/${slug}/${path}`, headers, options);
    const answer = await response.json();
    if (response.ok) return answer;
    if (key && response.status >= 500) keepKey(path, key);
    toast(answer.detail, "bad");
  } catch {
    if (key) keepKey(path, key);
    toast(say("no_answer"), "bad");
  }
  return null;
}

// For a request that names no moment, and so needs a key to make a second try harmless.
export const postOnce = (slug, path, body) => post(slug, path, body, takeKey(path));

// Names the moment that an action answers, so that it cannot count for any other.
export const momentOf = ({ hand_number, action_number }) => ({ hand_number, action_number });
