import assert from "node:assert/strict";
import { test } from "node:test";
import { click, idle, moves, open, page, playMap, press, text } from "./browser.js";

/**
 * Holds back the server's answers until the reader has done all this.
 * @param {() => Promise<void>} input
 */
async function beforeAnyAnswer(input) {
  let release = () => {};
  const gate = new Promise((resolve) => {
    release = () => resolve(undefined);
  });
  await page.route("**/api/position*", (route) => gate.then(() => route.continue()));
  await input();
  release();
  await idle();
  await page.unrouteAll();
}

/** @param {string[]} selectors */
const clickQuickly = (...selectors) =>
  beforeAnyAnswer(async () => {
    for (const selector of selectors) await page.click(selector, { force: true });
  });

const focused = () => page.evaluate(() => document.activeElement?.id);

test("clicks that come before the last answer each build on the one before", async () => {
  await open("share=client");
  await clickQuickly("#share-pool", "#size-3", "#threads-4", "#task-incr");
  assert.equal(await text('.choice[aria-pressed="true"]'), "Finished pool | 3 | 4 | INCR");
  await clickQuickly("#thread1", "#thread2", "#thread3", "#undo", "#undo", "#redo");
  assert.equal(await moves(), "W1, W2");
  await beforeAnyAnswer(() => page.dblclick("#undo"));
  assert.equal(await moves(), "");
});

test("a click counts although the page is redrawn while the button is down", async () => {
  await open("share=client");
  await page.hover("#thread2");
  await page.mouse.down();
  await press("1");
  await page.mouse.up();
  await idle();
  assert.equal(await moves(), "W1, W2");
});

test("the second half of a double click on Next presses nothing else", async () => {
  await open("challenge=1&moves=1122");
  await click("#next1");
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await idle();
  assert.equal(await page.$eval("#hint", (hint) => hint.matches(":hover")), true);
  assert.equal(await text(".goal h2"), "2. Steal a reply");
});

test("choosing what is already chosen keeps the moves, and Back undoes any other choice", async () => {
  await open("share=lock&moves=11");
  await clickQuickly("#share-lock", "#threads-2", "#free", "#size-4", "#task-incr");
  assert.equal(await moves(), "W1, R1");
  await click("#level3");
  await press("3");
  await click("#level3");
  assert.equal(await moves(), "W3");
  await page.goBack();
  await page.waitForSelector("#share-lock");
  assert.equal(await moves(), "W1, R1");
});

test("in the map, the arrows follow the picture at once, and Enter replays", async () => {
  await open("share=client");
  await playMap();
  await press(["ArrowRight"]);
  assert.equal(await focused(), "cell2112");
  await press(["ArrowDown", "ArrowLeft", "ArrowLeft"]);
  assert.equal(await focused(), "cell1212");
  await press(["Enter"]);
  await page.waitForSelector("#move1");
  assert.match(await moves(), /^W1, W2/);
});

test("a key that follows M goes to the map, even before the map is drawn", async () => {
  await open("share=client");
  await beforeAnyAnswer(async () => {
    for (const key of ["1", "m", "ArrowLeft", "Escape", "2"]) await page.keyboard.press(key);
  });
  assert.equal(await page.isVisible("#map"), false);
  assert.equal(await moves(), "W1, W2");
});
