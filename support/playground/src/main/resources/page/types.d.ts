// What the server sends mirrors its Java records. Threads and connections count from 1, and 0 is none.

interface Setup {
  share: string;
  size: number;
  threads: number;
  task: string;
}

interface Position {
  setup: Setup;
  verdict: "playing" | "right" | "wrong" | "hung";
  threads: Thread[];
  connections: Connection[];
  waiting: number[];
  redis: Record<string, string>;
  moves: Move[];
  /** Replays the moves in a terminal. If it is empty, noCommand says why. */
  command: string;
  noCommand?: string;
}

interface Thread {
  number: number;
  name: string;
  state: "write" | "read" | "waits" | "hangs" | "done";
  connection: number;
  calls: { command: string; got?: string }[];
  isWrong: boolean;
  error?: string;
  advice?: string;
  /** Says where it was sleeping or spinning, if that is why it counts as waiting. */
  pause?: string;
  stack: Frame[];
}

interface Frame {
  type: string;
  method: string;
  file: string;
  line: number;
  isAtMonitor: boolean;
}

interface Connection {
  number: number;
  isOpen: boolean;
  replies: Message[];
}

interface Move {
  thread: number;
  kind: "write" | "read" | "wait" | "hang" | "end";
  connection: number;
  message?: Message;
  /** The threads that waited before this move, and reached a socket during it. */
  released: number[];
}

interface Message {
  meantFor: number;
  text: string;
  bytes: string;
}

interface Cell {
  moves: string;
  fate: "right" | "wrong" | "impossible" | "hung";
  /** The moves that show this fate. One that had to wait is there again when it is made. */
  clicks: string;
  hasWait: boolean;
  /** Names the sleep or spin at which the game was ended. Its fate is then unknown. */
  pause?: string;
}

interface Batch {
  total: number;
  /** Whether games go on after a wait. */
  playsOn: boolean;
  cells: Cell[];
}

interface Trouble {
  title: string;
  detail: string;
}

/** By file name. */
type Sources = Record<string, { path: string; text: string }>;

interface Answer {
  position?: Position;
  sources?: Sources;
  batch?: Batch;
  /** Changes with each edit of the code. */
  version?: number;
  shares?: string[];
  trouble?: Trouble;
}

// The rest is the page's own.

/** A key of the table of words. */
type Word = keyof typeof import("./words.js").WORDS;

/** One part of a goal, and what to say if a game ends without it. */
interface Need {
  isMet: (position: Position) => boolean;
  otherwise: Word;
}

interface Challenge {
  title: Word;
  /** Its key in the browser's storage. Never change it: readers have progress saved under it. */
  savedAs: string;
  setup: Setup;
  goal: Word;
  hint: Word;
  /** Absent if the goal is to draw the map. */
  needs?: Need[];
  moral: Word;
  lesson: { file: Word; heading: Word };
}

/** What the address says. */
interface Place {
  /** Absent in free play. */
  challenge?: Challenge;
  /** As they were typed: the server checks them. */
  settings: URLSearchParams;
  /** They stay even if the code cannot play them all, because the next edit may repair it. */
  moves: string;
  /** The version of the code on which the challenge's map was played to its end, with no wrong schedule. */
  cleanVersion?: number;
  /** A mistake in the address that the server cannot know about. */
  hasBadChallenge?: boolean;
}

interface View extends Answer {
  place: Place;
  /** The moves that redo would make. */
  undone: string;
  shares: string[];
  /** The thread whose source is shown, and which of its frames if the reader picked one. */
  chosen: number;
  frame?: number;
  /** Whether the challenge's map has just ended short of the goal. A move, a restart or an edit clears it. */
  isMapMissed?: boolean;
  showsBytes: boolean;
  showsHint: boolean;
}

interface Actions {
  move(thread: number): void;
  /** Goes back or forward to the position after this many moves. */
  seek(count: number): void;
  /** Undoes a move (-1) or redoes one (1). */
  step(by: number): void;
  open(place: Place): void;
  next(): void;
  /** Opens free play, with this change to the set-up. */
  choose(change: Partial<Setup>): void;
  change(view: Partial<View>): void;
  toggleBytes(): void;
  openMap(): void;
  switchLanguage(): void;
  inTurn(work: () => unknown): void;
}
