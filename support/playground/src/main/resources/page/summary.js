import { whatWasMissed } from "./challenges.js";
import { find, h, update } from "./dom.js";
import { list, paragraph, say } from "./language.js";
import { isPool, nameOf } from "./setup.js";

/**
 * Says in words what the last move did. Every sentence states something that the server saw.
 * @param {View} view
 */
export function drawSummary(view) {
  const { position, place } = view;
  const summary = find("#summary");
  const missed = whatWasMissed(view);
  summary.className = missed ? "missed" : (position?.verdict ?? "");
  if (!position) {
    update(summary);
    return;
  }
  const story = paragraph(lastMove(position), released(position));
  const fault = position.verdict !== "right" && ending(position);
  const result = missed ? paragraph(fault, say("ending.missed"), say(missed)) : ending(position);
  const [played, count] = [position.moves.length, place.moves.length];
  const stop = played < count && say("story.unplayable", { number: played + 1, count });
  const advice = position.threads.find((thread) => thread.advice)?.advice;
  update(summary, h("span", story, " ", h("b", result), " ", stop, advice && h("span.advice", advice)));
}

/** @param {Position} position */
function lastMove(position) {
  const move = position.moves.at(-1);
  if (!move) return say("story.start");
  const { name, error, pause } = position.threads[move.thread - 1];
  const threw = error && say("story.throws", { name });
  if (move.message) {
    const { text, meantFor } = move.message;
    const { number, replies } = position.connections[move.connection - 1];
    if (move.kind === "write") {
      const isAnswered = replies.some((reply) => reply.meantFor === move.thread);
      const writes = say("story.writes", { name, request: text, number });
      return paragraph(writes, isAnswered && say("story.replyWaits"), threw);
    }
    const reads = say(replies.length > 0 ? "story.readsOldest" : "story.reads", { name, number, reply: text });
    const whose = meantFor !== move.thread && say("story.answers", { name: nameOf(position, meantFor) });
    return paragraph(reads, whose, threw);
  }
  if (move.kind === "wait") {
    return paragraph(pause ?? say("story.waits", { name }), inUse(position), say("story.moveAnother"));
  }
  return move.kind === "end" ? threw || say("story.returns", { name }) : "";
}

/** @param {Position} position */
function inUse({ threads, setup }) {
  const users = threads.filter((thread) => thread.connection > 0);
  if (users.length === 0) return "";
  if (!isPool(setup)) return say("story.usedBy", { names: list(users.map((thread) => thread.name)) });
  return say("story.inUse", { count: new Set(users.map((thread) => thread.connection)).size, size: setup.size });
}

/** @param {Position} position */
function released(position) {
  const names = (position.moves.at(-1)?.released ?? []).map((thread) => nameOf(position, thread));
  return names.length > 0 && say("story.released", { names: list(names) });
}

/** @param {Position} position */
function ending({ verdict, threads, setup, redis }) {
  if (verdict === "playing") return "";
  if (verdict === "hung") {
    const stuck = threads.filter((thread) => thread.state === "hangs").map((thread) => thread.name);
    return say("ending.hangs", { names: list(stuck) });
  }
  const count = threads.length;
  const wrong = threads.filter((thread) => thread.isWrong).length;
  if (wrong > 0) return say("ending.wrong", { wrong, count });
  if (setup.task === "get") return say("ending.right");
  return say(verdict === "right" ? "ending.counted" : "ending.lost", { count, counter: redis.counter });
}
