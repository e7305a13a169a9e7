import { button, fill, find, h, troubleBox } from "./dom.js";
import { ask } from "./server.js";
import { shareName, TASKS } from "./words.js";

const SIGNS = { right: "✓", wrong: "✗", impossible: "–", hung: "✗" };
const MEANINGS = {
  right: "Right.",
  wrong: "Wrong.",
  impossible: "Impossible: a thread has to wait at the move that is struck out.",
  hung: "The code hangs.",
};

/**
 * Plays every schedule, and draws each as its result comes. Closing the map stops it.
 * @param {Position} position
 * @param {URLSearchParams} settings
 * @param {(cell: Cell) => void} replay
 * @returns {Promise<Cell[] | undefined>} all the cells, if it got to the end
 */
export async function playMap({ setup, players }, settings, replay) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#map"));
  const blocks = players.map(() => h("div.cells"));
  const columns = players.map(({ number, name }, i) => h(`section.t${number}`, h("h3", `${name} first`), blocks[i]));
  const grid = h("div.grid", ...columns);
  const progress = document.createElement("progress");
  const tally = h("div.tally");
  const preview = h(
    "div.preview",
    "Each tile is a schedule on real threads. Point at one to see it, click to replay it.",
  );
  const title = `${shareName(setup)} · ${setup.threads} threads · ${TASKS[setup.task]}`;
  const close = button("plain", { id: "close-map", onClick: () => dialog.close() }, "Close", h("kbd", "Esc"));
  fill(dialog, h("div.top", h("h2", "Every schedule ", h("small", title)), close), tally, progress, grid, preview);
  grid.onkeydown = moveFocus;
  dialog.showModal();

  /** @type {Cell[]} */
  const cells = [];
  for (let total = 1; cells.length < total; ) {
    const answer = await ask("map", new URLSearchParams([...settings, ["from", `${cells.length}`]]));
    if (!dialog.open || !grid.isConnected) return;
    if (!answer?.batch) {
      if (answer?.trouble) fill(grid, troubleBox(answer.trouble));
      else dialog.close();
      progress.remove();
      return;
    }
    total = answer.batch.total;
    grid.className = `grid ${total > 100 ? "many" : total > 6 ? "some" : "few"}`;
    for (const cell of answer.batch.cells) {
      const choose = () => {
        dialog.close();
        replay(cell);
      };
      const element = tile(cell, total <= 6, choose);
      element.tabIndex = cells.length === 0 ? 0 : -1;
      element.onfocus = element.onpointerenter = () => fill(preview, ...chips(cell), h("b", MEANINGS[cell.fate]));
      blocks[Number(cell.moves[0]) - 1].append(element);
      cells.push(cell);
    }
    Object.assign(progress, { max: total, value: cells.length });
    fill(tally, ...counts(cells, total));
    if (cells.at(-1)?.fate === "hung") {
      fill(preview, h("b", "The code hangs in the last schedule, so the map stops there. Click it to see where."));
      return;
    }
  }
  if (cells.every((cell) => cell.fate !== "wrong")) fill(preview, h("b", "✓ No schedule goes wrong."));
  return cells;
}

/** @param {Cell} cell */
function labels({ moves }) {
  return [...moves].map((thread, i) => (moves.slice(0, i).split(thread).length % 2 === 1 ? "W" : "R") + thread);
}

/** @param {Cell} cell */
function chips(cell) {
  return labels(cell).map((label, i) => {
    const progress =
      i >= cell.played ? "unplayed" : i === cell.played - 1 && cell.fate === "impossible" ? "refused" : "";
    return h(`span.move.t${label[1]}.${label[0] === "W" ? "write" : "read"}.${progress}`, label);
  });
}

/** @type {(cell: Cell, isLarge: boolean, onClick: () => void) => HTMLElement} */
function tile(cell, isLarge, onClick) {
  const options = { id: `cell${cell.moves}`, onClick, label: `${labels(cell).join(" ")}: ${cell.fate}` };
  return button(`cell.${cell.fate}`, options, h("b", SIGNS[cell.fate]), ...(isLarge ? chips(cell) : []));
}

/** @type {(cells: Cell[], total: number) => HTMLElement[]} */
function counts(cells, total) {
  const each = /** @type {const} */ (["right", "wrong", "impossible"]).map((fate) => {
    const count = cells.filter((cell) => SIGNS[cell.fate] === SIGNS[fate]).length;
    return h("span", h(`span.cell.${fate}`, SIGNS[fate]), h("b", `${count}`), ` ${fate}`);
  });
  return [...each, h("span.total", cells.length < total ? `${cells.length} of ${total}…` : `all ${total} schedules`)];
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const tiles = [...find("#map .grid").querySelectorAll("button")];
  const tile = /** @type {HTMLButtonElement} */ (event.target);
  const row = getComputedStyle(tile.parentElement ?? tile).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  tiles[tiles.indexOf(tile) + step]?.focus();
}
