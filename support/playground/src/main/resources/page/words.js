/** @type {Record<string, string>} */
export const SHARES = {
  client: "One client",
  lock: "Locked client",
  article: "Article’s pool",
  pool: "Finished pool",
  my4: "Your lock",
  my5: "Your pool",
};

/** @type {Record<string, string>} */
export const TASKS = { get: "GET", getset: "GET then SET", incr: "INCR" };

/** @param {{share: string}} setup */
export const isLock = ({ share }) => ["lock", "my4"].includes(share);

/** @param {{share: string}} setup */
export const isPool = ({ share }) => ["article", "pool", "my5"].includes(share);

/** @param {Setup} setup */
export const shareName = (setup) => SHARES[setup.share] + (isPool(setup) ? ` of ${setup.size}` : "");

/** @param {Setup} setup */
export const awaited = (setup) => (isPool(setup) ? "a connection" : "the lock");

/** @type {(position: Position, thread: number) => string} */
export const nameOf = (position, thread) => position.players[thread - 1].name;

/** @param {string[]} names */
export const list = (names) => new Intl.ListFormat("en-GB").format(names);

/**
 * Only a thread that had to wait has a connection before it has written.
 * @param {Player} player
 */
export const wasLetThrough = ({ state, connection }) => state === "write" && connection > 0;
