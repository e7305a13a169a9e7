import { addressOf, freePlay, placeAfter, readAddress, setupOf, writeAddress } from "./address.js";
import { drawBrief } from "./brief.js";
import { CHALLENGES, isSolved, whatWasMissed } from "./challenges.js";
import { drawDiagram } from "./diagram.js";
import { find } from "./dom.js";
import { drawHistory } from "./history.js";
import { say, switchLanguage } from "./language.js";
import { closeMap, isMapOpen, openMap, playMap, stampMapAsSolved } from "./map.js";
import { animateLastMove, shake } from "./motion.js";
import { tick } from "./progress.js";
import { ask, continueOnTypedPort } from "./server.js";
import { isLock, isOffered, playedMoves } from "./setup.js";
import { drawShell } from "./shell.js";
import { drawSource } from "./source.js";
import { drawSummary } from "./summary.js";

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
};

let queue = Promise.resolve();
let queued = 0;
let replayTimer = 0;

/**
 * Runs work after all earlier work has ended.
 * @param {() => unknown} work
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

/** @param {() => unknown} work which also ends a replay from the map */
function navigate(work) {
  clearInterval(replayTimer);
  inTurn(work);
}

/**
 * Every click and key comes here. Each reads the view only when its turn has come, so it builds on the one before.
 * @type {Actions}
 */
const actions = {
  move: (thread) => navigate(() => move(thread)),
  seek: (count) => navigate(() => seek(count)),
  step: (by) => navigate(() => seek(playedMoves(view).length + by)),
  open: (place) => navigate(() => open(place)),
  next: () => navigate(() => view.place.challenge && isSolved(view) && open(placeAfter(view.place.challenge))),
  choose: (change) => navigate(() => choose(change)),
  change: (change) => inTurn(() => draw(change)),
  toggleBytes: () => inTurn(() => draw({ showsBytes: !view.showsBytes })),
  openMap() {
    openMap(); // at once, so that the next key goes to the map
    navigate(startMap);
  },
  switchLanguage: () =>
    inTurn(() => {
      switchLanguage();
      drawShell();
      draw();
      return show(view.place); // the server writes some of the text
    }),
  inTurn,
};

/** @param {Partial<View>} [change] */
function draw(change) {
  Object.assign(view, change);
  for (const part of [drawBrief, drawHistory, drawSummary, drawSource, drawDiagram]) part(view, actions);
}

/**
 * Has the server play the place's moves from the start, and draws what it saw.
 * @param {Place} place
 * @param {Partial<View>} [change]
 * @param {"pushState" | "replaceState"} [entry] whether Back should return to the place before
 */
async function show(place, change, entry = "replaceState") {
  const query = new URLSearchParams([...place.settings, ["moves", place.moves]]);
  /** @type {Answer | undefined} */
  const answer = place.hasBadChallenge ? { trouble: badChallenge() } : await ask("position", query);
  if (!answer) return;
  const { position, sources, trouble, version } = answer;
  const isEdited = version !== view.version;
  if (position) place.moves = place.moves.normalize("NFKC").replace(/\D/g, ""); // a typed address may have separators
  const isSamePlace = place === view.place;
  const isOneMoveOn = place.settings === view.place.settings && place.moves.length === playedMoves(view).length + 1;
  const selection = isSamePlace ? {} : { chosen: position?.moves.at(-1)?.thread ?? 1, frame: undefined };
  const isMapMissed = view.isMapMissed && isSamePlace && !isEdited;
  if (!place.hasBadChallenge) writeAddress(place, entry);
  draw({ place, position, sources, trouble, version, isMapMissed, ...selection, ...change });
  if (position && isOneMoveOn && !isSamePlace) animateLastMove(position);
  if (isEdited && isSamePlace && isMapOpen()) startMap();
}

function badChallenge() {
  return { title: say("address.title"), detail: say("address.challenge", { last: CHALLENGES.length }) };
}

/** @param {number} thread */
async function move(thread) {
  const state = view.position?.threads[thread - 1]?.state;
  if (!state) return;
  if (view.position?.verdict === "playing" && (state === "write" || state === "read")) {
    const moves = playedMoves(view) + thread;
    const all = view.place.moves + view.undone;
    const wasSolved = isSolved(view);
    const wasDecided = isDecided();
    await show({ ...view.place, moves }, { undone: all.startsWith(moves) ? all.slice(moves.length) : "" });
    if (!wasSolved) tickIfSolved();
    if (!wasDecided && isDecided()) find("#brief").scrollIntoView({ block: "nearest" }); // a zoomed page scrolls
  } else {
    draw({ chosen: thread, frame: undefined });
    shake(thread);
  }
}

