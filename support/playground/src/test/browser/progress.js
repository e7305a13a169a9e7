import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { click, moves, open, page, paste, playMap, press, reload, text, texts, ticks } from "./browser.js";

/** What that release stored for a reader who solved everything, and what it showed for some links. Never edit it. */
const RELEASED = JSON.parse(readFileSync(new URL("release-d35584c.json", import.meta.url), "utf8"));

test("a released version's links and saved progress open whole", async () => {
  await open("");
  await page.evaluate((storage) => void Object.assign(localStorage, storage), RELEASED.storage);
  for (const [hash, shown] of Object.entries(RELEASED.links)) {
    await paste(hash);
    assert.deepEqual({ moves: await moves(), got: (await texts(".got b")).join(", ") }, shown, hash);
  }
  assert.equal(await ticks(), 10);
});

test("only playing ticks a challenge, and ticks can be cleared", async () => {
  await open("challenge=2&moves=122");
  await press(["ArrowLeft", "ArrowRight", "1"]);
  assert.equal(await ticks(), 0);
  await press("r122");
  assert.equal(await ticks(), 1);

  page.once("dialog", (question) => question.dismiss());
  await click("#clear");
  assert.equal(await ticks(), 1);
  page.once("dialog", (question) => question.accept());
  await click("#clear");
  await reload();
  assert.equal(await ticks(), 0);
});

test("the search of every schedule stays solved after a reload", async () => {
  await open("challenge=8");
  await playMap();
  await reload();
  assert.equal(await text(".stamp"), "✓ Solved");
});

test("with storage blocked, the page plays and ticks", async () => {
  const block = await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied for this document.", "SecurityError");
      },
    });
  });
  await open("");
  await block.dispose();
  await press("1122n");
  assert.equal(await ticks(), 1);
});
