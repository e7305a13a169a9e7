import { fill, find, h } from "./dom.js";
import { awaited, isPool, list, nameOf, wasLetThrough } from "./words.js";

/**
 * Says in words what the last move did.
 * @param {View} view
 */
export function drawStory({ position }) {
  const story = find("#story");
  story.className = position?.verdict ?? "";
  if (!position) {
    fill(story, "Undo, restart, or choose something else above. Edited code is run again when you return to this tab.");
    return;
  }
  fill(story, h("span", lastMove(position), handOver(position), " ", h("b", ending(position))));
}

/** @param {Position} position */
function lastMove(position) {
  const move = position.moves.at(-1);
  if (!move) return "Who moves first? Click a thread, or press its number.";
  const { name, error } = position.players[move.thread - 1];
  const threw = error ? ` ${name}’s call throws.` : "";
  if (move.message && move.kind === "write") {
    return `${name} writes ${move.message.text}. Redis answers, and the reply waits in connection ${move.connection}.${threw}`;
  }
  if (move.message) {
    const { text, meantFor } = move.message;
    const whose = meantFor === move.thread ? "" : `, which was meant for ${nameOf(position, meantFor)}`;
    const which = position.connections[move.connection - 1].replies.length > 0 ? "oldest reply" : "reply";
    return `${name} reads the ${which} in connection ${move.connection}: “${text}”${whose}.${threw}`;
  }
  if (move.kind === "wait") {
    const inside = list(position.players.filter((player) => player.connection > 0).map((player) => player.name));
    const why = isPool(position.setup) ? "no connection is free" : `${inside} has the lock`;
    return `${name} cannot write, because ${why}. Move another thread.`;
  }
  return move.kind === "end" ? threw || `${name}’s call returns without a word to Redis.` : "";
}

/** @param {Position} position */
function handOver({ players, moves, setup }) {
  const woken = players.filter(wasLetThrough);
  const names = list(woken.map((player) => player.name));
  return names && moves.at(-1)?.kind === "read" ? ` ${names} has ${awaited(setup)} now.` : "";
}

/** @param {Position} position */
function ending({ verdict, players, setup, redis }) {
  if (verdict === "playing") return "";
  if (verdict === "hung") {
    const stuck = list(players.filter((player) => player.state === "hangs").map((player) => player.name));
    return `✗ The code hangs: ${stuck} stopped, and no move of another thread can help.`;
  }
  const wrong = players.filter((player) => player.isWrong).length;
  if (wrong > 0) return `✗ ${wrong} of ${players.length} threads went wrong.`;
  if (setup.task === "get") return "✓ Every thread has its own value.";
  const sum = `${players.length} threads added 1, and the counter is ${redis.counter}.`;
  return verdict === "right" ? `✓ ${sum}` : `✗ Lost update: ${sum}`;
}
