/** @type {(share: string, threads: number, task?: string) => Setup} */
const setup = (share, threads, task = "get") => ({ share, threads, task, size: 2 });

/** @type {(position: Position, kind: Move["kind"]) => string} */
const order = ({ moves }, kind) => moves.flatMap((move) => (move.kind === kind ? [move.thread] : [])).join("");

/** @type {(otherwise: Word, isMet: Need["isMet"]) => Need} */
const need = (otherwise, isMet) => ({ isMet, otherwise });

const endsRight = need("missed.notRight", ({ verdict }) => verdict === "right");
const bobHasKiwi = need("missed.noTheft", ({ threads }) => threads[1].calls[0].got === "kiwi");
const oneWaits = need("missed.noWait", (position) => order(position, "wait") !== "");
const readsAreSwapped = need("missed.sameOrder", (position) => order(position, "write") !== order(position, "read"));
const losesAnUpdate = need("missed.noLoss", ({ verdict, redis }) => verdict === "wrong" && redis.counter === "1");
const allWriteFirst = need("missed.readTooEarly", ({ moves, threads }) =>
  moves.slice(0, threads.length).every((move) => move.kind === "write"),
);
const allHaveAnothersFruit = need("missed.ownFruit", ({ threads }) =>
  threads.every((thread) => thread.isWrong && !thread.error),
);

/** @type {Challenge[]} */
export const CHALLENGES = [
  {
    savedAs: "Take turns",
    setup: setup("client", 2),
    needs: [endsRight],
    title: "turns.title",
    goal: "turns.goal",
    hint: "turns.hint",
    moral: "turns.moral",
    lesson: { file: "lesson.4", heading: "heading.noThreads" },
  },
  {
    savedAs: "Steal a reply",
    setup: setup("client", 2),
    needs: [bobHasKiwi],
    title: "steal.title",
    goal: "steal.goal",
    hint: "steal.hint",
    moral: "steal.moral",
    lesson: { file: "lesson.4", heading: "heading.twoThreads" },
  },
  {
    savedAs: "Get lucky",
    setup: setup("client", 3),
    needs: [allWriteFirst, endsRight],
    title: "luck.title",
    goal: "luck.goal",
    hint: "luck.hint",
    moral: "luck.moral",
    lesson: { file: "lesson.4", heading: "heading.everySchedule" },
  },
  {
    savedAs: "Pass it along",
    setup: setup("client", 3),
    needs: [allHaveAnothersFruit],
    title: "allWrong.title",
    goal: "allWrong.goal",
    hint: "allWrong.hint",
    moral: "allWrong.moral",
    lesson: { file: "lesson.4", heading: "heading.twoThreads" },
  },
  {
    savedAs: "Beat the lock",
    setup: setup("lock", 2),
    needs: [oneWaits, endsRight],
    title: "lock.title",
    goal: "lock.goal",
    hint: "lock.hint",
    moral: "lock.moral",
    lesson: { file: "lesson.4", heading: "heading.lock" },
  },
  {
    savedAs: "Beat the pool",
    setup: setup("article", 2),
    needs: [readsAreSwapped, endsRight],
    title: "pool.title",
    goal: "pool.goal",
    hint: "pool.hint",
    moral: "pool.moral",
    lesson: { file: "lesson.5", heading: "heading.simplePool" },
  },
  {
    savedAs: "Run the pool dry",
    setup: setup("pool", 3),
    needs: [oneWaits, endsRight],
    title: "empty.title",
    goal: "empty.goal",
    hint: "empty.hint",
    moral: "empty.moral",
    lesson: { file: "lesson.5", heading: "heading.finishedPool" },
  },
  {
    savedAs: "Search everywhere",
    setup: setup("pool", 3),
    title: "search.title",
    goal: "search.goal",
    hint: "search.hint",
    moral: "search.moral",
    lesson: { file: "lesson.5", heading: "heading.finishedPool" },
  },
  {
    savedAs: "Lose an update",
    setup: setup("pool", 2, "getset"),
    needs: [losesAnUpdate],
    title: "lose.title",
    goal: "lose.goal",
    hint: "lose.hint",
    moral: "lose.moral",
    lesson: { file: "lesson.5", heading: "heading.noPoolFixes" },
  },
  {
    savedAs: "Make it one command",
    setup: setup("pool", 2, "incr"),
    needs: [allWriteFirst, endsRight],
    title: "incr.title",
    goal: "incr.goal",
    hint: "incr.hint",
    moral: "incr.moral",
    lesson: { file: "lesson.5", heading: "heading.noPoolFixes" },
  },
];

/** @param {View} view */
export function isSolved({ place: { challenge, cleanVersion }, position, version }) {
  if (!challenge || !position) return false;
  return challenge.needs?.every((each) => each.isMet(position)) ?? cleanVersion === version;
}

/**
 * Nothing, unless a game or the challenge's map has ended short of the goal.
 * @type {(view: View) => Word | undefined}
 */
export function whatWasMissed(view) {
  const { place, position } = view;
  if (!place.challenge || !position || isSolved(view)) return undefined;
  if (position.verdict === "playing" && !view.isMapMissed) return undefined;
  return place.challenge.needs?.find((each) => !each.isMet(position))?.otherwise ?? "missed.noMap";
}
