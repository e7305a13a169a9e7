import { CHALLENGES } from "./challenges.js";
import { COUNTS, TASKS } from "./setup.js";

/** What the server takes for a setting that the address leaves out. */
const USUAL = { share: "client", size: 2, threads: 2, task: "get" };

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
 * After the last challenge comes free play.
 * @param {Challenge} challenge
 */
export function placeAfter(challenge) {
  const next = CHALLENGES[CHALLENGES.indexOf(challenge) + 1];
  return next ? startOf(next) : freePlay({ ...USUAL, threads: 3 });
}

/**
 * If the server has sent no position, keeps the valid parts of the address, so that one click repairs it.
 * @type {(view: View) => Setup}
 */
export function setupOf({ position, place: { settings }, shares }) {
  /** @type {<T>(name: string, values: T[], usual: T) => T} */
  const pick = (name, values, usual) => values.find((value) => `${value}` === settings.get(name)) ?? usual;
  return (
    position?.setup ?? {
      share: pick("share", shares, USUAL.share),
      size: pick("size", COUNTS.size, USUAL.size),
      threads: pick("threads", COUNTS.threads, USUAL.threads),
      task: pick("task", Object.keys(TASKS), USUAL.task),
    }
  );
}

/**
 * An empty address is the first challenge.
 * @returns {Place}
 */
export function readAddress() {
  const settings = new URLSearchParams(location.hash.slice(1).toLowerCase() || "challenge=1");
  const moves = settings.getAll("moves").join("");
  const number = settings.get("challenge");
  settings.delete("moves");
  if (number === null) return { settings, moves };

  const challenge = CHALLENGES[Number(number.normalize("NFKC")) - 1];
  if (challenge && [...settings].length === 1) return { ...startOf(challenge), moves, ...history.state };
  return { settings, moves, hasBadChallenge: true };
}

/** @param {Place} place */
export function addressOf({ challenge, settings, moves }) {
  const start = challenge ? `challenge=${CHALLENGES.indexOf(challenge) + 1}` : settings;
  return `#${start}${moves && `&moves=${moves}`}`;
}

/**
 * A map's result goes in the history entry: it survives a reload, and no link can claim it.
 * @type {(place: Place, entry: "pushState" | "replaceState") => void}
 */
export function writeAddress(place, entry) {
  history[entry]({ cleanVersion: place.cleanVersion }, "", addressOf(place));
}
