import { button, fill, find, h, update } from "./dom.js";
import { nameOf, playedMoves } from "./words.js";

const MARKS = { write: "W", read: "R", wait: "wait ", hang: "hang ", end: "end " };

/**
 * Draws the moves so far, the command that replays them in a terminal, and the controls.
 * @param {View} view
 * @param {Actions} actions
 */
export function drawHistory(view, actions) {
  const { position, place, undone, showsBytes } = view;
  const count = playedMoves(view).length;
  const moves = (position?.moves ?? []).map(({ thread, kind }, i) => {
    const label = position && `Go back to move ${i + 1}: ${nameOf(position, thread)}, ${kind}`;
    const options = { id: `move${i}`, onClick: () => actions.seek(i + 1), label };
    return button(`move.t${thread}.${kind}`, options, MARKS[kind] + thread);
  });
  /** @type {(id: string, caption: string, key: string, onClick: () => void, more?: object) => HTMLElement} */
  const control = (id, caption, key, onClick, more) =>
    button("plain", { id, onClick, ...more }, caption, h("kbd", key));
  /** @type {(id: string, caption: string, text: () => string) => HTMLElement} */
  const copyButton = (id, caption, text) =>
    button("plain", { id, onClick: () => actions.inTurn(() => void copy(text(), find(`#${id}`))) }, caption);
  const command = position?.command;
  // While a challenge is being played, the reason would only distract.
  const reason = place.challenge && position?.verdict === "playing" ? undefined : position?.noCommand;
  update(
    find("#history"),
    h("div.moves", h("h3", "Moves"), ...moves, count === 0 && h("i", "none yet")),
    h(
      "div.export",
      command ? h("code", command) : h("small", reason),
      command ? copyButton("copy-command", "Copy", () => command) : undefined,
    ),
    h(
      "div.controls",
      h(
        "div",
        control("undo", "Undo", "←", () => actions.step(-1), { isOff: count === 0 }),
        control("redo", "Redo", "→", () => actions.step(1), { isOff: undone === "" }),
        control("restart", "Restart", "R", () => actions.seek(0), { isOff: count === 0 }),
      ),
      h(
        "div",
        copyButton("copy-link", "Copy link", () => location.href),
        control("bytes", "Raw bytes", "B", actions.toggleBytes, { isOn: showsBytes }),
        button(
          place.challenge?.isMet ? "plain" : "loud",
          { id: "every", onClick: actions.openMap, isOff: !position },
          "Play every schedule",
          h("kbd", "M"),
        ),
      ),
    ),
  );
}

/**
 * Copies text, and says so on the button.
 * @type {(text: string, button: HTMLElement) => Promise<void>}
 */
function copy(text, button) {
  return navigator.clipboard.writeText(text).then(
    () => fill(button, "Copied ✓"),
    () => fill(button, "The browser refused to copy"),
  );
}
