import assert from "node:assert/strict";
import { test } from "node:test";
import { CHALLENGES } from "../../main/resources/page/challenges.js";
import { WORDS } from "../../main/resources/page/words.js";
import { click, moves, open, page, paste, playMap, press, reload, text, texts, ticks } from "./browser.js";

test("a click writes, the reply waits in the connection, and another thread can take it", async () => {
  await open("share=client");
  await click("#thread1");
  await click("#thread2");
  assert.deepEqual(await texts("#replies1 .reply"), ["kiwi", "plum"]);
  assert.match(await text(".current"), /send\(request\).*Bob has written/);

  await click("#bytes");
  assert.deepEqual(await texts(".reply b"), ["$4\\r\\nkiwi\\r\\n", "$4\\r\\nplum\\r\\n"]);
  assert.equal(await text("#thread2 code"), "*2\\r\\n$3\\r\\nGET\\r\\n$3\\r\\nbob\\r\\n");

  assert.equal(await page.locator(".export code").count(), 0);
  assert.notEqual(await text(".export small"), "");

  await press("21");
  assert.match(await text("#thread2"), /✗ WRONG.*Alice’s ?kiwi/);
  assert.equal(await text(".export code"), 'mvn -q -Dstep=4 -Dschedule="W1 W2 R2 R1"');
  assert.match(await text(".listing"), /getOwnKey/);
  assert.doesNotMatch(await text(".listing"), /getThenSet|incr/);
});

test("undo, redo, restart and a reload all restore the position", async () => {
  await open("share=client&threads=3");
  await press(["1", "3", "2", "ArrowLeft", "ArrowLeft", "ArrowRight"]);
  assert.deepEqual(await texts(".moves .move"), ["W1", "W3"]);
  await reload();
  assert.deepEqual(await texts(".reply b"), ["kiwi", "lime"]);
  await press("r");
  assert.deepEqual(await texts(".reply, .moves .move"), []);
});

test("a waiter is shown at the lock's line, cannot be moved, and is let through", async () => {
  await open("share=lock");
  await press("1222");
  assert.deepEqual(await texts(".moves .move"), ["W1", "wait 2"]);
  assert.match(await text(".current"), /synchronized.*Bob waits here/);
  assert.match(await text(".guard"), /Used by Alice Waiting Bob/);
  await press("1");
  assert.match(await text(".guard"), /Used by Bob Waiting nobody/);
});

test("the summary says that a thread can continue only after the move that let it", async () => {
  await open("share=pool&threads=4&moves=12341");
  assert.match(await text("#summary"), /Carol can continue now/);
  await press("2");
  assert.match(await text("#summary"), /”\. Dave can continue now/);
  await paste("share=pool&threads=3&moves=12312");
  assert.doesNotMatch(await text("#summary"), /Carol/);
});

test("a pool shows who uses its connections, and who waits for one", async () => {
  await open("share=client");
  await click("#share-article");
  await click("#threads-3");
  assert.match(await text(".guard"), /Simple pool of 2 Used by nobody Waiting nobody/);
  await press("123");
  assert.match(await text(".guard"), /Used by Alice Bob Waiting Carol/);
  await press("21");
  assert.deepEqual(await texts(".connection h3"), ["Connection 1 open", "Connection 2 in use by Carol"]);
});

test("a thread that waits for the finished pool is shown in the pool's own file", async () => {
  await open("challenge=7&moves=123");
  assert.match(await text(".path"), /RedisClientPool.java$/);
  assert.match(await text(".current"), /Carol waits here/);
});

test("each challenge refuses a miss, takes a solution, and leads to the next", async () => {
  const attempts = [
    ["1221", "1122"],
    ["1212", "122"],
    ["112233", "213213"],
    ["123213", "123312"],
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
    assert.equal(await text(".goal p"), WORDS[CHALLENGES[i].goal].en);
    await press("r");
    if (solution === "map") {
      await playMap();
      await press(["Escape"]);
    } else {
      await press(solution);
    }
    assert.equal(await text(".goal.solved p"), WORDS[CHALLENGES[i].moral].en);
    await click(`#next${i + 1}`);
  }
  await reload();
  assert.equal(await ticks(), CHALLENGES.length);
  assert.equal(await page.getAttribute("#free", "aria-pressed"), "true");
});