const isDecided = () => isSolved(view) || whatWasMissed(view) !== undefined;

/** Called only after the reader's own move or search, so that a link ticks nothing. */
function tickIfSolved() {
  if (!view.place.challenge || !isSolved(view)) return;
  tick(view.place.challenge);
  drawBrief(view, actions);
}

/** @param {number} count */
async function seek(count) {
  const all = view.place.moves + view.undone;
  if (count < 0 || count > all.length) return;
  await show({ ...view.place, moves: all.slice(0, count) }, { undone: all.slice(count) });
}

/** @param {Place} place the start of a game. If that game is already open, its moves stay. */
async function open(place) {
  const current = view.position ? { ...view.place, settings: freePlay(view.position.setup).settings } : view.place;
  if (addressOf(place) === addressOf({ ...current, moves: "" })) return;
  await show(place, { undone: "", showsHint: false }, "pushState");
}

/** @param {Partial<Setup>} change */
async function choose(change) {
  const setup = { ...setupOf(view), ...change };
  if (!isOffered(setup, change)) return;
  await open(freePlay(isLock(setup) && setup.task === "incr" ? { ...setup, task: "get" } : setup));
}

/** @param {Place} place */
function openAddress(place) {
  return show(place, { undone: "", showsHint: false });
}

/** It runs beside the queue, so that the page stays usable. */
function startMap() {
  searchMap().catch(reportError);
}

/** One map is about one version of the code, so an edit starts it again. */
function restartMap() {
  inTurn(() => show(view.place).then(startMap));
}

async function searchMap() {
  const { place, version } = view;
  const cells = await playMap(view, replay, restartMap);
  if (!place.challenge || place.challenge.needs) return;
  const isClean = cells?.every((cell) => cell.fate === "right" || (cell.fate === "impossible" && !cell.pause));
  inTurn(async () => {
    if (view.place.settings !== place.settings || view.version !== version) return;
    // A map that is left early takes nothing from an earlier one.
    const cleanVersion = (isClean ?? isSolved(view)) ? version : undefined;
    await show({ ...view.place, cleanVersion }, { isMapMissed: !isClean });
    if (!isClean || !isSolved(view)) return;
    tickIfSolved();
    stampMapAsSolved();
  });
}

/** @param {Cell} cell */
function replay({ clicks }) {
  navigate(() => show({ ...view.place, moves: "" }, { undone: clicks }, "pushState"));
  replayTimer = window.setInterval(() => {
    if (queued === 0) inTurn(() => (view.undone ? seek(view.place.moves.length + 1) : clearInterval(replayTimer)));
  }, REPLAY_MILLIS);
}

/** Notices that the server has stopped or come back, and that the reader has begun a lock or a pool. */
async function heartbeat() {
  const wasStopped = !find("#stopped").hidden;
  const shares = (await ask("shares"))?.shares;
  if (shares && `${shares}` !== `${view.shares}`) actions.change({ shares });
  if (shares && wasStopped) inTurn(() => show(view.place));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isForSomethingElse = isMapOpen() || event.target instanceof HTMLInputElement;
  if (event.ctrlKey || event.metaKey || event.altKey || isForSomethingElse) return;
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    arrowleft: () => actions.step(-1),
    arrowright: () => actions.step(1),
    r: () => actions.seek(0),
    b: actions.toggleBytes,
    m: actions.openMap,
    n: actions.next,
  };
  const action = /^[1-4]$/.test(event.key) ? () => actions.move(Number(event.key)) : keys[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

addEventListener("keydown", onKey);
addEventListener("hashchange", () => {
  const place = readAddress(); // now, because earlier work may still write the address
  closeMap(); // it is about the set-up that is being left
  navigate(() => openAddress(place));
});
addEventListener("focus", () => inTurn(() => show(view.place))); // the reader may have edited their code
addEventListener("resize", () => draw());
find("#stopped").onsubmit = continueOnTypedPort;
setInterval(heartbeat, HEARTBEAT_MILLIS);
drawShell();
view.place = readAddress();
inTurn(async () => {
  view.shares = (await ask("shares"))?.shares ?? [];
  await openAddress({ ...view.place });
});
