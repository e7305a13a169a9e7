import { button, copyButton, fill, find, h } from "./dom.js";
import { nameOf } from "./words.js";

const MARKS = { write: "W", read: "R", wait: "wait ", hang: "hang ", end: "end " };

/**
 * Draws the moves so far, the ways to take them elsewhere, and the controls.
 * @param {View} view
 * @param {Actions} actions
 */
export function drawHistory({ position, place, undone, showsBytes }, actions) {
  const count = place.moves.length;
  const moves = (position?.moves ?? []).map(({ thread, kind }, i) => {
    const label = position && `Go back to move ${i + 1}: ${nameOf(position, thread)}, ${kind}`;
    const options = { id: `move${i}`, onClick: () => actions.seek(i + 1), label };
    return button(`move.t${thread}.${kind}`, options, MARKS[kind] + thread);
  });
  /** @type {(id: string, caption: string, key: string, onClick: () => void, more?: object) => HTMLElement} */
  const control = (id, caption, key, onClick, more) =>
    button("plain", { id, onClick, ...more }, caption, h("kbd", key));
  const command = position?.command;
  fill(
    find("#history"),
    h("div.moves", h("h3", "Moves"), ...moves, count === 0 && h("i", "none yet")),
    h(
      "div.export",
      command ? h("code", command) : undefined,
      command ? copyButton("copy-command", "Copy", command) : undefined,
    ),
    h(
      "div.controls",
      control("undo", "Undo", "←", () => actions.seek(count - 1), { isOff: count === 0 }),
      control("redo", "Redo", "→", () => actions.seek(count + 1), { isOff: undone === "" }),
      control("restart", "Restart", "R", () => actions.seek(0), { isOff: count === 0 }),
    ),
    h(
      "div.controls.tools",
      copyButton("copy-link", "Copy link", location.href),
      control("bytes", "Raw bytes", "B", () => actions.change({ showsBytes: !showsBytes }), { isOn: showsBytes }),
      button(
        place.challenge?.isMet ? "plain" : "loud",
        { id: "every", onClick: actions.openMap, isOff: !position },
        "Play every schedule",
        h("kbd", "M"),
      ),
    ),
  );
}
