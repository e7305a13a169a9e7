const STEP4 = "step4-multithread-bug/README.md";
const STEP5 = "step5-blocking-pool/README.md";

/** @type {(share: string, threads: number, task?: string) => Setup} */
const setup = (share, threads, task = "get") => ({ share, threads, task, size: 2 });

/** @type {(position: Position) => string} */
const fruits = ({ players }) => players.map((player) => player.calls[0].got).join(" ");

/** @type {(position: Position, kind: Move["kind"]) => string} */
const order = ({ moves }, kind) => moves.flatMap((move) => (move.kind === kind ? [move.thread] : [])).join("");

/** @type {(position: Position) => boolean} */
const allWroteFirst = ({ moves, players }) => moves.slice(0, players.length).every((move) => move.kind === "write");

/** @type {(position: Position) => boolean} */
const endsRightAfterAWait = (position) => position.verdict === "right" && order(position, "wait") !== "";

/** @type {Challenge[]} */
export const CHALLENGES = [
  {
    title: "Take turns",
    setup: setup("client", 2),
    goal: "Click a thread and it makes one move: it writes a request, or it reads a reply. Get Alice and Bob their own fruit.",
    hint: "Click Alice twice, then Bob twice.",
    isMet: (position) => position.verdict === "right",
    moral: "A command is two moves, a write and a read, and another thread can come between them.",
    lesson: [STEP4, "Experiment 1: no threads"],
  },
  {
    title: "Steal a reply",
    setup: setup("client", 2),
    goal: "Now be a wicked scheduler. Make Bob end up with Alice’s kiwi.",
    hint: "Let Alice write, and leave her reply lying in the connection.",
    isMet: (position) => position.players[1].calls[0].got === "kiwi",
    moral: "A reply does not say whom it is for, so whoever reads next takes the oldest one.",
    lesson: [STEP4, "Experiment 2: two threads"],
  },
  {
    title: "Get lucky",
    setup: setup("client", 3),
    goal: "Have three replies waiting at once, and still get all three threads their own fruit.",
    hint: "Let all three write. Then look at whose reply is at the front.",
    isMet: (position) => position.verdict === "right" && allWroteFirst(position),
    moral: "Broken code is right whenever the reads happen to follow the order of the writes, so a test can pass.",
    lesson: [STEP4, "Experiment 3: every schedule"],
  },
  {
    title: "Pass it along",
    setup: setup("client", 3),
    goal: "Give Alice’s kiwi to Bob, Bob’s plum to Carol, and Carol’s lime to Alice.",
    hint: "The first reader gets the first writer’s fruit, the second reader the second writer’s.",
    isMet: (position) => fruits(position) === "lime kiwi plum",
    moral: "Every thread has a wrong value and nothing threw, which is what makes this bug so hard to find.",
    lesson: [STEP4, "Experiment 2: two threads"],
  },
  {
    title: "Beat the lock",
    setup: setup("lock", 2),
    goal: "The client has a lock now. Try the theft again: send Bob in while Alice’s reply is waiting. Then play to the end.",
    hint: "Alice, then Bob. See on which line Bob stops, and what frees him.",
    isMet: endsRightAfterAWait,
    moral: "You cannot: the lock covers a write and its read, at the price of one command at a time.",
    lesson: [STEP4, "A first fix: a lock"],
  },
  {
    title: "Beat the pool",
    setup: setup("article", 2),
    goal: "Each thread borrows from a pool now. Play the moves that did the damage: both write, and the second to write reads first.",
    hint: "Alice, Bob, Bob, Alice.",
    isMet: (position) => position.verdict === "right" && order(position, "write") !== order(position, "read"),
    moral: "The same moves do no harm, and nobody waits, because each connection has one owner at a time.",
    lesson: [STEP5, "The simple pool"],
  },
  {
    title: "Run the pool dry",
    setup: setup("pool", 3),
    goal: "Three threads, two connections. Leave a thread waiting at the empty queue, then get everybody home.",
    hint: "Click each thread once. A connection goes back when its reply has been read.",
    isMet: endsRightAfterAWait,
    moral: "An empty pool makes a thread wait rather than share, and a connection that comes back wakes it.",
    lesson: [STEP5, "The finished pool"],
  },
  {
    title: "Search everywhere",
    setup: setup("pool", 3),
    goal: "Perhaps you have just not found the pool’s bad schedule yet. Press “Play every schedule” and look for it.",
    hint: "The button is at the bottom right. Try it in challenge 4 too, and compare.",
    moral: "No order of whole writes and reads goes wrong on a pool: each is either right or impossible.",
    lesson: [STEP5, "The finished pool"],
  },
  {
    title: "Lose an update",
    setup: setup("pool", 2, "getset"),
    goal: "The pool is safe. Each thread adds 1 to a counter, with a GET and then a SET. Make the counter end at 1.",
    hint: "Let both threads see 0 before either of them SETs.",
    isMet: (position) => position.verdict === "wrong" && position.redis.counter === "1",
    moral: "A pool protects one command at a time, so another thread can still come between a GET and its SET.",
    lesson: [STEP5, "What no pool fixes"],
  },
  {
    title: "Make it one command",
    setup: setup("pool", 2, "incr"),
    goal: "Now each thread sends INCR. Try to lose an update again: both write before either reads. Then play to the end.",
    hint: "Alice, Bob, then both again. Watch the counter in Redis.",
    isMet: (position) => position.verdict === "right" && allWroteFirst(position),
    moral: "Redis runs each command whole, so INCR leaves no gap for another thread to slip into.",
    lesson: [STEP5, "What no pool fixes"],
  },
];