test("a solved challenge names its lesson, and says nothing that the moves contradict", async () => {
  await open("challenge=5&moves=21211");
  assert.match(await text(".goal.solved .lesson"), /“A first fix: a lock” in step4-multithread-bug\/README.md/);
  assert.doesNotMatch(await text(".goal.solved p"), /Alice|Bob/);
  await paste("challenge=4&moves=123231");
  assert.equal(await page.isVisible(".goal.solved"), true);
});

test("a missed goal says what was missing, in the goal and in a summary that is not green", async () => {
  await open("challenge=5&moves=1122");
  assert.match(await text(".goal"), /No thread had to wait/);
  assert.match(await text("#summary"), /Goal not reached. No thread had to wait/);
  assert.doesNotMatch(await text("#summary"), /✓/);
  assert.equal(await page.getAttribute("#summary", "class"), "missed");
  await paste("challenge=3&moves=123321");
  assert.match(await text("#summary"), /2 of 3 threads went wrong.*Not every thread/);
});

test("challenge 8 says that its goal is missed, by a game or by a map that is left, and that it is solved", async () => {
  await open("challenge=8&moves=112233");
  assert.match(await text("#summary.missed"), /Goal not reached. The goal is a complete map/);
  await press("r");
  assert.equal(await page.isVisible(".goal.missed"), false);

  await page.route("**/api/map*", async (route) => {
    await page.keyboard.press("Escape");
    await route.continue();
  });
  await press("m");
  assert.match(await page.innerText(".goal.missed"), /The goal is a complete map/);
  await page.unrouteAll();
  await press("r");
  assert.equal(await page.isVisible(".goal.missed"), false);

  await press("112233");
  await click("#again");
  assert.equal(await page.innerText("#map .stamp"), "✓ Solved");
  assert.equal(await ticks(), 1);
});

test("a map of the course's own code gives no tick, and says what it cannot show", async () => {
  await open("share=article&size=1");
  await playMap();
  assert.match(await text(".result"), /^These 6 schedules show no mistake, but that does not prove/);
  assert.match(await text(".limits"), /^The map can miss .*chance.*timeout.*wait\(\)\.$/);
  await paste("share=lock&threads=4");
  await playMap();
  assert.match(await text(".limits"), /^With four threads, a schedule ends at its first wait/);
});

test("Back closes the map, which was about the set-up that is left", async () => {
  await open("share=lock");
  await click("#share-client");
  await playMap();
  await page.goBack();
  await page.waitForSelector("#share-lock[aria-pressed=true]");
  assert.equal(await page.isVisible("#map"), false);
});

test("the map counts every schedule, and a tile replays its own", async () => {
  await open("share=client&threads=3");
  await playMap();
  assert.deepEqual(await texts(".tally b"), ["30", "60", "0"]);
  await click("#cell112332");
  await press(Array(6).fill("ArrowRight"));
  assert.equal(await moves(), "W1, R1, W2, W3, R3, R2");
  assert.match(await text("#summary"), /2 of 3 threads went wrong/);

  await paste("share=lock");
  await playMap();
  assert.deepEqual(await texts(".tally b"), ["2", "0", "4"]);
  await click("#cell2112");
  await press(["ArrowRight", "ArrowRight"]);
  assert.equal(await moves(), "W2, wait 1");
});

test("a bad address gets a message, as text, and one click leads out", async () => {
  await open("");
  for (const [hash, message] of /** @type {const} */ ([
    ["share=<img src=x>", /share must be one of .* not "<img src=x>"/],
    ["challenge=11", /from 1 to 10/],
    ["moves=%", /such as 1221/],
    [`moves=${"1，".repeat(50_000)}`, /longer than 400/],
  ])) {
    await paste(hash);
    assert.match(await text(".trouble"), message);
    assert.equal(await text('.choice[aria-pressed="true"]'), "One client | 2 | GET");
    await click("#share-pool");
    assert.match(await text(".guard"), /Finished pool of 2/);
  }
});

test("how long a move takes to show is reported, not asserted", async (t) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await open("share=pool&threads=4");
  const times = [];
  for (const key of "1234123344r".repeat(3)) {
    const time = await page.evaluate(async (key) => {
      const start = performance.now();
      dispatchEvent(new KeyboardEvent("keydown", { key }));
      while (document.body.ariaBusy === "true") await new Promise(requestAnimationFrame);
      return performance.now() - start;
    }, key);
    times.push(Math.round(time));
  }
  assert.equal(await page.getAttribute("#redo", "aria-disabled"), null);
  times.sort((a, b) => a - b);
  t.diagnostic(`From key to frame: median ${times[times.length >> 1]} ms, slowest ${times.at(-1)} ms`);
});
