import { setupOf, startOf } from "./address.js";
import { CHALLENGES } from "./challenges.js";
import { button, find, h, update } from "./dom.js";
import { isTicked, untick } from "./progress.js";
import { COUNTS, isOffered, SHARES, TASKS } from "./words.js";

/** @param {View} view */
export function isSolved({ place: { challenge, isMapClean }, position }) {
  return challenge !== undefined && position !== undefined && (challenge.isMet?.(position) ?? isMapClean === true);
}

/**
 * Draws the row of challenges, and under it the goal or the choices of free play.
 * @param {View} view
 * @param {Actions} actions
 */
export function drawBrief(view, actions) {
  const { challenge } = view.place;
  const clearTicks = () => {
    if (CHALLENGES.some(isTicked) && confirm("Mark every challenge as not solved?")) CHALLENGES.forEach(untick);
    drawBrief(view, actions);
  };
  const clear = { id: "clear", onClick: () => actions.inTurn(clearTicks), isOff: !CHALLENGES.some(isTicked) };
  update(
    find("#levels"),
    h("span", "Challenges"),
    ...CHALLENGES.map((each) => level(each, each === challenge, actions)),
    button("level.free", { id: "free", onClick: () => actions.choose({}), isOn: !challenge }, "Free play"),
    button("clear", clear, "Clear progress"),
  );
  update(find("#brief"), challenge ? goal(challenge, view, actions) : choices(view, actions));
}

/** @type {(challenge: Challenge, isOn: boolean, actions: Actions) => HTMLElement} */
function level(challenge, isOn, actions) {
  const number = CHALLENGES.indexOf(challenge) + 1;
  const solved = isTicked(challenge) ? "solved" : "";
  const label = `${number}. ${challenge.title}${solved && " (solved)"}`;
  const onClick = () => actions.open(startOf(challenge));
  return button(`level.${solved}`, { id: `level${number}`, onClick, isOn, label }, `${number}`);
}

/** @type {(challenge: Challenge, view: View, actions: Actions) => HTMLElement} */
function goal(challenge, view, actions) {
  const number = CHALLENGES.indexOf(challenge) + 1;
  const title = h("h2", `${number}. ${challenge.title}`);
  if (isSolved(view)) {
    const stamp = isTicked(challenge) ? "✓ Solved" : "Goal reached. To get the ✓, play it yourself";
    title.append(h("span.stamp", stamp), lessonLink(challenge));
    const caption = number < CHALLENGES.length ? "Next" : "Free play";
    return h(
      "div.goal.solved",
      h("div", title, h("p", challenge.moral)),
      button("loud", { id: `next${number}`, onClick: actions.next }, caption, h("kbd", "N")),
    );
  }
  const isMissed = challenge.isMet !== undefined && (view.position?.verdict ?? "playing") !== "playing";
  if (isMissed) title.append(h("span.stamp", "Goal not reached"));
  if (isMissed || view.showsHint) title.append(h("small.hint", `Hint: ${challenge.hint}`));
  return h(
    `div.goal.${isMissed ? "missed" : ""}`,
    h("div", title, h("p", challenge.goal)),
    isMissed
      ? button("loud", { id: "again", onClick: () => actions.seek(0) }, "Try again", h("kbd", "R"))
      : button("plain", { id: "hint", onClick: () => actions.change({ showsHint: true }) }, "Hint"),
  );
}

/**
 * The server sends the lesson as plain text, and the text fragment scrolls to its heading.
 * @param {Challenge} challenge
 */
function lessonLink({ lesson: [number, heading] }) {
  const href = `lessons/${number}#:~:text=${encodeURIComponent(`## ${heading}`)}`;
  return Object.assign(h("a", `Read lesson ${number}: “${heading}”`), { href, target: "_blank", rel: "noopener" });
}

/** @type {(view: View, actions: Actions) => HTMLElement} */
function choices(view, actions) {
  const setup = setupOf(view);
  /** @type {(caption: string, name: keyof Setup, values: (string | number)[], names?: Record<string, string>) => HTMLElement} */
  const group = (caption, name, values, names) =>
    h(
      "fieldset",
      h("legend", caption),
      ...values.map((value) => {
        const change = { [name]: value };
        const isOff = !isOffered(setup, change);
        const isOn = setup[name] === value && !isOff;
        const options = { id: `${name}-${value}`, onClick: () => actions.choose(change), isOn, isOff };
        return button("choice", options, names?.[value] ?? `${value}`);
      }),
    );
  return h(
    "div.choices",
    group("The threads share", "share", view.shares, SHARES),
    group("Pool size", "size", COUNTS.size),
    group("Threads", "threads", COUNTS.threads),
    group("Each thread runs", "task", Object.keys(TASKS), TASKS),
  );
}
