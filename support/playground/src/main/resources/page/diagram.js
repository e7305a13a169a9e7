import { button, find, h, svg, troubleBox, update } from "./dom.js";
import { list, say } from "./language.js";
import { drawWires } from "./motion.js";
import { isLock, isPool, nameOf, shareName } from "./setup.js";

/**
 * Draws the threads on the left, Redis on the right, and what they share in between.
 * @param {View} view
 * @param {Actions} actions
 */
export function drawDiagram({ position, trouble, showsBytes, place }, actions) {
  const diagram = find("#diagram");
  if (!position) {
    if (trouble) update(diagram, troubleBox(trouble));
    return;
  }
  diagram.className = `${position.setup.task} of${position.threads.length} ${showsBytes ? "bytes" : ""}`;
  const isUntouched = place.challenge?.needs !== undefined && position.moves.length === 0;
  const threads = position.threads.map((thread) => card(thread, position, showsBytes, actions));
  update(
    diagram,
    svg("svg", { class: "wires" }),
    h(`div.threads.${isUntouched ? "untouched" : ""}`, ...threads),
    h("div.shared", guard(position), h("div.connections", ...connections(position, showsBytes))),
    h("div.redis", h("h3", "Redis"), h("div.keys", ...keys(position))),
  );
  drawWires(position);
}

/** @param {Position} position */
function keys({ redis, setup, verdict }) {
  return Object.entries(redis).map(([key, value], i) => {
    if (setup.task === "get") return h(`div.key.t${i + 1}`, h("span", key), h("b", value));
    const isShort = verdict === "wrong" && value !== `${setup.threads}`;
    const remark = isShort
      ? say("counter.short", { expected: setup.threads })
      : verdict === "right" && say("counter.right");
    return h(`div.key.${isShort ? "short" : verdict}`, h("span", key), h("b", value), remark && h("strong", remark));
  });
}

/** @type {(thread: Thread, position: Position, showsBytes: boolean, actions: Actions) => HTMLElement} */
function card(thread, position, showsBytes, actions) {
  const { number, state, isWrong, error, pause } = thread;
  /** @type {Record<Thread["state"], Word>} */
  const statuses = {
    write: "thread.write",
    read: "thread.read",
    waits: "thread.waits",
    hangs: "thread.hangs",
    done: error
      ? "thread.threw"
      : isWrong
        ? "thread.wrong"
        : position.setup.task === "get"
          ? "thread.right"
          : "thread.done",
  };
  const own = position.moves.filter((move) => move.thread === number);
  const [writes, reads] = ["write", "read"].map((kind) => own.filter((move) => move.kind === kind));
  const calls = thread.calls.map(({ command, got }, i) => {
    const request = showsBytes && i === writes.length - 1 ? writes[i].message?.bytes : undefined;
    const reply = reads[i]?.message;
    return h(
      "span.call",
      request ? h("code.raw", ...breakable(request)) : h("code", command),
      got === undefined ? !error && h("span.slot", "?") : result(got, reply?.meantFor ?? number, thread, position),
    );
  });
  return button(
    `thread.t${number}.${state}.${isWrong ? "wrong" : ""}`,
    { id: `thread${number}`, onClick: () => actions.move(number) },
    h("span.head", h("kbd", `${number}`), h("b.name", thread.name), h("span.status", say(statuses[state]))),
    ...calls,
    pause && h("span.remark", pause),
    error && h("span.remark.error", error),
  );
}

/** @type {(got: string, meantFor: number, thread: Thread, position: Position) => HTMLElement} */
function result(got, meantFor, thread, position) {
  const owner = meantFor !== thread.number && h("small", say("thread.whose", { name: nameOf(position, meantFor) }));
  return h(`span.got.t${meantFor}`, owner, h("b", got));
}

/** @param {string} bytes which may then wrap where a line of RESP ends */
const breakable = (bytes) => bytes.split(/(?<=\\n)/).flatMap((line) => [line, h("wbr")]);

/** @type {(position: Position, thread: number) => HTMLElement} */
const badge = (position, thread) => h(`span.badge.t${thread}`, nameOf(position, thread));

/** @type {(position: Position, connection: number) => Thread[]} */
const usersOf = ({ threads }, connection) => threads.filter((thread) => thread.connection === connection);

/** @param {Position} position */
function unopened({ setup, connections }) {
  return isPool(setup) ? Math.max(0, setup.size - connections.filter((connection) => connection.isOpen).length) : 0;
}

/**
 * The lock or the pool, with the threads that use it and those that wait. The page cannot see what is inside it.
 * @param {Position} position
 */
function guard(position) {
  const { setup, threads, waiting, verdict } = position;
  const title = h("h3", shareName(setup));
  if (!isLock(setup) && !isPool(setup)) return h("div.guard.none", title, h("i", say("guard.none")));

  /** @type {(caption: Word, members: number[]) => HTMLElement | false} */
  const row = (caption, members) => {
    if (members.length === 0 && verdict === "hung") return false; // a thread that hangs may belong in either row
    const badges = members.map((thread) => badge(position, thread));
    return h("div.row", h("span.caption", say(caption)), ...badges, badges.length === 0 && h("i", say("guard.nobody")));
  };
  const users = threads.filter((thread) => thread.connection > 0).map((thread) => thread.number);
  const isLocked = isLock(setup) && waiting.length > 0;
  return h("div.guard", title, row("guard.usedBy", users), row("guard.waiting", waiting), isLocked && padlock());
}

function padlock() {
  const shackle = svg("path", { d: "M8 18v-6a7 7 0 0 1 14 0v6" });
  const body = svg("rect", { x: "3", y: "17", width: "24", height: "17", rx: "3" });
  return svg("svg", { class: "padlock", viewBox: "0 0 37 36" }, shackle, body);
}

/** @type {(position: Position, showsBytes: boolean) => HTMLElement[]} */
function connections(position, showsBytes) {
  const real = position.connections.map(({ number, isOpen, replies }) => {
    const names = usersOf(position, number).map((thread) => thread.name);
    const users = say(names.length > 2 ? "connection.usedByMany" : "connection.usedBy", {
      count: names.length,
      names: list(names),
    });
    const use = names.length > 0 ? users : say(isOpen ? "connection.open" : "connection.closed");
    const chips = replies.map(({ meantFor, text, bytes }) =>
      h(`span.reply.t${meantFor}`, h("b", ...(showsBytes ? breakable(bytes) : [text]))),
    );
    const box = h("div.replies", ...chips, chips.length === 0 && h("i", say("connection.empty")));
    box.id = `replies${number}`;
    return h(
      `div.connection.${isOpen ? "" : "absent"}`,
      h("h3", say("connection", { number }), " ", h("small", use)),
      box,
    );
  });
  const absent = () =>
    h("div.connection.absent", h("h3", "\u00a0"), h("div.replies", h("i", say("connection.unopened"))));
  return [...real, ...Array.from({ length: unopened(position) }, absent)];
}
