import { button, fill, find, h, troubleBox } from "./dom.js";
import { ask } from "./server.js";
import { shareName, TASKS } from "./words.js";

const SIGNS = { right: "✓", wrong: "✗", impossible: "–", unknown: "?" };
const MEANINGS = {
  right: "Right.",
  wrong: "Wrong.",
  impossible: "Impossible: a thread has to wait at the move that is crossed out.",
  hung: "The code hangs.",
};

/** @type {Record<string, number[] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const dialog = /** @type {HTMLDialogElement} */ (find("#map"));
dialog.onkeydown = moveFocus;

export function openMap() {
  fill(dialog);
  dialog.showModal();
}

/**
 * Plays every schedule, and draws each as its result comes. Closing the map stops it.
 * @param {Position | undefined} position
 * @param {URLSearchParams} settings
 * @param {(cell: Cell) => void} replay
 * @returns {Promise<Cell[] | undefined>} all the cells, if it got to the end
 */
export async function playMap(position, settings, replay) {
  if (!position || !dialog.open) return void dialog.close();
  const { setup, threads } = position;
  const blocks = threads.map(() => h("div.cells"));
  const columns = threads.map(({ number, name }, i) => h(`section.t${number}`, h("h3", `${name} first`), blocks[i]));
  const grid = h("div.grid", ...columns);
  const progress = document.createElement("progress");
  const tally = h("div.tally");
  const preview = h("div.preview");
  const result = h("p.result", "Each tile is one schedule. To replay one, click it, or use the arrows and Enter.");
  const title = `${shareName(setup)} · ${setup.threads} threads · ${TASKS[setup.task]}`;
  const close = button("plain", { id: "close-map", onClick: () => dialog.close() }, "Close", h("kbd", "Esc"));
  const top = h("div.top", h("h2", "Every schedule ", h("small", title)), close);
  fill(dialog, top, tally, progress, grid, preview, result);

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
      element.onfocus = element.onpointerenter = () =>
        fill(preview, ...chips(cell), h("b", cell.pause ?? MEANINGS[cell.fate]));
      blocks[Number(cell.moves[0]) - 1].append(element);
      if (cells.length === 0) element.focus();
      cells.push(cell);
    }
    Object.assign(progress, { max: total, value: cells.length });
    fill(tally, ...counts(cells, total));
    if (cells.at(-1)?.fate === "hung") {
      fill(result, h("b", "The code hangs in the last schedule, so the map stops there. Click it to see where."));
      return;
    }
  }
  const paused = cells.filter((cell) => kindOf(cell) === "unknown");
  if (paused.length > 0) {
    fill(result, h("b", `The schedules marked “?” (${paused.length}) were not played to the end. `), paused[0].pause);
  } else if (cells.every((cell) => cell.fate !== "wrong")) {
    fill(result, h("b", `✓ None of these ${cells.length} schedules goes wrong.`));
  }
  return cells;
}

/**
 * A thread that was sleeping might have continued by itself, so its schedule is not known to be impossible.
 * @param {Cell} cell
 */
function kindOf({ fate, pause }) {
  if (fate === "impossible" && pause) return "unknown";
  return fate === "hung" ? "wrong" : fate;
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
  const options = {
    id: `cell${cell.moves}`,
    onClick,
    label: `${labels(cell).join(" ")}. ${cell.pause ?? MEANINGS[cell.fate]}`,
  };
  return button(`cell.${kindOf(cell)}`, options, h("b", SIGNS[kindOf(cell)]), ...(isLarge ? chips(cell) : []));
}

/** @type {(cells: Cell[], total: number) => HTMLElement[]} */
function counts(cells, total) {
  const each = Object.entries(SIGNS).flatMap(([kind, sign]) => {
    const count = cells.filter((cell) => kindOf(cell) === kind).length;
    const counter = h("span", h(`span.cell.${kind}`, sign), h("b", `${count}`), ` ${kind}`);
    return kind === "unknown" && count === 0 ? [] : [counter];
  });
  return [...each, h("span.total", cells.length < total ? `${cells.length} of ${total}…` : `all ${total} schedules`)];
}

/**
 * An arrow key goes to the nearest tile that lies in its direction on the screen.
 * @param {KeyboardEvent} event
 */
function moveFocus(event) {
  const direction = DIRECTIONS[event.key];
  if (!direction || event.altKey) return;
  event.preventDefault();
  const [dx, dy] = direction;
  const tiles = /** @type {HTMLElement[]} */ ([...dialog.querySelectorAll("button.cell")]);
  const from = tiles.find((tile) => tile === document.activeElement)?.getBoundingClientRect();
  if (!from) return tiles[0]?.focus();
  const ahead = tiles.flatMap((tile) => {
    const { x, y } = tile.getBoundingClientRect();
    const distance = (x - from.x) * dx + (y - from.y) * dy;
    const isInLine = dx ? Math.abs(y - from.y) < from.height / 2 : Math.abs(x - from.x) < from.width / 2;
    return isInLine && distance > 0 ? [{ tile, distance }] : [];
  });
  ahead.sort((a, b) => a.distance - b.distance)[0]?.tile.focus();
}
