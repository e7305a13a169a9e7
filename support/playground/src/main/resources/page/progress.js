/** The ticks that the browser's storage refused. They last until the page is loaded again. */
const unsaved = new Set();

/** @param {Challenge} challenge */
export function isTicked({ savedAs }) {
  return unsaved.has(savedAs) || withStorage((storage) => storage.getItem(savedAs) === "solved");
}

/** @param {Challenge} challenge */
export function tick({ savedAs }) {
  const isSaved = withStorage((storage) => {
    storage.setItem(savedAs, "solved");
    return true;
  });
  if (!isSaved) unsaved.add(savedAs);
}

/** @param {Challenge} challenge */
export function untick({ savedAs }) {
  unsaved.delete(savedAs);
  withStorage((storage) => storage.removeItem(savedAs));
}

/**
 * Returns false if storage is blocked or full.
 * @param {(storage: Storage) => unknown} use
 */
function withStorage(use) {
  try {
    return Boolean(use(localStorage));
  } catch {
    return false;
  }
}
