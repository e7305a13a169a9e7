import { readAddress, writeAddress } from "./address.js";
import { drawBrief, isSolved, placeAfter } from "./brief.js";
import { find } from "./dom.js";
import { drawHistory } from "./history.js";
import { playMap } from "./map.js";
import { animateLastMove, drawWires, shake } from "./motion.js";
import { ask } from "./server.js";
import { drawSource } from "./source.js";
import { drawStage } from "./stage.js";
import { drawStory } from "./story.js";

const REPLAY_MILLIS = 900;
const HEARTBEAT_MILLIS = 2000;

/** @type {View} */
const view = {
  place: { settings: new URLSearchParams(), moves: "" },
  undone: "",
  shares: [],
  chosen: 1,
  showsBytes: false,
  showsHint: false,
  isMapClean: false,
};

let queue = Promise.resolve();
let queued = 0;
let replayTimer = 0;

/**
 * Runs what the reader does in order, so that quick keys each see the position that the last one left.
 * @param {() => Promise<void> | void} work
 */
function inTurn(work) {
  document.body.ariaBusy = String(++queued > 0);
  queue = queue
    .then(work)
    .catch(reportError)
    .then(() => {
      document.body.ariaBusy = String(--queued > 0);
    });
}

/** @param {() => Promise<void> | void} work */
function takeOver(work) {
  clearInterval(replayTimer);
  inTurn(work);
}

/** @type {Actions} */
const actions = {
  move: (thread) => takeOver(() => move(thread)),
  seek: (count) => takeOver(() => seek(count)),
  open: (place) => takeOver(() => open(place)),
  openMap: () => takeOver(() => void openMap()),
  change(change) {
    Object.assign(view, change);
    draw();
  },
};

function draw() {
  const focused = document.activeElement?.id;
  for (const part of [drawBrief, drawHistory, drawStory, drawStage, drawSource]) part(view, actions);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {Place} place */
function replay({ settings, moves }) {
  return ask("position", new URLSearchParams([...settings, ["moves", moves]]));
}

/**
 * Has the server play the place's moves from the start, and draws what it saw.
 * @param {Place} place
 * @param {Partial<View>} change
 */
async function show(place, change) {
  const answer = await replay(place);
  if (!answer) return;
  const { position, sources, trouble } = answer;
  const moves = position?.moves.map((move) => move.thread).join("") ?? place.moves;
  const isOneMoveOn = moves !== "" && moves.slice(0, -1) === view.place.moves && place.settings === view.place.settings;
  const chosen = position?.moves.at(-1)?.thread ?? 1;
  Object.assign(view, { place: { ...place, moves }, position, sources, trouble, chosen, frame: undefined }, change);
  writeAddress(view.place);
  draw();
  if (position && isOneMoveOn) animateLastMove(position);
}

/** @param {number} thread */
async function move(thread) {
  const state = view.position?.players[thread - 1]?.state;
  if (!state) return;
  if (view.position?.verdict === "playing" && (state === "write" || state === "read")) {
    const undone = view.undone.startsWith(`${thread}`) ? view.undone.slice(1) : "";
    await show({ ...view.place, moves: view.place.moves + thread }, { undone });
  } else {
    actions.change({ chosen: thread, frame: undefined });
    shake(thread);
  }
}

/**
 * @param {number} count
 * @param {string} line all the moves, made and undone
 */
async function seek(count, line = view.place.moves + view.undone) {
  if (count < 0 || count > line.length) return;
  await show({ ...view.place, moves: line.slice(0, count) }, { undone: line.slice(count) });
}

/** @param {Place} place */
function open(place) {
  return show(place, { undone: "", showsHint: false, isMapClean: false });
}

function openAddress() {
  const place = readAddress();
  if ("settings" in place) return open(place);
  actions.change({ place: { settings: new URLSearchParams(), moves: "" }, position: undefined, trouble: place });
}

async function openMap() {
  if (!view.position) return;
  const cells = await playMap(view.position, view.place.settings, ({ moves, played }) => {
    takeOver(() => seek(0, moves.slice(0, played)));
    replayTimer = window.setInterval(() => {
      if (queued === 0) inTurn(() => (view.undone ? seek(view.place.moves.length + 1) : clearInterval(replayTimer)));
    }, REPLAY_MILLIS);
  });
  if (cells) actions.change({ isMapClean: cells.every((cell) => cell.fate === "right" || cell.fate === "impossible") });
}

/** The reader may have edited their code. Redraws only then, because the click that gave the focus is under way. */
async function refresh() {
  if (!("settings" in readAddress())) return;
  const answer = await replay(view.place);
  const essence = (/** @type {Answer} */ { sources, trouble }) => JSON.stringify([sources, trouble]);
  if (answer && essence(answer) !== essence(view)) await show(view.place, {});
}

/** Notices that the server has stopped or come back, and that the reader has begun a lock or a pool. */
async function heartbeat() {
  const wasStopped = !find("#stopped").hidden;
  const shares = (await ask("shares"))?.shares;
  if (shares && `${shares}` !== `${view.shares}`) actions.change({ shares });
  if (shares && wasStopped) inTurn(openAddress);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || find("#map").hasAttribute("open")) return;
  const next = () => (view.place.challenge && isSolved(view) ? open(placeAfter(view.place.challenge)) : undefined);
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    arrowleft: () => takeOver(() => seek(view.place.moves.length - 1)),
    arrowright: () => takeOver(() => seek(view.place.moves.length + 1)),
    r: () => actions.seek(0),
    b: () => actions.change({ showsBytes: !view.showsBytes }),
    m: actions.openMap,
    n: () => takeOver(next),
  };
  const action = /^[1-4]$/.test(event.key) ? () => actions.move(Number(event.key)) : keys[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

addEventListener("keydown", onKey);
addEventListener("hashchange", () => takeOver(openAddress));
addEventListener("focus", () => inTurn(refresh));
addEventListener("resize", () => view.position && drawWires(view.position));
setInterval(heartbeat, HEARTBEAT_MILLIS);
inTurn(async () => {
  view.shares = (await ask("shares"))?.shares ?? [];
  await openAddress();
});
