import assert from "node:assert/strict";
import { test } from "node:test";
import { idle, moves, open, page, playground, press, text } from "./browser.js";
import { forward, startPlayground } from "./course.js";

test("Ctrl-C and a killed Maven leave nothing behind, and an old tab takes its moves to a new port", async () => {
  await open("moves=12");
  assert.equal(await page.isVisible("#stopped"), false);
  assert.deepEqual(await playground.stop(), []);
  await press("1");
  assert.equal(await page.isVisible("#stopped"), true);
  assert.match(await text("#stopped"), /cannot reach.*If it has stopped.*If you forward its port/);
  assert.equal(await moves(), "W1, W2");

  await page.route(`${playground.address}**`, (route) => route.abort()); // even if it gets its old port again
  const second = await startPlayground();
  try {
    const port = await forward(second.address);
    await page.locator("#port").pressSequentially(`${port}\n`);
    await page.waitForURL((url) => url.port === `${port}`);
    await idle();
    assert.equal(await moves(), "W1, W2");
    assert.deepEqual(await second.stop({ onlyMaven: true }), []);
  } finally {
    await second.stop();
  }
});

test("when Redis has stopped, the only advice is to start the playground again, and that works", async (t) => {
  await page.unrouteAll();
  const first = await startPlayground();
  t.after(() => first.stop());
  await open("moves=12", first.address);
  await first.stopRedis();
  await press("1");
  assert.match(await text(".trouble"), /^Redis does not answer Press Ctrl-C.*start the playground again/);
  assert.equal(await text("#summary"), "");

  await first.stop();
  const second = await startPlayground();
  t.after(() => second.stop());
  await open(new URL(page.url()).hash.slice(1), second.address);
  assert.equal(await moves(), "W1, W2, R1");
});
