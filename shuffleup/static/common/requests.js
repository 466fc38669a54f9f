// Sending commands with the page's cookies: their headers, their idempotency keys, and API calls.

import { find } from "./dom.js";
import { fetchWithTimeout } from "./network.js";
import { showBriefToast } from "./toasts.js";
import { say } from "./words.js";

/**
 * A command that got no answer may have been carried out, so its next try must send the same key.
 * @type {Map<string, string[]>}
 */
const unansweredKeys = new Map();

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {string} command */
export const takeKey = (command) => unansweredKeys.get(command)?.shift() ?? newKey();

/** @param {string} command @param {string} key */
export function keepKey(command, key) {
  unansweredKeys.set(command, [...(unansweredKeys.get(command) ?? []), key]);
}

/**
 * The headers of every command, whether fetch or htmx sends it.
 * @param {string} [key]
 */
export function commandHeaders(key) {
  return { "X-CSRFToken": find("meta[name=csrf-token]").content, ...(key && { "Idempotency-Key": key }) };
}

/**
 * Resolves to the API's answer. If there is none, or it is a refusal, shows a toast and resolves to null.
 * @template [Answer=object]
 * @param {string} slug @param {string} path @param {object} body @param {string} [key]
 * @returns {Promise<Answer | null>}
 */
export async function post(slug, path, body = {}, key) {
  const request = { method: "POST", headers: commandHeaders(key), body: JSON.stringify(body) };
  try {
    const response = await fetchWithTimeout(`/api/v1/tournaments/${slug}/${path}`, request);
    const answer = await response.json();
    if (response.ok) return answer;
    if (key && response.status >= 500) keepKey(path, key);
    showBriefToast(answer.detail, "bad");
  } catch {
    if (key) keepKey(path, key);
    showBriefToast(say("no_answer"), "bad");
  }
  return null;
}

/**
 * For a request that would be carried out twice if it were sent twice, such as a rebuy.
 * @param {string} slug @param {string} path @param {object} body
 */
export const postOnce = (slug, path, body) => post(slug, path, body, takeKey(path));
