// A form that takes its `text` box or its `file`, whichever was used last.

const MOST_BYTES = 5 * 1024 * 1024; // as in spreadsheets/errors.py

export const isTooLarge = ({ elements: { file } }) => file?.files[0]?.size > MOST_BYTES;

export function emptyTheOther({ elements: { text, file } }, used) {
  if (used === text) file.value = "";
  if (used === file) text.value = "";
}
