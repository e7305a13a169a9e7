import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";
import { chromium } from "playwright-core";
import { CHALLENGES } from "../../main/resources/page/challenges.js";
import { startPlayground } from "./course.js";

const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const playground = await startPlayground();

/** @type {import("playwright-core").Page} */
let page;
/** @type {Error[]} */
let errors;

beforeEach(async () => {
  page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  errors = [];
  page.on("pageerror", (error) => errors.push(error));
});
afterEach(async () => {
  await page.close();
  assert.deepEqual(errors, []);
});
after(async () => {
  await browser.close();
  await playground.stop();
  playground.remove();
});

const idle = () => page.waitForSelector('body[aria-busy="false"]');

/** @param {string} hash */
async function open(hash) {
  await page.goto("about:blank");
  await page.goto(`${playground.address}#${hash}`);
  await idle();
}

/** @param {Iterable<string>} keys pressed without waiting for the page in between */
async function press(keys) {
  for (const key of keys) await page.keyboard.press(key);
  await idle();
}

/** @param {string} selector */
async function click(selector) {
  await page.click(selector);
  await idle();
}

/** @param {string} selector */
const texts = async (selector) => (await page.locator(selector).allInnerTexts()).map((s) => s.replace(/\s+/g, " "));

/** @param {string} selector */
const text = async (selector) => (await texts(selector)).join(" | ");

async function playMap() {
  await press("m");
  await page.waitForSelector(".total:has-text('all ')");
}

test("a click writes, the reply waits in the connection, and another thread can take it", async () => {
  await open("share=client");
  await click("#thread1");
  await click("#thread2");
  assert.deepEqual(await texts("#tube1 .reply"), ["kiwi for Alice", "plum for Bob"]);
  assert.match(await text(".current"), /send\(request\).*Bob has written/);

  await click("#bytes");
  assert.deepEqual(await texts(".reply b"), ["$4\\r\\nkiwi\\r\\n", "$4\\r\\nplum\\r\\n"]);
  assert.equal(await text("#thread2 code"), "*2\\r\\n$3\\r\\nGET\\r\\n$3\\r\\nbob\\r\\n");

  await press("21");
  assert.match(await text("#thread2"), /✗ WRONG.*Alice’s ?kiwi/);
  assert.equal(await text(".export code"), 'mvn -q -Dstep=4 -Dschedule="W1 W2 R2 R1"');
});

test("undo, redo, restart and a reload all restore the position", async () => {
  await open("share=client&threads=3");
  await press(["1", "3", "2", "ArrowLeft", "ArrowLeft", "ArrowRight"]);
  assert.deepEqual(await texts(".moves .move"), ["W1", "W3"]);
  await page.reload();
  await idle();
  assert.deepEqual(await texts(".reply b"), ["kiwi", "lime"]);
  await press("r");
  assert.deepEqual(await texts(".reply, .moves .move"), []);
});

test("a waiter is shown at the lock's line, cannot be moved, and is let through", async () => {
  await open("share=lock");
  await press("1222");
  assert.deepEqual(await texts(".moves .move"), ["W1", "wait 2"]);
  assert.match(await text(".current"), /synchronized.*Bob is blocked here/);
  assert.match(await text(".guard"), /Inside Alice Waiting Bob/);
  await press("1");
  assert.match(await text(".guard"), /Inside Bob Waiting nobody/);
});

test("the pool's queue runs empty and fills again", async () => {
  await open("share=client");
  await click("#share-article");
  await click("#threads-3");
  assert.equal(await text(".queue"), "conn 1 conn 2");
  await press("123");
  assert.match(await text(".guard"), /Queue empty Waiting Carol/);
  await press("21");
  assert.deepEqual(await texts(".pipe h3"), ["Connection 1 idle", "Connection 2 lent to Carol"]);
  assert.equal(await text(".queue"), "conn 1");
});

test("each challenge refuses a miss, takes a solution, and leads to the next", async () => {
  const attempts = [
    ["1221", "1122"],
    ["1212", "122"],
    ["112233", "213213"],
    ["123312", "123231"],
    ["1122", "12122"],
    ["1212", "1221"],
    ["112233", "1231233"],
    ["112233", "map"],
    ["11112222", "12121212"],
    ["1122", "1212"],
  ];
  assert.equal(attempts.length, CHALLENGES.length);
  await open("");
  for (const [i, [miss, solution]] of attempts.entries()) {
    await press(`${miss}n`);
    assert.equal(await text(".goal p"), CHALLENGES[i].goal);
    await press("r");
    if (solution === "map") {
      await playMap();
      await press(["Escape"]);
    } else {
      await press(solution);
    }
    assert.equal(await text(".goal.solved p"), CHALLENGES[i].moral);
    await click("#next");
  }
  await page.reload();
  await idle();
  assert.equal(await page.locator(".level.solved").count(), CHALLENGES.length);
  assert.equal(await page.getAttribute("#free", "aria-pressed"), "true");
});

