import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open, page, playMap, press, reload, returnToTheTab, text, texts, ticks } from "./browser.js";
import { course } from "./course.js";
import { poolWith, savePool } from "./readers.js";

test("when a pool takes nothing back, the page does not say that its connections are free", async () => {
  savePool(poolWith("return take();", ""));
  await open("share=my5&threads=3&moves=11223");
  assert.equal(await page.isVisible("#thread3.hangs"), true);
  assert.equal(await text(".guard"), "Your pool of 2");
  assert.deepEqual(await texts(".connection h3"), ["Connection 1 open", "Connection 2 open"]);
});

test("a null client is named, and no file of the playground's is shown for it", async () => {
  savePool(poolWith("return idle.poll();", "idle.add(client);"));
  await open("share=my5&size=1&moves=12");
  assert.match(await text("#thread2"), /getClient\(\) returned null/);
  assert.doesNotMatch(await text(".path, #summary"), /OnPool/);
});

test("challenge 8 is solved or missed only for the code that was mapped, and keeps its tick", async (t) => {
  const file = join(course, "step5-blocking-pool/src/main/java/tinyjedis/RedisClientPool.java");
  const original = readFileSync(file);
  t.after(() => writeFileSync(file, original));
  await open("challenge=8&moves=122133");
  await playMap();
  await press(["Escape"]);
  assert.equal(await text("#brief .stamp"), "✓ Solved");

  writeFileSync(file, poolWith("return idle.peek();", ""));
  await returnToTheTab();
  assert.equal(await page.locator(".thread.wrong").count(), 2);
  assert.equal(await text("#brief .stamp"), "Goal not reached");
  await press("r");
  await reload();
  assert.equal(await text("#brief .stamp"), "");

  await playMap();
  await press(["Escape"]);
  assert.equal(await text("#brief .stamp"), "Goal not reached");
  writeFileSync(file, original);
  await returnToTheTab();
  assert.equal(await text("#brief .stamp"), "");
  assert.equal(await ticks(), 1);
});
