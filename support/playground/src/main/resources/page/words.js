/** @type {Record<string, string>} */
export const SHARES = {
  client: "One client",
  lock: "Locked client",
  article: "Simple pool",
  pool: "Finished pool",
  my4: "Your lock",
  my5: "Your pool",
};

/** @type {Record<string, string>} */
export const TASKS = { get: "GET", getset: "GET then SET", incr: "INCR" };

export const COUNTS = { size: [1, 2, 3, 4], threads: [2, 3, 4] };

/** @param {{share: string}} setup */
export const isLock = ({ share }) => ["lock", "my4"].includes(share);

/** @param {{share: string}} setup */
export const isPool = ({ share }) => ["article", "pool", "my5"].includes(share);

/** @param {Setup} setup */
export const shareName = (setup) => SHARES[setup.share] + (isPool(setup) ? ` of ${setup.size}` : "");

/**
 * Only a pool has a size, and a locked client has no INCR.
 * @type {(setup: Setup, change: Partial<Setup>) => boolean}
 */
export const isOffered = (setup, { size, task }) => !(size && !isPool(setup)) && !(task === "incr" && isLock(setup));

/** @type {(position: Position, thread: number) => string} */
export const nameOf = (position, thread) => position.threads[thread - 1].name;

/** @param {string[]} names */
export const list = (names) => new Intl.ListFormat("en-GB").format(names);

/** @type {(position: Position, threads: number[]) => string} */
export const namesOf = (position, threads) => list(threads.map((thread) => nameOf(position, thread)));

/**
 * After an edit, the code may be able to play only the first moves of the address.
 * @param {View} view
 */
export const playedMoves = ({ position, place }) => position?.moves.map((move) => move.thread).join("") ?? place.moves;