test("each challenge points to a heading that its lesson has", () => {
  for (const [file, heading] of CHALLENGES.map((challenge) => challenge.lesson)) {
    const lines = readFileSync(join(playground.course, file), "utf8").split("\n");
    assert.ok(
      lines.some((line) => line.replace(/^#+ /, "#") === `#${heading}`),
      `${file} has no heading "${heading}"`,
    );
  }
});

test("the map counts every schedule, and a tile replays its own", async () => {
  await open("share=client&threads=3");
  await playMap();
  assert.deepEqual(await texts(".tally b"), ["30", "60", "0"]);
  await page.click("#cell112332");
  await page.waitForSelector("#story.wrong");
  assert.equal(await text(".moves .move"), "W1 | R1 | W2 | W3 | R3 | R2");

  await click("#share-lock");
  await playMap();
  assert.deepEqual(await texts(".tally b"), ["6", "0", "84"]);
  await page.click("#cell211233");
  await page.waitForSelector("#thread1.waits");
});

test("the fullest stages fit a laptop and a projector without scrolling", async () => {
  for (const hash of [
    "share=pool&size=4&threads=4&task=getset&moves=123412341234123",
    "share=pool&size=1&threads=3&task=getset&moves=1122312",
    "threads=4&moves=1234",
  ]) {
    await open(hash);
    await press("b");
    for (const [width, height] of [
      [1366, 650],
      [1024, 768],
      [1920, 1080],
    ]) {
      await page.setViewportSize({ width, height });
      const overflowing = await page.$$eval("html, #stage, .thread, .tube", (elements) => {
        for (const animation of document.getAnimations()) animation.finish();
        return elements
          .filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
          .map((e) => e.id || e.tagName);
      });
      assert.deepEqual(overflowing, [], `${hash} at ${width}x${height}`);
    }
  }
});

test("a bad address gets a message, as text, and one click leads out", async () => {
  for (const [hash, message] of /** @type {const} */ ([
    ["share=<img src=x>", /share must be one of .* not "<img src=x>"/],
    ["challenge=11", /from 1 to 10/],
    ["moves=%", /such as 1221/],
    [`moves=${"1，".repeat(50_000)}`, /longer than 400/],
  ])) {
    await open(hash);
    assert.match(await text(".trouble"), message);
    await click("#share-pool");
    assert.match(await text(".guard"), /Finished pool of 2/);
  }
});

test("the reader's own code is offered, and run anew after each edit", async () => {
  await open("share=client");
  assert.equal(await page.locator("#share-my4").count(), 0);
  for (const [step, mine] of [
    ["step4-multithread-bug", "step4"],
    ["step5-blocking-pool", "step5"],
  ]) {
    cpSync(join(playground.course, step, "src/main"), join(playground.course, "my-work", mine, "src/main"), {
      recursive: true,
    });
  }
  await click("#share-my5");
  await press("1221");
  assert.match(await text("#story"), /Every thread has its own value/);

  const file = join(playground.course, "my-work/step4/src/main/java/tinyjedis/demo/LockedClient.java");
  const original = readFileSync(file, "utf8");
  /** @param {string} statement */
  async function edit(statement) {
    writeFileSync(file, original.replace("return client.get(key);", statement));
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    await idle();
  }
  await click("#share-my4");
  await press("1");
  await edit("return client.get(kye);");
  assert.match(await text(".trouble"), /does not compile.*LockedClient.java:\d+/);
  await edit('throw new IllegalStateException("<b>soon</b>");');
  assert.match(await text("#thread1"), /THREW.*<b>soon<\/b>/);
  assert.match(await text(".current"), /throw new IllegalStateException\("<b>soon<\/b>"\)/);
  await edit("while (true) {}");
  assert.match(await text(".current"), /while \(true\).*Alice hangs here/);
  await edit("System.exit(0); return null;");
  assert.match(await text(".trouble"), /System.exit/);
  await edit("return client.get(key);");
  await press("1");
  assert.match(await text("#thread1"), /Right.*kiwi/);
});

test("how long a move takes to show is reported, not asserted", async (t) => {
  await open("share=pool&threads=4");
  const times = [];
  for (const key of "1234123344r".repeat(5)) {
    const time = await page.evaluate(async (key) => {
      const start = performance.now();
      dispatchEvent(new KeyboardEvent("keydown", { key }));
      while (document.body.ariaBusy === "true") await new Promise(requestAnimationFrame);
      return performance.now() - start;
    }, key);
    times.push(Math.round(time));
  }
  assert.equal(await page.isEnabled("#redo"), true);
  times.sort((a, b) => a - b);
  t.diagnostic(`From key to frame: median ${times[times.length >> 1]} ms, slowest ${times.at(-1)} ms`);
});

test("Ctrl-C leaves nothing behind, and the page says that the server has stopped", async () => {
  await open("moves=12");
  assert.equal(await page.isVisible("#stopped"), false);
  assert.deepEqual(await playground.stop(), []);
  await page.waitForSelector("#stopped");
  await press("1");
  assert.deepEqual(await texts(".reply b"), ["kiwi", "plum"]);
});

test("killing only Maven leaves nothing behind either", async () => {
  const second = await startPlayground();
  try {
    assert.deepEqual(await second.stop({ onlyMaven: true }), []);
  } finally {
    await second.stop();
    second.remove();
  }
});
