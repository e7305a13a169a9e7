import { find, h, update } from "./dom.js";
import { isPool, list, nameOf, namesOf } from "./words.js";

/**
 * Says in words what the last move did. Every sentence states something that the server saw.
 * @param {View} view
 */
export function drawSummary({ position, place }) {
  const summary = find("#summary");
  summary.className = position?.verdict ?? "";
  if (!position) {
    update(summary, "Undo, restart, or choose something else above. Edited code runs when you return to this tab.");
    return;
  }
  const [played, asked] = [position.moves.length, place.moves.length];
  const stop = played < asked ? ` Move ${played + 1} of ${asked} cannot be played on this code.` : "";
  const advice = position.threads.find((thread) => thread.advice)?.advice;
  const sentences = [lastMove(position), released(position), " ", h("b", ending(position)), stop];
  update(summary, h("span", ...sentences, advice && h("span.advice", advice)));
}

/** @param {Position} position */
function lastMove(position) {
  const move = position.moves.at(-1);
  if (!move) return "Who moves first? Click a thread, or press its number.";
  const { name, error, pause } = position.threads[move.thread - 1];
  const threw = error ? ` ${name}’s call throws an exception.` : "";
  if (move.message) {
    const { text, meantFor } = move.message;
    const { number, replies } = position.connections[move.connection - 1];
    if (move.kind === "write") {
      const isAnswered = replies.some((reply) => reply.meantFor === move.thread);
      return `${name} writes ${text} to connection ${number}.${isAnswered ? " The reply waits there." : ""}${threw}`;
    }
    const whose = meantFor === move.thread ? "" : ` It answers ${nameOf(position, meantFor)}’s request.`;
    const which = replies.length > 0 ? "oldest reply" : "reply";
    return `${name} reads the ${which} in connection ${number}: “${text}”.${whose}${threw}`;
  }
  if (move.kind === "wait") {
    return `${pause ?? `${name} has to wait.`} ${inUse(position)}Move another thread.`;
  }
  return move.kind === "end" ? threw || `${name}’s call returns, and has sent nothing to Redis.` : "";
}

/** @param {Position} position */
function inUse({ threads, setup }) {
  const users = threads.filter((thread) => thread.connection > 0);
  if (users.length === 0) return "";
  if (!isPool(setup)) return `The connection is in use by ${list(users.map((thread) => thread.name))}. `;
  return `Connections in use: ${new Set(users.map((thread) => thread.connection)).size} of ${setup.size}. `;
}

/** @param {Position} position */
function released(position) {
  const threads = position.moves.at(-1)?.released ?? [];
  return threads.length > 0 ? ` ${namesOf(position, threads)} can continue now.` : "";
}

/** @param {Position} position */
function ending({ verdict, threads, setup, redis }) {
  if (verdict === "playing") return "";
  if (verdict === "hung") {
    const stuck = list(threads.filter((thread) => thread.state === "hangs").map((thread) => thread.name));
    return `✗ The code hangs: ${stuck} did not continue.`;
  }
  const wrong = threads.filter((thread) => thread.isWrong).length;
  if (wrong > 0) return `✗ ${wrong} of ${threads.length} threads went wrong.`;
  if (setup.task === "get") return "✓ Every thread has its own value.";
  const sum = `${threads.length} threads added 1, and the counter is ${redis.counter}.`;
  return verdict === "right" ? `✓ ${sum}` : `✗ Lost update: ${sum}`;
}
