// Idempotency keys. A command that got no answer may have been done, so its next try has the same key.

const unanswered = new Map(); // keys, by command

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const takeKey = (command) => unanswered.get(command)?.shift() ?? newKey();

export const keepKey = (command, key) => unanswered.set(command, [...(unanswered.get(command) ?? []), key]);
