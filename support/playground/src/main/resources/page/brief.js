import { freePlay, startOf } from "./address.js";
import { CHALLENGES } from "./challenges.js";
import { button, fill, find, h } from "./dom.js";
import { isLock, isPool, SHARES, TASKS } from "./words.js";

const USUAL = { share: "client", size: 2, threads: 3, task: "get" };

/** @param {View} view */
export function isSolved({ place: { challenge }, position, isMapClean }) {
  return challenge !== undefined && position !== undefined && (challenge.isMet?.(position) ?? isMapClean);
}

/**
 * After the last challenge comes free play.
 * @param {Challenge} challenge
 */
export function placeAfter(challenge) {
  const next = CHALLENGES[CHALLENGES.indexOf(challenge) + 1];
  return next ? startOf(next) : freePlay(USUAL);
}

/**
 * Draws the row of challenges, and under it the goal or the choices of free play.
 * @param {View} view
 * @param {Actions} actions
 */
export function drawBrief(view, actions) {
  const { challenge } = view.place;
  if (challenge && isSolved(view)) localStorage.setItem(challenge.title, "solved");
  const onClick = () => actions.open(freePlay(view.position?.setup ?? USUAL));
  fill(
    find("#levels"),
    h("span", "Challenges"),
    ...CHALLENGES.map((each) => level(each, each === challenge, actions)),
    button("level.free", { id: "free", onClick, isOn: !challenge }, "Free play"),
  );
  fill(find("#brief"), challenge ? goal(challenge, view, actions) : choices(view, actions));
}

/** @type {(challenge: Challenge, isOn: boolean, actions: Actions) => HTMLElement} */
function level(challenge, isOn, actions) {
  const number = CHALLENGES.indexOf(challenge) + 1;
  const solved = localStorage.getItem(challenge.title) ?? "";
  const label = `${number}. ${challenge.title}${solved && " (solved)"}`;
  const onClick = () => actions.open(startOf(challenge));
  return button(`level.${solved}`, { id: `level${number}`, onClick, isOn, label }, `${number}`);
}

/** @type {(challenge: Challenge, view: View, actions: Actions) => HTMLElement} */
function goal(challenge, view, actions) {
  const number = CHALLENGES.indexOf(challenge) + 1;
  const title = h("h2", `${number}. ${challenge.title}`);
  if (isSolved(view)) {
    const [file, heading] = challenge.lesson;
    const onClick = () => actions.open(placeAfter(challenge));
    title.append(h("span.stamp", "✓ Solved"), h("small", `Read on: “${heading}” in `, h("code", file)));
    return h(
      `div.goal.solved.${document.querySelector(".goal.solved") ? "" : "fresh"}`,
      h("div", title, h("p", challenge.moral)),
      button("loud", { id: "next", onClick }, number < CHALLENGES.length ? "Next" : "Free play", h("kbd", "N")),
    );
  }
  const isMissed = challenge.isMet !== undefined && (view.position?.verdict ?? "playing") !== "playing";
  if (isMissed) title.append(h("span.stamp", "Not this time"));
  if (isMissed || view.showsHint) title.append(h("small.hint", `Hint: ${challenge.hint}`));
  return h(
    `div.goal.${isMissed ? "missed" : ""}`,
    h("div", title, h("p", challenge.goal)),
    isMissed
      ? button("loud", { id: "again", onClick: () => actions.seek(0) }, "Try again", h("kbd", "R"))
      : button("plain", { id: "hint", onClick: () => actions.change({ showsHint: true }) }, "Hint"),
  );
}

/** @type {(view: View, actions: Actions) => HTMLElement} */
function choices(view, actions) {
  const setup = view.position?.setup ?? typedSetup(view);
  /** @type {(caption: string, name: keyof Setup, values: (string | number)[], names?: Record<string, string>) => HTMLElement} */
  const group = (caption, name, values, names) =>
    h(
      "fieldset",
      h("legend", caption),
      ...values.map((value) => {
        const next = { ...setup, [name]: value };
        const lacksIncr = isLock(next) && next.task === "incr";
        const onClick = () => actions.open(freePlay(lacksIncr ? { ...next, task: "get" } : next));
        const isOff = (name === "size" && !isPool(setup)) || (name === "task" && lacksIncr);
        const options = { id: `${name}-${value}`, onClick, isOn: setup[name] === value && !isOff, isOff };
        return button("choice", options, names?.[value] ?? `${value}`);
      }),
    );
  return h(
    "div.choices",
    group("The threads share", "share", view.shares, SHARES),
    group("Pool size", "size", [1, 2, 3, 4]),
    group("Threads", "threads", [2, 3, 4]),
    group("Each thread runs", "task", Object.keys(TASKS), TASKS),
  );
}

/**
 * Where the server has sent no position, keeps what is sound in the address, so that one click leads out.
 * @param {View} view
 */
function typedSetup({ place: { settings }, shares }) {
  /** @type {<T>(name: string, values: T[], usual: T) => T} */
  const pick = (name, values, usual) => values.find((value) => `${value}` === settings.get(name)) ?? usual;
  return {
    share: pick("share", shares, USUAL.share),
    size: pick("size", [1, 2, 3, 4], USUAL.size),
    threads: pick("threads", [2, 3, 4], USUAL.threads),
    task: pick("task", Object.keys(TASKS), USUAL.task),
  };
}
