/** @type {(share: string, threads: number, task?: string) => Setup} */
const setup = (share, threads, task = "get") => ({ share, threads, task, size: 2 });

/** @type {(position: Position) => string} */
const fruits = ({ threads }) => threads.map((thread) => thread.calls[0].got).join(" ");

/** @type {(position: Position, kind: Move["kind"]) => string} */
const order = ({ moves }, kind) => moves.flatMap((move) => (move.kind === kind ? [move.thread] : [])).join("");

/** @type {(position: Position) => boolean} */
const allWroteFirst = ({ moves, threads }) => moves.slice(0, threads.length).every((move) => move.kind === "write");

/** @type {(position: Position) => boolean} */
const endsRightAfterAWait = (position) => position.verdict === "right" && order(position, "wait") !== "";

/** @type {Challenge[]} */
export const CHALLENGES = [
  {
    title: "Take turns",
    savedAs: "Take turns",
    setup: setup("client", 2),
    goal: "Click a thread, and it makes one move: it writes a request, or it reads a reply. Let Alice and Bob each get their own fruit.",
    hint: "Click Alice twice, then Bob twice.",
    isMet: (position) => position.verdict === "right",
    moral: "A command is two moves, a write and a read. Another thread can move between them.",
    lesson: [4, "Experiment 1: no threads"],
  },
  {
    title: "Steal a reply",
    savedAs: "Steal a reply",
    setup: setup("client", 2),
    goal: "Now make it go wrong. Make Bob get Alice’s kiwi.",
    hint: "Let Alice write, and leave her reply in the connection.",
    isMet: (position) => position.threads[1].calls[0].got === "kiwi",
    moral:
      "A reply does not say which thread asked (only this page adds the colours). The next thread to read gets the oldest reply.",
    lesson: [4, "Experiment 2: two threads"],
  },
  {
    title: "Be right by luck",
    savedAs: "Get lucky",
    setup: setup("client", 3),
    goal: "Have three replies waiting at the same time, and still let each thread get its own fruit.",
    hint: "Let all three write. Then let them read in the same order.",
    isMet: (position) => position.verdict === "right" && allWroteFirst(position),
    moral:
      "The broken code gives right answers when the reads are in the same order as the writes. So a test can pass by luck.",
    lesson: [4, "Experiment 3: every schedule"],
  },
  {
    title: "Make every reply wrong",
    savedAs: "Pass it along",
    setup: setup("client", 3),
    goal: "Give Alice’s kiwi to Bob, Bob’s plum to Carol, and Carol’s lime to Alice.",
    hint: "The first reader gets the first writer’s fruit. The second reader gets the second writer’s.",
    isMet: (position) => fruits(position) === "lime kiwi plum",
    moral: "Every thread has a wrong value, and no exception was thrown. That is why this bug is hard to find.",
    lesson: [4, "Experiment 2: two threads"],
  },
  {
    title: "Try to break the lock",
    savedAs: "Beat the lock",
    setup: setup("lock", 2),
    goal: "The client has a lock now. Click Bob while Alice’s reply is waiting, and try to steal it. Then play to the end.",
    hint: "Click Alice, then Bob. See on which line Bob stops, and which move lets him continue.",
    isMet: endsRightAfterAWait,
    moral:
      "Bob cannot steal the reply, because the lock covers a write and its read. The cost: only one command runs at a time.",
    lesson: [4, "A first fix: a lock"],
  },
  {
    title: "Try to break the pool",
    savedAs: "Beat the pool",
    setup: setup("article", 2),
    goal: "Each thread borrows from a pool now. Play the moves that swapped the replies: both write, and the second writer reads first.",
    hint: "Click Alice, Bob, Bob, Alice.",
    isMet: (position) => position.verdict === "right" && order(position, "write") !== order(position, "read"),
    moral:
      "The same moves now give the right replies, because each thread has its own connection. With two connections, neither thread waits.",
    lesson: [5, "The simple pool"],
  },
  {
    title: "Empty the pool",
    savedAs: "Run the pool dry",
    setup: setup("pool", 3),
    goal: "There are three threads and two connections. Make one thread wait for a connection. Then play to the end.",
    hint: "Click each thread once. A thread returns its connection after it has read its reply.",
    isMet: endsRightAfterAWait,
    moral:
      "When every connection is in use, the next thread waits. It continues when another thread returns a connection.",
    lesson: [5, "The finished pool"],
  },
  {
    title: "Search every schedule",
    savedAs: "Search everywhere",
    setup: setup("pool", 3),
    goal: "Can any order of moves give a thread the wrong reply on this pool? Press “Play every schedule” to find out.",
    hint: "Press M, and wait until the map is complete. Do the same in challenge 4, and compare.",
    moral: "In every schedule that can happen here, each thread reads its own reply. That is all that a pool promises.",
    lesson: [5, "The finished pool"],
  },
  {
    title: "Lose an update",
    savedAs: "Lose an update",
    setup: setup("pool", 2, "getset"),
    goal: "Each thread adds 1 to a counter, with a GET and then a SET. Make the counter end at 1, not 2.",
    hint: "Let both threads read 0 before either of them sends its SET.",
    isMet: (position) => position.verdict === "wrong" && position.redis.counter === "1",
    moral:
      "Each thread read its own replies, and an update was still lost. A pool does not stop another thread from moving between a GET and its SET.",
    lesson: [5, "What no pool fixes"],
  },
  {
    title: "Make it one command",
    savedAs: "Make it one command",
    setup: setup("pool", 2, "incr"),
    goal: "Now each thread sends INCR. Try to lose an update again: let both write before either reads. Then play to the end.",
    hint: "Click Alice, Bob, Alice, Bob. Watch the counter in Redis.",
    isMet: (position) => position.verdict === "right" && allWroteFirst(position),
    moral: "INCR reads and writes the counter in one command. Redis runs one command at a time, so no update is lost.",
    lesson: [5, "What no pool fixes"],
  },
];
