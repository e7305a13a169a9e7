// The files run in one process and in this order, so that they share one playground. The last one stops it.
import "./words.js";
import "./playing.js";
import "./input.js";
import "./progress.js";
import "./language.js";
import "./layout.js";
import "./edits.js";
import "./pools.js";
import "./commands.js";
import "./stopping.js";
