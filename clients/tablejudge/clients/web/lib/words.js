// The API's words, as people read them.

/**
 * "ROLE_TABLE_SCREEN" becomes "table screen".
 * @param {string} value
 * @param {string} [prefix] Needed where it is more than one word.
 */
export function plain(value, prefix = value.split("_")[0]) {
  return value
    .slice(prefix.length + 1)
    .toLowerCase()
    .replaceAll("_", " ");
}

/** @param {string} text */
export function capital(text) {
  return /^(hp|vp|dq|ip\d+)$/.test(text)
    ? text.toUpperCase()
    : text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/** @param {number} amount */
export function signed(amount) {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

/**
 * As the notation compares names: without case, accents or punctuation.
 * @param {string} text
 */
export function folded(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/**
 * Free text as part of a line, where a line break or a lone "#" would cut it short.
 * @param {string} text
 */
export function inLine(text) {
  return text
    .replace(/\s+/g, " ")
    .trim()
    .replace(/(^| )#(?=[ =!]|$)/g, "$1＃");
}

/** @param {string} time */
export function timeOfDay(time) {
  return new Date(time).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
}

/**
 * The service puts notation in backticks, which suits a terminal.
 * @param {string} text
 */
export function prose(text) {
  return text.replace(/`([^`]*)`/g, "“$1”");
}

/**
 * Sorted names, with each card's colours in the order that players think of them.
 * @param {string[]} names
 */
export function byPitch(names) {
  const key = (/** @type {string} */ name) =>
    name.replace("(red)", "(1)").replace("(yellow)", "(2)");
  return names
    .map((name) => [key(name), name])
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, name]) => name);
}
