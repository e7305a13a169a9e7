import { button, fill, find, h } from "./dom.js";
import { wasLetThrough } from "./words.js";

const KEYWORDS =
  "boolean byte catch class else final finally for if implements import instanceof int long new null package " +
  "private public record return static switch synchronized this throw throws try void volatile while";
const TOKENS = new RegExp(`(//.*|^\\s*/?\\*.*|"(?:\\\\.|[^"\\\\])*"|\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b)`);

/**
 * Shows the chosen thread's stack, and the file of one frame with a marker for every thread that stands in it.
 * @param {View} view
 * @param {Actions} actions
 */
export function drawSource({ position, sources, chosen, frame }, actions) {
  const panel = find("#source");
  if (!position || !sources) {
    fill(panel);
    return;
  }
  /** @param {Player} player */
  const stackOf = (player) => player.stack.filter((each) => each.file in sources);
  const visible = position.players.filter((player) => stackOf(player).length > 0);
  const player = visible.find((each) => each.number === chosen) ?? visible.find(wasLetThrough) ?? visible[0];
  const tabs = position.players.map((each) => {
    const onClick = () => actions.change({ chosen: each.number, frame: undefined });
    const options = { id: `tab${each.number}`, onClick, isOn: each === player, isOff: !visible.includes(each) };
    return button(`tab.t${each.number}`, options, each.name);
  });
  const stack = player ? stackOf(player) : [];
  const shown = stack[frame ?? -1] ?? mostTelling(stack, player);
  const { path, text } = sources[shown?.file ?? "Tasks.java"];

  // One button for each run of frames in a file. The markers in the file show the rest of the run.
  const frames = stack.flatMap(({ type, file }, i) => {
    if (file === stack[i - 1]?.file) return [];
    const options = { id: `frame${i}`, onClick: () => actions.change({ frame: i }), isOn: file === shown?.file };
    return [button("frame", options, type)];
  });
  const code = text.split(/\r?\n/);
  const current = shown ? indexOf(shown, code) : -1;
  const [first, last] = methodAround(current, code);
  const lines = code.map((line, i) => {
    const here = visible.filter(({ stack }) => stack.some((at) => at.file === shown?.file && indexOf(at, code) === i));
    const gutter = h("span.gutter", ...(here.length > 0 ? here.map(marker) : [`${i + 1}`]));
    if (player && i === current) return h("div.line.current", gutter, colour(line), h("span.note", note(player)));
    return h(`div.line.${i < first || i > last ? "aside" : ""}`, gutter, colour(line));
  });
  const listing = h(`div.listing.t${player?.number ?? 0}`, ...lines);
  listing.tabIndex = 0;
  fill(
    panel,
    h("div.tabs", h("h3", "Stack of"), ...tabs),
    h("div.frames", ...frames, !player && h("i", "Every thread has finished. This is what they ran.")),
    listing,
    h("div.path", path.replace(/src\/main\/java\/.*\//, "…/")),
  );
  if (lines[current]) listing.scrollTop = lines[current].offsetTop - listing.clientHeight * 0.4;
}

/**
 * For a thread that is blocked at `synchronized`, the JVM's interpreter reports the first line inside.
 * @type {(frame: Frame, code: string[]) => number}
 */
function indexOf({ line, isAtMonitor }, code) {
  const door = isAtMonitor ? code.slice(0, line).findLastIndex((text) => /^[^/*]*\bsynchronized\b/.test(text)) : -1;
  return door >= 0 ? door : line - 1;
}

/**
 * The first and last line of the method, going by the usual four spaces. Otherwise the whole file.
 * @type {(index: number, code: string[]) => number[]}
 */
function methodAround(index, code) {
  const first = code.slice(0, index + 1).findLastIndex((text) => /^ {4}[^ }]/.test(text));
  const last = code.findIndex((text, i) => i >= index && text.startsWith("    }"));
  return first < 0 || last < 0 ? [0, code.length] : [first, last];
}

/**
 * Between a write and a read, the frame that holds both says more than the innermost.
 * @type {(stack: Frame[], player?: Player) => Frame | undefined}
 */
function mostTelling(stack, player) {
  const both = stack.findLast((frame) => frame.method === "sendCommand");
  return player?.connection && both ? both : stack.at(-1);
}

/** @param {Player} player */
const marker = ({ number, name }) => h(`span.marker.t${number}`, name[0]);

/** @param {Player} player */
function note({ name, state, error }) {
  return {
    write: `${name} is here, about to write`,
    read: `${name} has written, not yet read`,
    waits: `${name} is blocked here`,
    hangs: `${name} hangs here`,
    done: `${name} threw ${error}`,
  }[state];
}

/**
 * Indents by half, and by a margin, so that a long line wraps under its own beginning.
 * @param {string} line
 */
function colour(line) {
  const code = line.trimStart();
  const parts = code.split(TOKENS).map((part, i) => {
    if (i % 2 === 0) return part;
    return h(`span.${part.startsWith('"') ? "string" : /^\w/.test(part) ? "keyword" : "comment"}`, part);
  });
  const element = h("code", ...parts);
  element.style.marginLeft = `${(line.length - code.length) / 2}ch`;
  return element;
}
