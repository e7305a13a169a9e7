import { button, fill, find, h, troubleBox } from "./dom.js";
import { parts, say } from "./language.js";
import { ask } from "./server.js";
import { isTheReaders, shareName, TASKS } from "./setup.js";

/** @type {Record<string, {sign: string, name: Word}>} */
const KINDS = {
  right: { sign: "✓", name: "map.right" },
  wrong: { sign: "✗", name: "map.wrong" },
  impossible: { sign: "–", name: "map.impossible" },
  unknown: { sign: "?", name: "map.unknown" },
};

/** @type {Record<string, number[] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const dialog = /** @type {HTMLDialogElement} */ (find("#map"));
dialog.onkeydown = moveFocus;

export function openMap() {
  fill(dialog);
  dialog.showModal();
}

export const closeMap = () => dialog.close();

export const isMapOpen = () => dialog.open;

/** The map covers the challenge's own stamp. */
export const stampMapAsSolved = () => dialog.querySelector("h2")?.append(h("span.stamp", say("goal.solved")));

/**
 * Plays every schedule of the view's set-up, and draws each as its result comes. Closing the map stops it.
 * @param {View} view
 * @param {(cell: Cell) => void} replay
 * @param {() => void} onEdit called, in place of going on, if the code is no longer the view's
 * @returns {Promise<Cell[] | undefined>} all the cells, if it got to the end or to a hang
 */
export async function playMap({ position, version, place: { settings } }, replay, onEdit) {
  if (!position || !dialog.open) return void dialog.close();
  const { setup, threads } = position;
  const blocks = threads.map(() => h("div.cells"));
  const columns = threads.map(({ number, name }, i) =>
    h(`section.t${number}`, h("h3", say("map.first", { name })), blocks[i]),
  );
  const grid = h("div.grid", ...columns);
  const progress = document.createElement("progress");
  const tally = h("div.tally");
  const preview = h("div.preview");
  const result = h("p.result", say("map.help"));
  const title = say("map.setup", { share: shareName(setup), threads: setup.threads, task: say(TASKS[setup.task]) });
  const close = button("plain", { id: "close-map", onClick: () => dialog.close() }, say("map.close"), h("kbd", "Esc"));
  const top = h("div.top", h("h2", say("map"), " ", h("small", title)), close);
  const limits = h("p.limits");
  fill(dialog, top, tally, progress, grid, preview, result, limits);

  /** @type {Cell[]} */
  const cells = [];
  for (let total = 1; cells.length < total; ) {
    const answer = await ask("map", new URLSearchParams([...settings, ["from", `${cells.length}`]]));
    if (!dialog.open || !grid.isConnected) return;
    if (!answer?.batch) {
      if (answer?.trouble) fill(dialog, top, troubleBox(answer.trouble));
      else dialog.close();
      return;
    }
    if (answer.version !== version) return void onEdit();
    fill(limits, ...limitsOf(answer.batch, setup));
    total = answer.batch.total;
    grid.className = `grid ${total > 100 ? "many" : total > 6 ? "some" : "few"}`;
    for (const cell of answer.batch.cells) {
      const choose = () => {
        dialog.close();
        replay(cell);
      };
      const element = tile(cell, total <= 6, choose);
      element.tabIndex = cells.length === 0 ? 0 : -1;
      element.onfocus = element.onpointerenter = () => fill(preview, ...chips(cell), h("b", meaningOf(cell)));
      blocks[Number(cell.moves[0]) - 1].append(element);
      if (cells.length === 0) element.focus();
      cells.push(cell);
    }
    Object.assign(progress, { max: total, value: cells.length });
    fill(tally, ...counts(cells, total));
    if (cells.at(-1)?.fate === "hung") {
      fill(result, h("b", say("map.hangs")));
      return cells;
    }
  }
  const paused = cells.filter((cell) => kindOf(cell) === "unknown");
  if (paused.length > 0) {
    fill(result, h("b", say("map.paused", { count: paused.length })), " ", paused[0].pause);
  } else if (cells.every((cell) => cell.fate !== "wrong")) {
    fill(result, h("b", say("map.nothingFound", { count: cells.length })));
  }
  return cells;
}

/**
 * The mistakes that a map can miss.
 * @param {Batch} batch
 * @param {Setup} setup
 */
function limitsOf({ playsOn }, setup) {
  const checker = parts("map.checker", { command: h("code", `mvn -q -Dstep=${setup.share}`) });
  return [
    !playsOn && h("span", say("map.endsAtWait")),
    h("span", say("map.limit")),
    isTheReaders(setup) && h("span", ...checker),
  ];
}

/** @param {Cell} cell */
function meaningOf({ fate, hasWait, pause }) {
  /** @type {Record<Cell["fate"], Word>} */
  const meanings = {
    right: "tile.right",
    impossible: "tile.impossible",
    wrong: hasWait ? "tile.wrongAfterWait" : "tile.wrong",
    hung: hasWait ? "tile.hungAfterWait" : "tile.hung",
  };
  return pause ?? say(meanings[fate]);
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
  const refused = cell.fate === "impossible" ? cell.clicks.length - 1 : cell.moves.length;
  return labels(cell).map((label, i) => {
    const progress = i > refused ? "unplayed" : i === refused ? "refused" : "";
    return h(`span.move.t${label[1]}.${label[0] === "W" ? "write" : "read"}.${progress}`, label);
  });
}

/** @type {(cell: Cell, isLarge: boolean, onClick: () => void) => HTMLElement} */
function tile(cell, isLarge, onClick) {
  const options = {
    id: `cell${cell.moves}`,
    onClick,
    label: `${labels(cell).join(" ")}. ${meaningOf(cell)}`,
  };
  return button(`cell.${kindOf(cell)}`, options, h("b", KINDS[kindOf(cell)].sign), ...(isLarge ? chips(cell) : []));
}

/** @type {(cells: Cell[], total: number) => HTMLElement[]} */
function counts(cells, total) {
  const each = Object.entries(KINDS).flatMap(([kind, { sign, name }]) => {
    const count = cells.filter((cell) => kindOf(cell) === kind).length;
    const counter = h("span", h(`span.cell.${kind}`, sign), h("b", `${count}`), say(name));
    return kind === "unknown" && count === 0 ? [] : [counter];
  });
  return [
    ...each,
    h("span.total", say(cells.length < total ? "map.progress" : "map.total", { count: cells.length, total })),
  ];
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
