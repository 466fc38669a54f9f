// For a form that takes either its `text` box or its `file`, whichever was used last.

import { fieldOf } from "./dom.js";

const MAX_BYTES = 5 * 1024 * 1024; // as in spreadsheets/errors.py

/** @param {HTMLFormElement} form */
export const isTooLarge = (form) => (fieldOf(form, "file")?.files?.[0]?.size ?? 0) > MAX_BYTES;

/** @param {HTMLFormElement} form @param {EventTarget | null} used */
export function clearUnusedSource(form, used) {
  const [text, file] = [fieldOf(form, "text"), fieldOf(form, "file")];
  if (file && used === text) file.value = "";
  if (text && used === file) text.value = "";
}
