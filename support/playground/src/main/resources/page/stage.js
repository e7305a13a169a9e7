import { button, fill, find, h, svg, troubleBox } from "./dom.js";
import { drawWires } from "./motion.js";
import { awaited, isLock, isPool, list, nameOf, shareName } from "./words.js";

/**
 * Draws the threads on the left, Redis on the right, and what they share in between.
 * @param {View} view
 * @param {Actions} actions
 */
export function drawStage({ position, trouble, showsBytes, place }, actions) {
  const stage = find("#stage");
  if (!position) {
    if (trouble) fill(stage, troubleBox(trouble));
    return;
  }
  stage.className = `${position.setup.task} cast${position.players.length} ${showsBytes ? "bytes" : ""}`;
  const invites = place.challenge?.isMet !== undefined && position.moves.length === 0;
  const threads = position.players.map((player) => thread(player, position, showsBytes, actions));
  fill(
    stage,
    h(`div.threads.${invites ? "inviting" : ""}`, ...threads),
    h("div.shared", guard(position), h("div.pipes", ...pipes(position, showsBytes))),
    h("div.redis", h("h3", "Redis"), h("div.keys", ...keys(position))),
  );
  drawWires(position);
}

/** @param {Position} position */
function keys({ redis, setup, verdict }) {
  return Object.entries(redis).map(([key, value], i) => {
    if (setup.task === "get") return h(`div.key.t${i + 1}`, h("span", key), h("b", value));
    const isShort = verdict === "wrong" && value !== `${setup.threads}`;
    const remark = isShort ? `✗ not ${setup.threads}` : verdict === "right" && "✓ right";
    return h(`div.key.${isShort ? "short" : verdict}`, h("span", key), h("b", value), remark && h("strong", remark));
  });
}

/** @type {(player: Player, position: Position, showsBytes: boolean, actions: Actions) => HTMLElement} */
function thread(player, position, showsBytes, actions) {
  const { number, state, isWrong, error } = player;
  const status = {
    write: "Write →",
    read: "← Read",
    waits: `Waits for ${awaited(position.setup)}`,
    hangs: "Hangs",
    done: error ? "✗ Threw" : isWrong ? "✗ Wrong" : position.setup.task === "get" ? "✓ Right" : "Done",
  }[state];
  const own = position.moves.filter((move) => move.thread === number);
  const [writes, reads] = ["write", "read"].map((kind) => own.filter((move) => move.kind === kind));
  const calls = player.calls.map(({ command, got }, i) => {
    const request = showsBytes && i === writes.length - 1 ? writes[i].message?.bytes : undefined;
    const reply = reads[i]?.message;
    return h(
      "span.call",
      request ? h("code.raw", ...breakable(request)) : h("code", command),
      got === undefined ? !error && h("span.slot", "?") : result(got, reply?.meantFor ?? number, player, position),
    );
  });
  return button(
    `thread.t${number}.${state}.${isWrong ? "wrong" : ""}`,
    { id: `thread${number}`, onClick: () => actions.move(number) },
    h("span.head", h("kbd", `${number}`), h("b.name", player.name), h("span.status", status)),
    ...calls,
    error && h("span.error", error),
  );
}

/** @type {(got: string, meantFor: number, player: Player, position: Position) => HTMLElement} */
function result(got, meantFor, player, position) {
  const owner = meantFor !== player.number && h("small", `${nameOf(position, meantFor)}’s`);
  return h(`span.got.t${meantFor}`, owner, h("b", got));
}

/** @param {string} bytes which may then wrap where a line of RESP ends */
const breakable = (bytes) => bytes.split(/(?<=\\n)/).flatMap((line) => [line, h("wbr")]);

/** @type {(position: Position, thread: number) => HTMLElement} */
const badge = (position, thread) => h(`span.badge.t${thread}`, nameOf(position, thread));

/** @type {(position: Position, connection: number) => Player[]} */
const usersOf = ({ players }, connection) => players.filter((player) => player.connection === connection);

/** @param {Position} position */
function unopened({ setup, connections }) {
  return isPool(setup) ? Math.max(0, setup.size - connections.filter((pipe) => pipe.isOpen).length) : 0;
}

/**
 * The lock or the pool's queue, with the threads that wait there.
 * @param {Position} position
 */
function guard(position) {
  const { setup, players, waiting } = position;
  const title = h("h3", shareName(setup));
  const line = h(
    "div.row",
    h("span.caption", "Waiting"),
    ...waiting.map((thread) => badge(position, thread)),
    waiting.length === 0 && h("i", "nobody"),
  );
  if (isPool(setup)) {
    const slots = position.queue.map((number) =>
      number > 0 ? h("span.idle", `conn ${number}`) : h("span.idle.unopened", "new"),
    );
    const queue = h("div.queue", ...slots, slots.length === 0 && h("b", "empty"));
    return h("div.guard", title, h("div.row", h("span.caption", "Queue"), queue), line);
  }
  if (isLock(setup)) {
    const holders = players.filter((player) => player.connection > 0).map(({ number }) => badge(position, number));
    const held = h("div.row", h("span.caption", "Inside"), ...holders, holders.length === 0 && h("i", "nobody"));
    return h("div.guard", title, padlock(holders.length + waiting.length > 0), held, line);
  }
  return h("div.guard.none", title, h("i", "No lock and no pool: any thread may use the connection at any time."));
}

/** @param {boolean} isShut */
function padlock(isShut) {
  const shackle = svg("path", { d: isShut ? "M8 18v-6a7 7 0 0 1 14 0v6" : "M20 18v-9a7 7 0 0 1 14 0v3" });
  const body = svg("rect", { x: "3", y: "17", width: "24", height: "17", rx: "3" });
  return svg("svg", { class: `padlock ${isShut ? "shut" : ""}`, viewBox: "0 0 37 36" }, shackle, body);
}

/** @type {(position: Position, showsBytes: boolean) => HTMLElement[]} */
function pipes(position, showsBytes) {
  const real = position.connections.map(({ number, isOpen, replies }) => {
    const names = usersOf(position, number).map((player) => player.name);
    const users = names.length > 2 ? `${names.length} threads` : list(names);
    const isLost = isPool(position.setup) && !position.queue.includes(number) && position.verdict !== "hung";
    const unused = !isOpen ? "closed" : isLost ? "idle, but not in the queue" : "idle";
    const use = users ? `${isPool(position.setup) ? "lent to" : "in use by"} ${users}` : unused;
    const chips = replies.map(({ meantFor, text, bytes }) =>
      h(
        `span.reply.t${meantFor}`,
        h("b", ...(showsBytes ? breakable(bytes) : [text])),
        h("small", `for ${nameOf(position, meantFor)}`),
      ),
    );
    const tube = h("div.tube", ...chips, chips.length === 0 && h("i", "no reply waiting"));
    tube.id = `tube${number}`;
    return h(`div.pipe.${isOpen ? "" : "absent"}`, h("h3", `Connection ${number} `, h("small", use)), tube);
  });
  const absent = () => h("div.pipe.absent", h("h3", "\u00a0"), h("div.tube", h("i", "not opened yet")));
  return [...real, ...Array.from({ length: unopened(position) }, absent)];
}
