import assert from "node:assert/strict";
import { test } from "node:test";
import { open, page, playMap, text, texts } from "./browser.js";
import { runInTerminal } from "./course.js";
import { poolWith, saveLock, savePool } from "./readers.js";

/** Runs the command that the page offers, and compares each thread's value and verdict with its card. */
async function assertThatTheCommandAgrees() {
  const values = await texts(".thread .got b");
  const statuses = await texts(".thread .status");
  const names = await texts(".thread .name");
  const onThePage = names.map((name, i) => ({ name, value: values[i], isWrong: statuses[i].startsWith("✗") }));

  const output = await runInTerminal(await text(".export code"));
  const inTheTerminal = [...output.matchAll(/(WRONG: )?(\w+) gets (?:\w+'s )?"(\w+)"/g)]
    .map(([, wrong, name, value]) => ({ name, value, isWrong: wrong !== undefined }))
    .sort((a, b) => a.name.localeCompare(b.name));
  assert.deepEqual(inTheTerminal, onThePage, output);
}

test("the command for one client gives the page's outcome", async () => {
  await open("share=client&threads=3&moves=123321");
  await assertThatTheCommandAgrees();
});

test("the command for the finished pool gives the page's outcome", async () => {
  await open("share=pool&size=3&threads=3&moves=123321");
  await assertThatTheCommandAgrees();
});

test("the command for the reader's pool gives the page's outcome", async () => {
  savePool(poolWith("return idle.peek();", ""));
  await open("share=my5&size=3&threads=3&moves=123321");
  assert.match(await text("#summary"), /2 of 3 threads went wrong/);
  await assertThatTheCommandAgrees();
});

test("a lock with if for while gets a command only for a game with no wait, and it gives the page's outcome", async () => {
  saveLock(`lock.lock(); if (busy) free.awaitUninterruptibly(); busy = true; lock.unlock();
    try { return client.get(key); } finally { lock.lock(); busy = false; free.signalAll(); lock.unlock(); }`);
  await open("share=my4&threads=3&moves=12313223");
  assert.match(await text("#summary"), /2 of 3 threads went wrong/);
  assert.equal(await page.locator(".export code").count(), 0);
  assert.match(await text(".export"), /cannot play a game in which a thread waits/);

  await open("share=my4&threads=3&moves=221133");
  await assertThatTheCommandAgrees();
});

test("the command under a map checks the code that was mapped, although step 1 is not solved", async () => {
  saveLock("return client.get(key);");
  savePool(poolWith("return idle.peek();", ""));
  for (const step of [4, 5]) {
    await open(`share=my${step}`);
    await playMap();
    const output = await runInTerminal(await text(".limits code"));
    assert.match(output, new RegExp(`Your step ${step}:.*FAIL`, "s"));
  }
});
