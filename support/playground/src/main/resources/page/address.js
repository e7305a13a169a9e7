import { CHALLENGES } from "./challenges.js";

/**
 * @param {Setup} setup
 * @returns {Place}
 */
export function freePlay({ share, size, threads, task }) {
  return { settings: new URLSearchParams({ share, size: `${size}`, threads: `${threads}`, task }), moves: "" };
}

/**
 * @param {Challenge} challenge
 * @returns {Place}
 */
export function startOf(challenge) {
  return { ...freePlay(challenge.setup), challenge };
}

/**
 * An empty address is the first challenge.
 * @returns {Place | Trouble}
 */
export function readAddress() {
  const settings = new URLSearchParams(location.hash.slice(1).toLowerCase() || "challenge=1");
  const moves = settings.getAll("moves").join("");
  const number = settings.get("challenge");
  settings.delete("moves");
  if (number === null) return { settings, moves };

  const challenge = CHALLENGES[Number(number.normalize("NFKC")) - 1];
  if (challenge && [...settings].length === 1) return { ...startOf(challenge), moves };
  return {
    title: "This address cannot be played",
    detail: `challenge must be from 1 to ${CHALLENGES.length}, and takes no other setting than moves.`,
  };
}

/** @param {Place} place */
export function writeAddress({ challenge, settings, moves }) {
  const start = challenge ? `challenge=${CHALLENGES.indexOf(challenge) + 1}` : settings;
  history.replaceState(null, "", `#${start}${moves && `&moves=${moves}`}`);
}
