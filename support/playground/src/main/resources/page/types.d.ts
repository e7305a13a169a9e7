// What the server sends mirrors Position.java and Atlas.java. Threads and connections count from 1, and 0 is none.

interface Setup {
  share: string;
  size: number;
  threads: number;
  task: string;
}

interface Position {
  setup: Setup;
  verdict: "playing" | "right" | "wrong" | "hung";
  players: Player[];
  connections: Pipe[];
  queue: number[];
  waiting: number[];
  redis: Record<string, string>;
  moves: Move[];
  command: string;
}

interface Player {
  number: number;
  name: string;
  state: "write" | "read" | "waits" | "hangs" | "done";
  connection: number;
  calls: { command: string; got?: string }[];
  isWrong: boolean;
  error?: string;
  stack: Frame[];
}

interface Frame {
  type: string;
  method: string;
  file: string;
  line: number;
  isAtMonitor: boolean;
}

interface Pipe {
  number: number;
  isOpen: boolean;
  replies: Message[];
}

interface Move {
  thread: number;
  kind: "write" | "read" | "wait" | "hang" | "end";
  connection: number;
  message?: Message;
}

interface Message {
  meantFor: number;
  text: string;
  bytes: string;
}

interface Cell {
  moves: string;
  fate: "right" | "wrong" | "impossible" | "hung";
  played: number;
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
  batch?: { total: number; cells: Cell[] };
  shares?: string[];
  trouble?: Trouble;
}

// The rest is the page's own.

interface Challenge {
  title: string;
  setup: Setup;
  goal: string;
  hint: string;
  /** Absent if the goal is to draw the map. */
  isMet?: (position: Position) => boolean;
  moral: string;
  lesson: [file: string, heading: string];
}

/** What the address says. */
interface Place {
  /** Absent in free play. */
  challenge?: Challenge;
  /** As they were typed: the server checks them. */
  settings: URLSearchParams;
  moves: string;
}

interface View extends Answer {
  place: Place;
  /** The moves that redo would make. */
  undone: string;
  shares: string[];
  /** The thread whose source is shown, and which of its frames if the reader picked one. */
  chosen: number;
  frame?: number;
  showsBytes: boolean;
  showsHint: boolean;
  isMapClean: boolean;
}

interface Actions {
  move(thread: number): void;
  /** Goes back or forward to the position after this many moves. */
  seek(count: number): void;
  open(place: Place): void;
  change(view: Partial<View>): void;
  openMap(): void;
}
